"""A scene's entries as each was announced, under the names that characters had then."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.audience import is_public
from bot.core.context import Context, Refusal, Way
from bot.core.entries import entry_view, named_at
from bot.core.feature import FEATURES, EntryView
from bot.features.contests.actions.entries import ContestEntry
from bot.features.contests.actions.views import SideView
from bot.features.story.actions.words import Words, of_entry
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.scenes import Scene

_PAGE = 200
TALK = (Kind.SPEECH, Kind.WHISPER, Kind.CLUE_SHARED)


class Event(NamedTuple):
    view: EntryView
    # The kind of the later entry that corrected, reopened or undid this entry.
    revised_by: Kind | None
    words: Words | None = None


@dataclass(frozen=True)
class Transcript:
    scene: Scene
    # Read a page at a time, so only within the action.
    events: Iterator[Event]
    # The scene's channel is deleted, and may have been more private than this channel.
    privately: bool


def _in_channel(ctx: Context) -> list[Scene]:
    ctx.require_navigator()
    scenes, actor = ctx.store.scenes, ctx.actor
    own = scenes.in_channel(ctx.guild_id, actor.channel_id)
    return scenes.in_channel(ctx.guild_id, actor.parent_id) if actor.parent_id and not own else own


def available(ctx: Context) -> list[Scene]:
    """List the scenes that a Navigator can transcribe here: this channel's, and deleted ones'."""
    return [*_in_channel(ctx), *ctx.store.scenes.in_deleted_channels(ctx.guild_id)]


def transcript(ctx: Context, scene_id: int | None = None) -> Transcript:
    """Give a Navigator the public transcript of a scene, by default this channel's latest.

    The scene must be from this channel or a deleted one, since the file is posted here.
    """
    scenes = available(ctx) if scene_id else _in_channel(ctx)
    scene = next((scene for scene in scenes if scene_id in (None, scene.id)), None)
    if scene is None:
        raise Refusal("No such scene was played in this channel.", Way.SCENES)
    return Transcript(scene, _events(ctx, scene), scene not in _in_channel(ctx))


def _events(ctx: Context, scene: Scene) -> Iterator[Event]:
    after = 0
    while entries := ctx.store.ledger.of_scene(scene.id, after, _PAGE):
        for entry in _rounds_first(ctx, entries):
            if entry.kind in TALK:
                if said := said_then(ctx, entry):
                    yield Event(entry_view(ctx, entry), None, said)
            elif _told(ctx, entry):
                view = as_named_then(ctx, entry_view(ctx, entry), entry.id)
                yield Event(view, _revised_by(ctx, entry))
        after = entries[-1].id
        ctx.store.forget_rows()


def _rounds_first(ctx: Context, entries: list[Entry]) -> Iterator[Entry]:
    """Put each round's entry before its contests. It is stored after them, for undo's sake."""
    for entry in entries:
        if entry.kind is Kind.DECLARED and entry.contest_id:
            history = ctx.store.ledger.of_contest(entry.contest_id)
            yield from (later for later in history if later.kind is Kind.ROUND)
        if entry.kind is not Kind.ROUND:
            yield entry


def _told(ctx: Context, entry: Entry) -> bool:
    wanted = FEATURES.entries[entry.kind].in_transcript and is_public(ctx, entry)
    return wanted and not _told_by_result(ctx, entry)


def _told_by_result(ctx: Context, entry: Entry) -> bool:
    """Say whether a contest's result already tells of this declaration or ruling."""
    if entry.contest_id is None or entry.kind not in (Kind.DECLARED, Kind.RULING):
        return False
    results = (later for later in ctx.store.ledger.of_contest(entry.contest_id) if later.result)
    return any(entry.kind is Kind.DECLARED or result.cause_id == entry.id for result in results)


def _revised_by(ctx: Context, entry: Entry) -> Kind | None:
    ledger = ctx.store.ledger
    if entry.contest_id is None:
        return Kind.UNDO if ledger.taken_back(entry.id) else None
    for later in ledger.of_contest(entry.contest_id):
        replaces = entry.result and later.id > entry.id and later.kind is Kind.CORRECTION
        if replaces or (later.refers_to == entry.id and later.kind in (Kind.UNDO, Kind.REOPENED)):
            return later.kind
    return None


def said_then(ctx: Context, entry: Entry) -> Words | None:
    """Load an entry's words with the names of that time. None if deleted, or a description."""
    said = of_entry(ctx, entry)
    if said is None or said.contest:
        return None
    return replace(
        said,
        speaker=said.speaker and named_at(ctx, said.speaker, entry.id),
        listeners=[named_at(ctx, one, entry.id) for one in said.listeners],
    )


def as_named_then(ctx: Context, view: EntryView, entry_id: int) -> EntryView:
    """Give the view with each character under the name that it had at the entry."""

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
