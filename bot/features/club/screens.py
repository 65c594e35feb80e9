"""The review queue, the notices of a Navigator's decisions, and the question before a transfer."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.feature import EntryView
from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import bold, clip, command_for, counted, escape, lines, names
from bot.features.characters.actions.dossiers import (
    Dossier,
    Reviewed,
    newest_sheet_id,
    under_review,
)
from bot.features.characters.actions.saving import same_superior
from bot.features.characters.screens.dossiers import now_active, panel
from bot.features.characters.screens.registering import changes
from bot.features.club.actions.claims import ClaimView
from bot.features.club.actions.ownership import Question, Retirement
from bot.features.club.actions.review import REASON_LENGTH, Review
from bot.rules.sheet import Rank, Sheet
from bot.store.characters import Character, Superior
from bot.store.ledger import Entry, Kind
from bot.ui.notices import fill
from bot.ui.views import Form

DECISIONS = (Kind.APPROVED, Kind.RETURNED, Kind.RELEGATED, Kind.RESTORED)


def queue(review: Review, number: int = 0) -> Message:
    page = Page([*review.waiting, *review.superiors], number)
    options = [
        Option(c.name, c.id, "waiting" if c.awaits_review else f"SUPERIOR {c.superior}")
        for c in page.items
        if len(page.items) > 1
        or page.last
        or not (review.dossier and review.dossier.character.id == c.id)
    ]
    content = f"{counted(len(review.waiting), 'dossier')} to review."
    if review.claims:
        content += f" {counted(len(review.claims), 'claim')} to answer."
    elif not review.waiting:
        content = "Nothing waits for review. Dossiers, SUPERIOR skills and claims come here."
    content = lines(content, escape(review.why_not) if review.why_not else None)
    rows: list[Row] = [
        Menu("Choose a dossier", Press.PICK_REVIEW(), options),
        *_several(review),
        page.buttons(Press.REVIEW_PAGE),
    ]
    if review.dossier is None or review.dossier.sheet is None:
        return Message(content, rows)
    character, sheet = review.dossier.character, review.dossier.sheet
    if in_play := review.dossier.in_play:
        content = lines(content, "**What the edit changes**", changes(in_play, sheet))
    if character.awaits_review and character.was_returned_because:
        content = lines(content, f"**Returned before:** {escape(character.was_returned_because)}")
    buttons = [] if review.why_not else _approvals(character, in_play, sheet)
    if character.awaits_review:
        buttons.append(Button("Return", Press.RETURN(character.id, newest_sheet_id(character))))
    return Message(content, [buttons, *rows], panel(review.dossier))


def _approvals(character: Character, in_play: Sheet | None, sheet: Sheet) -> list[Button]:
    has_superior = sheet.first(Rank.SUPERIOR) is not None
    ids = character.id, newest_sheet_id(character)
    proposed, state, buttons = character.proposed_sheet_id, character.superior, []
    if proposed or state in (Superior.PENDING, Superior.RELEGATED):
        label = "Approve"
        if state is Superior.RELEGATED and same_superior(in_play or sheet, sheet):
            label = "Approve and restore SUPERIOR" if proposed else "Restore SUPERIOR"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.APPROVED), PRIMARY))
    if has_superior and (proposed or state in (Superior.PENDING, Superior.APPROVED)):
        label = "Approve as GREAT" if proposed else "Relegate to GREAT"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.RELEGATED)))
    return buttons


def _several(review: Review) -> list[Row]:
    waiting = review.waiting[:MENU_OPTIONS] if len(review.waiting) > 1 else []
    dossiers = [
        Option(c.name, f"{c.id}.{newest_sheet_id(c)}", under_review(c) or "SUPERIOR skill")
        for c in waiting
    ]
    claims = [
        Option(claim.character.name, claim.id, _claimed(claim))
        for claim in review.claims[:MENU_OPTIONS]
    ]
    return [
        Menu("Approve several at once", Press.APPROVE_SEVERAL(), dossiers, several=True),
        Menu("Confirm claims", Press.CONFIRM_CLAIMS(), claims, several=True),
    ]


def _claimed(claim: ClaimView) -> str:
    # Ticking it stands for the question about those notes, which several signers still get.
    notes = f", who gets the private notes of {claim.signers[0]}" if len(claim.signers) == 1 else ""
    held = f", in place of {claim.character.player_name}" if claim.character.player_name else ""
    return f"claimed by {claim.claimant.name}{notes}{held}"


def noted_edit(dossier: Dossier) -> Message:
    old, new = dossier.in_play, dossier.sheet
    told = changes(old, new) if old and new else None
    heading = f"**What has changed on the sheet of** {bold(dossier.character.name)}"
    return Message(lines(heading, told))


def reason_form(character_id: int, sheet_id: int) -> Form:
    custom_id = Press.RETURN_REASON(character_id, sheet_id)
    return Form("Return the dossier", custom_id, "What should change?", REASON_LENGTH, long=True)


def retired(retirement: Retirement) -> str:
    left = counted(retirement.open_contests, "open contest")
    unfinished = f"They still play out {left}, unless a Navigator voids that."
    return lines(_way_back(retirement), unfinished if retirement.open_contests else None)


def _way_back(retirement: Retirement) -> str:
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


def decision(view: EntryView) -> str:
    """Word who approved or returned a dossier, or relegated or restored its SUPERIOR skill."""
    entry, name = view.entry, fill("{character}", view)
    actor = escape(entry.actor_name or "A Navigator")
    sheet = f"{'an edit to ' if entry.note == Reviewed.EDIT else ''}the dossier of {name}"
    match entry.kind:
        case Kind.RETURNED:
            return f"{actor} returns {sheet}."
        case Kind.RELEGATED if entry.note:
            return f"{actor} approves {sheet}, with its SUPERIOR skill as GREAT."
        case Kind.RELEGATED:
            return f"{actor} relegates the SUPERIOR skill of {name} to GREAT."
        case Kind.RESTORED if entry.note:
            return f"{actor} approves {sheet}, and restores its SUPERIOR skill."
        case Kind.RESTORED:
            return f"{actor} restores the SUPERIOR skill of {name}."
        case _:
            return f"{actor} approves {sheet}."


def next_step(view: EntryView) -> str | None:
    """Word what a player can do next, if anything, after a retirement, transfer or review."""
    entry, character = view.entry, view.character
    if character is None:
        return None
    if entry.kind is Kind.RETIRED and character.retired and character.player_id:
        return f"{command_for('/dossier use', character.name)} brings them back."
    if entry.kind is Kind.TRANSFERRED:
        return _after_transfer(entry, character)
    if entry.kind not in DECISIONS or character.retired:
        return None
    if entry.kind is Kind.RETURNED:
        plays = "The last approved sheet still plays. " if entry.note == Reviewed.EDIT else ""
        why = f"{plays}{command_for('/dossier show', character.name)} says why."
        return why if character.returned_because else None
    if entry.note == Reviewed.FIRST_SHEET and not character.active:
        return f"{command_for('/dossier use', character.name)} switches to them."
    return None


def _after_transfer(entry: Entry, character: Character) -> str | None:
    told = []
    if entry.note and entry.to_user_id and entry.to_user_id == character.owner_id:
        dead = f"{bold(character.name)} is dead."
        use = f"{command_for('/dossier use', character.name)} switches to them."
        plays = f"{escape(entry.note)} now plays {bold(character.name)}."
        told.append(dead if character.dead else plays if character.active else use)
    if entry.amount:
        told.append(
            f"This removed {counted(entry.amount, 'note')} that may be about a former player."
        )
    return " ".join(told) or None


def returned(character: Character) -> str:
    """Write /pending's line that a dossier or an edit was returned, and where to see why."""
    what = "An edit" if under_review(character) is Reviewed.EDIT else "A dossier"
    return f"📋 {what} was returned: see {command_for('/dossier show', character.name)}."


