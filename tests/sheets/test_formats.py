"""Workbooks and documents are read as they look."""

import re
from io import BytesIO
from zipfile import ZipFile

import docx
import odfdo
import pytest
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable
from bot.sheets.writer import write_found
from tests.sheets.support import workbook

PIKE = "Name: Pike\nAxe - GREAT\nParry - GOOD\nDodge - GOOD\n"


def read(data):
    reading = read_file(data, npc=True)
    assert reading.problems == []
    return "".join(map(write_found, reading.found)), " ".join(map(str, reading.guesses))


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def with_part(data, name, change):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part).decode()) if part == name else old.read(part))
    return file.getvalue()


def test_what_a_workbook_leaves_out_is_listed():
    rows = [("Name", "Great", "Good"), ("Crew",), ("Pike", "Axe"), ("Gone", "Bow"), (None, 0, 0)]
    book = load_workbook(BytesIO(workbook(["A2:C2"], Cast=rows, Old=rows, Bunks=[("Oak", "Sam")])))
    tab, book["Old"].sheet_state = book["Cast"], "hidden"
    tab["C3"] = CellRichText("Parry, ", TextBlock(InlineFont(strike=True), "Bite "), "Dodge")
    tab.row_dimensions[4].hidden = True
    text, guesses = read(saved(book))
    assert text == PIKE
    assert all(f"“{part}”" in guesses for part in ("Crew", "Bite", "Gone", "Old", "Bunks"))


def test_a_name_that_is_merged_down_holds_its_rows_together():
    rows = [("Name", "Great", "Good"), ("Pike", "Axe", "Parry"), (None, None, "Dodge")]
    assert read(workbook(["A2:A3", "B2:B3"], Cast=rows))[0] == PIKE


def test_a_vast_merge_is_refused_before_it_is_opened():
    data = workbook(["A1:B1"], Cast=[("Name",)])
    vast = with_part(data, "xl/worksheets/sheet1.xml", lambda xml: xml.replace("B1", "XFD999999"))
    with pytest.raises(Unreadable, match="merged ones included"):
        read_file(vast)


def test_an_opendocument_spreadsheet():
    def row(*cells, attributes=""):
        return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"

    def cell(text, attributes=""):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    struck = '<text:span text:style-name="T1">Old </text:span>'
    rows = (
        row(*map(cell, ("Name", "Axe", "Parry", "Dodge"))),
        row(cell(f"{struck}Pike"), cell("Great"), cell("Good", 'table:number-columns-spanned="2"')),
        row(cell("Gone"), cell("Fair"), attributes='table:visibility="collapse"'),
        row("<table:table-cell/>", attributes='table:number-rows-repeated="1048000"'),
    )
    body = (
        '<office:automatic-styles><style:style style:name="T1" style:family="text">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f'<table:table table:name="Cast">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body>"
    )
    blank = saved(odfdo.Document("spreadsheet"))
    old = r"(?s)<office:automatic-styles.*</office:body>"
    text, guesses = read(with_part(blank, "content.xml", lambda xml: re.sub(old, body, xml)))
    assert (text, "“Old”" in guesses, "“Gone”" in guesses) == (PIKE, True, True)


def test_a_word_document():
    document = docx.Document()
    document.add_heading("Pike")
    line = document.add_paragraph("Great: Axe")
    line.add_run(", Bow").font.strike = True
    table = document.add_table(3, 2)
    for row, texts in zip(table.rows, ("Skill Level", "Parry Good", "Dodge Good"), strict=True):
        row.cells[0].text, row.cells[1].text = texts.split()
    text, guesses = read(saved(document))
    assert (text, "Bow" in guesses) == (PIKE, True)


def test_characters_in_columns_need_no_label_in_the_corner():
    rows = [(None, "Pike", "Bo"), ("Wounds", 6, 10), ("Axe", "Great", "Fair"), ("Bow", "Good")]
    text, _ = read(workbook(Cast=rows))
    assert text == "Name: Pike\nAxe - GREAT\nBow - GOOD\nWound Points: 6\nName: Bo\nAxe - FAIR\n"
