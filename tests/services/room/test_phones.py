import pytest

from league.services.events import lifecycle
from league.services.room import phones
from league.services.work import Refused


@pytest.fixture
def night(club):
    club.night(["Chloé"])
    return club.night("ABC")


def claim(night, device, name, token=None):
    night.club.do(phones.claim_name, token or night.event.room_token, device, name, seed=1, by=None)


def held(night):
    event = night.event
    return {phone.device: event.names.get(phone.player_id) for phone in event.phones}


def test_a_club_player_checks_in_by_picking_their_name(night):
    for _ in range(2):
        claim(night, "one", "chloe")
    assert held(night) == {"one": "Chloé"}


def test_a_name_belongs_to_one_phone_until_it_is_released(night):
    claim(night, "one", "A")
    claim(night, "one", "B")
    with pytest.raises(Refused, match="A is already on another phone"):
        claim(night, "two", "a")
    assert held(night) == {"one": "A"}
    night.do(phones.release_phone, night.event.phones[0].id)
    claim(night, "two", "a")
    assert held(night) == {"two": "A"}


def test_a_new_name_waits_for_a_tick(night):
    claim(night, "one", "Zoë")
    assert (held(night), len(night.event.names)) == ({"one": None}, 3)
    night.do(phones.approve_name, night.event.phones[0].id, seed=1)
    assert held(night) == {"one": "Zoë"}


def test_waiting_names_are_capped_but_known_players_still_get_in(night, monkeypatch):
    monkeypatch.setattr(phones, "MOST_NEW_NAMES", 2)
    claim(night, "one", "X")
    claim(night, "two", "Y")
    with pytest.raises(Refused, match="Too many new names"):
        claim(night, "three", "Z")
    claim(night, "three", "A")
    assert held(night)["three"] == "A"


def test_the_link_can_be_replaced_and_ends_with_the_event(night):
    first = night.event.room_token
    claim(night, "one", "A")
    night.do(phones.replace_room_link, first)
    second = night.event.room_token
    night.play()
    night.do(lifecycle.finish_event)
    for token in first, second, night.event.room_token:
        with pytest.raises(Refused, match="replaced, or its event is over"):
            claim(night, "two", "B", token)
    assert held(night) == {"one": "A"}
