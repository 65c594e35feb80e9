"""Following up an outcome: Again and Strike back."""

from dataclasses import dataclass

from bot.game.contests.declaring import Declaration, SkillQuestion, carry_out, require_free
from bot.game.contests.loaded import Exchange
from bot.game.contests.prompts import Prompt
from bot.game.core import lookup
from bot.game.core.context import Refusal, Turn
from bot.game.core.skills import ANY_ATTACK, repertoire
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.store.contests import State


@dataclass(frozen=True)
class AttackMenu:
    """A character has no last attack to reuse."""

    contest_id: int
    character: Character
    target: Character
    skills: list[Stance]


def _settled(turn: Turn, contest_id: int) -> Exchange:
    exchange = Exchange.find(turn, contest_id)
    if exchange.contest.state is not State.SETTLED:
        raise Refusal("That outcome no longer stands. Use /attack to start afresh.")
    return exchange


def again(turn: Turn, contest_id: int) -> Prompt | SkillQuestion:
    exchange = _settled(turn, contest_id)
    contest = exchange.contest
    members = [exchange.initiator, *exchange.assistants]
    side = next((s for s in members if turn.controls(exchange.character(s))), None)
    defender = exchange.character(exchange.defender)
    if side is None or defender is None:
        raise Refusal(f"Again is for {exchange.declarer.name}. Use /attack for your own character.")
    initiator = turn.store.characters[side.character_id]
    declaration = Declaration(
        initiator_id=initiator.id,
        defender_id=lookup.next_standing(turn, defender).id,
        skill=side.skill or "",
        weapon=contest.weapon,
        basis=side.basis,
        group=bool(exchange.assistants),
        follows_id=contest.id,
        helper_ids=tuple(s.character_id or 0 for s in members if s is not side),
    )
    return carry_out(turn, turn.here, declaration)


def strike_back(
    turn: Turn, contest_id: int, chosen: tuple[str, Weapon] | None = None
) -> Prompt | SkillQuestion | AttackMenu:
    exchange = _settled(turn, contest_id)
    character, attacker = (exchange.character(exchange.side(role)) for role in reversed(Role))
    if not (character and attacker and turn.controls(character)):
        raise Refusal("Strike back is for the defender. Use /attack for your own character.")
    target = lookup.next_standing(turn, attacker)
    if chosen:
        skill, weapon, basis = *chosen, Basis.LISTED
    elif character.last_skill and character.last_weapon:
        skill, weapon, basis = character.last_skill, character.last_weapon, character.last_basis
    else:
        require_free(turn, turn.here, character)
        lookup.require_standing(target)
        skills = repertoire(turn, character).menu(ANY_ATTACK)
        return AttackMenu(contest_id, character, target, skills)
    declaration = Declaration(
        character.id, target.id, skill, weapon, basis=basis, follows_id=contest_id
    )
    return carry_out(turn, turn.here, declaration)
