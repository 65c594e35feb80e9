"""Drawing a dossier, lists of characters, and the messages about portraits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.display.message import CANCEL, DANGER, Button, Message, Panel, Picture
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import (
    band_names,
    bold,
    clip,
    command_for,
    escape,
    first_lines,
    lines,
    points,
    wounds,
)
from bot.features.characters.actions.dossiers import Dossier, Reviewed, Switch, under_review
from bot.features.characters.actions.portraits import Portrayed
from bot.features.contests.screens.questions import orders
from bot.rules.creation import breaches
from bot.rules.sheet import Rank, Sheet
from bot.store.characters import Character, Superior
from bot.ui.portraits import picture

_SUPERIOR_NOTES = {
    Superior.PENDING: " (plays as GREAT until approved)",
    Superior.RELEGATED: " (relegated to GREAT)",
}
ROSTER_PAGE = 15


def show(dossier: Dossier, *, publicly: bool = False) -> Message:
    """Draw the sheet that is in play or, if there is none, the sheet under review.

    `publicly` leaves out notes, orders and a Navigator's remarks. A viewer who may not see the
    sheet gets only the name, player, wounds and portrait.
    """
    character, sheet = dossier.character, dossier.in_play or dossier.sheet
    if sheet is None:
        return Message(panel=panel(dossier))
    # Orders and a Navigator's remarks are private, even when the player shows the sheet.
    remarks = [] if publicly else _private_remarks(character, sheet)
    if dossier.in_play and not (publicly or character.returned_because):
        edit = command_for("/dossier edit", character.name)
        remarks.append(
            f"**Edit:** The sheet above plays until a Navigator approves the edit. {edit} opens it."
        )
    return Message(panel=_sheet(dossier, sheet, character.superior, remarks))


def panel(dossier: Dossier) -> Panel:
    """Draw a dossier's newest sheet, approved or not, with its private notes and remarks.

    A viewer who may not see the sheet gets only the name, player, wounds and portrait.
    """
    character, sheet = dossier.character, dossier.sheet
    if sheet is None:
        hidden = "The rest is private to its player and the Navigators."
        portrait = picture(character.name, dossier.portrait)
        return Panel(hidden, _title(character, bold(character.name)), portrait=portrait)
    superior = None if dossier.in_play else character.superior
    drawn = _sheet(dossier, sheet, superior, _private_remarks(character, sheet))
    if dossier.in_play:
        return replace(drawn, title=lines("**An edit, not yet in play**", drawn.title))
    return drawn


def _title(character: Character, heading: str) -> str:
    return lines(heading, _played_by(character), wounds(character.condition))


def _sheet(dossier: Dossier, sheet: Sheet, superior: Superior | None, remarks: list[str]) -> Panel:
    character = dossier.character
    heading = " · ".join(filter(None, (bold(sheet.name), escape(sheet.vocation))))
    suspended = " (suspended)" if superior is Superior.RELEGATED else ""
    weakness = f"**Weakness{suspended}:** {escape(sheet.weakness)}" if sheet.weakness else None
    tags = _tags_of(character)
    if not character.npc and breaches(sheet):
        tags.append("beyond the creation rules, by a Navigator")
    body = lines(*skill_lines(sheet, superior), weakness, *remarks)
    portrait = picture(character.name, dossier.portrait)
    return Panel(body, _title(character, heading), " · ".join(tags) or None, portrait)


def _played_by(character: Character) -> str | None:
    if character.npc:
        return None
    return f"Played by <@{character.owner_id}>" if character.owner_id else "Unclaimed"


def _private_remarks(character: Character, sheet: Sheet) -> list[str]:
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
    """List a sheet's skills, with a line for each level of each trait."""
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


