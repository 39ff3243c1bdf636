"""Text from a visitor is measured before any work is done on it."""

import unicodedata

import pytest

from league.names import spelling

ACCENTS = "a" + "\u0301\u0316" * 50_000
WORDS = "a " * 120_000


@pytest.fixture
def normalised_lengths(monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    return lengths


@pytest.mark.parametrize("text", [ACCENTS, WORDS], ids=["accents", "words"])
def test_a_visitors_long_text_is_refused_unread(club, visitor, normalised_lengths, text):
    room = f"/room/{club.night('ABC').event.room_token}"
    normalised_lengths.clear()
    replies = [
        visitor.read(visitor.post("/sign-in", name=text, password="x")),
        visitor.read(visitor.post(room, name=text)),
        visitor.read(visitor.get("/players", query_string={"q": text})),
        visitor.get("/api/v1/players", query_string={"q": text}).json["error"],
    ]
    assert ["is too long: the limit is 60 characters" in each for each in replies] == [True] * 4
    assert sum(normalised_lengths) < 100


def test_a_files_long_cell_is_normalised_in_pieces_and_not_remembered(normalised_lengths):
    remembered = spelling._remembered_key.cache_info()
    assert spelling.name_key(ACCENTS) == "a"
    assert max(normalised_lengths) <= 512
    assert spelling._remembered_key.cache_info() == remembered
