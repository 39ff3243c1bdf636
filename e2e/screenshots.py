"""Makes the manual's pictures again, from the demo: `python -m e2e.screenshots`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from e2e.conftest import chromium
from e2e.organiser import Organiser
from e2e.server import serving
from e2e.test_every_page import NEXT_WEEK, TONIGHT, linked_id
from league.demo import ORGANISER, PASSWORD

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
HEIGHT, LAPTOP, NARROW, PHONE, GAP = 800, 1280, 760, 360, 24


def shot(device, path=None, width=None):
    if width:
        device.page.set_viewport_size({"width": width, "height": HEIGHT})
    if path:
        device.page.goto(path)
    return Image.open(BytesIO(device.page.screenshot(animations="disabled")))


def save(name, *shots):
    """Side by side."""
    picture = Image.new("RGB", (sum(each.width + GAP for each in shots) - GAP, HEIGHT), "white")
    for at, each in enumerate(shots):
        picture.paste(each, (sum(before.width + GAP for before in shots[:at]), 0))
    picture.quantize().save(PICTURES / f"{name}.png", optimize=True)


def of_a_night(laptop, phone):
    page, tonight = laptop.page, f"/events/{TONIGHT}"
    page.goto("/events/new")
    page.get_by_label("Club night", exact=True).check()
    laptop.sees("then a final")
    save("new-event", shot(laptop, width=NARROW))
    table = linked_id(page, f"{tonight}/desk", "/tables/", "/entry")
    page.goto(f"/tables/{table}/entry")
    seated = page.locator("#pad .name").first.inner_text()
    page.goto(f"{tonight}/phones")
    phone.page.goto("/room/" + page.locator("#room-link").inner_text().rpartition("/")[2])
    picking = shot(phone)
    phone.press(seated)
    at_the_table = shot(phone)
    save("night", shot(laptop, f"{tonight}/desk", LAPTOP), at_the_table)
    save("phones", picking, at_the_table, shot(phone, f"/tables/{table}/phone"))

    page.goto(f"/tables/{table + 1}/entry")
    laptop.type_keys("2l1 2l3 2l1 2w 1l2")
    page.wait_for_selector(".mends button")
    save("entry", shot(laptop))

    page.goto(f"/events/{NEXT_WEEK}/players")
    laptop.add_players(["Ana", "Ben", "Chloé", "Dev", "Émile", "Fatou", "Gus", "Hana"])
    save("players", shot(laptop))


def of_a_season(laptop, phone):
    laptop.page.goto("/series/new")
    for field, typed in {"name": "Sunday Skulls", "venue": "The Anchor", "capacity": "30"}.items():
        laptop.page.locator(f"#{field}").fill(typed)
    save("new-series", shot(laptop, width=NARROW))
    save("series", shot(laptop, "/series/1"), shot(phone, "/seasons/2"))


def main():
    PICTURES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        serving("demo", Path(folder)) as server,
        sync_playwright() as playwright,
        chromium(playwright) as browser,
    ):
        laptop, phone = (
            Organiser(
                browser.new_page(
                    base_url=server.address,
                    locale="en-GB",
                    viewport={"width": width, "height": HEIGHT},
                    has_touch=width == PHONE,
                )
            )
            for width in (LAPTOP, PHONE)
        )
        laptop.page.goto("/sign-in")
        laptop.sign_in(name=ORGANISER, password=PASSWORD)
        of_a_night(laptop, phone)
        of_a_season(laptop, phone)


if __name__ == "__main__":
    main()
