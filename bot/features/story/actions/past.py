"""Entries and words under the names that characters had at the time."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.entries import named_at
from bot.core.feature import EntryView
from bot.features.contests.actions.entries import ContestEntry
from bot.features.contests.actions.views import SideView
from bot.features.story.actions.words import Words, of_entry
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

TALK = (Kind.SPEECH, Kind.WHISPER, Kind.CLUE_SHARED)


def said_then(ctx: Context, entry: Entry) -> Words | None:
    """Load the entry's words, unless they are a contest's, which tells of them."""
    said = of_entry(ctx, entry)
    if said is None or said.contest:
        return None
    return replace(
        said,
        speaker=said.speaker and named_at(ctx, said.speaker, entry.id),
        listeners=[named_at(ctx, one, entry.id) for one in said.listeners],
    )


def as_named_then(ctx: Context, view: EntryView, entry_id: int) -> EntryView:
    def then(character: Character) -> Character:
        return named_at(ctx, character, entry_id)

    def side_then(side: SideView) -> SideView:
        return replace(side, name=then(side.character).name) if side.character else side

    if isinstance(view, ContestEntry):
        contest = replace(
            view.contest,
            initiator=side_then(view.contest.initiator),
            defender=side_then(view.contest.defender),
            assistants=list(map(side_then, view.contest.assistants)),
        )
        view = replace(view, contest=contest)
    return replace(
        view,
        character=view.character and then(view.character),
        other=view.other and then(view.other),
        undone=view.undone and as_named_then(ctx, view.undone, entry_id),
    )
