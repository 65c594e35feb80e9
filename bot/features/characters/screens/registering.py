"""The form in which a sheet is typed, the answers to it, and the list of what an edit changed."""

from collections.abc import Iterator, Sequence

from bot import limits
from bot.core.drafts import fingerprint
from bot.core.feature import EntryView
from bot.display.message import ACT, PRIMARY, Button, Message
from bot.display.presses import Press
from bot.display.text import (
    bold,
    clip,
    command_for,
    counted,
    escape,
    first_lines,
    lines,
    names,
    points,
)
from bot.features.characters.actions.dossiers import Dossier
from bot.features.characters.actions.registering import (
    Answer,
    Namesake,
    NameTaken,
    Outdated,
    Rejected,
    Saved,
    SavesAs,
    Submission,
)
from bot.features.characters.screens.dossiers import panel, switched
from bot.rules.sheet import Sheet, Skill
from bot.store.characters import Character, Superior
from bot.ui.notices import fill
from bot.ui.views import Form

_PLAYER_HELP = (
    "One skill a line, like `Saber - GREAT`: **2 GREAT, 4 GOOD, 6 FAIR**.\n"
    "Headings are optional: `Primary` (4 or more skills, one GREAT), `Secondary` (3 or more), "
    "`Tertiary` (2 or more, no GREAT, one GOOD at most)."
)
_NPC_HELP = (
    "Any skills, like `Saber - GREAT`. Optional lines: `Everything else - FAIR`, "
    "`Standing defence: Parry`, `Wound Points: 6`."
)
_NPC_NEXT = "`/npc attack` sends NPCs at targets."


def sheet_form(submission: Submission) -> Form:
    """Make the form for typing a sheet, filled with the submission's text.

    For an edit, its id carries that text's fingerprint, so that a change meanwhile is noticed.
    """
    seen = fingerprint(submission.text) if submission.character_id else None
    return _form(submission, Press.SHEET(submission.purpose, submission.character_id, seen))


def edit_form(dossier: Dossier) -> Form:
    purpose = SavesAs.NPC if dossier.character.npc else SavesAs.IMPORT
    return sheet_form(Submission(dossier.text, purpose, dossier.character.id))


def draft_form(draft_id: int, draft: Submission) -> Form:
    return _form(draft, Press.FIXED_SHEET(draft_id))


def _form(submission: Submission, custom_id: str) -> Form:
    npc = submission.purpose.npc
    return Form(
        title="NPC dossier" if npc else "Dossier",
        custom_id=custom_id,
        label="Type or paste the sheet",
        max_length=limits.FORM,
        text=submission.text,
        help=_NPC_HELP if npc else _PLAYER_HELP,
        placeholder="Name: Ada Voss\nVocation: Engineer\nPrimary: Mind\nMechanical - GREAT\n…",
        long=True,
    )


def name_form(template: str, taken: NameTaken | None = None) -> Form:
    return Form(
        title="Choose another name",
        custom_id=Press.TEMPLATE_NAME(template),
        label="Your character's name",
        max_length=limits.NAME,
        help=escape(taken.explanation) if taken else "",
    )


def name_taken(template: str, taken: NameTaken) -> Message:
    button = Button("Choose another name", Press.RENAME_TEMPLATE(template), PRIMARY)
    return Message(escape(taken.explanation), [[button]])


def answer(result: Answer) -> Message:
    match result:
        case Saved():
            return _saved(result)
        case Rejected():
            return _rejected(result)
        case Namesake():
            return _namesake(result)
        case Outdated():
            return _outdated(result)


def _namesake(result: Namesake) -> Message:
    retired = result.retired
    buttons = [
        Button("Choose another name", Press.FIX_SHEET(result.draft_id), PRIMARY),
        Button(f"Bring back {retired.name}", Press.BRING_BACK(retired.id)),
    ]
    return Message(
        f"Nothing was saved: you already have {bold(retired.name)}, who is retired, at "
        f"{points(retired.condition)}. Choose another name for the new character, "
        "or bring back the old one with their own sheet and wounds?",
        [buttons],
    )


def _outdated(result: Outdated) -> Message:
    submission, who = result.submission, _names(result.characters, 1000)
    why = f"Your text would replace the present sheet of {who}."
    if submission.seen and all(c.id in submission.seen for c in result.characters):
        why = f"The sheet of {who} has changed since you began this text."
    buttons = [Button("Reopen my text", Press.FIX_SHEET(result.draft_id))]
    if len(result.characters) == 1:
        edit = Press.EDIT_SHEET(result.characters[0].id)
        buttons.insert(0, Button("Edit the present sheet", edit, PRIMARY))
    advice = "If you reopen your text and submit it, it takes the place of what is there now."
    return Message(f"Nothing was saved. {why} {advice}", [buttons])


def _rejected(result: Rejected) -> Message:
    heading = f"Nothing was saved. The sheet has {counted(len(result.problems), 'problem')}"
    listed = lines(*(f"- {escape(str(problem))}" for problem in result.problems))
    fix = Button("Fix the sheet", Press.FIX_SHEET(result.draft_id), PRIMARY)
    overrule = Button("Save beyond the rules", Press.OVERRULE(result.draft_id))
    rows = [[fix, overrule] if result.can_overrule else [fix]] if result.draft_id else []
    advice = None if result.draft_id else "Correct the file and import it again."
    if len(listed) < 1800:
        return Message(lines(f"{heading}:", listed, advice), rows)
    files = {"problems.txt": lines(*map(str, result.problems))}
    return Message(lines(f"{heading}, listed in the file.", advice), rows, files=files)


