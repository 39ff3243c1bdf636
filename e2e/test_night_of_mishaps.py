"""A night on which everything goes wrong, played through to its final."""

import pytest
from playwright.sync_api import expect

from e2e.locating import holding
from e2e.organiser import standings


def no_show(organiser, name):
    organiser.follow("Players")
    row = holding(organiser.page, "#entrants li", name)
    row.get_by_text("Leaves", exact=True).click()
    organiser.press("No, free the seat", row)
    organiser.sees(f"{name} gives up their seat")
    organiser.follow("Desk")


def checkbox(page, name):
    return holding(page, "label", name).get_by_role("checkbox")


def tick(organiser, *names):
    for name in names:
        checkbox(organiser.page, name).check()


def win_from_the_first_seat(organiser, tables):
    organiser.follow("Type the sheets")
    for number, names in enumerate(tables, 1):
        organiser.hand_in("1w 2w 1w", winner=names[0], table=number)


@pytest.mark.exhaustive
def test_a_night_of_mishaps(organiser, open_page):
    page, visitor = organiser.page, open_page(phone=True)
    players = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
    organiser.create_event(players, "A final table", rounds=1, table_size=4, final_size=4)

    # Published by mistake, taken back, and changed by keyboard.
    first, second, third = organiser.seat("Seat round 1")
    organiser.follow("Change the seating")
    organiser.press("Take the round back")
    organiser.sees("check the draft")
    visitor.goto("/events/1/tables")
    expect(visitor.locator(".table-card")).to_have_count(0)
    for name in first[0], second[0]:
        checkbox(page, name).press("Space")
    page.keyboard.press("Enter")
    organiser.sees("swapped seats")
    first[0], second[0] = second[0], first[0]
    organiser.press("Publish the tables")
    organiser.sees("posted")
    assert organiser.tables() == [first, second, third]

    # Two no-shows leave a table too small, and then someone arrives late.
    for name in third[2:]:
        no_show(organiser, name)
    organiser.press("Even out the tables")
    organiser.sees("evened out")
    assert [names[:4] for names in organiser.tables()] == [first, second]
    organiser.follow("Players")
    organiser.add_players(["Latecomer"])
    organiser.follow("Desk")
    organiser.follow("Seat them now, at a table that has not started")
    tick(organiser, "Latecomer")
    organiser.press("Move here", organiser.card(2))
    organiser.sees("The seating is changed")
    organiser.follow("Desk")
    first, second = organiser.tables()
    win_from_the_first_seat(organiser, [first, second])

    # The winner at table 1 had sat in someone else's seat. The runner-up at table 2 peeked.
    organiser.follow("Change the seating")
    tick(organiser, first[0], second[2])
    organiser.press("Swap the two")
    organiser.sees("swapped seats")
    first[0], second[2] = second[2], first[0]
    organiser.follow("Players")
    organiser.follow(second[1])
    page.get_by_label("Points", exact=True).fill("5")
    page.locator("#adjust-reason").fill("Peeked at a pile")
    organiser.press("Change their points")
    organiser.sees("Saved")
    visitor.goto("/events/1")
    expect(visitor.locator("#standings")).to_contain_text("Penalty (−5): Peeked at a pile")
    points = {name: row[1] for name, row in standings(visitor).items()}
    qualifiers = [second[0], first[0], first[1], second[1]]
    assert [points[name] for name in qualifiers] == [120, 110, 45, 43]
    expect(holding(visitor, "tr", "Through").locator(".name")).to_have_text(qualifiers)

    # A round is added and dropped again. A finalist goes home, and the next in line sits down.
    organiser.follow("Desk")
    organiser.press("Add a round")
    organiser.sees("Seat round 2")
    page.get_by_role("button", name="Add a round", exact=True).hover()
    page.mouse.down(click_count=2)  # the second half of a double click, on the page that followed
    page.mouse.up(click_count=2)
    organiser.press("Drop the last round")
    assert organiser.seat("Seat the final") == [qualifiers]
    no_show(organiser, qualifiers[1])
    (final,) = organiser.tables()
    assert [final[0], *final[2:]] == [qualifiers[0], *qualifiers[2:]]
    assert final[1] in second[2:]  # 18 points each, against 15 at the other table
    organiser.follow("Type the sheets")
    organiser.hand_in("2w 2w", winner=final[1], table=1)
    organiser.press("Finish the event")
    organiser.sees("a recorded lot gave this order")
    ranks = {name: row[0] for name, row in standings(page).items()}
    assert [ranks[name] for name in (final[1], final[0], *final[2:], qualifiers[1])] == [
        1,
        2,
        3,
        4,
        5,
    ]

    # Reopened to void a table: the final stands, and the page says who would have played it.
    organiser.follow("Desk")
    organiser.press("Reopen the event")
    organiser.follow("Tables")
    organiser.follow("1")
    organiser.follow("Table 2")
    page.get_by_text("Void this table", exact=True).click()
    page.get_by_label("Reason, shown to everyone", exact=True).fill("A marked disc")
    organiser.press("Void the table")
    organiser.sees("does not count: A marked disc")
    visitor.reload()
    expect(visitor.locator("main")).to_contain_text("would have qualified in place of")
    assert standings(visitor)[final[1]][0] == 1
