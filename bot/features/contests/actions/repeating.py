"""Following up an outcome: Again and Strike back."""

from dataclasses import dataclass

from bot.core import lookup
from bot.core.bands import next_standing
from bot.core.context import Context, Refusal
from bot.core.skills import ANY_ATTACK, repertoire
from bot.features.contests.actions.availability import (
    can_declare,
    forbidden_skills,
    require_unengaged,
)
from bot.features.contests.actions.declaring import (
    NO_RETRY,
    Declaration,
    SkillQuestion,
    carry_out,
    require_unused,
)
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.prompts import Prompt
from bot.features.turns.actions import costs
from bot.names import skill_key
from bot.rules.contest import Role
from bot.rules.rulings import Ruling
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.store.contests import State


@dataclass(frozen=True)
class AttackMenu:
    """A character has no last attack to reuse, or only one with a skill that it lacks."""

    contest_id: int
    character: Character
    target: Character
    skills: list[Stance]


def _settled(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.contest.state is not State.SETTLED or not loaded.audience.public:
        raise Refusal("That outcome no longer stands. Use /attack to start afresh.")
    return loaded


def _spoken(loaded: LoadedContest) -> bool:
    """Say whether the actor is a Navigator, and the contest was at least partly played aloud."""
    return loaded.ctx.navigates and any(side.spoken for side in loaded.sides)


def again(ctx: Context, contest_id: int) -> Prompt | SkillQuestion:
    loaded = _settled(ctx, contest_id)
    contest = loaded.contest
    members = [loaded.initiator, *loaded.assistants]
    mine = [side for side in members if ctx.controls(loaded.member(side))]
    spoken = not mine and _spoken(loaded)
    mine, defender = [loaded.initiator] if spoken else mine, loaded.character(loaded.defender)
    if not mine or defender is None:
        raise Refusal("Again is for the side that began it. Use /attack for your own character.")
    if Ruling.NO_RETRY in loaded.rulings:
        raise Refusal(NO_RETRY)
    side = max(mine, key=lambda side: can_declare(ctx, contest, loaded.member(side)))
    initiator = loaded.member(side)
    declaration = Declaration(
        initiator_id=initiator.id,
        defender_id=next_standing(ctx, defender, initiator).id,
        skill=side.named_skill,
        weapon=contest.weapon,
        basis=side.basis,
        group=bool(loaded.assistants),
        follows_id=contest.id,
        spoken=spoken,
        helper_ids=tuple(loaded.member(s).id for s in members if s is not side),
        brought={loaded.member(s).id: s.skill for s in members if s.skill},
    )
    return carry_out(ctx, ctx.here, declaration)


def strike_back(
    ctx: Context, contest_id: int, chosen: tuple[str, Weapon] | None = None
) -> Prompt | SkillQuestion | AttackMenu:
    loaded = _settled(ctx, contest_id)
    character, attacker = (loaded.character(loaded.side(role)) for role in reversed(Role))
    if not (character and attacker and (ctx.controls(character) or _spoken(loaded))):
        raise Refusal("Strike back is for the defender. Use /attack for your own character.")
    target = next_standing(ctx, attacker, character)
    forbidden = forbidden_skills(ctx, ctx.here, character, target, contest_id)
    if chosen:
        skill, weapon, basis = *chosen, Basis.LISTED
    elif (
        character.last_skill
        and character.last_weapon
        and skill_key(character.last_skill) not in forbidden
        and (
            character.last_basis is Basis.GLOBAL
            or repertoire(ctx, character).resolve(character.last_skill)
        )
    ):
        skill, weapon, basis = character.last_skill, character.last_weapon, character.last_basis
    else:
        require_unengaged(ctx, ctx.here, character)
        costs.require_action(ctx, ctx.here, character)
        lookup.require_standing(target)
        require_unused(ctx, contest_id, character)
        skills = repertoire(ctx, character).menu(ANY_ATTACK)
        allowed = [stance for stance in skills if skill_key(stance.skill) not in forbidden]
        return AttackMenu(contest_id, character, target, allowed)
    declaration = Declaration(
        character.id,
        target.id,
        skill,
        weapon,
        basis=basis,
        follows_id=contest_id,
        spoken=not ctx.controls(character),
    )
    return carry_out(ctx, ctx.here, declaration)
