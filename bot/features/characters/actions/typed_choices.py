"""What is typed into the builder, as a sheet will read it, so that saving holds no surprise."""

import re
from dataclasses import replace

from bot import limits
from bot.core import lookup
from bot.core.context import Refusal
from bot.features.characters.actions.choices import Choices
from bot.names import fold, name_problem
from bot.rules.sheet import Rank, Sheet, Skill
from bot.sheets.lines import split_names
from bot.sheets.reader import read_sheets
from bot.sheets.writer import write_sheet

_SAMPLE = Sheet("Ada", (Skill("Saber", Rank.FAIR),))
_RANKS = "|".join(Rank)
# With only a space before it, a level needs its capitals: “Trade Fair” is a name.
_LEVEL = re.compile(rf"(?:\s*[-–—:=(]\s*((?i:{_RANKS}))|\s({_RANKS}))[).]*$")


def _read_back(sheet: Sheet) -> Sheet | None:
    # As an NPC's, since the creation rules would refuse an unfinished sheet.
    reading = read_sheets(write_sheet(sheet), npc=True)
    return reading.found[0].sheet if len(reading.found) == 1 and not reading.problems else None


def _settled(sheet: Sheet) -> Sheet | None:
    """Give the sheet without what reading drops, such as bullets, if it then reads as itself."""
    read = _read_back(sheet)
    return read if read and _read_back(read) == read else None


def name(text: str) -> str:
    text = lookup.typed_text(text, "name", limits.NAME)
    if problem := name_problem(text):
        raise Refusal(problem)
    if read := _settled(replace(_SAMPLE, name=text)):
        return read.name
    raise Refusal("A sheet cannot hold that name. Choose another name.")


def weakness(text: str) -> str:
    text = lookup.typed_text(text, "weakness", limits.WEAKNESS)
    read = _settled(replace(_SAMPLE, weakness=text))
    if read and read.weakness:
        return read.weakness
    raise Refusal("SUPERIOR needs a real weakness. Type one, or pick one from the menu.")


def skills(text: str, rank: Rank, choices: Choices) -> list[Skill]:
    parts = [part for line in text.splitlines() for part in split_names(line) if fold(part)]
    found = [skill for part in parts for skill in _skills(part, rank)]
    if not found:
        raise Refusal("That names no skill. Type one and try again.")
    if len(found) > (room := choices.left[rank]):
        raise Refusal(f"That is {len(found)} skills, and {rank} has room for {room}.")
    for skill in found:
        if held := choices.holding(skill.name):
            raise Refusal(f"{held.name} would be on the sheet twice. Type another skill.")
        choices = replace(choices, skills=(*choices.skills, skill))
    return found


def _skills(text: str, rank: Rank) -> tuple[Skill, ...]:
    if level := _LEVEL.search(text):
        if (said := (level[1] or level[2]).upper()) != rank:
            raise Refusal(f"This step takes {rank} skills, so leave out the one marked {said}.")
        text = text[: level.start()]
    text = lookup.typed_text(text, "skill", limits.SKILL)
    read = _settled(replace(_SAMPLE, skills=(Skill(text, rank),)))
    if read and read.skills and all(s.rank is rank and not s.trait for s in read.skills):
        return read.skills
    raise Refusal(f"“{text}” reads as a heading or a level. Reword that skill.")
