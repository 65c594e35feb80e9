"""Files that are easily misread, uploaded and corrected at most once."""

import pytest

from bot.sheets.reader import read_sheets
from tests.play.imports.test_fixing import saved
from tests.sheets.test_layouts import CORRECTED
from tests.support.sheets import SAMPLES

FILES = [path for path in (SAMPLES / "misread").iterdir() if path.suffix != ".expected"]
# What the form must hold for each that takes a correction.
MARKED = {
    "traits-in-a-line": "?? ",
    "forum-skills-at": "?? ",
    "typed-on-a-phone": "?? ",
    "skills-with-short-reasons": "?? ↑ “Boilers - it's his job”",
}


@pytest.mark.parametrize("path", sorted(FILES + CORRECTED), ids=lambda path: path.name)
async def test_a_sample_is_shown_first_and_takes_at_most_one_correction(empty, path):
    lines = path.with_suffix(".expected").read_text("utf-8").splitlines()
    expected = "\n".join(line for line in lines if not line.startswith("("))
    shown = await empty.nav.run("dossier import", file=(path.name, path.read_bytes()))
    assert saved(empty) == {}
    if path.stem in MARKED:
        form = await empty.nav.press(shown, "Fix")
        assert MARKED[path.stem] in form.text
        shown = await empty.nav.submit(form, expected)
    if not saved(empty):
        await empty.nav.press(shown, next(one for one in shown.labels if one.startswith("Save")))
    assert {
        name: (body["vocation"], {(one["name"], one["rank"]) for one in body["skills"]})
        for name, body in saved(empty).items()
    } == {
        sheet.name: (sheet.vocation, {(one.name, one.rank) for one in sheet.skills})
        for sheet in (found.sheet for found in read_sheets(expected).found)
    }
