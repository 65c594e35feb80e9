"""What the reader's tests share."""

from io import BytesIO

from openpyxl import Workbook

from bot.sheets.reader import read_file, read_sheets
from bot.sheets.writer import write_sheet

LEVELS = {
    "Great": "Saber, Mechanics",
    "Good": "Dodge, Sailing, Haggling, Cooking",
    "Fair": "Climbing, Dice, Riding, Singing, Latin, Swimming",
}
SKILLS = [(name, level) for level, names in LEVELS.items() for name in names.split(", ")]
HEADER = "Great skills,Good skills,Fair skills"
CELLS = ",".join(f'"{names}"' for names in LEVELS.values())
LISTS = "".join(f"{level}: {names}\n" for level, names in LEVELS.items())
ADA = f"Name: Ada\n{LISTS}"


def read(data):
    reading = read_file(data.encode() if isinstance(data, str) else data)
    assert reading.problems == []
    for found in reading.found:
        assert [(s.name, s.rank.title()) for s in found.sheet.skills] == SKILLS
    return [found.sheet for found in reading.found]


def workbook(merged=(), **tabs):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        for cells in merged:
            tab.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def canonical(text, npc=False):
    reading = read_sheets(text, npc=npc)
    assert reading.problems == []
    return "\n".join(write_sheet(f.sheet, f.wound_points, f.defence) for f in reading.found)


def problems(text, npc=False):
    return [str(problem) for problem in read_sheets(text, npc=npc).problems]
