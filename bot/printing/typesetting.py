"""Running Typst on the cards' layout, and finding which letters its fonts can draw."""

import json
import shutil
import unicodedata
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import noto_cjk_sans_jp_regular
import pymupdf_fonts
import typst
from PIL import ImageFont

_CJK = "cjk"
# A font draws every character that it lacks as it draws this one.
_IN_NO_FONT = "\U0010ffff"
# In order of preference, each with its weights as pymupdf-fonts names them.
_FAMILIES = {
    "FiraGO": ("figo", "figbo"),
    "Noto Sans": ("notos", "notosbo"),
    # Despite its name, it has Chinese and Korean too.
    "Noto Sans CJK JP": (_CJK,),
    "Noto Sans Math": ("math",),
    "Noto Sans Symbols": ("symbol1",),
    "Noto Sans Symbols2": ("symbol2",),
}


def typeset(document: dict[str, Any], portraits: Sequence[bytes | None]) -> bytes:
    with TemporaryDirectory(prefix="aester-") as name:
        folder = Path(name)
        shutil.copyfile(Path(__file__).with_name("cards.typ"), folder / "cards.typ")
        for weights in _FAMILIES.values():
            for weight in weights:
                (folder / f"{weight}.otf").write_bytes(_font(weight))
        pictures = [f"{n}.jpg" if portrait else None for n, portrait in enumerate(portraits)]
        for picture, portrait in zip(pictures, portraits, strict=True):
            if picture and portrait:
                (folder / picture).write_bytes(portrait)
        # Users' text goes in as data, which Typst never reads as markup.
        data = json.dumps(document | {"fonts": list(_FAMILIES), "portraits": pictures})
        (folder / "cards.json").write_text(data, "utf-8")
        # Without the host's own fonts, a card prints the same everywhere.
        fonts = typst.Fonts(
            include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
        )
        return typst.compile(folder / "cards.typ", font_paths=fonts, pdf_tags=False)


@cache
def can_draw(letter: str) -> bool:
    """Say whether one font family has a letter and all its accents, in every weight."""
    # What a font keeps at a control or private-use code is not what the writer meant.
    if any(unicodedata.category(char) in {"Cc", "Co", "Cs"} for char in letter):
        return False
    return any(
        all(
            _shape(weight, char) != _shape(weight, _IN_NO_FONT)
            for weight in weights
            for char in letter
        )
        for weights in _FAMILIES.values()
    )


@cache
def _shape(weight: str, char: str) -> tuple[object, ...]:
    face = _face(weight)
    return face.getlength(char), face.getbbox(char), bytes(face.getmask(char))


@cache
def _face(weight: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_font(weight)), 24, layout_engine=ImageFont.Layout.BASIC)


def _font(weight: str) -> bytes:
    if weight == _CJK:
        return bytes(noto_cjk_sans_jp_regular.FONT_PATH.read_bytes())
    return bytes(pymupdf_fonts.myfont(weight))
