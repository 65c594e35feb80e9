"""The fonts of a card, and the characters that each can draw."""

import unicodedata
from functools import cache
from io import BytesIO
from pathlib import Path

import noto_cjk_sans_jp_regular
import pymupdf_fonts
from fontTools.ttLib import TTFont

CJK = "cjk"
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
def coverage() -> tuple[frozenset[int], ...]:
    """For each family, the characters that all its weights have."""
    return tuple(frozenset.intersection(*map(_characters, each)) for each in FAMILIES.values())


def _characters(weight: str) -> frozenset[int]:
    codes = TTFont(BytesIO(_font(weight))).getBestCmap()
    # What a font keeps at a control or private-use code is not what the writer meant.
    return frozenset(code for code in codes if unicodedata.category(chr(code)) not in {"Cc", "Co"})


def _font(weight: str) -> bytes:
    if weight == CJK:
        return bytes(noto_cjk_sans_jp_regular.FONT_PATH.read_bytes())
    return bytes(pymupdf_fonts.myfont(weight))
