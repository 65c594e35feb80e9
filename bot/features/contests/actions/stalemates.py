"""A stalemate holds everywhere, until either is assisted or gets an edge, or its scene ends."""

from bot.core.pace import DAY
from bot.features.contests.actions.loaded import LoadedContest
from bot.rules.rulings import Ruling
from bot.store.ledger import Entry, Kind

# The note of a stalemate that only follows from a Navigator's.
LASTS = "lasts"


def still_deadlocked(loaded: LoadedContest) -> bool:
    """Say whether the attack is between two whom a Navigator has put in stalemate."""
    ctx, contest = loaded.ctx, loaded.contest
    if contest.weapon is None or loaded.assistants:
        return False
    began = {one.id: one.started_at for one in ctx.store.scenes.all_running(contest.guild_id)}
    yesterday = ctx.now - DAY
    return any(
        (ruling.scene_id in began if ruling.scene_id else ruling.at >= yesterday)
        and _binds(ruling, loaded)
        for ruling in ctx.store.ledger.stalemates(
            contest.guild_id, min([yesterday, *began.values()])
        )
    )


def _pair(loaded: LoadedContest) -> set[int | None]:
    return {loaded.initiator.character_id, loaded.defender.character_id}


def _binds(ruling: Entry, loaded: LoadedContest) -> bool:
    ledger, pair = loaded.ctx.store.ledger, _pair(loaded)
    earlier = LoadedContest.of(loaded.ctx, ruling.contest_id)
    if not (earlier.contest.weapon and earlier.contest.result_id and _pair(earlier) == pair):
        return False
    result = ledger[earlier.contest.result_id].result
    stands = result and result.verdict.ruling is Ruling.STALEMATE and ruling.id in result.ruling_ids
    later = (entry for one in pair if one for entry in ledger.of_character(one, ruling.id))
    return bool(stands) and not any(_breaks(entry, loaded) for entry in later)


def _breaks(entry: Entry, loaded: LoadedContest) -> bool:
    """Say whether it gave one of the two an edge, or tells of an assisted attack between them."""
    if entry.kind is Kind.EDGE:
        return bool(entry.note) and not loaded.ctx.store.ledger.taken_back(entry.id)
    if entry.kind is not Kind.OUTCOME:
        return False
    other = LoadedContest.of(loaded.ctx, entry.contest_id)
    between = _pair(loaded) <= {side.character_id for side in other.sides}
    return between and bool(other.assistants) and not (other.void or other.final)
