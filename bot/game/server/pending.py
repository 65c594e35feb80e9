"""Everything that waits on one person."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game.contests.awaiting import Need, awaited, awaited_by_intent
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.views import ContestView, contest_view
from bot.game.core.context import Context
from bot.game.core.intents import IntentView, intent_view
from bot.game.core.pace import DAY
from bot.rules.contest import Role
from bot.store.characters import Character

# How long an outcome that could not be posted stays on offer.
LOST_OUTCOMES_FOR = 30 * DAY


class Task(Enum):
    RESPOND = auto()
    LOCK = auto()
    RULE = auto()
    RESCUE = auto()
    READ = auto()
    WAIT = auto()


@dataclass(frozen=True)
class Pending:
    contests: list[tuple[Task, ContestView]]
    intents: list[IntentView]
    returned: list[Character]
    to_review: int
    claims: int


def pending(ctx: Context) -> Pending:
    store, here = ctx.store, ctx.actor.guild_id
    mine = store.characters.owned(here, ctx.actor.user_id)
    contests: list[tuple[Task, ContestView]] = []
    intents: list[IntentView] = []
    for guild_id in [here] if here else sorted({character.guild_id for character in mine}):
        lost = store.posts.lost_entries(guild_id, ctx.now - LOST_OUTCOMES_FOR)
        ids = dict.fromkeys(store.ledger[entry_id].contest_id for entry_id in lost)
        unposted = [c for c in map(store.contests.__getitem__, filter(None, ids)) if c.result_id]
        for contest in store.contests.unsettled(guild_id) + unposted:
            loaded = LoadedContest(ctx, contest)
            if task := _task(loaded):
                contests.append((task, contest_view(loaded)))
        views = (intent_view(ctx, intent) for intent in store.intents.open(guild_id))
        intents += (view for view in views if _decides(ctx, view))
    contests.sort(key=lambda item: item[0].value)
    in_play = store.characters.in_play(ctx.guild_id) if ctx.navigates else []
    returned = [c for c in mine if c.returned_because and not c.retired]
    claims = store.claims.waiting(ctx.guild_id) if ctx.navigates else []
    return Pending(contests, intents, returned, sum(c.awaits_review for c in in_play), len(claims))


def _task(loaded: LoadedContest) -> Task | None:
    ctx = loaded.ctx
    if not loaded.contest.unsettled:
        return Task.READ if any(map(ctx.controls, map(loaded.character, loaded.sides))) else None
    if needs := [one.need for one in awaited(loaded) if one.falls_to(ctx)]:
        return {Need.LOCK: Task.LOCK, Need.RULE: Task.RULE}.get(needs[0], Task.RESPOND)
    if ctx.navigates and ctx.store.deleted_channels.get(loaded.contest.channel_id):
        return Task.RESCUE
    sides = (loaded.side(role) for role in Role if loaded.controlled(role))
    return Task.WAIT if any(side.thrown_by == ctx.actor.user_id for side in sides) else None


def _decides(ctx: Context, view: IntentView) -> bool:
    one = awaited_by_intent(view)
    if one and one.need is Need.CONSENT:
        return one.falls_to(ctx) or ctx.navigates
    # While others may intervene, the killer can still withdraw.
    return ctx.controls(view.killer)
