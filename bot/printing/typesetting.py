"""Running Typst on the cards' layout."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from bot.printing.fonts import FAMILIES, write_fonts

HERE = Path(__file__).parent


def typeset(document: dict[str, Any], portraits: Sequence[bytes | None]) -> bytes:
    with TemporaryDirectory(prefix="aester-") as name:
        folder = Path(name)
        shutil.copyfile(HERE / "cards.typ", folder / "cards.typ")
        write_fonts(folder)
        pictures = [f"{n}.jpg" if portrait else None for n, portrait in enumerate(portraits)]
        for picture, portrait in zip(pictures, portraits, strict=True):
            if picture and portrait:
                (folder / picture).write_bytes(portrait)
        # Users' text goes in as data, which Typst never reads as markup.
        data = json.dumps(document | {"fonts": list(FAMILIES), "portraits": pictures})
        (folder / "cards.json").write_text(data, "utf-8")
        # Without the host's own fonts, a card prints the same everywhere.
        fonts = typst.Fonts(
            include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
        )
        return typst.compile(folder / "cards.typ", font_paths=fonts, pdf_tags=False)
