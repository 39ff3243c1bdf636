"""What an organiser does in the browser, by the words on the screen."""

import re
from time import monotonic

from playwright.sync_api import expect

from e2e.locating import holding, starting

PASSWORD = "four flowers"


class Organiser:
    def __init__(self, page):
        self.page = page

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        self.arrive()

    def follow(self, name, within=None):
        (within or self.page.locator("main")).get_by_role(
            "link", name=name, exact=True
        ).first.click()
        self.arrive()

    def arrive(self):
        """A pad asks whether the server can be reached before it lets its page go."""
        expect(self.page.locator("html[data-leaving]")).to_have_count(0)
        self.page.wait_for_load_state()

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        self.page.wait_for_load_state()  # the text can show before the rest of its page arrives

    def sees_countdown(self, minutes, since):
        """From `minutes`, begun after the monotonic time `since`, however slow this machine is."""
        digits = self.page.get_by_role("timer").locator("b")
        expect(digits).to_have_text(re.compile(r"^\d+:\d\d$"))
        shown = int(digits.inner_text().partition(":")[0])
        assert minutes - 1 - (monotonic() - since) // 60 <= shown <= minutes

    def claim_club(self, setup_path):
        self.page.goto(setup_path)
        self.page.get_by_label("Club name", exact=True).fill("The Thursday Skulls")
        self.sign_in("Make my account")
        self.sees("New event")

    def sign_in(self, button="Sign in", name="Olive", password=PASSWORD):
        self.page.get_by_label("Your name", exact=True).fill(name)
        self.page.get_by_label("Password", exact=True).fill(password)
        self.press(button)

    def create_event(self, players, *choices, **typed):
        """`choices` are labels to tick, and `typed` fills fields by id."""
        if not self.page.get_by_label("Runs itself", exact=True).is_visible():
            self.page.get_by_text(starting("More settings")).click()
        self.page.get_by_text("Points and ties", exact=True).click()
        self.page.get_by_label("Runs itself", exact=True).uncheck()
        self.page.get_by_label("No final", exact=True).check()
        for label in choices:
            self.page.get_by_label(label, exact=True).check()
        for field, value in typed.items():
            self.page.locator(f"#{field}").fill(str(value))
        self.press("Create the event")
        self.add_players(players)

    def start_game(self, game, names, box=None):
        """From the Play page."""
        self.page.locator(f"[name=game][value={game}]").check()
        if box:
            self.page.get_by_label(starting(box)).check()
        self.page.locator("#names").fill(", ".join(names))
        self.press("Start the game")
        self.page.wait_for_selector("#sheet.scripted")

    def add_players(self, names):
        self.page.get_by_label("Type or paste names", exact=True).fill("\n".join(names))
        self.press("Add to the event")
        expect(self.page.get_by_role("status")).to_be_visible()

    def seat(self, button):
        """Draws and publishes, and answers with the names at each table, in seat order."""
        self.press(button)
        self.press("Publish the tables")
        self.sees("the tables are posted")
        return self.tables()

    def tables(self):
        cards = self.page.locator(".table-card").all()
        by_title = {
            c.locator("h3").inner_text(): c.locator(".name").all_inner_texts() for c in cards
        }
        return [by_title[title] for title in sorted(by_title)]

    def card(self, table):
        return holding(self.page, ".table-card", f"Table {table}")

    def type_keys(self, keys):
        """Spaces only make the keys easier to read. `↵` is Enter and `⌫` Backspace."""
        expect(self.page.locator("#sheet.scripted")).to_be_visible()
        for key in keys.replace(" ", ""):
            self.page.keyboard.press({"↵": "Enter", "⌫": "Backspace"}.get(key, key))
        expect(self.page.locator("#sheet[aria-busy]")).to_have_count(0)

    def hand_in(self, keys, winner, table):
        self.page.bring_to_front()  # Firefox presses no button by Enter in a window behind another
        self.sees(f"table {table}")
        self.type_keys(keys)
        expect(self.page.locator(".winner-name")).to_have_text(winner)
        self.page.keyboard.press("Enter")
        self.sees(f"Table {table} is in")


def standings(page):
    """Each row's name, with its rank, points and Elo as shown."""
    expect(page.locator("#standings")).to_be_visible()
    page.wait_for_load_state()
    return {
        row.locator(".name").inner_text(): (
            int("".join(row.locator(".rank").all_inner_texts()) or 0),
            float(row.locator(".strong").inner_text().replace("−", "-")),
            int(re.match(r"\d*", row.locator("td").last.inner_html())[0] or 0),
        )
        for row in page.locator("#standings tbody tr").all()
    }
