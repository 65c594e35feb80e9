"""Declaring a contest, and checking that it may be declared."""

from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.bands import target_named
from bot.core.context import Context, Place, Refusal
from bot.core.seats import place_of_play
from bot.core.skills import repertoire
from bot.features.contests.actions.availability import (
    can_help,
    forbidden_skills,
    require_can_help,
    require_own,
    require_unengaged,
)
from bot.features.contests.actions.opening import (
    assistant_side,
    charge_attackers,
    intent_against,
    new_contest,
    open_contest,
    side_for,
)
from bot.features.contests.actions.prompts import Prompt, best_prompt, prompt
from bot.features.contests.actions.referee import Referee
from bot.features.turns.actions import costs
from bot.names import skill_key
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.store.contests import Side

ACTION_LENGTH = 200
NO_RETRY = "A Navigator has ruled that this cannot be tried again. Try something else."


@dataclass(frozen=True)
class Declaration:
    initiator_id: int
    defender_id: int
    skill: str
    weapon: Weapon | None = None
    action: str = ""
    group: bool = False
    # How to play the skill if it is not on the sheet; LISTED means that nobody has said.
    basis: Basis = Basis.LISTED
    follows_id: int | None = None
    helper_ids: tuple[int, ...] = ()
    # The skill of each helper who brings one of their own.
    brought: dict[int, str] = field(default_factory=dict)
    secret: bool = False
    # A Navigator declares it for the initiator's player.
    spoken: bool = False


@dataclass(frozen=True)
class SkillQuestion:
    """The skill is not on the sheet, so nothing is declared until the player says what is meant."""

    draft_id: int
    character: Character
    typed: str
    near: list[Stance]
    listed: list[Stance]
    unlisted: Stance
    can_claim: bool


_DECLARATION = TypeAdapter(Declaration)


def declare(
    ctx: Context,
    target: str,
    skill: str,
    weapon: Weapon | None = None,
    character: str | None = None,
    action: str | None = None,
    group: bool = False,
    secret: bool = False,
) -> Prompt | SkillQuestion:
    if group and secret:
        raise Refusal("A group gathers in public, so it cannot be secret. Leave one of them out.")
    initiator = lookup.declaring(ctx, character)
    declaration = Declaration(
        initiator_id=initiator.id,
        spoken=not ctx.controls(initiator),
        defender_id=target_named(ctx, target, initiator).id,
        skill=lookup.typed_text(skill, "skill", limits.SKILL),
        weapon=weapon,
        action=lookup.typed_text(action, "action", ACTION_LENGTH) if action else "",
        group=group,
        secret=secret,
    )
    return carry_out(ctx, _place(ctx, declaration), declaration)


def destination(ctx: Context, target: str, character: str | None) -> Place:
    """Find where a declaration against that target would be posted."""
    return place_of_play(ctx, [target_named(ctx, target, lookup.declaring(ctx, character))])


def answer_question(
    ctx: Context, draft_id: int, basis: Basis, choice: int | None = None
) -> Prompt | SkillQuestion:
    """Play an unlisted skill on that basis, or the near miss with that place in the question."""
    declaration = drafts.take(ctx, draft_id, _DECLARATION)
    if choice is not None:
        initiator = ctx.store.characters[declaration.initiator_id]
        for stance in repertoire(ctx, initiator).near(declaration.skill)[choice : choice + 1]:
            declaration = replace(declaration, skill=stance.skill)
    return carry_out(ctx, _place(ctx, declaration), replace(declaration, basis=basis))


def play_own_skill(ctx: Context, draft_id: int, skill: str) -> Prompt | SkillQuestion:
    """Play a skill from the sheet in place of the one that was typed."""
    declaration = replace(drafts.take(ctx, draft_id, _DECLARATION), skill=skill)
    return carry_out(ctx, _place(ctx, declaration), declaration)


def _place(ctx: Context, declaration: Declaration) -> Place:
    return place_of_play(ctx, [ctx.store.characters[declaration.defender_id]])


