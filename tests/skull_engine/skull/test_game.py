import random

import pytest

from skull_engine import IllegalMove
from skull_engine.skull import (
    Bid,
    Challenge,
    Disc,
    Discard,
    Draw,
    Flip,
    Game,
    NameStarter,
    Pass,
    Phase,
    Place,
)
from skull_engine.skull.bots import play_out
from skull_engine.skull.seat import Seat

FLOWER, SKULL = Place(Disc.FLOWER), Place(Disc.SKULL)


def play(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


def start(ana=None, **options):
    game = Game.start(["Ana", "Ben", "Chloé"], **options)
    return game._replace(seats=(Seat(ana), *game.seats[1:])) if ana else game


def ana_hits_her_own_skull(game):
    return play(game, FLOWER, FLOWER, SKULL, Bid(3), Flip("Ana"))


def ana_hits_bens_skull(game):
    return play(game, SKULL, FLOWER, FLOWER, Bid(3), Flip("Ana"), Flip("Ben"))


def test_the_first_player_places_last_and_may_then_open_at_once():
    game, order = start(), []
    for _ in range(3):
        order.append(game.to_move)
        game = game.play(FLOWER)
    assert order == ["Ben", "Chloé", "Ana"]
    assert (game.to_move, game.legal_moves()) == ("Ana", [FLOWER, SKULL, Bid(1), Bid(2), Bid(3)])


def test_an_empty_hand_must_open():
    game = play(start(ana=(Disc.FLOWER,)), FLOWER, FLOWER, FLOWER)
    assert game.legal_moves() == [Bid(1), Bid(2), Bid(3)]


def test_a_pass_is_for_good_and_nobody_places_after_a_bid():
    game = play(start(), *[FLOWER] * 5, Bid(1), Pass(), Bid(2), Bid(3))
    assert (game.to_move, game.legal_moves()) == ("Ben", [Pass(), Bid(4), Bid(5)])


def test_the_challenger_flips_their_own_pile_first():
    game = play(start(), *[FLOWER] * 4, Bid(1), Pass(), Bid(4), Flip("Ana"))
    assert game.legal_moves() == [Flip("Ana")]
    assert game.play(Flip("Ana")).legal_moves() == [Flip("Ben"), Flip("Chloé")]


def test_flipping_stops_at_the_bid_so_a_skull_can_lie_underneath():
    game = play(start(), FLOWER, FLOWER, SKULL, *[FLOWER] * 3, Bid(1), Pass(), Pass(), Flip("Ana"))
    assert game.lines == (Challenge("Ana", won=True, bid=1),)


def test_a_second_won_challenge_wins():
    challenge = [FLOWER, FLOWER, FLOWER, Bid(1), Pass(), Pass(), Flip("Ana")]
    once = play(start(), *challenge)
    twice = play(once, *challenge)
    assert (once.winner, twice.winner, twice.legal_moves()) == (None, "Ana", [])


def test_after_their_own_skull_the_challenger_chooses_the_discard():
    game = ana_hits_her_own_skull(start())
    assert game.legal_moves() == [Discard(Disc.FLOWER), Discard(Disc.SKULL)]
    assert game.play(Discard(Disc.SKULL)).seats[0].hand == (Disc.FLOWER,) * 3


def test_a_blind_draw_follows_the_seed_and_takes_the_skull_one_time_in_four():
    def keeps_skull(seed):
        return Disc.SKULL in ana_hits_bens_skull(start(seed=seed)).play(Draw(0)).seats[0].hand

    kept = [keeps_skull(seed) for seed in range(400)]
    assert kept == [keeps_skull(seed) for seed in range(400)]
    assert 270 < sum(kept) < 330


def test_the_owner_of_the_skull_starts_after_an_elimination():
    game = ana_hits_bens_skull(start(ana=(Disc.FLOWER,))).play(Draw(0))
    assert game.players[game.first] == "Ben"


def test_eliminated_by_their_own_skull_the_challenger_names_who_starts():
    game = ana_hits_her_own_skull(start(ana=(Disc.SKULL,))).play(Discard(Disc.SKULL))
    assert game.legal_moves() == [NameStarter("Ben"), NameStarter("Chloé")]
    assert game.play(NameStarter("Chloé")).first == 2


@pytest.fixture
def on_last_chance():
    game = start(ana=(Disc.FLOWER, Disc.SKULL), last_chance=True)
    return ana_hits_her_own_skull(game).play(Discard(Disc.FLOWER))


def test_last_chance_lends_a_flower_for_one_challenge(on_last_chance):
    assert on_last_chance.seats[0].hand == (Disc.FLOWER, Disc.SKULL)
    game = play(on_last_chance, *[FLOWER] * 3, Bid(1), Pass(), Pass(), Flip("Ana"))
    assert game.seats[0].hand == (Disc.SKULL,)


def test_losing_on_last_chance_eliminates(on_last_chance):
    assert not ana_hits_bens_skull(on_last_chance).play(Draw(0)).seats[0].playing


def test_departures_can_leave_a_last_player_standing():
    assert start().leave("Ana").leave("Chloé").winner == "Ben"


def test_illegal_moves_are_refused():
    with pytest.raises(IllegalMove, match="Ben cannot play Bid"):
        start().play(Bid(1))
    with pytest.raises(IllegalMove, match="Ana cannot leave"):
        start().play(FLOWER).leave("Ana")
    with pytest.raises(ValueError, match="3 to 6 different"):
        Game.start(["Ana", "Ben", "Ana"])


def test_skilled_bots_beat_whimsical_ones():
    chance = random.Random(1)
    games = [play_out(Game.start("ABCDE", seed=n), chance, {"C": 1}) for n in range(200)]
    assert all(game.phase is Phase.OVER for game in games)
    assert sum(game.winner == "C" for game in games) > 52  # luck alone gives 40
