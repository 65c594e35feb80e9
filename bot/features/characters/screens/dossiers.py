"""A dossier."""

from dataclasses import replace
from itertools import groupby

from bot.display.message import Message, Panel
from bot.display.text import bold, clip, command_for, escape, first_lines, lines, wounds
from bot.features.characters.actions.active import Switch
from bot.features.characters.actions.dossiers import Dossier, Reviewed, under_review
from bot.features.contests.screens.orders import orders
from bot.rules.creation import breaches
from bot.rules.sheet import Rank, Sheet
from bot.store.characters import Character, Superior
from bot.ui.portraits import picture

_SUPERIOR_NOTES = {
    Superior.PENDING: " (plays as GREAT until approved)",
    Superior.RELEGATED: " (relegated to GREAT)",
}


def show(dossier: Dossier, *, publicly: bool = False) -> Message:
    """Draw the sheet that is in play or, with none, the one under review."""
    character, sheet = dossier.character, dossier.in_play or dossier.sheet
    if sheet is None:
        return Message(panel=panel(dossier))
    # Orders and a Navigator's remarks are not part of what its owner chose to show.
    remarks = [] if publicly else _private(character, sheet)
    if dossier.in_play and not (publicly or character.returned_because):
        edit = command_for("/dossier edit", character.name)
        remarks.append(
            f"**Edit:** The sheet above plays until a Navigator approves the edit. {edit} opens it."
        )
    return Message(panel=_sheet(dossier, sheet, character.superior, remarks))


def panel(dossier: Dossier) -> Panel:
    """Draw the newest sheet, for whoever wrote it or reviews it."""
    character, sheet = dossier.character, dossier.sheet
    if sheet is None:
        hidden = "The rest is private to its player and the Navigators."
        portrait = picture(character.name, dossier.portrait)
        return Panel(hidden, _title(character, bold(character.name)), portrait=portrait)
    superior = None if dossier.in_play else character.superior
    drawn = _sheet(dossier, sheet, superior, _private(character, sheet))
    if dossier.in_play:
        return replace(drawn, title=lines("**An edit, not yet in play**", drawn.title))
    return drawn


def _title(character: Character, heading: str) -> str:
    return lines(heading, played_by(character), wounds(character.condition))


def _sheet(dossier: Dossier, sheet: Sheet, superior: Superior | None, remarks: list[str]) -> Panel:
    character = dossier.character
    heading = " · ".join(filter(None, (bold(sheet.name), escape(sheet.vocation))))
    suspended = " (suspended)" if superior is Superior.RELEGATED else ""
    weakness = f"**Weakness{suspended}:** {escape(sheet.weakness)}" if sheet.weakness else None
    tags = tags_of(character)
    if not character.npc and breaches(sheet):
        tags.append("beyond the creation rules, by a Navigator")
    body = lines(*skill_lines(sheet, superior), weakness, *remarks)
    portrait = picture(character.name, dossier.portrait)
    return Panel(body, _title(character, heading), " · ".join(tags) or None, portrait)


def played_by(character: Character) -> str | None:
    if character.npc:
        return None
    return f"Played by <@{character.owner_id}>" if character.owner_id else "Unclaimed"


def _private(character: Character, sheet: Sheet) -> list[str]:
    remarks = []
    if character.returned_because:
        edited = under_review(character) is Reviewed.EDIT
        reason = lines(
            escape(character.returned_because),
            "The last approved sheet still plays." if edited else None,
            f"Change it with {command_for('/dossier edit', character.name)} to send it back.",
        )
        remarks.append(f"**{'Edit returned' if edited else 'Returned'}:** {reason}")
    if character.standing_defence:
        remarks.append(f"**Standing orders:** {orders(character)}")
    if sheet.notes:
        notes = lines(*(f"{label}: {text}" for label, text in sheet.notes.items()))
        told = first_lines([escape(clip(note, 400)) for note in notes.split("\n")], room=950)
        remarks.append(f"**Private notes:** {told}")
    return remarks


def skill_lines(sheet: Sheet, superior: Superior | None) -> list[str]:
    """Write a line for each level of each trait."""
    rows = []
    for trait, skills in groupby(sheet.skills, key=lambda skill: skill.trait):
        if trait:
            label = f": {escape(sheet.labels[trait])}" if trait in sheet.labels else ""
            rows.append(f"**{trait}{label}**")
        ranked: dict[Rank, list[str]] = {rank: [] for rank in Rank}
        for skill in skills:
            ranked[skill.rank].append(escape(skill.name))
        for rank, named in ranked.items():
            note = _SUPERIOR_NOTES.get(superior, "") if superior and rank is Rank.SUPERIOR else ""
            rows += [f"`{rank}` {', '.join(named)}{note}"] if named else []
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


def switched(switch: Switch) -> str:
    """Say who is active now, and who is still played in the scene here."""
    if switch.in_scene is None:
        return now_active(switch.active)
    return (
        f"{bold(switch.active.name)} is now your active character, but in this scene you still "
        f"play {bold(switch.in_scene.name)}. `/dossier use` swaps them between contests."
    )
