"""Everything that waits on one person."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game.contests.awaiting import Need, awaited, awaited_by_intent
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.treating import TreatmentView, treatment_view
from bot.game.contests.views import ContestView, contest_view
from bot.game.core import turns
from bot.game.core.context import Context
from bot.game.core.intents import IntentView, intent_view
from bot.game.core.pace import DAY
from bot.game.core.turns import Turn
from bot.game.practice.tourneys.views import awaiting_actor
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.tourneys import Tourney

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


def pending(ctx: Context) -> Pending:
    store, here = ctx.store, ctx.actor.guild_id
    mine = store.characters.owned(here, ctx.actor.user_id)
    contests: list[tuple[Task, ContestView]] = []
    intents: list[IntentView] = []
    my_turns: list[tuple[Turn, bool]] = []
    for guild_id in [here] if here else sorted({character.guild_id for character in mine}):
        lost = store.posts.lost_entries(guild_id, ctx.now - LOST_OUTCOMES_FOR)
        ids = dict.fromkeys(store.ledger[entry_id].contest_id for entry_id in lost)
        unposted = [c for c in map(store.contests.__getitem__, filter(None, ids)) if c.result_id]
        secrets = store.contests.secrets_settled(guild_id, ctx.now - SECRETS_FOR)
        scenes = (scene for scene in store.scenes.all_running(guild_id) if scene.turn)
        my_turns += (found for scene in scenes if (found := _turn(ctx, turns.current(ctx, scene))))
        for contest in store.contests.unsettled(guild_id) + unposted + secrets:
            loaded = LoadedContest(ctx, contest)
            if loaded.visible and (task := _task(loaded)):
                contests.append((task, contest_view(loaded)))
        views = (intent_view(ctx, intent) for intent in store.intents.open(guild_id))
        intents += (view for view in views if _decides(ctx, view))
    contests.sort(key=lambda item: item[0].value)
    in_play = store.characters.in_play(ctx.guild_id) if ctx.navigates else []
    returned = [c for c in mine if c.returned_because and not c.retired]
    asked = store.treatments.asked(ctx.guild_id) if ctx.navigates else []
    claims = store.claims.waiting(ctx.guild_id) if ctx.navigates else []
    return Pending(
        contests=contests,
        intents=intents,
        returned=returned,
        to_review=sum(c.awaits_review for c in in_play),
        claims=len(claims),
        turns=my_turns,
        treatments=[treatment_view(ctx, one) for one in asked],
        tourneys=awaiting_actor(ctx),
    )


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
