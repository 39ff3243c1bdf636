"""Sets any text in the one font that we have."""

import io
import unicodedata
from functools import cache, lru_cache

import pymupdf_fonts
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont
from PIL.ImageFont import FreeTypeFont

_NO_GLYPH = "\U0010ffff"


@lru_cache(maxsize=24)
def font(size: int) -> FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str:
    """Letters that the font lacks, or that would have to be joined up, are spelt in Latin ones.

    >>> drawable("Chloé, Жанна, 李雷 🎲")
    'Chloé, Жанна, LiLei'
    """
    return "".join(map(_drawable, text)).strip() or "•" * bool(text)


def write(
    picture: Image.Image,
    at: tuple[float, float],
    text: str,
    colour: str,
    size: int,
    anchor: float = 0,
) -> None:
    """`at` is halfway up the line, and `anchor` of the way along it."""
    x, y = at[0] - anchor * length(text, size), round(at[1])
    for word in text.split(" "):  # a published site's pictures repeat the same words
        stencil, left, top = _stencil(word, size)
        picture.paste(colour, (round(x) + left, y + top), stencil)
        x += length(f"{word} ", size)


def length(text: str, size: int) -> float:
    return sum(_width(word, size) for word in text.split(" ")) + text.count(" ") * _width(" ", size)


def fitted(text: str, width: float, size: int, smallest: int) -> tuple[str, int]:
    """Smaller first, and only then with its middle left out, where two names differ least."""
    text = drawable(text)
    while size > smallest and length(text, size) > width:
        size = max(size - 4, smallest)
    whole, kept = text, len(text)
    while kept > 2 and length(text, size) > width:
        kept -= 1
        text = f"{whole[: kept // 2].rstrip()}…{whole[-(kept - kept // 2) :].lstrip()}"
    return text, size


def wrapped(text: str, width: float, size: int, most_lines: int) -> list[str]:
    """The last line may be too long."""
    lines: list[str] = []
    for word in drawable(text).split():
        longer = f"{lines[-1]} {word}" if lines else word
        if lines and (len(lines) == most_lines or length(longer, size) <= width):
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=4096)
def _width(word: str, size: int) -> float:
    return font(size).getlength(word)


@lru_cache(maxsize=1024)
def _stencil(word: str, size: int) -> tuple[Image.Image, int, int]:
    left, top, right, bottom = map(int, font(size).getbbox(word, anchor="lm"))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), word, 255, font(size), "lm")
    return stencil, left, top


@cache
def _font_file() -> bytes:
    return bytes(pymupdf_fonts.myfont("notosbo"))


@lru_cache(maxsize=2048)
def _drawable(letter: str) -> str:
    if letter.isspace():
        return " "
    if bytes(font(24).getmask(letter)) != bytes(font(24).getmask(_NO_GLYPH)):
        return letter
    return str(anyascii(letter)) if unicodedata.category(letter)[0] in "LMNP" else ""
