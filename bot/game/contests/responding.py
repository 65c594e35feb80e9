"""What the two sides do in an open contest: defend, throw, object and yield."""

from bot.game.contests.loaded import Exchange
from bot.game.contests.prompts import Prompt, best_prompt, defences, prompt, throws_by_hand
from bot.game.contests.rulings import enter_ruling
from bot.game.contests.settling import settle
from bot.game.core import lookup
from bot.game.core.context import Refusal, Turn
from bot.game.core.ledger import announce, note
from bot.game.core.skills import repertoire_in_contest
from bot.rules.contest import FINGERS, Role
from bot.rules.rulings import Ruling
from bot.rules.sheet import Basis
from bot.sheets import limits
from bot.sheets.names import skill_key
from bot.store.contests import StandIn, State
from bot.store.ledger import Kind


def own_open_side(turn: Turn, contest_id: int, role: Role) -> Exchange:
    exchange = Exchange.find(turn, contest_id)
    if not exchange.controlled(role):
        raise Refusal("That side of the contest is not yours. /pending lists what waits on you.")
    if exchange.contest.state is State.GATHERING:
        raise Refusal("The group is still gathering. Respond once it is locked.")
    if exchange.contest.state is not State.OPEN:
        raise Refusal(
            f"Contest {contest_id} is already settled, so nothing changed. "
            "/pending lists what waits on you."
        )
    return exchange


def _choosing(turn: Turn, contest_id: int) -> Exchange:
    exchange = own_open_side(turn, contest_id, Role.DEFENDER)
    if exchange.defender.committed:
        raise Refusal(
            f"The defence is already locked in as {exchange.defender.skill}. "
            "Press Respond to throw."
        )
    return exchange


def choose_defence(turn: Turn, contest_id: int, choice: int) -> Prompt:
    exchange = _choosing(turn, contest_id)
    exchange.defender.take(defences(exchange)[choice], commit=False)
    exchange.save()
    return prompt(exchange, Role.DEFENDER)


def name_global_defence(turn: Turn, contest_id: int, typed: str) -> Prompt:
    """Say which unlisted skill a GLOBAL claim is for."""
    exchange = _choosing(turn, contest_id)
    skills = repertoire_in_contest(turn, exchange.defender)
    skill = lookup.typed_text(typed, "skill", limits.SKILL)
    stance = skills.find(skill) or skills.unlisted(skill, Basis.GLOBAL)
    exchange.defender.take(stance, commit=False)
    exchange.save()
    return prompt(exchange, Role.DEFENDER)


def _commit(exchange: Exchange, shown: int | None) -> None:
    """The defence last chosen or, failing that, the one that the prompt showed as selected."""
    side, menu = exchange.defender, defences(exchange)
    stance = side.stance or (None if shown is None else menu[shown])
    if stance is None:
        raise Refusal("Choose your defence from the menu first.")
    side.take(stance, commit=True)
    # A claim for a named skill is remembered as the GLOBAL entry that the menu offers.
    offered = stance if stance in menu else next(s for s in menu if s.basis is stance.basis)
    against = skill_key(exchange.initiator.skill or "")
    exchange.turn.store.characters.remember_defence(side.character_id or 0, against, offered.skill)


def lock_in(turn: Turn, contest_id: int, shown: int | None = None) -> Prompt:
    exchange = _choosing(turn, contest_id)
    _commit(exchange, shown)
    settle(exchange)
    return _onward(exchange, Role.DEFENDER)


def throw(
    turn: Turn, contest_id: int, role: Role, fingers: int, shown: int | None = None
) -> Prompt:
    exchange = own_open_side(turn, contest_id, role)
    side = exchange.side(role)
    if fingers not in FINGERS:
        raise Refusal("A throw is 0 to 5 fingers.")
    if not throws_by_hand(exchange, role):
        raise Refusal("The bot throws for that side. Press Respond to see what is left to do.")
    if side.throw is not None and side.thrown_by == turn.actor.user_id:
        # Nothing public moves, so nobody learns that a throw was changed, or that it was not.
        side.throw = fingers
        exchange.save()
        return prompt(exchange, role)
    if not side.committed:
        _commit(exchange, shown)
    side.throw, side.thrown_by = fingers, turn.actor.user_id
    if exchange.side(role.other).thrown_by == side.thrown_by:
        defender = exchange.defender
        defender.throw, defender.thrown_by, defender.stand_in = None, None, StandIn.BOTH_SIDES
    settle(exchange)
    return _onward(exchange, role)


def _onward(exchange: Exchange, role: Role) -> Prompt:
    """The same prompt, unless it is done and something else on the card awaits this person."""
    has_both = exchange.awaits(role.other) and exchange.controlled(role.other)
    if not exchange.awaits(role) and (exchange.contest.round_id or has_both):
        following = best_prompt(exchange.on_same_card())
        if following and following.view.side(following.role).awaited:
            return following
    return prompt(exchange, role)


def give_way(turn: Turn, contest_id: int, role: Role) -> Prompt:
    exchange = own_open_side(turn, contest_id, role)
    yields = Ruling.INITIATOR_YIELDS if role is Role.INITIATOR else Ruling.DEFENDER_YIELDS
    enter_ruling(exchange, yields)
    return prompt(exchange, role)


def object_to_defence(turn: Turn, contest_id: int) -> None:
    exchange = Exchange.find(turn, contest_id)
    contest = exchange.contest
    if not exchange.controlled(Role.INITIATOR):
        raise Refusal("Only the initiator can object to a defence.")
    if contest.state is State.UNDONE or contest.challenge_id or not exchange.defender.committed:
        raise Refusal("There is no defence to object to. You can object once one is named.")
    if any(entry.kind is Kind.OBJECTION for entry in turn.store.ledger.of_contest(contest_id)):
        raise Refusal("You have already objected. It is now up to a Navigator.")
    announce(turn, note(turn, contest, Kind.OBJECTION, contest_id=contest_id))


def own_prompt(turn: Turn, contest_id: int, role: Role) -> Prompt:
    return prompt(own_open_side(turn, contest_id, role), role)
