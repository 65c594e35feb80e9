"""Text as the fonts can draw it, with a visible stand-in for each letter that they cannot."""

import unicodedata
from collections.abc import Callable

STAND_IN = "[?]"
# Persian and Indic spelling depend on these, though they have no shape.
JOINERS = "\u200c\u200d"
# Fonts have these, and draw nothing: the Hangul fillers and the empty Braille cell.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


class Letters:
    def __init__(self, can_draw: Callable[[str], bool]) -> None:
        self._can_draw = can_draw
        self.missing: list[str] = []

    def printable(self, text: str) -> str:
        visible = "".join(char for char in text if not _is_hint(char))
        line = unicodedata.normalize("NFC", " ".join(visible.split()))
        return "".join(map(self._drawn, _letters(line)))

    def _drawn(self, letter: str) -> str:
        # A letter and its accents have to come from one font.
        needed = "".join(char for char in letter if char not in JOINERS)
        if letter[0] not in BLANKS and self._can_draw(needed):
            return letter
        if letter not in self.missing:
            self.missing.append(letter)
        return STAND_IN


def _is_hint(char: str) -> bool:
    """Tell whether a character only steers display, as a soft hyphen does."""
    if unicodedata.category(char) == "Cf":
        return char not in JOINERS
    return "VARIATION SELECTOR" in unicodedata.name(char, "")


def _letters(text: str) -> list[str]:
    """Split text into characters, each with the marks that sit on it."""
    letters: list[str] = []
    for char in text:
        if letters and (char in JOINERS or unicodedata.category(char).startswith("M")):
            letters[-1] += char
        else:
            letters.append(char)
    return letters
