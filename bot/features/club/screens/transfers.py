"""The question before a transfer that would destroy something."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Message
from bot.display.presses import Press
from bot.display.text import bold, clip, counted, escape, lines, names
from bot.features.club.actions.belongings import Question


def _answer(asked: Question, *, keeps_notes: bool) -> str:
    if asked.claim_id:
        return Press.GRANT_CLAIM(asked.claim_id, asked.fingerprint, keeps_notes)
    return Press.TRANSFER(
        asked.character.id, asked.fingerprint, keeps_notes, asked.to and asked.to.id
    )


def question(asked: Question) -> Message:
    """Name what would be deleted or, for a first player, ask whether the sign-up is theirs."""
    name, notes = bold(asked.character.name), names(asked.notes, 1200)
    deleting = _answer(asked, keeps_notes=False)
    if asked.to and asked.may_keep_notes:
        to, signer = bold(asked.to.name), escape(clip(asked.signed_up_by, 100))
        told = lines(
            f"Did {to} sign {name} up? "
            + (f"The sheet says {signer}." if signer else "The sheet does not say who did."),
            f"If not, these notes may be about someone else, and go for good: {notes}.",
        )
        buttons = [
            Button("Yes, keep the notes", _answer(asked, keeps_notes=True), PRIMARY),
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
    """Ask about one of several claims, and say what became of the rest."""
    shown, others = question(asked[0]), len(asked) - 1
    told = lines(
        f"Confirmed {counted(confirmed, 'claim')}." if confirmed else None,
        shown.content,
        f"-# Still in `/navigator review`: {counted(others, 'claim')} like it." if others else None,
    )
    return replace(shown, content=told)


def losses(asked: Question | None) -> str:
    """Name, to end a line of a preview, what a change of player would delete."""
    notes = asked.notes if asked and not asked.fits_sign_up else []
    lost = ["the portrait"] * bool(asked and asked.portrait) + [
        f"the note {label}" for label in notes
    ]
    return f", which deletes {', '.join(lost)}" if lost else ""
