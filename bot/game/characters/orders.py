"""A player's standing orders and preferences."""

from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.skills import repertoire
from bot.sheets import limits
from bot.sheets.names import fold
from bot.store.characters import Character
from bot.store.guilds import Dms

NO_ORDERS = "Ask me each time"


def standing_skill(ctx: Context, character: Character, typed: str) -> str | None:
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


def give_orders(
    ctx: Context, defence: str | None, auto_throw: bool | None, typed: str | None = None
) -> Character:
    character = lookup.own(ctx, typed)
    if defence is not None:
        character.standing_defence = standing_skill(ctx, character, defence)
    if auto_throw and not character.standing_defence:
        raise Refusal("The bot never picks a defence for you. Give a defence with auto_throw.")
    if auto_throw is not None or not character.standing_defence:
        character.auto_throw = bool(auto_throw)
    ctx.store.characters.save(character)
    return character


def prefer(ctx: Context, dms: bool | None) -> bool:
    users, user_id = ctx.store.users, ctx.actor.user_id
    if dms is not None:
        users.set_dms(user_id, Dms.ON if dms else Dms.OFF)
    return users.dms(user_id) is Dms.ON
