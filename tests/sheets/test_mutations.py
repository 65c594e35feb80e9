"""However a sample is mangled, it is read without an error, and Fix keeps what was read."""

from random import Random

import pytest

from bot import limits
from bot.sheets.columns import Use
from bot.sheets.reader import read_sheets, read_tabs
from bot.sheets.results import Weight
from bot.sheets.writer import marked, unmarked
from tests.support.sheets import SAMPLES

TEXTS = [
    path.read_text("utf-8")
    for path in sorted((SAMPLES / "layouts").iterdir())
    if path.suffix in (".txt", ".md", ".csv", ".tsv")
]
PIECES = [*',;:|\t-()[]#*`"~✦ ', "\n", "\n\n", " good", "Great ", "Name", "Primary", "Skill", "0"]


def mangled(rng):
    text = rng.choice(TEXTS)
    for _ in range(rng.randint(1, 8)):
        at, other = rng.randrange(len(text) + 1), rng.choice(TEXTS).splitlines(keepends=True)
        new = rng.choice([rng.choice(PIECES), rng.choice(other), ""])
        text = text[:at] + new + text[at + rng.choice([0, 0, 1, 9, 60]) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_sample(seed):
    rng = Random(seed)
    for _ in range(150):
        text, npc = mangled(rng), rng.random() < 0.5
        reading = read_sheets(text, npc=npc, check=False)
        chosen = {column.title: rng.choice(list(Use)) for column in reading.columns[::2]}
        assert reading.found or reading.problems, text
        for found in (*reading.found, *read_tabs(reading.tabs, chosen, npc=npc).found):
            form = marked(found, found.problems)
            sound = all(problem.weight is not Weight.FAULT for problem in found.problems)
            if sound and found.sheet.name and len(form) <= limits.FORM:
                again = read_sheets(unmarked(form, form), npc=npc, check=False)
                assert [one.sheet for one in again.found] == [found.sheet], text
