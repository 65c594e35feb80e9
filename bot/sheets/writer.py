"""Writing a sheet as canonical text that reads back unchanged, and with its problems marked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.names import tidy
from bot.rules.sheet import Sheet, Trait
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.lines import read_line
from bot.sheets.results import Found, Problem
from bot.sheets.statements import Field, Note, Statement, TraitHeading
from bot.sheets.vocabulary import EMAIL, counts_wounds, is_unstored, without_addresses

EVERYTHING_ELSE = "Everything else"
HIDDEN = "Hidden: yes\n"
MARK = "??"


def write_found(found: Found) -> str:
    return write_sheet(found.sheet, found.wound_points, found.defence) + found.hidden * HIDDEN


def write_sheet(sheet: Sheet, wound_points: int | None = None, defence: str | None = None) -> str:
    lines = [_field("Name", sheet.name)]
    if sheet.vocation:
        lines.append(_field("Vocation", sheet.vocation))
    for trait in (None, *Trait):
        skills = [skill for skill in sheet.skills if skill.trait is trait]
        if trait and (label := sheet.labels.get(trait)) is not None:
            lines.append(_line(trait, label, TraitHeading(trait, tidy(label))))
        elif trait and skills:
            lines.append(trait)
        lines += (f"{skill.name} - {skill.rank}" for skill in skills)
    if sheet.everything_else is not None:
        lines.append(f"{EVERYTHING_ELSE} - {sheet.everything_else.label}")
    if sheet.weakness:
        lines.append(_field("Weakness", sheet.weakness))
    if wound_points not in (None, WOUND_POINTS):
        lines.append(f"Wound Points: {wound_points}")
    if defence:
        lines.append(_field("Standing defence", defence))
    lines += (write_note(label, text) for label, text in sheet.notes.items())
    return "\n".join(lines) + "\n"


def verbatim(value: str) -> str:
    return f"`{value}`"


def _line(label: str, value: str, meaning: Statement) -> str:
    """Write “label: value”, with the value in backticks if it would not read back as `meaning`."""
    line = f"{label}: {value}"
    return line if read_line(line) == [meaning] else f"{label}: {verbatim(value)}"


def _field(label: str, value: str) -> str:
    return _line(label, value, Field(label.lower(), tidy(value)))


def write_note(label: str, text: str) -> str:
    """Write a note as “Age: 34” or, if that could be misread, as “Note (Sanity): good”."""
    text = tidy(text)
    line = f"{label}: {text}"
    private = is_unstored(label) or EMAIL.fullmatch(text) or without_addresses(text) != text
    wounds = counts_wounds(label) and text[:1].isdigit()
    if read_line(line) == [Note(label, text)] and not (private or wounds):
        return line
    return _line(f"Note ({label})", text, Note(label, text, explicit=True))


def marked(found: Found, problems: Sequence[Problem]) -> str:
    """Write a sheet for the Fix form, with a “??” line for each problem, as many as fit the form.

    Each goes below its skill, its trait or else the name, and holds the text left out or else
    the message.
    """
    sheet = found.sheet
    headed = {None, *(skill.trait for skill in sheet.skills)}
    # A trait whose only skill was left out still needs its heading.
    bare = {one.trait: "" for one in problems if one.text and one.trait and one.trait not in headed}
    text = write_found(replace(found, sheet=replace(sheet, labels=bare | sheet.labels)))
    whole, below = text, defaultdict[str | None, list[str]](list)
    for problem in problems:
        told = problem.text or f"↑ {problem.message}"
        mark = "\n".join(f"{MARK} {line}" for line in told.splitlines())
        if limits.form_room(whole + mark) > 0:
            whole += f"{mark}\n"
            below[_anchor(found, problem)].append(mark)
    name, *rest = text.splitlines()
    marks = (
        below.pop(line.rpartition(" - ")[0], []) + below.pop(line.partition(":")[0], [])
        for line in rest
    )
    body = [one for line, own in zip(rest, marks, strict=True) for one in (line, *own)]
    return "\n".join([name, *below[None], *body])


def _anchor(found: Found, problem: Problem) -> str | None:
    """Name the skill or trait that a problem goes below, so that left-out text keeps its trait."""
    skill = _skill_of(found, problem)
    in_trait = {one.name for one in found.sheet.skills if one.trait is problem.trait}
    return problem.trait if problem.text and problem.trait and skill not in in_trait else skill


def _skill_of(found: Found, problem: Problem) -> str | None:
    """Find the skill that a problem names on its line, or else the last one on or above that line.

    None if there is none, or if the problem is on the name's line and names no skill.
    """
    before = [name for name, line in found.skill_lines.items() if line <= problem.line]
    on_line = [name for name in before if found.skill_lines[name] == problem.line]
    named = [name for name in on_line if name in problem.message]
    if named or problem.line == found.line:
        return next(iter(named), None)
    return next(reversed(before), None)


def unmarked(typed: str, shown: str) -> str:
    """Remove from a corrected sheet the “??” lines that are still as the form had `shown` them.

    An edited one is kept without its “??”, unless it is a message, which starts with “↑”.
    """
    untouched = {line.strip() for line in shown.splitlines() if line.startswith(MARK)}
    kept = (line for line in typed.splitlines() if line.strip() not in untouched)
    return "\n".join(line.removeprefix(MARK) for line in kept if not line.startswith(f"{MARK} ↑"))
