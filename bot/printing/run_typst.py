"""A script that turns the folder made by `typesetting` into a PDF."""

import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    # Without the host's own fonts, a card prints the same everywhere.
    fonts = typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
    )
    typst.compile(folder / "cards.typ", folder / "cards.pdf", font_paths=fonts, pdf_tags=False)
