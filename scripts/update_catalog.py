"""Brings each translation in line with the source: `python scripts/update_catalog.py`."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from league.wording.language import CATALOGS

_ROOT = Path(__file__).parent.parent
_SOURCES = {"league": ("**.py", "python"), "templates": ("**.html", "jinja2")}


def source_messages() -> Catalog:
    messages = Catalog()
    for folder, (pattern, reader) in _SOURCES.items():
        for file, _line, message, comments, _context in extract_from_dir(
            _ROOT / folder,
            [(pattern, reader)],
            {pattern: {"silent": "false"}},
            keywords={**DEFAULT_KEYWORDS, "Nn_": (1, 2)},
            comment_tags=["NOTE:"],
            strip_comment_tags=True,
        ):
            messages.add(message, locations=[(f"{folder}/{file}", 0)], auto_comments=comments)
    return messages


def main() -> None:
    for path in CATALOGS.glob("*.po"):
        with path.open("rb") as source:
            catalog = read_po(source)
        catalog.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as target:
            write_po(target, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        missing = [
            m for m in catalog if not (all(m.string or [""]) if m.pluralizable else m.string)
        ]
        print(f"{path.name}: {len(missing)} of {len(catalog)} messages to translate")


if __name__ == "__main__":
    main()
