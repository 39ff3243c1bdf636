"""Draws a card: its heading beside its rows if it is wide, and otherwise above them."""

from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from PIL import Image, ImageDraw

from league.pictures.card import HUES, Card, Row, Shape
from league.pictures.discs import CREAM, MARIGOLD, NIGHT, ROSE, TEAL, emblem, player_disc, png
from league.pictures.lettering import drawable, fitted, length, wrapped, write

_SOFT = "#d9c9d6"
_FLAG = 60  # of the bunting


class _Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class _Plan(NamedTuple):
    heading: _Area
    rows: _Area
    most_rows: int
    title_size: int


_PLANS = {
    Shape.WIDE: _Plan(_Area(56, 76, 520, 580), _Area(560, 76, 1144, 586), 5, 60),
    Shape.SQUARE: _Plan(_Area(70, 80, 1010, 430), _Area(70, 460, 1010, 1030), 5, 68),
    Shape.STORY: _Plan(_Area(70, 200, 1010, 660), _Area(70, 710, 1010, 1740), 8, 92),
}


def draw_card(card: Card, shape: Shape) -> bytes:
    """In 256 colours, which halves the file and writes it four times as fast."""
    palette = _palette(card.colour, card.logo)
    return png(_drawn(card, shape).quantize(palette=palette, dither=Image.Dither.NONE))


@lru_cache(maxsize=4)
def _palette(colour: str, logo: str | None) -> Image.Image:
    """From a card that has everything on it."""
    rows = Row("Skull", "1", "1", leads=True), Row("Skull", "2", "2")
    sample = _drawn(Card("Skull", "Skull", "Skull", "Skull", rows, colour, logo), Shape.WIDE)
    for hue in range(HUES):
        disc = player_disc("S", hue, 60)
        sample.paste(disc, (hue * 100, 560), disc)
    return sample.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)


def _drawn(card: Card, shape: Shape) -> Image.Image:
    plan = _PLANS[shape]
    rows, area = card.rows[: plan.most_rows], plan.rows
    pitch = (area.bottom - area.top) // plan.most_rows
    spare = (plan.most_rows - len(rows)) * pitch // 2 if shape is Shape.WIDE else 0
    tops = (area.top + spare + at * pitch for at in range(len(rows)))
    plates = {
        area._replace(top=top, bottom=top + pitch - 14): row
        for top, row in zip(tops, rows, strict=True)
    }
    picture = _backdrop(card.colour, shape, *((at, row.leads) for at, row in plates.items())).copy()
    _heading(picture, card, plan, most_lines=3 if shape is Shape.WIDE else 2)
    for plate, row in plates.items():
        _row(picture, row, plate)
    return picture


@lru_cache(maxsize=2)
def _backdrop(colour: str, shape: Shape, *plates: tuple[_Area, bool]) -> Image.Image:
    picture = Image.new("RGB", shape.size, colour)
    draw = ImageDraw.Draw(picture, "RGBA")
    for radius in 520, 380:
        draw.circle((0, picture.height), radius, (255, 243, 221, 9))
    for area, leads in plates:
        draw.rounded_rectangle(area, 20, MARIGOLD if leads else (255, 243, 221, 26))
    flag = Image.new("L", (_FLAG * 4, _FLAG * 2))
    ImageDraw.Draw(flag).ellipse((0, -_FLAG * 2, _FLAG * 4, _FLAG * 2 - 1), 255)
    flag = flag.reduce(4)
    for left, cloth in zip(range(0, picture.width, _FLAG), cycle((MARIGOLD, ROSE, TEAL))):
        picture.paste(cloth, (left, 0), flag)
    return picture


def _heading(picture: Image.Image, card: Card, plan: _Plan, most_lines: int) -> None:
    left, top, right, bottom = plan.heading
    mark, width, size = emblem(card.logo, 80), right - left, plan.title_size
    picture.paste(mark, (left, top), mark)
    club, fit = fitted(card.club, width - 100, 36, 24)
    write(picture, (left + 100, top + 40), club, CREAM, fit)
    title = wrapped(card.title, width, size, most_lines)
    lines = [(card.eyebrow.upper(), MARIGOLD, 28), *((line, CREAM, size) for line in title)]
    lines += [(line, _SOFT, 28) for line in wrapped(card.subtitle, width, 28, most_lines - 1)]
    height = sum(each * 1.25 for _text, _colour, each in lines)
    y = (top + 90 + bottom - height) / 2
    for text, colour, each in lines:
        text, fit = fitted(text, width, each, each * 3 // 5)
        write(picture, (left, y + each * 0.6), text, colour, fit)
        y += each * 1.25


def _row(picture: Image.Image, row: Row, area: _Area) -> None:
    height = area.bottom - area.top
    ink, accent = (NIGHT, NIGHT) if row.leads else (CREAM, MARIGOLD)
    left, right, middle = area.left + 24, area.right - 26, area.top + height / 2
    size = height * 2 // 5
    if row.rank:
        write(picture, (left + size * 0.45, middle), row.rank, accent, size, anchor=0.5)
        left += size * 3 // 2
    if row.hue is not None:
        disc = player_disc(row.text, row.hue, height * 7 // 10)
        picture.paste(disc, (left, round(middle - disc.height / 2)), disc)
        left += disc.width + 16
    figure, small = drawable(row.figure), size * 9 // 10
    write(picture, (right, middle), figure, accent, small, anchor=1)
    text, fit = fitted(row.text, right - left - length(figure, small) - 16, size, size * 3 // 5)
    write(picture, (left, middle), text, ink, fit)
