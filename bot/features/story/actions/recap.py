"""Which scenes a person may look back on, and what a recap tells them of each."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from bot.core.audience import audience_of, is_public
from bot.core.conditions import steps
from bot.core.context import Context, Refusal, Way
from bot.core.entries import entry_view, named_at
from bot.core.feature import EntryView
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.story.actions.transcript import TALK, as_named_then, said_then
from bot.features.story.actions.words import Words, may_read, own_readings
from bot.features.story.tables import Recaps
from bot.rules.contest import Role
from bot.rules.wounds import Condition
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage
from bot.store.scenes import Scene

# Whether the person may read each channel that Discord has described. Private threads, archived
# threads and deleted channels are missing.
Readable = Mapping[int, bool]
_PAGE = 100
_EVENTS = (
    *(Kind.NOTE, Kind.CHALLENGE, Kind.UNHIDDEN, Kind.INTENT, Kind.INTENT_ENDED),
    *(Kind.WOUND, Kind.HEAL, Kind.DEATH, Kind.REVIVAL),
)


@dataclass(frozen=True)
class Moment:
    """One item in a recap: an event, a passage, a clue or a check's title."""

    # The id at which a page may begin. None where that would give away how many secrets there are.
    anchor: int | None
    view: EntryView | None = None
    words: Words | None = None
    # Whether the reader may have a whisper's words, and not only its pointer.
    in_full: bool = True
    # Who found a clue, and the clue.
    clue: tuple[str, Passage] | None = None
    # A prepared check's title, which heads its results.
    title: str | None = None
    secret: bool = False
    # The event knocked its character out, once corrections are counted.
    fell: bool = False


@dataclass(frozen=True)
class Member:
    """One of a scene's cast: its name, its last condition, and whether it fell or was killed."""

    name: str
    npc: bool
    # At the end, before any healing that came with the ending. In a running scene, now.
    condition: Condition
    knocked_out: bool
    killed: bool
    # The ids of the entries that knocked out or killed the character.
    falls: list[int]


@dataclass(frozen=True)
class Recap:
    scene: Scene
    cast: list[Member]
    # Read lazily, so only within the action. Latest first, if there is a `before`.
    moments: Iterator[Moment]
    start: int
    before: int | None
    # The run's scenes that the reader may see, in order, this scene among them.
    run: list[Scene]


def recap(
    ctx: Context,
    readable: Readable,
    scene_id: int | None = None,
    start: int = 0,
    before: int | None = None,
) -> Recap:
    """Give the actor a scene's recap, onward from the entry `start` or back from `before`.

    With no scene named, the recap of a run begins at the run's first scene.
    """
    scene = _chosen(ctx, readable, scene_id)
    run = _in_same_run(ctx, readable, scene)
    scene = scene if scene_id else run[0]
    cast = _cast(ctx, scene)
    falls = {entry_id for member in cast for entry_id in member.falls}
    told = _backwards(ctx, scene, falls, before) if before else _forwards(ctx, scene, falls, start)
    return Recap(scene, cast, told, start, before, run)


def visible(ctx: Context, readable: Readable) -> list[Scene]:
    """List the scenes that the actor may see, the latest first."""
    return [s for s in ctx.store.scenes.latest_first(ctx.guild_id) if _can_see(ctx, readable, s)]


def _chosen(ctx: Context, readable: Readable, scene_id: int | None) -> Scene:
    """Find the visible scene with that id or else: running here, latest here, latest anywhere."""
    if scene_id is not None:
        scene = ctx.store.scenes.within(ctx.guild_id, scene_id)
        if scene is None or not _can_see(ctx, readable, scene):
            raise Refusal("You can see no scene with that number.", Way.SCENES)
        return scene
    scenes = visible(ctx, readable)
    if not scenes:
        raise Refusal("There is no scene that you can see. A Navigator can start one.", Way.ACT)
    here = (ctx.actor.channel_id, ctx.actor.parent_id)
    return min(scenes, key=lambda scene: (scene is not ctx.scene, scene.channel_id not in here))


def _in_same_run(ctx: Context, readable: Readable, scene: Scene) -> list[Scene]:
    """List in order the visible scenes of the scene's run or, with no run, only that scene."""
    scenes = ctx.store.scenes.of_run(scene.run_id) if scene.run_id else [scene]
    return [one for one in scenes if one is scene or _can_see(ctx, readable, one)]


def _can_see(ctx: Context, readable: Readable, scene: Scene) -> bool:
    return _can_read(ctx, readable, scene) and not _would_spoil(ctx, scene)


def _would_spoil(ctx: Context, scene: Scene) -> bool:
    """Say whether the scene is from an ended run that the actor, if no Navigator, did not play."""
    runs, user_id = ctx.store.runs, ctx.actor.user_id
    if scene.run_id is None or not runs[scene.run_id].ended or ctx.navigates:
        return False
    played = runs.had_player(scene.run_id, user_id)
    return not (played or ctx.store[Recaps].played_in(scene.id, user_id))