def submitted(view: EntryView) -> str:
    others = f" and {view.entry.amount - 1} more" if view.entry.amount > 1 else ""
    return fill(f"{{actor}} submits {{character}}{others} for review.", view)


def transferred(view: EntryView) -> str:
    handed = "{actor} hands {character} to {note}."
    return fill(handed if view.entry.note else "{actor} leaves {character} unclaimed.", view)


def claim_buttons(view: EntryView) -> list[Button]:
    confirm = Button("Confirm", Press.ANSWER_CLAIM(view.entry.id, True), PRIMARY)
    refuse = Button("Refuse", Press.ANSWER_CLAIM(view.entry.id, False))
    return [confirm, refuse] if view.tasks else []


def _before_granting(character: Character) -> str | None:
    player = escape(character.player_name or "its player")
    held = f"It belongs to {player}, who is not on the server." if character.absent else None
    return "That character is dead." if character.dead else held


def claim_answer(view: EntryView) -> str | None:
    if view.tasks:
        return _before_granting(view.character) if view.character else None
    granted = view.character and view.character.owner_id == view.entry.actor_id
    return "It is confirmed." if granted and view.entry.actor_id else "It was not granted."


def _consent_id(asked: Question, *, keeps_notes: bool) -> str:
    if asked.claim_id:
        return Press.GRANT_CLAIM(asked.claim_id, asked.fingerprint, keeps_notes)
    to_id = asked.to and asked.to.id
    return Press.TRANSFER(asked.character.id, asked.fingerprint, keeps_notes, to_id)


