import re
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from league.folders import bundled
from league.games import GAMES
from league.wording import formats, speaking
from league.wording.audit import ACTIONS
from league.wording.language import CATALOGS
from league.wording.sheets import WORDS
from scripts.update_catalog import source_messages
from skull_engine.skull import judge
from tests.skull_games import sheet


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def placeholders(text):
    return set(re.findall(r"%\((\w+)\)s", text))


def test_every_message_is_in_french_with_the_same_placeholders():
    with (CATALOGS / "fr.po").open("rb") as file:
        french = read_po(file)
    wanted = [message.id for message in source_messages() if message.id]
    assert [
        text for text in wanted if text not in french or not all(forms(french[text].string))
    ] == []
    assert len(french) == len(wanted)
    for text in wanted:
        translations = forms(french[text].string)
        assert placeholders(translations[-1]) == placeholders(forms(text)[-1]), text
        assert placeholders(translations[0]) <= placeholders(forms(text)[-1]), text
        assert not french[text].fuzzy, text


def test_the_french_word_for_a_team_never_means_staff():
    with (CATALOGS / "fr.po").open("rb") as file:
        about_teams = [each.id for each in read_po(file) if "équipe" in str(each.string).lower()]
    assert "Team" in about_teams
    assert [text for text in about_teams if "team" not in str(text).lower()] == []


def test_no_template_has_words_outside_gettext():
    jinja = Environment(extensions=["jinja2.ext.i18n"])
    for path in bundled("templates").rglob("*.html"):
        source = re.sub(r"({% block (width|top) %})\w+", r"\1", path.read_text("utf-8"))
        html = " ".join(n.data for n in jinja.parse(source).find_all(nodes.TemplateData))
        spoken = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', html)
        shown = re.sub(r"<code>.*?</code>|<[^>]*>", " ", html, flags=re.DOTALL)
        assert re.findall(r"[A-Za-z]{2,}", " ".join([shown, *spoken])) == [], path


@pytest.mark.parametrize("game", GAMES)
def test_every_code_of_the_engine_has_its_words(game):
    files = [*Path("skull_engine").glob("*.py"), *Path("skull_engine", game).glob("*.py")]
    source = "".join(path.read_text("utf-8") for path in files)
    codes = set(
        re.findall(r'(?:(?:Fault|Clue|Unreadable|UnreadableSheet)\(|yield )"(\w+)"', source)
    )
    assert len(codes) > 15
    assert all(map(WORDS[game].message, codes))


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", ["−22.5", "+3", "1st", "2nd", "11th", "21st", "14 March 2026", "A, B and C"]),
        ("fr", ["−22,5", "+3", "1er", "2e", "11e", "21e", "14 mars 2026", "A, B et C"]),
    ],
)
def test_numbers_dates_and_lists(language, written):
    with speaking(language):
        assert written == [
            formats.number(Fraction(-45, 2)),
            formats.signed(3),
            *map(formats.ordinal, (1, 2, 11, 21)),
            formats.day(date(2026, 3, 14)),
            formats.listed("ABC"),
        ]


def test_the_engines_reasons_are_translated():
    with speaking("fr"):
        assert "défi" in WORDS["skull"].explain(judge(sheet("A- A- A- A+ B-A")).fault)


def test_every_action_in_the_audit_log_has_its_words():
    source = "".join(path.read_text("utf-8") for path in Path("league/services").rglob("*.py"))
    recorded = re.findall(
        r'(?:record(?:_round|_change)?\(|_set\(|change_seats\(|action = )(?:(?!\n\n)[^"])*'
        r'"(\w+)"(?: if \w+ else "(\w+)")?',
        source,
    )
    assert {action for pair in recorded for action in pair if action} == set(ACTIONS)
