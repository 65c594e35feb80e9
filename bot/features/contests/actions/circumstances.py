"""What a contest takes from outside itself: edges, a lasting stalemate, and standing orders."""

from bot.core.announcements import Announcement
from bot.core.context import Context
from bot.core.outbox import redraw_boards
from bot.core.pace import DAY
from bot.core.seats import seat
from bot.core.skills import standing_defence
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.tables import Edges, HeldEdge
from bot.features.turns.actions.flow import scene_in_turns
from bot.rules.contest import Role
from bot.rules.rulings import Ruling
from bot.rules.sheet import Stance
from bot.store.characters import Character
from bot.store.contests import Edge, State
from bot.store.ledger import Entry, Kind

# The note on a stalemate ruling that the bot makes because a Navigator's earlier one still holds.
LASTS = "lasts"


def apply_edges(loaded: LoadedContest) -> None:
    """Copy each character's current edge onto its side, and mark `once` edges as used.

    A side that has an edge keeps it, and a secret contest takes no `once` edge.
    """
    contest, edges = loaded.contest, loaded.ctx.store[Edges]
    for side in map(loaded.side, Role):
        if side.character_id and side.edge is None:
            held = edges.current(contest.guild_id, contest.scene_id, side.character_id)
            # A used-up edge leaves the board, which would give a secret away.
            if held and (loaded.audience.public or not held.once):
                side.edge = Edge(held.id, held.levels, held.reason)
    set_edges_used(loaded, used=True)


def set_edges_used(loaded: LoadedContest, *, used: bool) -> None:
    """Mark the contest's `once` edges as used or unused, unless another contest has used them."""
    edges, contest_id = loaded.ctx.store[Edges], loaded.contest.id
    before, after = (None, contest_id) if used else (contest_id, None)
    for side in loaded.sides:
        held = edges.get(side.edge.id) if side.edge else None
        if held and held.once and held.used_by == before:
            held.used_by = after
            edges.save(held)
            redraw_boards(loaded.ctx, loaded.member(side))


def describe(levels: int, reason: str | None, once: bool = False) -> str:
    """Word an edge, such as “+1 once (high ground)”."""
    return f"{levels:+}{' once' if once else ''}{f' ({reason})' if reason else ''}"


def set_edge(
    ctx: Context,
    told: Announcement,
    character: Character,
    levels: int,
    reason: str | None,
    once: bool,
) -> None:
    """Record and announce a character's edge for the scene or, outside any, the server.

    `levels` of 0 clears all its edges, and a `once` edge is used up by one contest.
    """
    entry = told.add(Kind.EDGE, character, note=describe(levels, reason, once) if levels else None)
    ctx.store[Edges].add(
        HeldEdge(
            id=entry.id,
            guild_id=entry.guild_id,
            scene_id=entry.scene_id if levels else None,
            character_id=character.id,
            levels=levels,
            reason=reason,
            once=once,
        )
    )
    seat(ctx, entry, character)
    redraw_boards(ctx, character)


def take_back(ctx: Context, entry: Entry, _: Entry) -> None:
    """Delete an undone edge. Contests to which the edge was already applied keep it."""
    ctx.store[Edges].delete(ctx.store[Edges][entry.id])
    redraw_boards(ctx, ctx.store.characters[entry.character_id])


def still_deadlocked(loaded: LoadedContest) -> bool:
    """Say whether this is an unassisted attack between two characters whose stalemate still holds.

    A stalemate ruling lasts its scene or, outside any, a day, unless an edge or assistance ends it.
    """
    ctx, contest = loaded.ctx, loaded.contest
    if contest.weapon is None or loaded.assistants:
        return False
    began = {one.id: one.started_at for one in ctx.store.scenes.all_running(contest.guild_id)}
    yesterday = ctx.now - DAY
    stalemates = ctx.store.ledger.stalemates(contest.guild_id, min([yesterday, *began.values()]))
    return any(
        (ruling.scene_id in began if ruling.scene_id else ruling.at >= yesterday)
        and _binds(ruling, loaded)
        for ruling in stalemates
    )


def _pair(loaded: LoadedContest) -> set[int | None]:
    return {loaded.initiator.character_id, loaded.defender.character_id}


def _binds(ruling: Entry, loaded: LoadedContest) -> bool:
    """Say whether an earlier stalemate ruling still holds between this contest's two sides."""
    ledger, pair = loaded.ctx.store.ledger, _pair(loaded)
    earlier = LoadedContest.of(loaded.ctx, ruling.contest_id)
    if not (earlier.contest.weapon and earlier.contest.result_id and _pair(earlier) == pair):
        return False
    result = ledger[earlier.contest.result_id].result
    stands = result and result.verdict.ruling is Ruling.STALEMATE and ruling.id in result.ruling_ids
    later = (entry for one in pair if one for entry in ledger.of_character(one, ruling.id))
    return bool(stands) and not any(_breaks(entry, loaded) for entry in later)


def _breaks(entry: Entry, loaded: LoadedContest) -> bool:
    """Say whether the entry ends a stalemate: an edge for either side, or an assisted attack."""
    if entry.kind is Kind.EDGE:
        return bool(entry.note) and not loaded.ctx.store.ledger.taken_back(entry.id)
    if entry.kind is not Kind.OUTCOME:
        return False
    other = LoadedContest.of(loaded.ctx, entry.contest_id)
    between = _pair(loaded) <= {side.character_id for side in other.sides}
    return between and bool(other.assistants) and not (other.void or other.final)


def take_defence(loaded: LoadedContest, *, late: bool) -> Stance | None:
    """Give the defence that the defender's standing orders name, or None if they do not apply.

    Outside turns, a player's orders answer each other player only once, and that use is recorded.
    `late` means that the deadline has passed, which lifts the limit.
    """
    ctx, side = loaded.ctx, loaded.defender
    if side.committed or side is loaded.unaware:
        return None
    stance, defender = standing_defence(ctx, side, loaded.contest.weapon), loaded.member(side)
    attacker_id = loaded.declarer.player_id
    unlimited = attacker_id in (None, defender.owner_id) or scene_in_turns(ctx, loaded.contest)
    if stance is None or defender.npc or unlimited or late:
        return stance
    for earlier in (LoadedContest.of(ctx, one) for one in defender.orders_answered):
        counts = earlier.contest.state is not State.UNDONE and not earlier.void
        if counts and earlier.declarer.player_id == attacker_id:
            return None
    defender.orders_answered = [*defender.orders_answered, loaded.contest.id]
    ctx.store.characters.save(defender)
    return stance
