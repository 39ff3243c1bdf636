"""Takes names out of free text, however they were typed there."""

import re
from collections.abc import Iterable

from league.names.spelling import folded, words_of


class Redaction:
    def __init__(self, names: Iterable[str], replacement: str, spared: Iterable[str] = ()) -> None:
        """`spared` are other people's names, which may contain one of the `names`."""
        self._replacement = replacement
        self._wanted = {"".join(words_of(name)) for name in names} - {""}
        self._literal = [name for name in names if not words_of(name)]  # all symbols
        self._spared = {"".join(words_of(name)) for name in spared} - self._wanted
        self._longest = max(map(len, self._wanted | self._spared), default=0)

    def __call__(self, text: str) -> str:
        for name in self._literal:
            text = text.replace(name, self._replacement)
        words = list(re.finditer(r"[^\W_]+", text))
        kept, copied_to, at = [], 0, 0
        while at < len(words):
            length, key = self._name_at(words[at : at + self._longest])
            if key in self._wanted:
                kept += [text[copied_to : words[at].start()], self._replacement]
                copied_to = words[at + length - 1].end()
            at += length
        return "".join(kept) + text[copied_to:]

    def _name_at(self, words: list[re.Match[str]]) -> tuple[int, str]:
        """The longest run of words that is someone's name."""
        found, key = (1, ""), ""
        for length, word in enumerate(words, 1):
            key += folded(word[0])
            if key in self._wanted or key in self._spared:
                found = length, key
        return found
