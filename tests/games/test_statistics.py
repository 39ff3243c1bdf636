from league.games import GAMES
from league.games.statistics import SeatGame
from skull_engine import Ending


def challenge(seat, result, bid=None, skull=None):
    return {"challenger": seat, "result": result, "bid": bid, "skull": skull}


def test_each_skull_rate_counts_only_the_lines_that_can_tell():
    lines = [
        challenge(1, "lost", 2, skull=1),
        challenge(1, "lost", 3, skull=2),
        challenge(1, "lost"),
        challenge(2, "lost", 4, skull=1),
        challenge(3, "lost", 2, skull=3),
        challenge(2, "lost"),
        {"left": 3},
        challenge(1, "won", 2),
        challenge(1, "won"),
    ]
    survived = [challenge(1, "lost", skull=2), {"left": 1}, {"left": 3}]
    statistics = GAMES["skull"].statistics(
        [
            SeatGame(lines, Ending.TWO_WINS, 1, True, None),
            SeatGame(survived, Ending.LAST_STANDING, 2, True, None),
            SeatGame(lines, None, 1, True, None),  # staff gave the places instead
        ]
    )
    assert vars(statistics) == {
        "sheets": 2,
        "challenges_won": (2, 5),
        "by_bid": {2: (1, 2), 3: (0, 1)},
        "own_skull": (1, 2),
        "trapped": (2, 3),
        "won_by_challenges": (1, 2),
        "won_by_survival": (1, 2),
    }
    assert statistics.feats["boldest_bid"] == 2


def test_final_scores_alone_tell_a_best_game_of_skull_king_and_nothing_else():
    hands = (0, 0), (0, 1), (2, 2), (3, 1), (1, 2)
    lines = [{"bids": [9, bid], "tricks": [0, tricks]} for bid, tricks in hands]
    statistics = GAMES["skull_king"].statistics(
        [
            SeatGame(lines, Ending.ALL_DEALS, 2, False, -10),
            SeatGame([], None, 1, True, 250),
            SeatGame(lines, None, 1, True, None),
        ]
    )
    assert vars(statistics) == {
        "sheets": 1,
        "exact": (2, 5),
        "overbid": (1, 5),
        "underbid": (2, 5),
        "zeros_made": (1, 2),
        "best_game": 250,
    }
