"""Documents and workbooks whose XML is unusual, or far larger than it looks."""

import re
import tracemalloc
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import odfdo
import pytest

from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable


def repacked(document, part, change):
    made, packed = BytesIO(), BytesIO()
    document.save(made)
    with ZipFile(made) as old, ZipFile(packed, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return packed.getvalue()


def word(body):
    return repacked(
        docx.Document(), "word/document.xml", lambda xml: xml.replace("<w:body>", "<w:body>" + body)
    )


def calc(rows):
    tab = (
        f'<office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet>'
    )
    pattern = r"<office:spreadsheet.*</office:spreadsheet>|<office:spreadsheet/>"
    return repacked(
        odfdo.Document("spreadsheet"),
        "content.xml",
        lambda xml: re.sub(pattern, tab, xml, flags=re.DOTALL),
    )


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def row(text):
    cell = f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"
    return f"<table:table-row>{cell}</table:table-row>"


def peak_mb(work):
    tracemalloc.start()
    with suppress(Unreadable):
        work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


@pytest.mark.parametrize(
    "line",
    [
        f'<w:p><w:ins w:id="1" w:author="a">{run("Saber - GREAT")}</w:ins></w:p>',
        f"<w:sdt><w:sdtContent><w:p>{run('Saber - GREAT')}</w:p></w:sdtContent></w:sdt>",
    ],
    ids=["tracked", "form field"],
)
def test_all_the_text_that_word_shows_is_read(line):
    data = word(f"<w:p>{run('Name: Baron')}</w:p><w:p>{run('Dodge - GOOD')}</w:p>{line}")
    (found,) = read_file(data, npc=True).found
    assert [skill.name for skill in found.sheet.skills] == ["Dodge", "Saber"]


def test_an_archive_that_understates_its_size_is_not_unpacked():
    data = word(" " * 60_000_000)
    with ZipFile(BytesIO(data)) as packed:
        declared = packed.getinfo("word/document.xml").file_size
    data = data.replace(declared.to_bytes(4, "little"), (2000).to_bytes(4, "little"))
    assert peak_mb(lambda: read_file(data)) < 40
    with pytest.raises(Unreadable):
        read_file(data)


def test_a_lone_carriage_return_ends_a_line():
    (found,) = read_file(b"Name,Good\rPike,Axe\r", npc=True).found
    assert (found.sheet.name, len(found.sheet.skills)) == ("Pike", 1)


def test_an_ods_with_too_many_rows_is_not_called_damaged():
    with pytest.raises(Unreadable, match="12,000"):
        read_file(calc(row("a") * 12_001))


def test_an_ods_cells_spaces_are_not_spelt_out():
    data = calc(row('<text:span>a<text:s text:c="60000000"/></text:span>'))
    assert peak_mb(lambda: read_file(data)) < 40
