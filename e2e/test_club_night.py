"""Thirteen players and three Swiss rounds, from an empty database to the podium."""

from playwright.sync_api import expect

from e2e.locating import holding
from e2e.organiser import standings
from tests.reckoning import expected_standings

PLAYERS = "Ana Ben Chloé Dev Émile Fatou Gus Hana Idris Jade Kofi Léa Malik".split()  # noqa: SIM905


def knock_out(seat, by):
    return f"{seat}l{by} " * 4


# The keys typed, and the places that they give, seat by seat.
TWO_WINS = {
    4: ("22w 13l2 31w 23w", [3, 1, 2, 3]),
    5: ("12w" + knock_out(5, by=1) + "43w 12w", [1, 3, 3, 2, 5]),
}
LAST_STANDING = {
    4: (knock_out(1, by=3) + "22w" + knock_out(4, by=3) + knock_out(2, by=3), [4, 2, 1, 3]),
    5: ("".join(knock_out(seat, by=4) for seat in (2, 1, 5, 3)), [4, 5, 2, 1, 3]),
}


def play(organiser, tables, script, first=1):
    games = []
    for number, names in enumerate(tables, first):
        keys, places = script[len(names)]
        organiser.hand_in(keys, winner=names[places.index(1)], table=number)
        games.append(dict(zip(names, places, strict=True)))
    return games


def test_a_club_night(organiser, open_page):
    page, phone = organiser.page, open_page(phone=True)
    organiser.create_event(PLAYERS, rounds=3)
    organiser.add_players(["chloe"])
    organiser.sees("Already in: Chloé")

    tables = organiser.seat("Seat round 1")
    assert sorted(map(len, tables)) == [4, 4, 5]
    phone.goto("/")
    phone.get_by_role("link", name="Find my table", exact=True).click()
    expect(holding(phone, ".seats li", "starts").locator(".name")).to_have_text(
        [names[0] for names in tables]
    )
    expect(page.get_by_role("button", name="Seat round 2", exact=True)).to_be_hidden()

    # An impossible line is refused with its reason, and everything typed stays.
    organiser.follow("Type the sheets")
    organiser.type_keys(knock_out(2, by=1) + "2w")
    organiser.press("Hand in")
    expect(page.get_by_role("alert")).to_have_text(
        f"{tables[0][1]} lost their last disc in challenge 4, so they cannot play challenge 5."
    )
    expect(page.locator("#lines li")).to_have_count(5)
    organiser.type_keys("⌫" * 5)
    first_round, games = tables, play(organiser, tables, TWO_WINS)

    for number, script in (2, LAST_STANDING), (3, TWO_WINS):
        tables = organiser.seat(f"Seat round {number}")
        organiser.follow("Type the sheets")
        games += play(organiser, tables, script)
    phone.get_by_role("link", name="Standings", exact=True).click()
    assert standings(phone) == expected_standings(games)

    # The first sheet's last challenge was really won by the player who came second.
    names = first_round[0]
    winner, second = (next(n for n in names if games[0][n] == place) for place in (1, 2))
    organiser.follow("Tables")
    organiser.follow("1")
    organiser.follow("Table 1")
    organiser.follow("Correct the result")
    page.get_by_label("Challenger", exact=True).last.select_option(label=second)
    expect(page.locator(".winner-name")).to_have_text(second)
    page.get_by_label("Reason for the correction", exact=True).fill("Misread the last line")
    page.keyboard.press("Enter")
    expect(page.locator("#versions li")).to_have_count(2)
    games[0] |= {second: 1, winner: 2}

    organiser.follow("Desk")
    organiser.press("Finish the event")
    organiser.sees("Finished")
    phone.reload()
    expected = expected_standings(games)
    assert standings(phone) == expected
    champions = {name for name, (rank, _, _) in expected.items() if rank == 1}
    assert set(phone.locator(".podium .step-1 .name").all_inner_texts()) == champions
    phone.locator(".menu summary").click()
    phone.get_by_role("link", name="Ratings", exact=True).click()
    for name, (_, _, rating) in expected.items():
        expect(
            phone.locator(
                "tr", has=phone.get_by_role("rowheader", name=f"{name} provisional", exact=True)
            ).locator(".strong")
        ).to_have_text(str(rating))
