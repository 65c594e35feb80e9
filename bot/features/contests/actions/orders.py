"""A player's standing orders and preferences."""

from dataclasses import dataclass

from bot import limits
from bot.core import lookup
from bot.core.audience import only_visible
from bot.core.context import Context, Refusal
from bot.core.skills import repertoire
from bot.features.contests.actions.awaiting import awaited
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.names import fold
from bot.store.characters import Character
from bot.store.contests import Side
from bot.store.guilds import Dms

NO_ORDERS = "Ask me each time"


@dataclass(frozen=True)
class Orders:
    """A character with new standing orders, and counts of how they affected its open contests."""

    character: Character
    # Waiting attacks that the orders met at once, and those that keep an earlier defence.
    answered: int
    kept: int
    # Contests that still need the player.
    waiting: int


def give_orders(
    ctx: Context, defence: str | None, auto_throw: bool | None, typed: str | None = None
) -> Orders:
    """Set the standing orders of the actor's character, and apply them to open contests.

    `typed` names the character. A `defence` or `auto_throw` of None is left as it was.
    """
    character = lookup.own(ctx, typed)
    if defence is not None:
        character.standing_defence = ordered_defence(ctx, character, defence)
    if auto_throw and not character.standing_defence:
        raise Refusal("The bot never picks a defence for you. Give a defence with auto_throw.")
    if auto_throw is not None or not character.standing_defence:
        character.auto_throw = bool(auto_throw)
    ctx.store.characters.save(character)
    defences = [(side, side.committed) for side in _defences(ctx, character)]
    catch_up(ctx, character)
    waiting = _waiting_on(ctx, character)
    answered = sum(not was and side.committed for side, was in defences)
    kept = sum(was and side.skill != character.standing_defence for side, was in defences)
    return Orders(character, answered, kept if defence else 0, waiting)


def ordered_defence(ctx: Context, character: Character, typed: str) -> str | None:
    """Find the skill that a typed standing defence means, or refuse. “Off” or “none” gives None."""
    typed = lookup.typed_text(typed, "skill", limits.SKILL)
    skills = repertoire(ctx, character)
    if stance := skills.find(typed):
        return stance.skill
    if fold(typed) in (fold(NO_ORDERS), "off", "none", "clear"):
        return None
    if stance := skills.resolve(typed):
        return stance.skill
    near = " or ".join(stance.skill for stance in skills.near(typed))
    advice = f"Did you mean {near}?" if near else "Pick one of their skills from the list."
    raise Refusal(f"{character.name} has no skill called “{typed}”. {advice}")


def catch_up(ctx: Context, character: Character) -> None:
    """Apply new orders, or a change in who plays an NPC, to the contests under way."""
    for contest in ctx.store.contests.involving(character.guild_id, character.id):
        if contest.under_way:
            Referee(LoadedContest(ctx, contest)).follow_orders()


def _contests(ctx: Context, character: Character) -> list[LoadedContest]:
    contests = ctx.store.contests.involving(character.guild_id, character.id)
    return [LoadedContest(ctx, contest) for contest in only_visible(ctx, contests)]


def _defences(ctx: Context, character: Character) -> list[Side]:
    attacks = (loaded for loaded in _contests(ctx, character) if loaded.contest.weapon)
    return [one.defender for one in attacks if one.defender.character_id == character.id]


def _waiting_on(ctx: Context, character: Character) -> int:
    tasks = (task for loaded in _contests(ctx, character) for task in awaited(loaded))
    return sum(task.character is character for task in tasks)


def prefer(ctx: Context, dms: bool | None) -> bool:
    """Switch the actor's DM prompts on or off, if `dms` is given, and say whether they are on."""
    users, user_id = ctx.store.users, ctx.actor.user_id
    if dms is not None:
        users.set_dms(user_id, Dms.ON if dms else Dms.OFF)
    return users.dms(user_id) is Dms.ON
