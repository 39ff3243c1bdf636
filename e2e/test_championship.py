"""Sixty players, two afternoons and a top 16, from the invitation to the podium."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from e2e.locating import starting
from e2e.organiser import Organiser
from league.services.devices import asking
from league.services.devices.identity import Browser
from league.services.events.checking_in import let_in
from league.services.lists.roster import player_named
from league.services.members import sign_ups
from league.services.sheets import results
from tests.club import Night

PLAYERS = [f"Player {number}" for number in range(10, 70)]
LINES_OF_TITLES = """titles => titles.map(title => {
    const text = new Range()
    text.selectNode(title.firstChild)
    return text.getClientRects().length
})"""


def finish_round(night):
    """At every table, the lower number comes first."""

    def hand_in(work):
        for table in night.round.tables:
            places = [sorted(table.names).index(name) + 1 for name in table.names]
            results.hand_in_places(work, table.id, places, results.Basis.of(table), "As agreed")

    night.club.do(hand_in)


def test_a_championship(room):
    room.club.night(PLAYERS)
    staff, night = room.staff("/events/new"), Night(room.club, 2)
    form, second_day = staff.page, datetime.now(UTC).date() + timedelta(days=2)
    form.get_by_text(starting("More settings")).click()
    form.get_by_text("Teams", exact=True).click()
    for label in (
        "Runs itself",
        "A cut: semi-finals or more, then a final",
        "Ask for a team at sign-up",
    ):
        form.get_by_label(label, exact=True).check()
    for field, value in {
        "rounds": 2,
        "break_seconds": 1,
        "final_size": 4,
        "final_games": 2,
        "cut": 16,
    }.items():
        form.locator(f"#{field}").fill(str(value))
    expect(form.locator("#ladder li")).to_have_text(
        ["Semi-finals16 players · 4 tables", "Final4 players · 2 games"]
    )
    staff.press("Create the event")
    form.goto("/events/2/timetable")
    form.get_by_label("Semi-finals: day", exact=True).fill(str(second_day))
    form.get_by_label("Semi-finals: time", exact=True).fill("14:00")
    staff.press("Save the timetable")
    staff.sees("The timetable is saved")

    best, worst = (Organiser(room.open_page(phone=True)) for _phone in range(2))
    for phone, name in (best, PLAYERS[0]), (worst, PLAYERS[-1]):
        phone.page.goto(f"/join/{night.event.invitation_token}")
        phone.press(name)
        phone.sees("You have a place")
    best.page.locator("#my-team").fill("Night Owls")
    best.press("Save")

    def others_sign_up(work):
        for name in PLAYERS[1:-1]:
            device = asking.ask(work, Browser(name), player_named(work.session, name).id)
            let_in(work, [asking.waiting(work.session)[-1].key], seed=1)
            sign_ups.join(replace(work, device_id=device.id), 2)

    room.club.do(others_sign_up, at=datetime.now(UTC))
    for phone, name in (best, PLAYERS[0]), (worst, PLAYERS[-1]):
        phone.page.goto(f"/room/{night.event.room_token}")
        phone.sees(name)
        phone.press("Check in")
    form.goto("/events/2/players")
    staff.press("Put all 58 on the list")
    staff.follow("Teams and categories")
    form.locator("#teams").fill("night owls: Player 11, Player 12\nFoxes: Player 67, Player 68")
    staff.press("Save the teams")
    form.goto("/events/2/players")
    staff.follow("Desk")
    staff.press("Seat the whole list")  # only two have a phone
    staff.press("Start")

    best.sees("Round 1")
    finish_round(night)
    expect(best.page.locator(".my-table")).to_contain_text("Round 2")
    expect(best.page.locator("#chances")).to_contain_text("puts you through")
    finish_round(night)
    best.sees("You are through. Next: Semi-finals.")
    worst.sees("You missed the cut")
    expect(best.page.locator(".resumes")).to_contain_text("14:00")

    expect(form.locator(".resumes")).to_contain_text("14:00")  # and no longer the break before
    staff.press("Skip the break")  # the next day has come
    expect(best.page.locator(".my-table")).to_contain_text("Semi-finals")
    form.goto("/events/2/projector")
    expect(form.locator(".stage h2")).to_contain_text(["Semi-finals", "Final"])
    assert form.locator(".stage h2").evaluate_all(LINES_OF_TITLES) == [1, 1]
    for title in "Semi-finals", "Final, game 1", "Final, game 2":
        expect(best.page.locator(".my-table")).to_contain_text(title)
        finish_round(night)
    worst.follow("See the podium")
    expect(worst.page.locator(".step-1 .who")).to_have_text(PLAYERS[0])
    expect(worst.page.locator(".step-1 .step")).to_contain_text("200 points")
    expect(worst.page.locator(".prizes .who")).to_have_text("Night Owls")
    worst.follow("Bracket")
    expect(worst.page.locator(".box")).to_have_count(5)
    expect(worst.page.locator(".box .through")).to_have_count(4)
