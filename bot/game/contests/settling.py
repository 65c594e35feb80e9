"""Bringing a contest's outcome into line with its defence, throws and rulings."""

from bot.game.contests.loaded import LoadedContest
from bot.game.core.ledger import affect, announce, end_intent
from bot.game.core.outbox import post, redraw
from bot.game.core.pace import start_clock, stop_clock
from bot.rules.contest import FINGERS, Role
from bot.rules.rulings import Verdict, adjudicate
from bot.store.contests import Side, StandIn, State
from bot.store.ledger import Kind, Played, Result
from bot.store.posts import PostKind
from bot.store.practice import RevealedThrow
from bot.store.scenes import IntentState


def settle(loaded: LoadedContest, *, caused: bool = False, quietly: bool = False) -> bool:
    """Settle, correct or reopen the contest as needed. True if it now has an outcome.

    `caused` marks the change as the consequence of a ruling or an undo.
    """
    if loaded.contest.overdue and loaded.contest.unsettled:
        for side in map(loaded.side, Role):
            side.stand_in = side.stand_in or StandIn.DEADLINE
    verdict = _verdict(loaded)
    if verdict:
        _record(loaded, verdict, caused=caused, quietly=quietly)
    elif loaded.contest.state is State.SETTLED:
        _reopen(loaded)
    loaded.redraw()
    return verdict is not None


def _verdict(loaded: LoadedContest) -> Verdict | None:
    levels, rulings = loaded.levels, loaded.rulings
    if verdict := adjudicate(levels, loaded.throws, rulings):
        return verdict
    lacking = [side for side in map(loaded.side, Role) if side.throw is None]
    if levels is None or not all(side.stand_in for side in lacking):
        return None
    # Drawn only now, so a throw of the bot's never exists while it could be learned.
    for side in lacking:
        side.throw = loaded.ctx.rng.choice(FINGERS)
    return adjudicate(levels, loaded.throws, rulings)


def _played(side: Side, verdict: Verdict) -> Played:
    bot_threw = verdict.throws is not None and side.thrown_by is None
    stance = side.stance if side.committed or side.role is Role.INITIATOR else None
    return Played(stance, side.by_orders, side.stand_in if bot_threw else None)


def _record(loaded: LoadedContest, verdict: Verdict, *, caused: bool, quietly: bool) -> None:
    ctx, contest = loaded.ctx, loaded.contest
    hit = contest.weapon if verdict.winner is Role.INITIATOR else None
    entry = affect(
        ctx,
        contest,
        Kind.CORRECTION if contest.outcome_id else Kind.OUTCOME,
        loaded.character(loaded.defender),
        contest_id=contest.id,
        refers_to=contest.outcome_id,
        caused=caused,
        amount=hit.damage if hit else 0,
        result=Result(
            verdict,
            _played(loaded.initiator, verdict),
            _played(loaded.defender, verdict),
            tuple(ruling.id for ruling in loaded.ruling_entries),
        ),
    )
    if not quietly:
        announce(ctx, entry)
    retract(loaded)
    contest.state, contest.winner = State.SETTLED, verdict.winner
    contest.outcome_id, contest.result_id = entry.refers_to or entry.id, entry.id
    stop_clock(ctx, contest)
    if verdict.throws and not contest.revealed:
        _reveal(loaded)
    if contest.intent_id and verdict.winner is Role.INITIATOR:
        intent = ctx.store.intents[contest.intent_id]
        if intent.state is IntentState.OPEN:
            end_intent(ctx, intent, IntentState.STOPPED)


def _reveal(loaded: LoadedContest) -> None:
    contest = loaded.contest
    contest.revealed = True
    for side in loaded.sides:
        if side.thrown_by and side.throw is not None:
            loaded.ctx.store.revealed_throws.add(
                RevealedThrow(guild_id=contest.guild_id, user_id=side.thrown_by, fingers=side.throw)
            )


def retract(loaded: LoadedContest) -> None:
    """Withdraw the posted result, whose message then says that it no longer stands."""
    contest = loaded.contest
    if contest.result_id:
        redraw(loaded.ctx, PostKind.ENTRY, contest.result_id)
    contest.outcome_id = contest.result_id = contest.winner = None


def _reopen(loaded: LoadedContest) -> None:
    ctx, contest = loaded.ctx, loaded.contest
    defender = loaded.character(loaded.defender)
    details = {"contest_id": contest.id, "refers_to": contest.outcome_id}
    affect(ctx, contest, Kind.REOPENED, defender, caused=True, **details)
    retract(loaded)
    for side in loaded.sides:
        if contest.revealed:
            # A throw that everyone has seen cannot be played again.
            side.throw = side.thrown_by = None
        if side.stand_in is StandIn.DEADLINE:
            side.stand_in = None
    contest.state = State.OPEN if loaded.initiator.committed else State.GATHERING
    contest.reopened, contest.revealed, contest.overdue = True, False, False
    start_clock(ctx, contest)
    post(ctx, contest, PostKind.CALL, loaded.card_id)
