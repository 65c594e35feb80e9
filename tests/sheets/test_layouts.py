import re
from dataclasses import replace

import pytest

from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable
from bot.sheets.writer import write_sheet
from tests.support.sheets import SAMPLES

LAYOUTS = sorted(path for path in (SAMPLES / "layouts").iterdir() if path.suffix != ".expected")


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.name)
def test_a_layout_gives_what_is_expected(path):
    expected = path.with_suffix(".expected").read_text("utf-8")
    verdict, _, rest = expected.partition("\n")
    cause = verdict.partition("naming: ")[2]
    if path.suffix in (".pdf", ".rtf"):
        with pytest.raises(Unreadable, match=cause):
            read_file(path.read_bytes())
        return
    reading = read_file(path.read_bytes(), npc=".npc" in path.name)
    if verdict.startswith("REFUSED"):
        assert any(re.search(cause, problem.message) for problem in reading.problems)
        return
    assert reading.problems == []
    written = "\n".join(write_sheet(replace(found.sheet, notes={})) for found in reading.found)
    assert written == (rest if cause else expected)
