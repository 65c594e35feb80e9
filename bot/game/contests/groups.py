"""Joining, leaving and locking a group."""

from bot.game.contests.declaring import can_help
from bot.game.contests.loaded import Exchange
from bot.game.contests.opening import assistant_side, lock, start
from bot.game.contests.prompts import Prompt, best_prompt
from bot.game.contests.views import ContestView, contest_view
from bot.game.core import lookup
from bot.game.core.context import Refusal, Turn
from bot.game.core.outbox import involve, post
from bot.game.core.pace import stop_clock
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.posts import PostKind

# Enough to take No Skill to SUPERIOR and SUPERIOR to No Skill, with room to spare.
MOST_ASSISTANTS = 24


def _gathering(turn: Turn, contest_id: int) -> Exchange:
    exchange = Exchange.find(turn, contest_id)
    if exchange.contest.state is not State.GATHERING:
        raise Refusal("That group is already locked. You can still /attack on your own.")
    return exchange


def join(turn: Turn, contest_id: int) -> Character:
    exchange = _gathering(turn, contest_id)
    character, contest = lookup.own(turn, None), exchange.contest
    if any(side.character_id == character.id for side in exchange.sides):
        raise Refusal(
            f"{character.name} is already in this contest. "
            "To bring another character, switch with /dossier use."
        )
    lookup.require_standing(character)
    if not can_help(turn, contest, character):
        raise Refusal(f"{character.name} is in another group here. Finish or leave that one first.")
    if len(exchange.assistants) >= MOST_ASSISTANTS:
        raise Refusal(f"A group holds at most {MOST_ASSISTANTS} assistants. It can be locked now.")
    side = assistant_side(turn, character, exchange.initiator.skill or "")
    side.contest_id = contest_id
    exchange.sides.append(turn.store.sides.add(side))
    involve(turn, contest, character.id)
    exchange.redraw()
    return character


def leave(turn: Turn, contest_id: int) -> Character:
    exchange = _gathering(turn, contest_id)
    for side in reversed(exchange.assistants):
        if (character := exchange.character(side)) and turn.controls(character):
            exchange.sides.remove(side)
            turn.store.sides.delete(side)
            exchange.redraw()
            return character
    if turn.controls(exchange.declarer):
        raise Refusal("A declared action must resolve. Lock it, or ask a Navigator to void it.")
    raise Refusal("You are not in this group. Press Join to help.")


def _lockable(turn: Turn, contest_id: int) -> Exchange:
    exchange = _gathering(turn, contest_id)
    if not (turn.controls(exchange.declarer) or turn.navigates):
        raise Refusal(f"Only {exchange.declarer.name} or a Navigator can lock this group in.")
    return exchange


def own_group(turn: Turn, contest_id: int) -> ContestView:
    return contest_view(_lockable(turn, contest_id))


def lock_group(turn: Turn, contest_id: int) -> Prompt | None:
    exchange = _lockable(turn, contest_id)
    close_ranks(exchange)
    mine = best_prompt([exchange])
    return mine if mine and mine.view.side(mine.role).awaited else None


def close_ranks(exchange: Exchange) -> None:
    turn, contest = exchange.turn, exchange.contest
    stop_clock(turn, contest)
    lock(exchange)
    if not start(exchange):
        # An edit to the card would alert nobody.
        post(turn, contest, PostKind.CALL, contest.id)