def _names(characters: Sequence[Character], room: int) -> str:
    return names((character.name for character in characters), room)


def _saved(result: Saved) -> Message:
    notes = []
    if result.replaced:
        notes.append(f"This replaces the sheet of {_names(result.replaced, 200)}; wounds stay.")
    if result.losing_orders:
        who = _names(result.losing_orders, 200)
        notes.append(f"The standing orders of {who} end with the old sheet; `/orders` sets others.")
    if result.approved_waiting:
        notes.append("The form held its player's waiting edit, so this approves that too.")
    if result.dropped_waiting:
        notes.append("That is the sheet in play, so its player's waiting edit is dropped.")
    if result.may_be_a_club:
        notes.append(
            "They are all yours: `/dossier transfer` hands one to a member, or leaves it to be "
            "claimed. Import with `club:true` to save a club's characters unclaimed."
        )
    if hidden := [one.character for one in result.dossiers if one.character.hidden]:
        notes.append(f"Hidden until they act, or `/npc reveal`: {_names(hidden, 200)}.")
    if result.in_plain_view:
        notes.append(f"Already in plain view, so not hidden: {_names(result.in_plain_view, 200)}.")
    if result.activated:
        notes.append(switched(result.activated))
    return saved(result.dossiers, notes, own=result.own)


def saved(dossiers: Sequence[Dossier], notes: Sequence[str] = (), *, own: bool = True) -> Message:
    characters = [dossier.character for dossier in dossiers]
    single = len(dossiers) == 1
    next_step = _next_step(characters[0]) if single else _next_steps(characters)
    if not (own or characters[0].npc):
        next_step = "Its player is told." if characters[0].player_id else "It is in play."
    content = " ".join([f"Saved {_names(characters, 800)}.", *notes, next_step])
    plays = own and single and characters[0].standing and characters[0].active
    return Message(content, [[ACT] * plays], panel(dossiers[0]) if single else None)


def _next_steps(characters: Sequence[Character]) -> str:
    if characters[0].npc:
        return _NPC_NEXT
    if waiting := sum(c.awaits_review for c in characters):
        return f"A Navigator has {waiting} of them to review; `/dossier list` shows who can play."
    return "`/dossier list` shows them, and `/dossier use` switches between them."


def _next_step(character: Character) -> str:
    use = command_for("/dossier use", character.name)
    if character.npc:
        return _NPC_NEXT
    if character.retired:
        return f"They are still retired; {use} brings them back."
    if character.sheet_id is None:
        return "A Navigator must approve it in `/navigator review` before it plays."
    if character.proposed_sheet_id:
        return "The last approved sheet plays until a Navigator approves this edit."
    if character.dead:
        step = "They are still dead."
    elif not character.active:
        step = f"{use} makes them your active character."
    elif not character.standing:
        step = "They are still unconscious."
    else:
        step = "**Act** has all that you can do."
    if character.superior is Superior.PENDING:
        step += " Ask a Navigator to approve SUPERIOR in `/navigator review`."
    return step


def changes(old: Sheet, new: Sheet) -> str:
    told = [f"- {escape(change)}" for change in each_change(old, new)]
    return first_lines(told, room=1200) or "- Only the order of its lines."


def _placed(skill: Skill) -> str:
    return f"{skill.rank}, {skill.trait}" if skill.trait else skill.rank


def each_change(old: Sheet, new: Sheet) -> Iterator[str]:
    for label, before, after in (
        ("Name", old.name, new.name),
        ("Vocation", old.vocation, new.vocation),
        ("Weakness", old.weakness, new.weakness),
    ):
        if before != after:
            yield f"{label}: {clip(before or 'none', 100)} → {clip(after or 'none', 100)}"
    was, now = ({skill.name: _placed(skill) for skill in sheet.skills} for sheet in (old, new))
    yield from (f"Removed: {name} ({was[name]})" for name in was if name not in now)
    yield from (f"Added: {name} ({now[name]})" for name in now if name not in was)
    kept = (name for name in now if name in was and was[name] != now[name])
    yield from (f"{name}: {was[name]} → {now[name]}" for name in kept)
    if old.labels != new.labels:
        yield "The traits' labels"
    if removed := [label for label in old.notes if label not in new.notes]:
        yield f"Private notes removed: {clip(', '.join(removed), 100)}"
    notes = []
    for label, text in new.notes.items():
        if (before := old.notes.get(label, "none")) != text or label not in old.notes:
            was_said, said = (clip(" ".join(one.split()), 40) for one in (before, text))
            notes.append(f"{label}: {f'{was_said} → {said}' if was_said != said else 'changed'}")
    yield from (f"For its player and Navigators, {first}" for first in notes[:1])
    yield from notes[1:]


def exported(view: EntryView) -> str:
    what = "the dossier of {character}" if view.character else "every player's dossier"
    return fill(f"{{actor}} exports {what}.", view)


def edit_buttons(view: EntryView) -> list[Button]:
    button = Button("See what changed", Press.SHOW_EDIT(view.entry.id), PRIMARY)
    return [button] if view.entry.sheet_id else []
