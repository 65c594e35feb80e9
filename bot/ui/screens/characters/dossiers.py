"""A dossier."""

from dataclasses import replace
from itertools import groupby

import discord

from bot.game.characters.dossiers import Dossier
from bot.rules.sheet import Rank, Sheet, Skill
from bot.store.characters import Character, Superior
from bot.ui.core.message import Message, embed
from bot.ui.core.text import bold, escape, lines, wounds

_SUPERIOR_NOTES = {
    Superior.PENDING: " (plays as GREAT until approved)",
    Superior.RELEGATED: " (relegated to GREAT)",
}


def show(dossier: Dossier, *, publicly: bool = False) -> Message:
    if publicly:
        # Orders and a Navigator's remarks are not part of what its owner chose to show.
        character = replace(dossier.character, standing_defence=None, returned_because=None)
        dossier = replace(dossier, character=character)
    return Message(embed=panel(dossier))


def panel(dossier: Dossier) -> discord.Embed:
    character, sheet = dossier.character, dossier.sheet
    if sheet is None:
        hidden = "The rest is private to its player and the Navigators."
        return embed(lines(bold(character.name), wounds(character.condition), hidden))
    heading = " · ".join(filter(None, (bold(sheet.name), escape(sheet.vocation))))
    drawn = embed(lines(heading, wounds(character.condition), *_skills(character, sheet)))
    if sheet.weakness:
        suspended = " (suspended)" if character.superior is Superior.RELEGATED else ""
        drawn.add_field(name=f"Weakness{suspended}", value=escape(sheet.weakness), inline=False)
    if character.standing_defence:
        drawn.add_field(name="Standing orders", value=orders(character), inline=False)
    if character.returned_because:
        advice = "\nChange it with `/dossier edit` to send it back."
        drawn.add_field(name="Returned", value=escape(character.returned_because) + advice)
    return drawn.set_footer(text=" · ".join(tags_of(character)) or None)


def _skills(character: Character, sheet: Sheet) -> list[str]:
    def line(skill: Skill) -> str:
        noted = skill.rank is Rank.SUPERIOR and character.superior
        note = _SUPERIOR_NOTES.get(noted, "") if noted else ""
        return f"{escape(skill.name)} · {skill.rank}{note}"

    rows = []
    for trait, skills in groupby(sheet.skills, key=lambda skill: skill.trait):
        label = f": {escape(sheet.labels[trait])}" if trait and trait in sheet.labels else ""
        rows += [f"\n**{trait or 'Skills'}{label}**", *map(line, skills)]
    if sheet.everything_else is not None or not sheet.skills:
        level = sheet.unlisted("", claims_global=False).level.label
        rows.append(f"{level} in everything{' else' if sheet.skills else ''}")
    return rows


def tags_of(character: Character) -> list[str]:
    tags = {
        "NPC": character.npc,
        "manual control": character.manual,
        "retired": character.retired,
        "returned": bool(character.returned_because),
        "awaiting approval": bool(character.proposed_sheet_id and not character.returned_because),
    }
    return [tag for tag, applies in tags.items() if applies]


def orders(character: Character) -> str:
    if not character.standing_defence:
        return "None: you are asked for each defence."
    throws = "the bot throws" if character.auto_throw else "you still throw"
    defends = f"Defends against attacks with {escape(character.standing_defence)}"
    return f"{defends}." if character.npc else f"{defends}, and {throws}."
