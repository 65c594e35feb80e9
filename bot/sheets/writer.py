"""The canonical text of a sheet, which reads back as the same sheet."""

from bot.names import tidy
from bot.rules.sheet import Sheet, Trait
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.lines import read_line
from bot.sheets.results import Found
from bot.sheets.statements import Field, Note, Statement, TraitHeading
from bot.sheets.vocabulary import EMAIL, counts_wounds, is_unstored, without_addresses

EVERYTHING_ELSE = "Everything else"
HIDDEN = "Hidden: yes\n"


def write_found(found: Found) -> str:
    return write_sheet(found.sheet, found.wound_points, found.defence) + found.hidden * HIDDEN


def write_sheet(sheet: Sheet, wound_points: int | None = None, defence: str | None = None) -> str:
    lines = [_field("Name", sheet.name)]
    if sheet.vocation:
        lines.append(_field("Vocation", sheet.vocation))
    for trait in (None, *Trait):
        skills = [skill for skill in sheet.skills if skill.trait is trait]
        if trait and trait in sheet.labels:
            lines.append(_heading(trait, sheet.labels[trait]))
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
    """Write a field, with the value in backticks if it would read as something else."""
    line = f"{label}: {value}"
    return line if read_line(line) == [meaning] else f"{label}: {verbatim(value)}"


def _field(label: str, value: str) -> str:
    return _line(label, value, Field(label.lower(), tidy(value)))


def _heading(trait: Trait, label: str) -> str:
    return _line(trait, label, TraitHeading(trait, tidy(label)))


def write_note(label: str, text: str) -> str:
    """Write “Age: 34” where that can only be a note, and otherwise “Note (Sanity): good”."""
    text = tidy(text)
    line = f"{label}: {text}"
    private = is_unstored(label) or EMAIL.fullmatch(text) or without_addresses(text) != text
    wounds = counts_wounds(label) and text[:1].isdigit()
    if read_line(line) == [Note(label, text)] and not (private or wounds):
        return line
    return _line(f"Note ({label})", text, Note(label, text, explicit=True))
