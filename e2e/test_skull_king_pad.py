"""Keeping Skull King's score by taps, and the sums that the scripts do themselves."""

import random

from playwright.sync_api import expect

from e2e.locating import starting
from league.games import GAMES
from skull_engine import skull, skull_king
from tests.skull_games import random_game

# The last player takes a trick in every deal, so only their own count is ever filled in.
BIDS = "10001 01001 10101 11011 20111 12102 21122 22112 31212 22312".split()  # noqa: SIM905
TRICKS = "00001 01001 10101 11011 20111 12111 21121 22112 31212 22222".split()  # noqa: SIM905
# By deal and seat.
CAPTURES = {
    (2, 2): ["A 14 +10"],
    (3, 1): ["King takes pirate +30"] * 2,
    (4, 5): ["Black 14 +20"],
    (5, 1): ["Mermaid takes King +40", "A 14 +10"],
    (6, 2): ["Pirate takes mermaid +20"],
    (7, 4): ["A 14 +10", "Black 14 +20"],
    (8, 1): ["King takes pirate +30"],
    (9, 1): ["A 14 +10"] * 2,
    (10, 2): ["Pirate takes mermaid +20"],
}
# Added up by hand, bids first and then bonuses.
TOTALS = [290 + 160, 290 + 50, 200, 110 + 30, 200 + 20]


def tap(page, number):
    page.locator(f"[data-number='{number}']").tap()


def totals(page):
    return page.locator("#taps .running b")


def test_a_five_player_game_takes_at_most_110_taps_and_no_keyboard(room):
    night = room.seat("ABCDE", game="skull_king", options={"edition": "2021"})
    phone = room.phone("A", "Keep the score")
    page = phone.page
    page.evaluate("() => { sessionStorage.taps = 0 }")
    page.evaluate(
        "() => addEventListener('click', () => sessionStorage.taps = +sessionStorage.taps + 1)"
    )
    expect(page.locator("input:not([type=checkbox]):visible")).to_have_count(0)
    for deal, (bids, tricks) in enumerate(zip(BIDS, TRICKS, strict=True), 1):
        for bid in bids:
            tap(page, bid)
        if deal == 2:
            expect(page.locator("#deal-tally")).to_have_text("Bids: 2 of 2")
            expect(page.locator(".is-dealer")).to_have_accessible_name("A")
            expect(totals(page)).to_have_text(["−10", "10", "10", "10", "20"])
            expect(page.locator("#taps [data-hand]:has(.leads)")).to_have_accessible_name("E")
            expect(page.locator("#sheet[aria-busy], .notice:visible, #outcome *")).to_have_count(0)
        page.context.set_offline(deal >= 8)
        for seat, taken in enumerate(tricks, 1):
            if seat < 5:
                tap(page, taken)
            elif (deal, seat) in CAPTURES:
                page.locator("[data-cell=bonus]").last.tap()
            for capture in CAPTURES.get((deal, seat), []):
                page.get_by_role("button", name=capture, exact=True).tap()
    expect(totals(page)).to_have_text(list(map(str, TOTALS)))
    page.context.set_offline(False)
    page.get_by_role("button", name="Hand in", exact=True).tap()
    phone.sees("You sent this sheet")
    assert int(page.evaluate("() => sessionStorage.taps")) == 105
    (sent,) = night.table().open_submissions
    assert [each.score for each in GAMES["skull_king"].judge(sent.content).standings] == TOTALS


def test_the_pad_fills_in_undoes_and_changes_a_box(room):
    options = {"edition": "2021", "advanced": True, "scoring": "rascal", "schedule": [3, 3]}
    night = room.seat("ABC", game="skull_king", options=options)
    phone = room.phone("A", "Keep the score")
    page, tricks = phone.page, phone.page.locator("[data-cell=tricks] b")
    for number in "210" + "3":
        tap(page, number)
    expect(tricks).to_have_text(["3", "0", "0"])
    phone.press("Undo")
    for number in "20":
        tap(page, number)
    expect(tricks).to_have_text(["2", "0", ""])  # the Kraken may have taken the third
    tap(page, 0)
    phone.press("Loot +20")
    page.locator("[data-cell=bids]").nth(1).tap()
    phone.press("C’s cannonball")
    tap(page, 0)
    expect(totals(page)).to_have_text(["50", "30", "45"])
    page.get_by_text(starting("The whole pad")).tap()
    expect(page.locator(".pad-table b")).to_have_text(["50", "30", "45"])
    expect(page.locator(".chart")).to_be_visible()
    assert night.table().typed["lines"] == [
        {
            "cards": 3,
            "bids": [2, 0, 0],
            "tricks": [2, 0, 0],
            "extra": [20, 0, 0],
            "cannonball": [False, False, True],
        }
    ]


def test_a_cannonball_is_for_the_deal_being_bid_and_undo_takes_it_back(room):
    night = room.seat("ABC", game="skull_king", options={"edition": "2021", "scoring": "rascal"})
    phone = room.phone("A", "Keep the score")
    page, first = phone.page, {"cards": 1, "bids": [1, 0, 0], "tricks": [1, 0, 0]}

    def saved():
        phone.type_keys("")
        return night.table().typed["lines"]

    for number in "100" + "1":
        tap(page, number)
    phone.sees("Who chose a cannonball in deal 2?")
    for reloading in False, True:
        phone.press("B’s cannonball")
        assert saved() == [first, {"cards": 2, "cannonball": [False, True, False]}]
        expect(page.locator("#verdict *")).to_have_count(0)
        expect(totals(page)).to_have_text(["10", "10", "10"])
        if reloading:
            page.reload()
        expect(page.locator("#deal-title")).to_have_text("Deal 2 of 10")
        phone.press("Undo")
        assert saved() == [first]

    phone.press("Previous deal")
    phone.sees("Who chose a cannonball in deal 1?")
    phone.press("C’s cannonball")
    expect(totals(page)).to_have_text(["10", "10", "15"])


