"""Dossiers, rosters, and the form in which a sheet is typed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

import discord

from bot.game.dossiers import Dossier
from bot.game.registering import NameTaken, Purpose, Rejected, Submission
from bot.rules.sheet import Rank, Sheet, Skill
from bot.sheets import limits
from bot.store.characters import Character, Superior
from bot.ui.message import PRIMARY, Button, Form, Message, Page, embed
from bot.ui.presses import Press
from bot.ui.text import bold, clip, counted, escape, lines, names, points, wounds

ROSTER_PAGE = 15
_PLAYER_HELP = (
    "One skill a line, like `Saber - GREAT`: **2 GREAT, 4 GOOD, 6 FAIR**.\n"
    "Headings are optional: `Primary` (4 or more skills, one GREAT), `Secondary` (3 or more), "
    "`Tertiary` (2 or more, no GREAT, one GOOD at most)."
)
_NPC_HELP = (
    "Any skills, like `Saber - GREAT`. Optional lines: `Everything else - FAIR`, "
    "`Standing defence: Parry`, `Wound Points: 6`."
)
_SUPERIOR_NOTES = {
    Superior.PENDING: " (plays as GREAT until approved)",
    Superior.RELEGATED: " (relegated to GREAT)",
}


def sheet_form(submission: Submission) -> Form:
    npc = submission.purpose is Purpose.NPC
    return Form(
        title="NPC dossier" if npc else "Dossier",
        custom_id=Press.SHEET(submission.purpose, submission.character_id),
        label="Type or paste the sheet",
        max_length=limits.FORM,
        text=submission.text,
        help=_NPC_HELP if npc else _PLAYER_HELP,
        placeholder="Name: Ada Voss\nVocation: Engineer\nPrimary: Mind\nMechanical - GREAT\n…",
        long=True,
    )


def name_form(template: str, taken: NameTaken) -> Form:
    return Form(
        title="Choose another name",
        custom_id=Press.TEMPLATE_NAME(template),
        label="Your character's name",
        max_length=limits.NAME,
        help=f"The name {bold(taken.name)} is taken on this server.",
    )


def name_taken(template: str, taken: NameTaken) -> Message:
    button = Button("Choose another name", Press.RENAME_TEMPLATE(template), PRIMARY)
    return Message(f"The name {bold(taken.name)} is taken on this server.", [[button]])


def rejected(result: Rejected) -> Message:
    heading = f"Nothing was saved. The sheet has {counted(len(result.problems), 'problem')}"
    listed = lines(*(f"- {escape(str(problem))}" for problem in result.problems))
    fix = Button("Fix the sheet", Press.FIX_SHEET(result.draft_id), PRIMARY)
    rows = [[fix]] if result.draft_id else []
    advice = None if result.draft_id else "Correct the file and import it again."
    if len(listed) < 1800:
        return Message(lines(f"{heading}:", listed, advice), rows)
    files = {"problems.txt": lines(*map(str, result.problems))}
    return Message(lines(f"{heading}, listed in the file.", advice), rows, files=files)


def saved(dossiers: Sequence[Dossier]) -> Message:
    first = dossiers[0].character
    if first.proposed_sheet_id:
        next_step = "A Navigator must approve it in `/navigator review` before it plays."
    elif first.superior is Superior.PENDING:
        next_step = "You can play now. Ask a Navigator to approve SUPERIOR in `/navigator review`."
    elif first.npc:
        next_step = "`/npc attack` sends NPCs at targets."
    elif first.active or len(dossiers) > 1:
        next_step = "Start something with `/attack` or `/contest`."
    else:
        next_step = "`/dossier use` makes it your active character."
    who = names((dossier.character.name for dossier in dossiers), room=1500)
    return Message(
        f"Saved {who}. {next_step}", embed=panel(dossiers[0]) if len(dossiers) == 1 else None
    )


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
    return drawn.set_footer(text=" · ".join(_tags(character)) or None)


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


def _tags(character: Character) -> list[str]:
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


def listing(title: str, page: Page[str], custom_id: Callable[[int], str], empty: str) -> Message:
    if not page.items:
        return Message(empty)
    return Message(
        rows=[page.buttons(custom_id)], embed=embed(lines(*page.items), title, page.place)
    )


def roster(characters: Sequence[Character], everyone: bool, number: int = 0) -> Message:
    def line(character: Character) -> str:
        active = ["active"] if character.active and not everyone else []
        tags = [*active, *(["NPC"] if character.npc else _tags(character))]
        return " · ".join([bold(character.name), points(character.condition), *tags])

    return listing(
        "Characters" if everyone else "Your characters",
        Page(list(map(line, characters)), number, ROSTER_PAGE),
        lambda page: Press.ROSTER(everyone, page),
        "No characters yet. `/dossier new` makes one; pick a template to play at once.",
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
        tags = ["manual control"] if npc.manual else []
        return " · ".join([bold(npc.name), points(npc.condition), about, *tags])

    page = Page(list(map(line, dossiers)), number, ROSTER_PAGE)
    return listing("NPCs", page, Press.NPC_ROSTER, "No NPCs yet. `/npc add` makes some.")
