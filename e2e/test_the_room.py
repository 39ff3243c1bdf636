"""An organiser, two phones and a projector play a round, on bad Wi-Fi."""

from time import monotonic

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect

from e2e.locating import starting
from e2e.organiser import Organiser
from e2e.server import serving

PLAYERS = ["Ana", "Ben", "Chloé"]


def room_link(organiser):
    organiser.follow("Desk")
    organiser.follow("Phones and QR code")
    link = organiser.page.locator("#room-link").inner_text()
    organiser.follow("Desk")
    return link


def scan(open_page, link):
    phone = Organiser(open_page(phone=True))
    phone.page.goto(link)
    return phone


def test_a_round_run_from_phones(organiser, open_page, server, tmp_path):
    desk = organiser.page
    organiser.create_event(PLAYERS)
    link = room_link(organiser)
    projector = Organiser(desk.context.new_page())
    projector.page.goto("/events/1/projector")
    expect(projector.page.locator(".qr")).to_be_visible()

    ana, dev = scan(open_page, link), scan(open_page, link)
    ana.press("Ana")
    ana.sees("You are checked in")
    dev.page.get_by_label("Not listed? Type your name", exact=True).fill("Dev")
    dev.press("Check in")
    organiser.press("Let them in")  # it appears on the desk by itself
    dev.sees("You are checked in")
    expect(dev.page.locator("#photo-form")).to_be_attached()  # though it was never loaded again

    (names,) = organiser.seat("Seat round 1")
    ana.sees("Table 1")
    expect(projector.page.locator(".board .name")).to_have_text([*PLAYERS, "Dev"])
    desk.get_by_label("Minutes", exact=True).fill("25")
    started = monotonic()
    organiser.press("Start the clock")
    for screen in ana, projector:
        screen.sees_countdown(25, since=started)

    # Ana's Wi-Fi drops in mid-sheet. She goes on, and hands in while it is still down.
    ana.follow("Keep the score")
    dev.follow("Keep the score")
    ana.type_keys("12w")
    ana.page.context.set_offline(True)
    ana.page.keyboard.type("23l112w")
    expect(
        ana.page.get_by_text("Not yet checked", exact=True).locator("visible=true")
    ).to_have_count(2)
    expect(ana.page.locator("#prompt")).to_have_text("The game is over")
    ana.press("Hand in")
    expect(dev.page.locator("#lines li")).to_have_count(1)
    dev.type_keys("22w 12w")
    dev.press("Hand in")
    dev.sees("It counts once another player")
    ana.page.context.set_offline(False)
    ana.press("Use mine instead")
    ana.sees("The score is replaced")
    ana.press("Hand in")
    ana.sees("staff will decide")

    # The two sheets differ in challenge 2, and the desk sees exactly that.
    desk.reload()
    organiser.follow("Review")
    expect(desk.locator("section.card")).to_have_count(2)
    expect(desk.locator("del").first).to_have_text(f"− {names[1]} won a bid of 2.")
    expect(desk.locator("ins").first).to_have_text(
        f"+ {names[1]} bid 3 and hit {names[0]}’s skull."
    )
    organiser.press(
        "Accept this sheet", desk.locator("section.card", has_text=starting("Ana sent"))
    )
    expect(ana.page.locator("#my-rank")).to_contain_text("100" if names[0] == "Ana" else "20")
    expect(projector.page.locator(".board .figure")).to_have_text(["100", "20", "20", "20"])

    # In round 2 a second player confirms, and the desk has nothing to do.
    organiser.seat("Seat round 2")
    dev.follow("Keep the score")
    dev.type_keys("3w 3w")
    dev.press("Hand in")
    ana.sees("Dev sent this sheet")
    ana.page.context.set_offline(True)
    expect(ana.page.locator("#server-lost")).to_be_visible()
    ana.press("Confirm: that is what happened")
    ana.page.context.set_offline(False)
    expect(ana.page.locator("#server-lost")).to_be_hidden()
    expect(ana.page.locator("#not-sent")).to_be_in_viewport()
    ana.press("Confirm: that is what happened")
    organiser.sees("Every result is in")
    dev.press("I am leaving")
    dev.sees("You will not be seated")

    server.process.terminate()
    server.process.wait()
    expect(projector.page.locator("#server-lost")).to_be_visible()
    # Started again, it lets no phones in. Pages that were left open notice.
    with serving("serve", tmp_path, server.port, LEAGUE_PUBLIC_URL=""):
        expect(projector.page.locator("#server-lost")).to_be_hidden()
        organiser.sees("their phones can no longer reach this computer")
        desk.reload()
        assert sorted(*organiser.seat("Seat round 3")) == PLAYERS
        projector.sees("Round 3")


@pytest.mark.parametrize("game", ["skull", "skull_king"])
def test_a_printed_sheets_code_opens_its_table(organiser, open_page, game):
    page = organiser.page
    page.locator(f"[name=game][value={game}]").check()
    if game == "skull_king":
        page.get_by_label(starting("14, and there is a White Whale")).check()
    organiser.create_event([f"Player {letter}" for letter in "ABCDEFGHIJKL"], table_size=6)
    tables = organiser.seat("Seat round 1")
    organiser.follow("Scoresheets")
    assert page.evaluate("() => window.askedToPrint")
    for paper in "A4", "Letter":
        pdf = pypdfium2.PdfDocument(page.pdf(format=paper))
        assert len(pdf) == 2
        text, picture = (
            pdf[1].get_textpage().get_text_range(),
            pdf[1].render(scale=2, grayscale=True),
        )
        assert all(name in text for name in tables[1])
        (code,) = zxingcpp.read_barcodes(picture.to_pil())
        pdf.close()

    phone = scan(open_page, code.text)
    expect(phone.page.locator(".name-list:visible button")).to_have_text(sorted(tables[1]))
    phone.press(tables[1][0])
    expect(phone.page.locator("h1")).to_have_text("Round 1, table 2")
    expect(phone.page.locator("#sheet")).to_be_visible()


def test_an_organiser_who_is_keeping_score_hears_a_call_and_gives_that_table_time(club, room):
    night = room.seat("ABC", "DEF", runs_itself=True)
    pad, caller = room.staff("/events/1/desk", phone=True), room.phone("D")
    pad.page.goto(f"/room/{night.event.room_token}")
    pad.press("A")
    pad.follow("Keep the score")
    caller.press("Call staff")
    expect(pad.page.get_by_text("Table 2 calls staff.", exact=True)).to_be_in_viewport()
    pad.follow("Answer")
    pad.press("Answered")
    pad.follow("Desk", within=pad.page)
    since = monotonic()
    pad.press("Give this table 5 more minutes", within=pad.card(2))
    expect(caller.page.locator(".clock .when-extra")).to_have_count(1)
    caller.sees_countdown(5, since)  # the round's own time was up long ago