def _can_read(ctx: Context, readable: Readable, scene: Scene) -> bool:
    if not ctx.store.deleted_channels.get(scene.channel_id):
        for channel_id in (scene.channel_id, scene.parent_id):
            if channel_id is not None and channel_id in readable:
                return readable[channel_id]
    user_id = ctx.actor.user_id
    return scene.started_by == user_id or ctx.store[Recaps].played_in(scene.id, user_id)


def forget_parent(ctx: Context, guild_id: int, thread_id: int) -> None:
    """Clear the parent of a deleted thread's scenes, so the parent's readers cannot see them."""
    for scene in ctx.store.scenes.in_channel(guild_id, thread_id):
        scene.parent_id = None
        ctx.store.scenes.save(scene)


def _forwards(ctx: Context, scene: Scene, falls: Collection[int], start: int) -> Iterator[Moment]:
    after = start - 1
    while entries := ctx.store.ledger.of_scene(scene.id, after, _PAGE):
        yield from filter(None, (_moment(ctx, scene, entry, falls) for entry in entries))
        after = entries[-1].id


def _backwards(ctx: Context, scene: Scene, falls: Collection[int], before: int) -> Iterator[Moment]:
    while entries := ctx.store.ledger.of_scene_before(scene.id, before, _PAGE):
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
    """Give a prepared check's title if the entry declares its first contest, not since undone."""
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
    """Pick what a recap tells at a contest's entry, if anything. An undone contest has nothing.

    The first outcome gives the current result, unless void. A stepping in is always told, and a
    declaration only if it has words that the reader may see, or is still open and no check.
    """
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
    """Say whether the clue was shared in the scene of its finding, or in that run and channel."""
    copy, scenes = ctx.store.passages.shared(clue.challenge_id), ctx.store.scenes
    shared_in = ctx.store.ledger[copy.entry_id].scene_id if copy else None
    if shared_in in (None, found.scene_id):
        return shared_in is not None
    here, there = scenes[found.scene_id], scenes[shared_in]
    return bool(here.run_id) and (here.run_id, here.channel_id) == (there.run_id, there.channel_id)


def _clue(ctx: Context, told: Entry) -> tuple[str, Passage] | None:
    """Give the finder's name and the clue that a success gave the reader, unless told as shared.

    A Navigator gets it at the first success.
    """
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


def _shown(ctx: Context, scene: Scene) -> list[tuple[Character, Condition]]:
    store = ctx.store
    if scene.ended_at:
        finals = store[Recaps].finals(scene.id).items()
        cast = [(store.characters[i], final.condition) for i, final in finals if not final.hidden]
    else:
        everyone = (store.characters[i] for i in store.scenes.ever_seated(scene.id))
        cast = [(character, character.condition) for character in everyone]
    return sorted(
        (pair for pair in cast if is_public(ctx, pair[0])), key=lambda p: (p[0].npc, p[0].id)
    )


def _cast(ctx: Context, scene: Scene) -> list[Member]:
    ledger, recaps = ctx.store.ledger, ctx.store[Recaps]
    ending = scene.ending_id
    revised = recaps.revised(scene.id, ending)
    announced: dict[int | None, list[Entry]] = {}
    for entry in (ledger[entry_id] for entry_id in recaps.falls(scene.id)):
        announced.setdefault(entry.character_id, []).append(entry)
    cast = []
    for character, condition in _shown(ctx, scene):
        falls, final = announced.get(character.id, []), condition
        if character.id in revised:
            falls, at_ending = _replayed(ctx, scene, character, ending, condition.maximum)
            final = at_ending if ending else condition
        deaths = [entry.kind is Kind.DEATH for entry in falls if is_public(ctx, entry)]
        name = named_at(ctx, character, ending).name if ending else character.name
        killed = any(deaths)
        knocked_out, ids = bool(deaths) and not killed, [entry.id for entry in falls]
        cast.append(Member(name, character.npc, final, knocked_out, killed, ids))
    return cast


def _replayed(
    ctx: Context, scene: Scene, character: Character, ending: int | None, maximum: int
) -> tuple[list[Entry], Condition]:
    """Replay a character's wounds: give its falls in the scene, and its condition at the end.

    `ending` is the id of the entry that ended the scene.
    """
    falls, final = [], Condition.unhurt(maximum)
    for entry, before, after in steps(ctx.store.ledger.of_character(character.id), final):
        harms = entry.kind in (Kind.OUTCOME, Kind.WOUND, Kind.DEATH)
        if harms and entry.scene_id == scene.id and not after.conscious and after != before:
            falls.append(entry)
        if ending and entry.id < ending:
            final = after
    return falls, final.with_maximum(maximum)
