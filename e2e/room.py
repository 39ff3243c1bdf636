"""A club whose scene is set through its database, and the devices in its room."""

from e2e.organiser import Organiser


class Room:
    def __init__(self, club, open_page):
        self.club, self.open_page, self.night = club, open_page, None

    def seat(self, *tables, **settings):
        self.night = self.club.night([name for table in tables for name in table], **settings)
        self.night.seat(*tables)
        return self.night

    def staff(self, path="/tables/1/entry", name="Olive", size=None, **options):
        device = Organiser(self.open_page(**options))
        if size:
            device.page.set_viewport_size({"width": size[0], "height": size[1]})
        device.page.goto(f"/sign-in?next={path}")
        device.sign_in(name=name)
        device.page.wait_for_url(f"**{path}")
        return device

    def phone(self, name, then=None):
        device = Organiser(self.open_page(phone=True))
        device.page.goto(f"/room/{self.night.event.room_token}")
        device.press(name)
        device.page.wait_for_url("**/me")
        if then:
            device.follow(then)
        return device

    def challengers(self, table=1):
        """On the server's working sheet."""
        typed = self.night.table(table).typed or {"lines": []}
        return [line["challenger"] for line in typed["lines"]]
