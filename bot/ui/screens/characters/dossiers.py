"""A dossier."""

from itertools import groupby

import discord

from bot.game.characters.dossiers import Dossier
from bot.game.characters.ownership import Retirement
from bot.game.characters.review import Reviewed, under_review
from bot.rules.creation import breaches
from bot.rules.sheet import Rank, Sheet, Skill
from bot.store.characters import Character, Superior
from bot.ui.core.message import Message, embed
from bot.ui.core.text import bold, clip, command_for, escape, first_lines, lines, wounds

_SUPERIOR_NOTES = {
    Superior.PENDING: " (plays as GREAT until approved)",
    Superior.RELEGATED: " (relegated to GREAT)",
}


def show(dossier: Dossier, *, publicly: bool = False) -> Message:
    """The sheet that is in play, if any is."""
    character, sheet = dossier.character, dossier.in_play or dossier.sheet
    if sheet is None:
        return Message(embed=panel(dossier))
    drawn = _sheet(character, sheet, character.superior)
    # Orders and a Navigator's remarks are not part of what its owner chose to show.
    if not publicly:
        _add_private(drawn, character, sheet)
    if dossier.in_play and not (publicly or character.returned_because):
        edit = command_for("/dossier edit", character.name)
        waits = f"The sheet above plays until a Navigator approves the edit. {edit} opens it."
        drawn.add_field(name="Edit", value=waits, inline=False)
    return Message(embed=drawn)


def panel(dossier: Dossier) -> discord.Embed:
    """The newest sheet, for whoever wrote it or reviews it."""
    character, sheet = dossier.character, dossier.sheet
    if sheet is None:
        hidden = "The rest is private to its player and the Navigators."
        return embed(
            lines(bold(character.name), played_by(character), wounds(character.condition), hidden)
        )
    drawn = _sheet(character, sheet, None if dossier.in_play else character.superior)
    if dossier.in_play:
        drawn.title = "An edit, not yet in play"
    _add_private(drawn, character, sheet)
    return drawn


def _sheet(character: Character, sheet: Sheet, superior: Superior | None) -> discord.Embed:
    heading = " · ".join(filter(None, (bold(sheet.name), escape(sheet.vocation))))
    drawn = embed(
        lines(heading, played_by(character), wounds(character.condition), *_skills(sheet, superior))
    )
    if sheet.weakness:
        suspended = " (suspended)" if superior is Superior.RELEGATED else ""
        drawn.add_field(name=f"Weakness{suspended}", value=escape(sheet.weakness), inline=False)
    granted = (
        ["beyond the creation rules, by a Navigator"]
        if not character.npc and breaches(sheet)
        else []
    )
    return drawn.set_footer(text=" · ".join([*tags_of(character), *granted]) or None)


def played_by(character: Character) -> str | None:
    if character.npc:
        return None
    return f"Played by <@{character.owner_id}>" if character.owner_id else "Unclaimed"


def _add_private(drawn: discord.Embed, character: Character, sheet: Sheet) -> None:
    if sheet.notes:
        notes = lines(*(f"{label}: {text}" for label, text in sheet.notes.items()))
        told = first_lines([escape(clip(note, 400)) for note in notes.split("\n")], room=950)
        drawn.add_field(name="Private notes", value=told, inline=False)
    if character.standing_defence:
        drawn.add_field(name="Standing orders", value=orders(character), inline=False)
    if character.returned_because:
        edited = under_review(character) is Reviewed.EDIT
        reason = lines(
            escape(character.returned_because),
            "The last approved sheet still plays." if edited else None,
            f"Change it with {command_for('/dossier edit', character.name)} to send it back.",
        )
        drawn.add_field(name="Edit returned" if edited else "Returned", value=reason)


def _skills(sheet: Sheet, superior: Superior | None) -> list[str]:
    def line(skill: Skill) -> str:
        noted = skill.rank is Rank.SUPERIOR and superior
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
    edit = "edit " if under_review(character) is Reviewed.EDIT else ""
    returned = bool(character.returned_because)
    tags = {
        "NPC": character.npc,
        "manual control": character.manual,
        "player has left": character.absent,
        "retired": character.retired,
        f"{edit}returned": returned,
        f"{edit}awaiting approval": bool(character.proposed_sheet_id and not returned),
    }
    return [tag for tag, applies in tags.items() if applies]


def now_active(character: Character) -> str:
    name = bold(character.name)
    if character.standing:
        return f"You now play {name}."
    if character.sheet_id is None:
        return f"{name} is now your active character, and can play once approved."
    state = "dead" if character.dead else "unconscious"
    return f"{name} is now your active character, but is {state}."


def retired(retirement: Retirement) -> str:
    name, active = retirement.character.name, retirement.active
    if not retirement.own:
        back = command_for("/dossier transfer", name)
        return f"{bold(name)} is retired, and that is on the record. {back} brings them back."
    if active is None:
        playing = "You have no active character; `/dossier new` makes one."
    elif retirement.was_active:
        playing = now_active(active)
    else:
        playing = f"{bold(active.name)} is still your active character."
    back = f"{command_for('/dossier use', name)} brings them back"
    return f"{bold(name)} is retired; {back}. {playing}"


def orders(character: Character) -> str:
    if not character.standing_defence:
        return "None: you are asked for each defence."
    throws = "the bot throws" if character.auto_throw else "you still throw"
    defends = f"Defends against attacks with {escape(character.standing_defence)}"
    return f"{defends}." if character.npc else f"{defends}, and {throws}."
