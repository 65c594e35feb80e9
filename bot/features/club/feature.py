"""Declares the notices, controls, tasks and policies of claims, transfers, retiring and review."""

from bot.core.context import Context
from bot.core.feature import EntryType, Feature
from bot.core.tasks import Task
from bot.display.message import PRIMARY, Button, Line
from bot.display.presses import Press
from bot.display.text import counted
from bot.features.club import handlers, screens
from bot.features.club.actions import claims
from bot.features.club.actions.review import Need, own_tasks, to_review
from bot.features.club.tables import POLICIES, Claims
from bot.store.ledger import Kind

_DECISION = EntryType(screens.decision, advice=screens.next_step, told_by_cause=True)


def _line(ctx: Context, task: Task) -> Line:
    if task.character:
        return Line(screens.returned(task.character))
    if task.need is Need.REVIEW:
        waiting = f"{counted(len(to_review(ctx)), 'dossier')} to review"
    else:
        waiting = f"{counted(len(claims.waiting(ctx)), 'claim')} to answer"
    return Line(f"📋 {waiting}.", "Review", Press.REVIEW_PAGE(0))


FEATURE = Feature(
    policies=POLICIES,
    entries={
        **dict.fromkeys(screens.DECISIONS, _DECISION),
        Kind.SUBMITTED: EntryType(
            screens.submitted,
            buttons=lambda _: [Button("Review", Press.REVIEW_PAGE(0), PRIMARY)],
            in_transcript=False,
            awaits_navigator=lambda *_: True,
        ),
        Kind.RETIRED: EntryType(
            "{actor} retires {character}.", advice=screens.next_step, told_by_cause=True
        ),
        Kind.TRANSFERRED: EntryType(
            screens.transferred, advice=screens.next_step, told_by_cause=True
        ),
        Kind.CLAIMED: EntryType(
            "{actor} claims {character}.",
            advice=screens.claim_answer,
            buttons=screens.claim_buttons,
            in_transcript=False,
            awaits_navigator=lambda ctx, entry: ctx.store[Claims].get(entry.id) is not None,
        ),
        Kind.CLAIM_REFUSED: EntryType(
            "{actor} refuses the claim of {note} to {character}.",
            told_by_cause=True,
            in_transcript=False,
        ),
    },
    routes=handlers.handles,
    own_tasks=own_tasks,
    task_line=_line,
)