def test_a_box_picked_on_one_phone_stays_picked_and_time_lets_the_deal_finish(room):
    night = room.seat("ABC", game="skull_king")
    first = {"cards": 1, "bids": [1, 0, 0], "tricks": [0, 0, 1], "bonus": [0, 0, 30]}
    night.type([first])
    phone = room.phone("A", "Take over the typing")
    page = phone.page
    page.locator("[data-cell=bids]").last.tap()
    night.type([first, {"cards": 2, "bids": [2, None, None]}])
    expect(page.locator("[name=bids-2-1]")).to_have_value("2")
    tap(page, 1)
    page.get_by_label("Time was called", exact=True).check()
    phone.sees("Time is called: finish this deal, or undo it")
    tap(page, 0)
    phone.type_keys("")
    assert [line["bids"] for line in night.table().typed["lines"]] == [[1, 0, 1], [2, 0, None]]
    page.reload()
    for _box in range(3):
        phone.press("Undo")
    phone.type_keys("")
    assert night.table().typed["lines"] == [{"cards": 1, "bids": [1, 0, 1], "tricks": [0, 0, None]}]


def test_two_players_and_graybeard_play_off_a_tie(room):
    night = room.seat("AB", game="skull_king", options={"edition": "2021", "schedule": [2]})
    phone = room.phone("A", "Keep the score")
    page = phone.page
    for number in "00" + "00":  # he takes both tricks
        tap(page, number)
    expect(page.locator(".winner-name")).to_have_text("A and B")
    phone.press("Play a deciding deal")
    expect(page.locator("#deal-title")).to_have_text("Deciding deal")
    tap(page, 1)
    phone.press("Undo")
    phone.press("Play a deciding deal")
    for number in "11" + "10":
        tap(page, number)
    expect(totals(page)).to_have_text(["40", "10"])
    expect(page.locator(".winner-name")).to_have_text("A")
    expect(page.locator("#tie")).to_be_hidden()
    phone.press("Hand in")
    phone.sees("You sent this sheet")
    (sent,) = night.table().open_submissions
    assert [line["cards"] for line in sent.content["lines"]] == [2, 2]


def run_script(page, module, name, calls):
    page.goto("/scoring")
    script = "async ([module, name, calls]) => { const f = (await import(module))[name]; "
    return page.evaluate(
        script + "return calls.map(each => f(...each)) }", [f"/static/games/{module}", name, calls]
    )


def random_pad(chance):
    options = skull_king.Options(
        skull_king.Edition.OF_2021,
        True,
        chance.random() < 0.5,
        chance.choice(list(skull_king.Scoring)),
    )

    def hand(cards):
        bid, tricks = (chance.randint(0, min(cards, 4)) for _ in range(2))
        return skull_king.Hand(
            bid,
            tricks,
            chance.randrange(0, 90, 5),
            chance.randrange(-20, 61, 10),
            chance.random() < 0.3,
        )

    seats = range(chance.randint(3, 8))
    return options, [
        (cards, [hand(cards) for _seat in seats]) for cards in options.cards_by_deal(len(seats))
    ]


def test_the_scripts_count_as_the_engine_does(open_page):
    page, chance = open_page(), random.Random(1)
    pads = [random_pad(chance) for _ in range(200)]
    calls = [
        (
            [
                {"cards": cards, "hands": [hand._asdict() for hand in hands]}
                for cards, hands in deals
            ],
            {"scoring": str(options.scoring), "bonusOnMiss": options.bonus_on_miss},
        )
        for options, deals in pads
    ]
    for (options, deals), added in zip(
        pads, run_script(page, "skull_king/score.js", "addUp", calls), strict=True
    ):
        scores = [
            [skull_king.score(hand, cards, options) for hand in hands] for cards, hands in deals
        ]
        assert [deal["scores"] for deal in added] == scores
        assert added[-1]["totals"] == list(map(sum, zip(*scores, strict=True)))

    calls, expected = [], []
    for sheet in (random_game(chance, departures=0.05).sheet for _ in range(150)):
        seat = {player: str(number) for number, player in enumerate(sheet.players, 1)}
        typed = [
            {"who": seat[line.player], "outcome": "left"}
            if isinstance(line, skull.Departure)
            else {
                "who": seat[line.challenger],
                "outcome": "won" if line.won else f"lost-{seat[line.skull]}",
            }
            for line in sheet.lines
        ]
        for lines, standings in enumerate(skull.judge(sheet).history):
            calls.append((typed[:lines], len(seat), sheet.last_chance))
            expected.append(
                [(s.discs, s.wins, s.status == "left", s.has_last_chance) for s in standings]
            )
    counted = run_script(page, "skull/count.js", "count", calls)
    assert [
        [(s["discs"], s["wins"], s["left"], s["lastChance"]) for s in table] for table in counted
    ] == expected
