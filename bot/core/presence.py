"""What any action shows about whoever takes it."""

from bot.core.context import Context, Refusal
from bot.core.pace import PURGE_AFTER
from bot.store.deadlines import Due


def require_not_purging(ctx: Context) -> None:
    if ctx.guild.purging:
        raise Refusal("The bot is deleting this server's old game. Try again in a minute.")


def notice_actor(ctx: Context) -> bool:
    """Note that the actor is on the server and awake, with these roles, and that it is in use.

    True if they had been taken to have left.
    """
    store, guild_id, user_id = ctx.store, ctx.guild_id, ctx.actor.user_id
    store.guilds.ensure(guild_id)
    require_not_purging(ctx)
    store.deadlines.postpone(Due.PURGE, guild_id, ctx.now + PURGE_AFTER)
    if ctx.navigates:
        store.navigators.remember(guild_id, user_id, ctx.now)
    else:
        store.navigators.forget(guild_id, user_id)
    away = store.characters.away(guild_id, user_id)
    back = any(character.absent for character in away)
    for character in away:
        character.absent, character.orders_answered = False, []
        store.characters.save(character)
    return back


def notice_name(ctx: Context) -> None:
    """Keep the actor's display name with their characters, so that others can name them by it."""
    characters, actor = ctx.store.characters, ctx.actor
    if actor.name:
        for character in characters.misnamed(ctx.guild_id, actor.user_id, actor.name):
            character.player_name = actor.name
            characters.save(character)
