"""A Navigator's wounds, heals and edges, in words."""

from collections.abc import Sequence

from bot.features.contests.actions.entries import EntryView
from bot.features.contests.screens import entries
from bot.store.characters import Character
from bot.ui.message import Message
from bot.ui.text import first_lines, lines, points, short


def unposted(changed: Sequence[Character]) -> Message | None:
    """What a Navigator did to hidden NPCs, of which the channel is told nothing."""
    hidden = [f"{short(c.name)} · {points(c.condition)}" for c in changed if c.hidden]
    told = lines("🤫 Done, and not posted for those who are hidden:", first_lines(hidden, 1800))
    return Message(told) if hidden else None


def heal(view: EntryView) -> str:
    by_healer = "{other} treats {character}{gained}, as {actor} allows."
    return entries.fill(by_healer if view.other else "{actor} heals {character}{gained}.", view)


def death(view: EntryView) -> str:
    return entries.fill(
        "{other} kills {character}." if view.other else "{actor} slays {character}.", view
    )


def edge(view: EntryView) -> str:
    given = "{actor} gives {character} an edge of {note}."
    return entries.fill(
        given if view.entry.note else "{actor} clears any edge of {character}.", view
    )
