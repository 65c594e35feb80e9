"""The public message of a ledger entry."""

from bot.features.club.screens import decisions
from bot.features.contests.actions.entries import EntryView
from bot.features.contests.screens import entries, outcomes
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.ui.marks import mark
from bot.ui.message import PRIMARY, Button, Message
from bot.ui.pings import Pings
from bot.ui.presses import Press
from bot.ui.text import counted, lines, size

ROOM = 1800
_ICONS = {
    Kind.WOUND: "🩸",
    Kind.HEAL: "🩹",
    Kind.DEATH: "💀",
    Kind.REVIVAL: "✨",
    Kind.NOTE: "📝",
    Kind.EDGE: "↕️",
    Kind.STEPPED_IN: "🛡️",
    Kind.TREATMENT_REFUSED: "🩺",
    Kind.UNHIDDEN: "👁️",
    Kind.UNDO: "↩️",
    Kind.RULING: "⚖️",
    Kind.OBJECTION: "✋",
    Kind.INTENT_ENDED: "🗡️",
    Kind.SCENE_ENDED: "🎬",
}


def notice(view: EntryView, navigators: Pings) -> Message:
    entry = view.entry
    if view.contest and entry.result:
        return outcomes.public(view, view.contest, entry.result)
    pings = entries.concerned(view) | navigators
    told = lines(
        f"{_ICONS.get(entry.kind, '📋')} {entries.sentence(view)} {pings}".strip(),
        decisions.direction(entry, view.character) if view.character else None,
        "It has been answered."
        if entry.kind is Kind.CLAIMED and not view.unanswered_claim
        else None,
        entries.afterwards(view),
        entries.knockout_advice(entry),
    )
    footer = f"-# {mark(PostKind.ENTRY, entry.id)}"
    content = lines(told, entries.aftermath(view, ROOM - size(told)), footer)
    return Message(content, [_buttons(view)], pings=pings)


def _buttons(view: EntryView) -> list[Button]:
    entry = view.entry
    match entry.kind:
        case Kind.OBJECTION if view.contest and not view.contest.final:
            return [Button("Rule", Press.RULE_ON(entry.contest_id), PRIMARY)]
        case Kind.SUBMITTED:
            return [Button("Review", Press.REVIEW_PAGE(0), PRIMARY)]
        case Kind.EDITED if entry.sheet_id:
            return [Button("See what changed", Press.SHOW_EDIT(entry.id), PRIMARY)]
        case Kind.CLAIMED if view.unanswered_claim:
            return [
                Button("Confirm", Press.ANSWER_CLAIM(entry.id, True), PRIMARY),
                Button("Refuse", Press.ANSWER_CLAIM(entry.id, False)),
            ]
        case Kind.CHANNEL_DELETED if entry.amount:
            label = f"See {counted(entry.amount, 'contest')} left open"
            return [Button(label, Press.PENDING(), PRIMARY)]
        case _:
            return []
