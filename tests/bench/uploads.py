"""How long the largest and the most awkward uploads take to read or refuse, under the caps."""

import time
from functools import partial
from io import BytesIO

from openpyxl import Workbook
from PIL import Image

from bot import child
from bot.features.characters.screens.files import shrink
from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable
from tests.bench.campaign import photograph, sheets
from tests.sheets.support import CELLS, HEADER
from tests.sheets.test_packed import calc, row, run, word


def workbook(rows, merged=None):
    book, file = Workbook(), BytesIO()
    for cells in rows:
        book.active.append(cells)
    if merged:
        book.active.merge_cells(merged)
    book.save(file)
    return file.getvalue()


def webp():
    file = BytesIO()
    Image.open(BytesIO(photograph()[1])).save(file, "WEBP")
    return file.getvalue()


def uploads():
    club = "\n".join([f"Name,{HEADER}", *(f"Hand {number},{CELLS}" for number in range(200))])
    wide = [["Name", *(f"Question {n}" for n in range(249))], *[["Ada", *["yes"] * 249]] * 200]
    span = '<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="99999999"/></w:tcPr><w:p>{}</w:p>'
    files = {
        "200 sheets as text": sheets("Hand")[1],
        "200 sheets as CSV": club.encode(),
        "200 rows of 250 columns": workbook(wide),
        "a merged column of 11,000 rows": workbook(
            [["Skill", "Level"], ["Axe", "Good"]], "A2:A11000"
        ),
        "a span of 100 million columns": word(span.format(run("Axe")) + "</w:tc></w:tr></w:tbl>"),
        "60 million spaces": calc(row('a<text:s text:c="60000000"/>')),
        "2,000 nested quotes on 200 lines": (b"> " * 1990 + b"Axe \\- GOOD\n") * 200,
    }
    pictures = {"a PNG of 25 megapixels": photograph()[1], "a WebP of 25 megapixels": webp()}
    return {name: partial(read_file, data) for name, data in files.items()} | {
        name: partial(shrink, data) for name, data in pictures.items()
    }


async def measure(discord, folder, options):
    for name, work in uploads().items():
        began, verdict = time.perf_counter(), "read"
        try:
            await child.run(child.Capped(work))
        except (Unreadable, child.OverCap) as refusal:
            verdict = f"refused with {refusal!r}"
        print(f"{name}: {verdict} in {time.perf_counter() - began:.1f} s")
