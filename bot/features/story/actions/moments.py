"""What a recap tells of a scene, in order, as far as its reader may know it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bot.core.audience import audience_of
from bot.core.context import Context
from bot.core.entries import entry_view
from bot.core.feature import EntryView
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.story.actions.past import TALK, as_named_then, said_then
from bot.features.story.actions.words import Words, may_read, own_readings
from bot.rules.contest import Role
from bot.store.contests import State
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage
from bot.store.scenes import Scene

PAGE = 100
_EVENTS = (
    *(Kind.NOTE, Kind.CHALLENGE, Kind.UNHIDDEN, Kind.INTENT, Kind.INTENT_ENDED),
    *(Kind.WOUND, Kind.HEAL, Kind.DEATH, Kind.REVIVAL),
)


@dataclass(frozen=True)
class Moment:
    # The id at which a page may begin. None where that would give away how many secrets there are.
    anchor: int | None
    view: EntryView | None = None
    words: Words | None = None
    # Whether the reader may have a whisper's words, and not only its pointer.
    in_full: bool = True
    # Who found a clue, and the clue.
    clue: tuple[str, Passage] | None = None
    # What a prepared check is called, which heads its results.
    title: str | None = None
    secret: bool = False
    # It knocked its character out, once corrections are counted.
    fell: bool = False


def forwards(ctx: Context, scene: Scene, falls: Collection[int], start: int) -> Iterator[Moment]:
    after = start - 1
    while entries := ctx.store.ledger.of_scene(scene.id, after, PAGE):
        yield from filter(None, (_moment(ctx, scene, entry, falls) for entry in entries))
        after = entries[-1].id


def backwards(ctx: Context, scene: Scene, falls: Collection[int], before: int) -> Iterator[Moment]:
    while entries := ctx.store.ledger.of_scene_before(scene.id, before, PAGE):
        yield from filter(None, (_moment(ctx, scene, entry, falls) for entry in entries))
        before = entries[-1].id


def _moment(ctx: Context, scene: Scene, entry: Entry, falls: Collection[int]) -> Moment | None:
    if entry.kind in TALK:
        said = said_then(ctx, entry)
        private = entry.kind is Kind.WHISPER
        if said is None:
            return None
        return Moment(entry.id, words=said, in_full=not private or may_read(ctx, said.passage))
    audience = audience_of(ctx, entry)
    title = _title_of_check(ctx, entry) if audience.sees_all(ctx) else None
    told = _in_contest(ctx, entry) if entry.contest_id else _event(ctx, scene, entry)
    if told is None:
        return Moment(entry.id, title=title, secret=not audience.public) if title else None
    clue = _clue(ctx, told)
    if not audience.includes(ctx):
        return Moment(None, clue=clue) if clue else None
    return Moment(
        entry.id if audience.sees_all(ctx) else None,
        as_named_then(ctx, entry_view(ctx, told), entry.id),
        clue=clue,
        title=title,
        secret=not audience.public,
        fell=entry.id in falls,
    )


def _title_of_check(ctx: Context, entry: Entry) -> str | None:
    """Give a prepared check's title, at the entry with which the check begins."""
    contest = ctx.store.contests[entry.contest_id] if entry.kind is Kind.DECLARED else None
    if not (contest and contest.is_check and contest.state is not State.UNDONE):
        return None
    is_first = ctx.store.rounds[contest.round_id].card_id == contest.id
    return ctx.store[Challenges][contest.challenge_id].title if is_first else None


def _event(ctx: Context, scene: Scene, entry: Entry) -> Entry | None:
    in_play = scene.ending_id is None or entry.id < scene.ending_id
    told = entry.kind in _EVENTS and in_play and not ctx.store.ledger.taken_back(entry.id)
    return entry if told else None


def _in_contest(ctx: Context, entry: Entry) -> Entry | None:
    """Give what is told at this entry: the attempt, or the result that stands for its first."""
    if entry.kind not in (Kind.DECLARED, Kind.OUTCOME, Kind.STEPPED_IN):
        return None
    loaded = LoadedContest.of(ctx, entry.contest_id)
    contest = loaded.contest
    if contest.state is State.UNDONE:
        return None
    if entry.kind is Kind.OUTCOME:
        stands = entry is loaded.first_outcome and contest.result_id and not loaded.void
        return ctx.store.ledger[contest.result_id] if stands else None
    words = loaded.words_of(Role.INITIATOR)
    shown = words and (words.writer_id == ctx.actor.user_id or loaded.audience.sees_all(ctx))
    worth_telling = shown or (contest.unsettled and not contest.is_check)
    return entry if entry.kind is Kind.STEPPED_IN or worth_telling else None


def _is_told_as_shared(ctx: Context, clue: Passage, found: Entry) -> bool:
    """Say whether the clue was shared in the scene or the run in which it was found."""
    copy, scenes = ctx.store.passages.shared(clue.challenge_id), ctx.store.scenes
    shared_in = ctx.store.ledger[copy.entry_id].scene_id if copy else None
    if shared_in in (None, found.scene_id):
        return shared_in is not None
    here, there = scenes[found.scene_id], scenes[shared_in]
    return bool(here.run_id) and (here.run_id, here.channel_id) == (there.run_id, there.channel_id)


def _clue(ctx: Context, told: Entry) -> tuple[str, Passage] | None:
    """Find the clue that a result gave the reader or, for a Navigator, its first finder."""
    if told.result is None or told.result.verdict.winner is not Role.INITIATOR:
        return None
    loaded = LoadedContest.of(ctx, told.contest_id)
    clue = ctx.store.passages.clue(loaded.contest.challenge_id)
    if clue is None or _is_told_as_shared(ctx, clue, told):
        return None
    own = [one for one in own_readings(ctx, clue) if one.contest_id == told.contest_id]
    if own:
        return ctx.store.characters[own[0].character_id].name, clue
    attempts = ctx.store.contests.attempts(loaded.contest.challenge_id or 0)
    first = next(one for one in attempts if one.winner is Role.INITIATOR) is loaded.contest
    oversees = ctx.navigates and loaded.audience.sees_all(ctx)
    return (loaded.declarer.name, clue) if first and oversees else None
