import re
from dataclasses import replace

import pytest

from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable
from bot.sheets.writer import write_found
from tests.support.sheets import SAMPLES

LAYOUTS = sorted(path for path in (SAMPLES / "layouts").iterdir() if path.suffix != ".expected")
# These are read rightly, and `aester check` refuses them all the same.
DOUBTFUL = ("second-npc-the-great.npc.txt",)
# Each of these takes a correction, which tests/play/imports/test_samples.py makes.
CORRECTED = [
    SAMPLES / "layouts" / f"{s}.txt" for s in ("skills-with-short-reasons", "forum-skills-at")
]


@pytest.mark.parametrize(
    "path", [p for p in LAYOUTS if p not in CORRECTED], ids=lambda path: path.name
)
def test_a_layout_gives_what_is_expected(path):
    expected = path.with_suffix(".expected").read_text("utf-8")
    verdict, _, rest = expected.partition("\n")
    cause = verdict.partition("naming: ")[2]
    if path.suffix in (".pdf", ".rtf") or path.stem == "excel-strict":
        with pytest.raises(Unreadable, match=cause):
            read_file(path.read_bytes())
        return
    reading = read_file(path.read_bytes(), npc=".npc" in path.name)
    if verdict.startswith("REFUSED") or path.name in DOUBTFUL:
        assert any(re.search(cause, problem.message) for problem in reading.problems)
    else:
        assert reading.problems == []
    if not verdict.startswith("REFUSED"):
        bare = (replace(found, sheet=replace(found.sheet, notes={})) for found in reading.found)
        assert "\n".join(map(write_found, bare)).split() == (rest if cause else expected).split()
