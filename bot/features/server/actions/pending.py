"""Everything that waits on one person."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from bot.core.context import Context
from bot.core.pace import DAY
from bot.features.care.actions import TreatmentView, treatment_view
from bot.features.care.tables import Treatments
from bot.features.club.tables import Claims
from bot.features.contests.actions.awaiting import Need, awaited, awaited_by_intent
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.views import ContestView, contest_view
from bot.features.killing.actions.intents import IntentView, intent_view
from bot.features.killing.tables import Intents
from bot.features.tourneys.actions.views import awaiting_actor
from bot.features.tourneys.tables import Tourney
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import Turn
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import Contest

# How long an outcome that could not be posted stays on offer.
LOST_OUTCOMES_FOR = 30 * DAY
SECRETS_FOR = 7 * DAY


class Task(Enum):
    RESPOND = auto()
    LOCK = auto()
    RULE = auto()
    RESCUE = auto()
    NAME_DEFENCE = auto()
    READ = auto()
    READ_SECRET = auto()
    REVEAL = auto()
    WAIT = auto()


@dataclass(frozen=True)
class Pending:
    contests: list[tuple[Task, ContestView]]
    intents: list[IntentView]
    returned: list[Character]
    to_review: int
    claims: int
    # Each with whether the person is to move its NPCs, rather than act in it.
    turns: list[tuple[Turn, bool]]
    treatments: list[TreatmentView]
    tourneys: list[Tourney]
    # Secret, or not posted.
    outcomes: list[tuple[Task, ContestView]]


def pending(ctx: Context, most_outcomes: int) -> Pending:
    store, here = ctx.store, ctx.actor.guild_id
    mine = store.characters.owned(here, ctx.actor.user_id)
    guild_ids = [here] if here else sorted({character.guild_id for character in mine})
    contests: list[tuple[Task, ContestView]] = []
    intents: list[IntentView] = []
    my_turns: list[tuple[Turn, bool]] = []
    for guild_id in guild_ids:
        scenes = (scene for scene in store.scenes.all_running(guild_id) if scene.turn)
        my_turns += (found for scene in scenes if (found := _turn(ctx, flow.current(ctx, scene))))
        contests += _tasks(ctx, store.contests.unsettled(guild_id))
        views = (intent_view(ctx, intent) for intent in store[Intents].open(guild_id))
        intents += (view for view in views if _decides(ctx, view))
    contests.sort(key=lambda item: item[0].value)
    in_play = store.characters.in_play(ctx.guild_id) if ctx.navigates else []
    returned = [c for c in mine if c.returned_because and not c.retired]
    asked = store[Treatments].asked(ctx.guild_id) if ctx.navigates else []
    claims = store[Claims].waiting(ctx.guild_id) if ctx.navigates else []
    return Pending(
        contests=contests,
        intents=intents,
        returned=returned,
        to_review=sum(c.awaits_review for c in in_play),
        claims=len(claims),
        turns=my_turns,
        treatments=[treatment_view(ctx, one) for one in asked],
        tourneys=awaiting_actor(ctx),
        outcomes=list(islice(_tasks(ctx, _unposted(ctx, guild_ids)), most_outcomes)),
    )


def _unposted(ctx: Context, guild_ids: list[int]) -> Iterator[Contest]:
    """Newest first. A busy month leaves hundreds, so each is loaded only when it is reached."""
    contests, player_id = ctx.store.contests, None if ctx.navigates else ctx.actor.user_id
    lost_since, secret_since = ctx.now - LOST_OUTCOMES_FOR, ctx.now - SECRETS_FOR
    found = (
        row
        for guild_id in guild_ids
        for row in contests.unposted(guild_id, player_id, lost_since, secret_since)
    )
    return (contests[contest_id] for _, contest_id in sorted(found, reverse=True))


def _tasks(ctx: Context, contests: Iterable[Contest]) -> Iterator[tuple[Task, ContestView]]:
    for contest in contests:
        loaded = LoadedContest(ctx, contest)
        if loaded.visible and (task := _task(loaded)):
            yield task, contest_view(loaded)


def _task(loaded: LoadedContest) -> Task | None:
    ctx = loaded.ctx
    if loaded.contest.secret and not loaded.contest.unsettled:
        if ctx.navigates and not loaded.void:
            return Task.REVEAL
        return Task.READ_SECRET if loaded.controlled(Role.INITIATOR) else None
    if not loaded.contest.unsettled:
        return Task.READ if any(map(ctx.controls, map(loaded.character, loaded.sides))) else None
    if needs := [one.need for one in awaited(loaded) if one.falls_to(ctx)]:
        rule = Task.NAME_DEFENCE if loaded.contest.secret else Task.RULE
        return {Need.LOCK: Task.LOCK, Need.RULE: rule}.get(needs[0], Task.RESPOND)
    if ctx.navigates and ctx.store.deleted_channels.get(loaded.contest.channel_id):
        return Task.RESCUE
    sides = (loaded.side(role) for role in Role if loaded.controlled(role))
    return Task.WAIT if any(side.thrown_by == ctx.actor.user_id for side in sides) else None


def _turn(ctx: Context, turn: Turn) -> tuple[Turn, bool] | None:
    if turn.for_npcs:
        return (turn, True) if ctx.navigates else None
    return (turn, False) if any(c.owner_id == ctx.actor.user_id for c in turn.players) else None


def _decides(ctx: Context, view: IntentView) -> bool:
    one = awaited_by_intent(view)
    if one and one.need is Need.CONSENT:
        return one.falls_to(ctx) or ctx.navigates
    # While others may intervene, the killer can still withdraw.
    return ctx.controls(view.killer)