def _tags_of(character: Character) -> list[str]:
    edit = "edit " if under_review(character) is Reviewed.EDIT else ""
    returned = bool(character.returned_because)
    tags = {
        "NPC": character.npc,
        "manual control": character.manual,
        "player is not here": character.absent,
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
    """Tell a player which character is active now, and whom they still play in the scene here."""
    if switch.in_scene is None:
        return now_active(switch.active)
    return (
        f"{bold(switch.active.name)} is now your active character, but in this scene you still "
        f"play {bold(switch.in_scene.name)}. `/dossier use` swaps them between contests."
    )


def _listing(title: str, page: Page[str], custom_id: Callable[[int], str], empty: str) -> Message:
    if not page.items:
        return Message(empty)
    return Message(
        rows=[page.buttons(custom_id)], panel=Panel(lines(*page.items), bold(title), page.place)
    )


def roster(characters: Sequence[Character], everyone: bool, number: int = 0) -> Message:
    def line(character: Character) -> str:
        active = ["active"] if character.active and not everyone else []
        tags = [*active, *(["NPC"] if character.npc else _tags_of(character))]
        tags += ["hidden"] * character.hidden
        player = _played_by(character) if everyone else None
        parts = (bold(character.name), points(character.condition), player, *tags)
        return " · ".join(filter(None, parts))

    return _listing(
        "Characters" if everyone else "Your characters",
        Page(list(map(line, characters)), number, ROSTER_PAGE),
        lambda page: Press.ROSTER(everyone, page),
        "No characters yet. `/dossier build` makes one, and `/dossier new` has templates.",
    )


def npc_roster(dossiers: Sequence[Dossier], number: int = 0) -> Message:
    def line(dossier: Dossier) -> str:
        npc, sheet = dossier.character, dossier.sheet
        about = sheet.unlisted("", claims_global=False).level.label if sheet else ""
        if sheet and sheet.skills:
            defence = npc.standing_defence
            about = (
                f"defends with {escape(clip(defence, 20))}" if defence else "no standing defence"
            )
        tags = [*(["manual control"] if npc.manual else []), *(["hidden"] if npc.hidden else [])]
        return " · ".join([bold(npc.name), points(npc.condition), about, *tags])

    page = Page(list(map(line, dossiers)), number, ROSTER_PAGE)
    return _listing("NPCs", page, Press.NPC_ROSTER, "No NPCs yet. `/npc add` makes some.")


def _who(seen: Portrayed) -> str:
    names = [character.name for character in seen.characters]
    return f"**{band_names(names, 600)}**" if seen.several else bold(names[0])


def _whose(seen: Portrayed) -> str:
    return f"{'portraits' if seen.several else 'portrait'} of {_who(seen)}"


def _first_picture(seen: Portrayed) -> Picture | None:
    return picture(seen.characters[0].name, seen.jpegs[0])


def portrait_saved(seen: Portrayed) -> Message:
    first = seen.characters[0]
    shown = "Everyone sees it on the dossier."
    if all(character.hidden for character in seen.characters):
        shown = "No player sees it while they are hidden."
    elif first.sheet_id is None:
        shown = "Only you and the Navigators see it until the character is approved."
    command = "The same command" if seen.several else command_for("/dossier portrait", first.name)
    undo = f"{command} with no image removes it"
    footer = f"{undo}, and so does a transfer." if first.owner_id else f"{undo}."
    title = f"{_who(seen)} {'have' if seen.several else 'has'} a new portrait."
    return Message(panel=Panel(shown, title, footer, _first_picture(seen)))


def removal_question(seen: Portrayed) -> Message:
    remove = Press.REMOVE_PORTRAIT(seen.characters[0].id, seen.fingerprint, seen.several)
    label = "Remove the portraits" if seen.several else "Remove the portrait"
    panel = Panel(
        "This cannot be undone. Messages that are already posted keep their copy.",
        f"Remove the {_whose(seen)}?",
        portrait=_first_picture(seen),
    )
    return Message(rows=[[Button(label, remove, DANGER), CANCEL]], panel=panel)


def portrait_removed(seen: Portrayed) -> str:
    return f"The {_whose(seen)} {'are' if seen.several else 'is'} removed."
