"""The form in which a sheet is typed, and what comes of it."""

from collections.abc import Sequence

from bot.game.characters.dossiers import Dossier
from bot.game.characters.registering import NameTaken, Purpose, Rejected, Submission
from bot.sheets import limits
from bot.store.characters import Superior
from bot.ui.core.form import Form
from bot.ui.core.message import PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, counted, escape, lines, names
from bot.ui.screens.characters.dossiers import panel

_PLAYER_HELP = (
    "One skill a line, like `Saber - GREAT`: **2 GREAT, 4 GOOD, 6 FAIR**.\n"
    "Headings are optional: `Primary` (4 or more skills, one GREAT), `Secondary` (3 or more), "
    "`Tertiary` (2 or more, no GREAT, one GOOD at most)."
)
_NPC_HELP = (
    "Any skills, like `Saber - GREAT`. Optional lines: `Everything else - FAIR`, "
    "`Standing defence: Parry`, `Wound Points: 6`."
)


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
