"""Bringing a contest's outcome into line with its defence, throws and rulings."""

from bot.game.contests.loaded import Exchange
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


def settle(exchange: Exchange, *, caused: bool = False, quietly: bool = False) -> bool:
    """Settle, correct or reopen the contest as needed. True if it now has an outcome.

    `caused` marks the change as the consequence of a ruling or an undo.
    """
    if exchange.contest.overdue and exchange.contest.unsettled:
        for side in map(exchange.side, Role):
            side.stand_in = side.stand_in or StandIn.DEADLINE
    verdict = _verdict(exchange)
    if verdict:
        _record(exchange, verdict, caused=caused, quietly=quietly)
    elif exchange.contest.state is State.SETTLED:
        _reopen(exchange)
    exchange.redraw()
    return verdict is not None


def _verdict(exchange: Exchange) -> Verdict | None:
    levels, rulings = exchange.levels, exchange.rulings
    if verdict := adjudicate(levels, exchange.throws, rulings):
        return verdict
    lacking = [side for side in map(exchange.side, Role) if side.throw is None]
    if levels is None or not all(side.stand_in for side in lacking):
        return None
    # Drawn only now, so a throw of the bot's never exists while it could be learned.
    for side in lacking:
        side.throw = exchange.turn.rng.choice(FINGERS)
    return adjudicate(levels, exchange.throws, rulings)


def _played(side: Side, verdict: Verdict) -> Played:
    bot_threw = verdict.throws is not None and side.thrown_by is None
    stance = side.stance if side.committed or side.role is Role.INITIATOR else None
    return Played(stance, side.by_orders, side.stand_in if bot_threw else None)


def _record(exchange: Exchange, verdict: Verdict, *, caused: bool, quietly: bool) -> None:
    turn, contest = exchange.turn, exchange.contest
    hit = contest.weapon if verdict.winner is Role.INITIATOR else None
    entry = affect(
        turn,
        contest,
        Kind.CORRECTION if contest.outcome_id else Kind.OUTCOME,
        exchange.character(exchange.defender),
        contest_id=contest.id,
        refers_to=contest.outcome_id,
        caused=caused,
        amount=hit.damage if hit else 0,
        result=Result(
            verdict,
            _played(exchange.initiator, verdict),
            _played(exchange.defender, verdict),
            tuple(ruling.id for ruling in exchange.ruling_entries),
        ),
    )
    if not quietly:
        announce(turn, entry)
    retract(exchange)
    contest.state, contest.winner = State.SETTLED, verdict.winner
    contest.outcome_id, contest.result_id = entry.refers_to or entry.id, entry.id
    stop_clock(turn, contest)
    if verdict.throws and not contest.revealed:
        _reveal(exchange)
    if contest.intent_id and verdict.winner is Role.INITIATOR:
        intent = turn.store.intents[contest.intent_id]
        if intent.state is IntentState.OPEN:
            end_intent(turn, intent, IntentState.STOPPED)


def _reveal(exchange: Exchange) -> None:
    contest = exchange.contest
    contest.revealed = True
    for side in exchange.sides:
        if side.thrown_by and side.throw is not None:
            exchange.turn.store.revealed_throws.add(
                RevealedThrow(guild_id=contest.guild_id, user_id=side.thrown_by, fingers=side.throw)
            )


def retract(exchange: Exchange) -> None:
    """Withdraw the posted result, whose message then says that it no longer stands."""
    contest = exchange.contest
    if contest.result_id:
        redraw(exchange.turn, PostKind.ENTRY, contest.result_id)
    contest.outcome_id = contest.result_id = contest.winner = None


def _reopen(exchange: Exchange) -> None:
    turn, contest = exchange.turn, exchange.contest
    defender = exchange.character(exchange.defender)
    details = {"contest_id": contest.id, "refers_to": contest.outcome_id}
    affect(turn, contest, Kind.REOPENED, defender, caused=True, **details)
    retract(exchange)
    for side in exchange.sides:
        if contest.revealed:
            # A throw that everyone has seen cannot be played again.
            side.throw = side.thrown_by = None
        if side.stand_in is StandIn.DEADLINE:
            side.stand_in = None
    contest.state = State.OPEN if exchange.initiator.committed else State.GATHERING
    contest.reopened, contest.revealed, contest.overdue = True, False, False
    start_clock(turn, contest)
    post(turn, contest, PostKind.CALL, exchange.card_id)
