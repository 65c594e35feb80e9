"""The canonical text of a sheet, which reads back as the same sheet."""

from bot.rules.sheet import Sheet, Trait
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.reader import EVERYTHING_ELSE


def write_sheet(sheet: Sheet, wound_points: int | None = None, defence: str | None = None) -> str:
    lines = [f"Name: {sheet.name}"]
    if sheet.vocation:
        lines.append(f"Vocation: {sheet.vocation}")
    for trait in (None, *Trait):
        skills = [skill for skill in sheet.skills if skill.trait is trait]
        if trait and trait in sheet.labels:
            lines.append(f"{trait}: {sheet.labels[trait]}")
        elif trait and skills:
            lines.append(trait)
        lines += (f"{skill.name} - {skill.rank}" for skill in skills)
    if sheet.everything_else:
        lines.append(f"{EVERYTHING_ELSE} - {sheet.everything_else.name}")
    if sheet.weakness:
        lines.append(f"Weakness: {sheet.weakness}")
    if wound_points not in (None, WOUND_POINTS):
        lines.append(f"Wound Points: {wound_points}")
    if defence:
        lines.append(f"Standing defence: {defence}")
    return "\n".join(lines) + "\n"
