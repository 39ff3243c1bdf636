"""The organiser plays in their own tournament, on a phone like everyone else."""

from datetime import UTC, datetime
from random import Random
from time import monotonic, sleep

import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select

from e2e.locating import starting
from e2e.organiser import Organiser, standings
from league.competition.format import Stage
from league.db.models import AuditEntry
from league.demo.names import made_up_names
from league.services.club.backups import BackupFolder
from league.services.desk.directing import take_step
from league.services.events.lifecycle import latest_event
from league.services.room import calls, clock
from tests.club import Night

PLAYERS = [
    "Olive", "Ana", "Ben", "Chloé", "Dev", "Elif", "Farid",
    "Gus", "Hana", "Inès", "Jo", "Keiko", "Luc",
]  # fmt: skip
LATECOMER = "Malik"
COUNT_BUZZES = "() => { window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(buzz) }"


def staff_actions(club):
    by_staff = select(func.count()).where(AuditEntry.staff_id.is_not(None))
    return club.ask(lambda session: session.scalar(by_staff))


def tables_on(phones, title):
    """Each table's names in seat order, as its players' phones come to show them."""
    tables = {}
    for name, phone in phones.items():
        expect(phone.page.locator(".my-table .eyebrow")).to_have_text(title)
        number = phone.page.locator(".my-table h2").inner_text()
        assert name in tables.setdefault(
            number, phone.page.locator("#watch .name").all_inner_texts()
        )
    return list(tables.values())


def play(phones, names):
    """Whoever comes first in PLAYERS wins. Seat 1 keeps the score, and seat 2 confirms it."""
    winner = min(names, key=[*PLAYERS, LATECOMER].index)
    scorer, witness = [phones[name] for name in names if name in phones][:2]
    scorer.follow("Keep the score")
    scorer.type_keys(f"{names.index(winner) + 1}w" * 2)
    scorer.press("Hand in")
    witness.press("Confirm: that is what happened")
    return winner


@pytest.mark.exhaustive
def test_thirteen_players_reach_the_podium_with_no_staff_action(club, room, open_page, tmp_path):
    club.played([LATECOMER, "Ana", "Ben"], day=1)
    olive = room.staff("/events/new", phone=True)
    olive.create_event(
        PLAYERS,
        "Runs itself",
        "A final table",
        break_seconds=4,
        table_size=5,
        rounds=3,
        final_size=5,
    )
    room.night = night = Night(club, club.ask(latest_event).id)
    olive.follow("Me")
    olive.press("Olive")
    phones = {"Olive": olive} | {name: room.phone(name) for name in PLAYERS[1:]}
    olive.sees("13 players are ready")
    started = monotonic()
    olive.press("Start")
    tables = tables_on(phones, "Round 1")
    before, wins = staff_actions(club), []
    olive.sees_countdown(40, since=started)

    latecomer = Organiser(open_page(phone=True))
    latecomer.page.goto(f"/room/{night.event.room_token}")
    latecomer.press(LATECOMER)
    wins += [play(phones, names) for names in tables]
    phones[LATECOMER] = latecomer

    # Ana wins on paper and goes home before anyone has typed it.
    tables = tables_on(phones, "Round 2")
    assert sorted(map(len, tables)) == [4, 5, 5]
    ana = phones.pop("Ana")
    ana.page.get_by_text("I am leaving", exact=True).click()
    ana.press("Yes, keep the seat")
    ana.sees("You will not be seated")
    wins += [play(phones, names) for names in tables]

    tables = tables_on(phones, "Round 3")
    assert sorted(name for names in tables for name in names) == sorted(phones)
    wins += [play(phones, names) for names in tables]

    expect(olive.page.locator(".my-table .eyebrow")).to_have_text("Final")
    finalists = olive.page.locator("#watch .name").all_inner_texts()
    assert (len(finalists), "Ana" in finalists) == (5, False)
    assert play(phones, finalists) == "Olive"
    next(phone for name, phone in phones.items() if name not in finalists).sees("See the podium")
    olive.follow("See the podium")
    assert standings(olive.page)["Olive"][0] == 1
    won = {night.event.names[row.player]: row.wins for row in night.results.qualifying}
    assert won == {name: wins.count(name) for name in [*PLAYERS, LATECOMER]}
    assert staff_actions(club) == before
    backup_folder, deadline = BackupFolder(tmp_path / "backups"), monotonic() + 60
    while not backup_folder.saved() and monotonic() < deadline:  # the podium does not wait for it
        sleep(0.1)
    assert [each.occasion for each in backup_folder.saved()] == ["after-event"]


def test_the_break_counts_down_everywhere_and_phones_chime(club, room):
    night = room.seat("ABC", runs_itself=True, break_seconds=600, round_minutes=None)
    desk, phone = room.staff("/events/1/desk"), room.phone("A")
    projector = Organiser(desk.page.context.new_page())
    projector.page.goto("/events/1/projector")
    expect(projector.page.locator("video")).to_have_js_property("paused", False)  # stays awake
    phone.page.evaluate(COUNT_BUZZES)
    started = monotonic()
    night.finish("ABC")
    for screen in desk, phone, projector:
        screen.sees("Next: Round 2")
        screen.sees_countdown(10, since=started)
    assert phone.page.evaluate("buzzes") == []

    desk.press("Skip the break")
    expect(phone.page.locator(".my-table .eyebrow")).to_have_text("Round 2")
    assert phone.page.evaluate("buzzes.length") == 1

    desk.page.get_by_label(starting("A notice for")).fill("Pizza")
    desk.press("Post")
    for screen in phone, projector:
        screen.sees("Pizza")
    club.do(calls.call_staff, night.table().id, calling=True)
    desk.sees("Table 1 calls staff")


def test_a_phone_buzzes_when_time_is_up(club, room):
    night = room.seat("ABC")
    phone = room.phone("A")
    phone.page.clock.install()
    club.do(clock.start_clock, night.round.id, 30, at=datetime.now(UTC))
    phone.page.reload()
    phone.page.evaluate(COUNT_BUZZES)
    shown = phone.page.get_by_role("timer").locator("b")
    expect(shown).not_to_have_text(shown.inner_text())  # it counts, so it knows the server's time
    phone.page.context.set_offline(True)  # so that the server's time is not heard again
    phone.page.clock.fast_forward("30:01")
    expect(phone.page.get_by_role("timer")).to_have_attribute("data-state", "over")
    assert phone.page.evaluate("buzzes.length") == 1


@pytest.mark.parametrize(("size", "visible"), [((1366, 650), 15), ((360, 640), 1)])
def test_the_desk_shows_the_tables_without_scrolling(club, room, size, visible):
    night = club.night(made_up_names(75, Random(1)), runs_itself=True)
    night.do(take_step, 1, Stage.REGULAR, seed=1, at=datetime.now(UTC))
    desk = room.staff("/events/1/desk", size=size, phone=size[0] < 400)
    for tile in desk.page.locator(".tile").all()[:visible]:
        expect(tile).to_be_in_viewport(ratio=1)
    expect(desk.page.locator(".tile")).to_have_count(15)


def test_names_being_typed_outlast_the_other_buttons(club, room):
    night = club.night("ABC")
    page = (olive := room.staff("/events/1/players")).page
    page.get_by_label("Type or paste names", exact=True).fill("Dev")
    olive.press("Is here")
    olive.sees("1 of 3 here")
    olive.press("Seat round 1")
    olive.sees("check the draft")
    assert "Dev" in night.table().names
