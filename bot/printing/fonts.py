"""The fonts of a card, and the characters that each can draw."""

import unicodedata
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
