"""Writing a contest's result in the ledger, with its wound."""

from bot.core.conditions import write_effect
from bot.core.context import Context
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.tables import RevealedThrow, RevealedThrows
from bot.rules.contest import Role
from bot.rules.rulings import Verdict
from bot.store.contests import Side
from bot.store.ledger import Entry, Kind, Played, Result


def write_result(loaded: LoadedContest, verdict: Verdict, cause: Entry | None) -> Entry:
    contest, first = loaded.contest, loaded.first_outcome
    if verdict.throws and not loaded.revealed:
        _count_throws(loaded)
    return write_effect(
        loaded.ctx,
        contest,
        Kind.CORRECTION if contest.result_id else Kind.OUTCOME,
        loaded.affected,
        cause,
        contest_id=contest.id,
        refers_to=first.id if first else None,
        amount=loaded.amount(verdict),
        healing=bool(contest.heals),
        result=Result(
            verdict,
            _played(loaded.initiator, verdict),
            _played(loaded.defender, verdict),
            tuple(ruling.id for ruling in loaded.ruling_entries),
        ),
    )


def write_retraction(loaded: LoadedContest, kind: Kind, cause: Entry | None) -> Entry:
    """Lift the wound of the result that stands or, with none, take back the declaration."""
    contest = loaded.contest
    return write_effect(
        loaded.ctx,
        contest,
        kind,
        loaded.affected if contest.result_id else None,
        cause,
        contest_id=contest.id,
        refers_to=contest.result_id or loaded.history[0].id,
    )


def _played(side: Side, verdict: Verdict) -> Played:
    bot_threw = verdict.throws is not None and side.thrown_by is None
    stance = side.stance if side.committed or side.role is Role.INITIATOR else None
    return Played(
        stance, side.by_orders, side.stand_in if bot_threw else None, side.edge, side.spoken
    )


def _count_throws(loaded: LoadedContest) -> None:
    guild_id = loaded.contest.guild_id
    for side in loaded.sides:
        entered = side.spoken and side.thrown_by != loaded.member(side).owner_id
        if side.thrown_by and side.throw is not None and not entered:
            count_throw(loaded.ctx, guild_id, side.thrown_by, side.throw)


def count_throw(
    ctx: Context, guild_id: int | None, user_id: int, fingers: int, won_practice: bool | None = None
) -> None:
    """Add a throw that has been shown to the person's record, for /stats and the practice bot."""
    ctx.store[RevealedThrows].add(
        RevealedThrow(
            guild_id=guild_id, user_id=user_id, fingers=fingers, won_practice=won_practice
        )
    )
