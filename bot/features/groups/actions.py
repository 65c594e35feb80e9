"""Joining, leaving and locking a group."""

from functools import partial

from bot.core.context import Context, Refusal, Way
from bot.core.skills import SkillMenu, repertoire, repertoire_in_contest
from bot.features.contests.actions.availability import (
    MOST_ASSISTANTS,
    CharacterMenu,
    acting_character,
    require_can_help,
)
from bot.features.contests.actions.declaring import assistant_side
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import Prompt, awaited_prompt, prompt
from bot.features.turns.actions import costs
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import State


def _gathering(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.contest.state is not State.GATHERING:
        raise Refusal(
            "That group is no longer gathering. You can still attack on your own.", Way.ACT
        )
    return loaded


def _require_joinable(loaded: LoadedContest, character: Character) -> None:
    target = loaded.member(loaded.defender)
    if character.owner_id and character.owner_id == target.owner_id:
        raise Refusal(
            f"This is aimed at {target.name}, who is yours. You defend once it is locked."
        )
    if any(side.character_id == character.id for side in loaded.sides):
        raise Refusal(f"{character.name} is already in this contest.")
    require_can_help(loaded.ctx, loaded.contest, character)
    if not loaded.contest.intent_id:
        costs.require_action(loaded.ctx, loaded.contest, character)


def join(
    ctx: Context, contest_id: int, character_id: int | None = None
) -> SkillMenu | CharacterMenu:
    """Add the actor's character to a gathering group and list its skills, or ask which character.

    Joining takes the turn's action, unless the group is intervening in a killing.
    """
    loaded = _gathering(ctx, contest_id)
    if len(loaded.assistants) >= MOST_ASSISTANTS:
        raise Refusal(f"A group holds at most {MOST_ASSISTANTS} assistants. It can be locked now.")
    character = acting_character(ctx, character_id, partial(_require_joinable, loaded))
    if isinstance(character, CharacterMenu):
        return character
    Referee(loaded).join(assistant_side(ctx, character, loaded.initiator.named_skill))
    # Whoever joins an intervention intervenes too, which is free.
    if not loaded.contest.intent_id:
        costs.charge(ctx, loaded.contest, character, contest_id=contest_id)
    return SkillMenu(character, repertoire(ctx, character).listed)


def bring(ctx: Context, contest_id: int, character_id: int, skill: str) -> SkillMenu:
    """Swap an assistant's skill for another from its sheet, for the assistant's player."""
    loaded = _gathering(ctx, contest_id)
    side = next((side for side in loaded.assistants if side.character_id == character_id), None)
    if side is None or not ctx.controls(loaded.member(side)):
        raise Refusal("That character is not yours in this group. Press Join to help.")
    skills = repertoire_in_contest(ctx, side)
    stance = skills.find(skill)
    if stance is None:
        raise Refusal("That skill is not on the sheet with which you joined. Leave and Join again.")
    Referee(loaded).bring(side, stance)
    return SkillMenu(loaded.member(side), skills.listed)


def leave(ctx: Context, contest_id: int) -> Character:
    """Take the actor's latest assistant out of a gathering group, and give its action back."""
    loaded = _gathering(ctx, contest_id)
    for side in reversed(loaded.assistants):
        if ctx.controls(character := loaded.member(side)):
            Referee(loaded).leave(side)
            costs.refund(ctx, loaded.contest, character.id, contest_id=contest_id)
            return character
    if ctx.controls(loaded.declarer):
        raise Refusal("A declared action must resolve. Lock it, or ask a Navigator to void it.")
    raise Refusal("You are not in this group. Press Join to help.")


def _lockable(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = _gathering(ctx, contest_id)
    lockers = [loaded.declarer]
    if not loaded.declarer.standing:
        lockers += map(loaded.member, loaded.assistants)
    if not (any(map(ctx.controls, lockers)) or ctx.navigates):
        raise Refusal(f"Only {loaded.declarer.name} or a Navigator can lock this group in.")
    return loaded


def own_group(ctx: Context, contest_id: int) -> Prompt:
    """Load a gathering group's prompt, for someone who may lock the group in."""
    return prompt(_lockable(ctx, contest_id), Role.INITIATOR)


def lock_group(ctx: Context, contest_id: int) -> Prompt | None:
    """Lock a group in, for its declarer, a Navigator or, if the declarer is down, any member.

    Return the actor's prompt if the contest now awaits them.
    """
    loaded = _lockable(ctx, contest_id)
    Referee(loaded).lock()
    return awaited_prompt(loaded)
