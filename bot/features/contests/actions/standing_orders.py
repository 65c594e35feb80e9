"""When standing orders answer an attack. They never let one player fight a whole duel alone."""

from bot.core.skills import standing_defence
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.turns.actions.standing import scene_in_turns
from bot.rules.sheet import Stance
from bot.store.contests import State


def take_defence(loaded: LoadedContest, *, late: bool) -> Stance | None:
    """Give the defence that orders name now, if any, and count it. Once `late`, they always do."""
    ctx, side = loaded.ctx, loaded.defender
    if side.committed or side is loaded.unaware:
        return None
    stance, sleeper = standing_defence(ctx, side, loaded.contest.weapon), loaded.member(side)
    attacker_id = loaded.declarer.player_id
    unlimited = attacker_id in (None, sleeper.owner_id) or scene_in_turns(ctx, loaded.contest)
    if stance is None or sleeper.npc or unlimited or late:
        return stance
    for earlier in (LoadedContest.of(ctx, one) for one in sleeper.orders_answered):
        counts = earlier.contest.state is not State.UNDONE and not earlier.void
        if counts and earlier.declarer.player_id == attacker_id:
            return None
    sleeper.orders_answered = [*sleeper.orders_answered, loaded.contest.id]
    ctx.store.characters.save(sleeper)
    return stance