def question(asked: Question) -> Message:
    """Ask to confirm the notes and portrait that a transfer deletes.

    If the character has no player yet, ask instead whether the new one signed it up, which keeps
    the notes.
    """
    name, notes = bold(asked.character.name), names(asked.notes, 1200)
    deleting = _consent_id(asked, keeps_notes=False)
    if asked.to and asked.may_keep_notes:
        to, signer = bold(asked.to.name), escape(clip(", in place of ".join(asked.signers), 100))
        told = lines(
            f"Did {to} sign {name} up? "
            + (f"The sheet says {signer}." if signer else "The sheet does not say who did."),
            f"If not, these notes may be about someone else, and go for good: {notes}.",
        )
        buttons = [
            Button("Yes, keep the notes", _consent_id(asked, keeps_notes=True), PRIMARY),
            Button("No, delete them", deleting, DANGER),
        ]
        return Message(told, [[*buttons, CANCEL]])
    orders = asked.character.standing_defence is not None
    told = lines(
        f"Hand {name} to {bold(asked.to.name)}?" if asked.to else f"Leave {name} unclaimed?",
        "This deletes for good what may be about the present player:",
        "- The portrait" if asked.portrait else None,
        f"- These notes: {notes}" if asked.notes else None,
        "The standing orders end too." if orders else None,
        "-# To keep a note about the character, first move it under Notes with `/dossier edit`."
        if asked.notes
        else None,
    )
    return Message(told, [[Button("Delete and hand over", deleting, DANGER), CANCEL]])


def first_question(asked: Sequence[Question], confirmed: int) -> Message:
    """Ask the first claim's question, and say how many claims are `confirmed` or still wait."""
    shown, others = question(asked[0]), len(asked) - 1
    told = lines(
        f"Confirmed {counted(confirmed, 'claim')}." if confirmed else None,
        shown.content,
        f"-# Still in `/navigator review`: {counted(others, 'claim')} like it." if others else None,
    )
    return replace(shown, content=told)


def losses(asked: Question | None) -> str:
    """Word what a change of player would delete, as the end of a line in an import's preview."""
    notes = asked.deleted_unasked if asked else []
    lost = ["the portrait"] if asked and asked.portrait else []
    lost += [f"the former notes: {', '.join(notes)}"] if notes else []
    return f", which deletes {' and '.join(lost)}" if lost else ""
