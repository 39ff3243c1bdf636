"""A locator that matches part of a text finds one element or two, by the luck of the draw."""

import ast
from pathlib import Path

import pytest

BY_TEXT = {f"get_by_{kind}" for kind in ("alt_text", "label", "placeholder", "text", "title")}


def is_anchored(text):
    match text:
        case ast.Call(func=ast.Name("starting")):
            return True
        case ast.Call(func=ast.Attribute(ast.Name("re"), "compile"), args=[pattern, *_]):
            first = pattern.values[0] if isinstance(pattern, ast.JoinedStr) else pattern
            return isinstance(first, ast.Constant) and first.value.startswith("^")
    return False


def is_loose(call):
    method, keywords = getattr(call.func, "attr", None), {k.arg: k.value for k in call.keywords}
    texts = [keywords.get("has_text"), keywords.get("has_not_text")]  # these have no `exact`
    if getattr(keywords.get("exact"), "value", None) is not True:
        if method in BY_TEXT:
            texts += [*call.args, keywords.get("text")]
        elif method == "get_by_role":
            texts.append(keywords.get("name"))
    return any(text and not is_anchored(text) for text in texts)


def loose_locators(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [f"{call.lineno}: {ast.unparse(call)}" for call in calls if is_loose(call)]


def test_every_locator_is_exact_or_anchored():
    loose = [
        f"{path.name}:{locator}"
        for path in sorted(Path(__file__).parent.rglob("*.py"))
        for locator in loose_locators(path.read_text(encoding="utf-8"))
    ]
    assert loose == [], "Pass exact=True, or use e2e.locating."


@pytest.mark.parametrize(
    ("source", "loose"),
    [
        ("page.get_by_label(f'{name}’s score')", True),
        ("page.get_by_text('Ana', exact=False)", True),
        ("page.get_by_role('button', name=name).click()", True),
        ("page.get_by_text(re.compile('Ana'))", True),
        ("page.locator('li', has_text='Ana')", True),
        ("page.get_by_label(f'{name}’s score', exact=True)", False),
        ("page.get_by_role('alert')", False),
        ("page.get_by_text(re.compile(f'^{name} won'))", False),
        ("rows.filter(has_text=starting('Ana'))", False),
    ],
)
def test_loose_locators_are_told_from_exact_ones(source, loose):
    assert bool(loose_locators(source)) == loose