def carry_out(ctx: Context, place: Place, declaration: Declaration) -> Prompt | SkillQuestion:
    """Check a declaration, charge for it and open its contest, or ask what its skill means."""
    characters = ctx.store.characters
    initiator, defender = characters[declaration.initiator_id], characters[declaration.defender_id]
    if not (declaration.spoken and ctx.navigates):
        require_own(ctx, initiator)
    require_unengaged(ctx, place, initiator, secret=declaration.secret)
    if initiator is defender:
        raise Refusal(f"{initiator.name} is on both sides. Choose another target.")
    lookup.require_standing(defender, "A Navigator can heal them; /finish states intent to kill.")
    if declaration.secret or not intent_against(ctx, place, initiator, defender.id):
        costs.require_action(ctx, place, initiator)
    if declaration.secret:
        _require_can_be_kept(ctx, initiator, defender)
    if declaration.group:
        require_can_help(ctx, place, initiator)
    if declaration.follows_id:
        require_unused(ctx, declaration.follows_id, initiator)
    skills, typed = repertoire(ctx, initiator), declaration.skill
    stance = skills.resolve(typed, declaration.basis)
    if stance is None:
        draft_id = drafts.keep(ctx, declaration, _DECLARATION, secret=declaration.secret)
        unlisted = skills.unlisted(typed, Basis.UNLISTED)
        near = skills.near(typed)
        return SkillQuestion(
            draft_id, initiator, typed, near, skills.listed, unlisted, skills.has_global
        )
    forbidden = forbidden_skills(ctx, place, initiator, defender, declaration.follows_id)
    if skill_key(stance.skill) in forbidden:
        raise Refusal(NO_RETRY)
    contest = new_contest(place, initiator, declaration.weapon)
    contest.action, contest.follows_id = declaration.action, declaration.follows_id
    contest.secret = declaration.secret
    helpers = _helpers(ctx, place, declaration, stance)
    loaded = open_contest(ctx, contest, stance, side_for(defender, Role.DEFENDER), helpers)
    loaded.initiator.spoken = declaration.spoken
    charge_attackers(loaded)
    if declaration.group:
        Referee(loaded).gather()
    else:
        Referee(loaded).lock()
    return best_prompt([loaded]) or prompt(loaded, Role.INITIATOR)


def _helpers(ctx: Context, place: Place, declaration: Declaration, stance: Stance) -> list[Side]:
    """Gather the actor's own helpers of an earlier group, each with the skill that it brought."""
    return [
        assistant_side(ctx, helper, declaration.brought.get(helper.id, stance.skill))
        for helper in map(ctx.store.characters.__getitem__, declaration.helper_ids)
        if ctx.controls(helper)
        and can_help(ctx, place, helper)
        and costs.has_action(ctx, place, helper)
    ]


def _require_can_be_kept(ctx: Context, initiator: Character, target: Character) -> None:
    """Refuse a secret that its target's player would have to declare, throw for or settle."""
    if target.owner_id and target.owner_id in (ctx.actor.user_id, initiator.owner_id):
        raise Refusal(f"That cannot be kept from {target.name}'s player. Contest it openly.")
    if ctx.store.navigators.latest_first(ctx.guild_id) == [target.owner_id] and not ctx.navigates:
        raise Refusal(
            f"{target.name}'s player is the only Navigator that the bot has met here, so nobody "
            "could settle this in secret. Contest it openly, or have another Navigator use /setup "
            "or /preferences first."
        )


def require_unused(ctx: Context, contest_id: int, character: Character) -> None:
    """Refuse a second follow-up, or a double press would strike twice where nobody throws."""
    for later in ctx.store.contests.following(contest_id):
        if later.declarer_id == character.id:
            raise Refusal(
                f"{character.name} has already followed that up in {later.title}. "
                "Use the buttons on the newest outcome, or /attack."
            )
