"""Documents that are misread, and limits that come late or with the wrong words."""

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

pytestmark = pytest.mark.xfail(strict=True, reason="a known fault")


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
async def test_text_that_word_shows_is_read_or_named(empty, line):
    data = word(f"<w:p>{run('Name: Baron')}</w:p><w:p>{run('Dodge - GOOD')}</w:p>{line}")
    await empty.nav.run("npc import", file=("baron.docx", data))
    assert all("Saber" in body for (body,) in empty.query("SELECT body FROM sheets"))


def test_an_ods_with_too_many_rows_is_not_called_damaged():
    with pytest.raises(Unreadable, match="12,000"):
        read_file(calc(row("a") * 12_001))


def test_an_ods_cells_spaces_are_not_spelt_out():
    data = calc(row('<text:span>a<text:s text:c="60000000"/></text:span>'))
    assert peak_mb(lambda: read_file(data)) < 40
