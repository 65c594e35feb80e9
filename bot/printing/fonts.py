"""The fonts of a card, and text as they can draw it, with a stand-in for each missing letter."""

import unicodedata
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path

import noto_cjk_sans_jp_regular
import pymupdf_fonts
from PIL import ImageFont

CJK = "cjk"
# A font draws every character that it lacks as it draws this one.
_IN_NO_FONT = "\U0010ffff"
# In order of preference, each with its weights as pymupdf-fonts names them.
FAMILIES = {
    "FiraGO": ("figo", "figbo"),
    "Noto Sans": ("notos", "notosbo"),
    # Despite its name, it has Chinese and Korean too.
    "Noto Sans CJK JP": (CJK,),
    "Noto Sans Math": ("math",),
    "Noto Sans Symbols": ("symbol1",),
    "Noto Sans Symbols2": ("symbol2",),
}
STAND_IN = "[?]"
# Persian and Indic spelling depend on these, though they have no shape.
JOINERS = "\u200c\u200d"
# Fonts have these, and draw nothing: the Hangul fillers and the empty Braille cell.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def write_fonts(folder: Path) -> None:
    for weights in FAMILIES.values():
        for weight in weights:
            (folder / f"{weight}.otf").write_bytes(_font(weight))


@cache
def can_draw(letter: str) -> bool:
    """Say whether one family has all of its characters, in every weight."""
    # What a font keeps at a control or private-use code is not what the writer meant.
    if any(unicodedata.category(char) in {"Cc", "Co", "Cs"} for char in letter):
        return False
    return any(
        all(
            _shape(weight, char) != _shape(weight, _IN_NO_FONT)
            for weight in weights
            for char in letter
        )
        for weights in FAMILIES.values()
    )


@cache
def _shape(weight: str, char: str) -> tuple[object, ...]:
    face = _face(weight)
    return face.getlength(char), face.getbbox(char), bytes(face.getmask(char))


@cache
def _face(weight: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font(weight)), 24, layout_engine=ImageFont.Layout.BASIC)


def _font(weight: str) -> bytes:
    if weight == CJK:
        return bytes(noto_cjk_sans_jp_regular.FONT_PATH.read_bytes())
    return bytes(pymupdf_fonts.myfont(weight))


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
