"""Who is still there: noting who acts, handing over what leavers left, and finding a Navigator."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.core.conditions import character_changed
from bot.core.context import Context, Here, Refusal
from bot.core.feature import FEATURES
from bot.core.pace import PURGE_AFTER
from bot.core.tasks import Scope
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.guilds import DeletedChannel

RECENT_CHANNELS = 20


@dataclass(frozen=True)
class OnCall:
    """Whom a call for a Navigator may ping: the role, the scene's starter and the latest to act."""

    role_id: int | None = None
    starter_id: int | None = None
    # Whoever acted as a Navigator last, for where there is no role and no starter.
    latest_id: int | None = None


def require_not_purging(ctx: Context) -> None:
    """Refuse while this server's data is being deleted."""
    if ctx.guild.purging:
        raise Refusal("The bot is deleting this server's old game. Try again in a minute.")


def notice_actor(ctx: Context) -> bool:
    """Record that the actor is present and whether they navigate, and put off any server purge.

    True if the actor had been marked as having left. Refuse while a purge is under way.
    """
    store, guild_id, user_id = ctx.store, ctx.guild_id, ctx.actor.user_id
    store.guilds.ensure(guild_id)
    require_not_purging(ctx)
    store.deadlines.postpone(Due.PURGE, guild_id, ctx.now + PURGE_AFTER)
    if ctx.navigates:
        store.navigators.remember(guild_id, user_id, ctx.now)
    else:
        store.navigators.forget(guild_id, user_id)
    back = had_left(ctx)
    for character in _out_of_date(ctx):
        character.absent, character.orders_answered = False, []
        store.characters.save(character)
    return back


def had_left(ctx: Context) -> bool:
    return any(character.absent for character in _out_of_date(ctx))


def servers_left(ctx: Context) -> dict[int, bool]:
    """Mark as True the id of each server that the actor is recorded as having left."""
    owned = ctx.store.characters.owned(None, ctx.actor.user_id)
    return {one.guild_id: True for one in owned if one.absent}


def _out_of_date(ctx: Context) -> list[Character]:
    return ctx.store.characters.out_of_date(ctx.guild_id, ctx.actor.user_id, ctx.actor.name)


def notice_name(ctx: Context) -> None:
    """Store the actor's display name with their characters, so that others can type that name."""
    if ctx.actor.name:
        for character in _out_of_date(ctx):
            character.player_name = ctx.actor.name
            ctx.store.characters.save(character)


def hand_over(
    ctx: Context,
    guild_id: int,
    left: Collection[int],
    not_navigators: Collection[int],
    back: Collection[int],
) -> None:
    """Record who has left, lost their role or come back, and ping whoever has their tasks now."""
    store = ctx.store
    called_in_vain = set(store.navigators.latest_first(guild_id)) & {*left, *not_navigators}
    for user_id in called_in_vain:
        store.navigators.forget(guild_id, user_id)
    # Two posts can find out at once, and the Navigators are called only once.
    present = (one for user_id in left for one in store.characters.owned(guild_id, user_id))
    moved = {*(one.player_id for one in present if one.player_id), *back}
    for character in (c for user_id in moved for c in store.characters.owned(guild_id, user_id)):
        character.absent = character.owner_id in left
        store.characters.save(character)
        character_changed(ctx, character)

    for feature in FEATURES:
        for task in list(feature.tasks(ctx, Scope(guild_id))):
            changed_hands = task.character and task.character.owner_id in moved
            if not task.optional and (changed_hands or (called_in_vain and not task.player_id)):
                feature.call_again(ctx, task)


def recent_channels(ctx: Context, guild_id: int) -> list[int]:
    """List the ids of the server's channels with the latest ledger entries, newest first."""
    return ctx.store.ledger.latest_channels(guild_id, RECENT_CHANNELS)


def lose_channel(ctx: Context, guild_id: int, channel_id: int, tell_in: int | None) -> None:
    """Record once that a channel is deleted, and have the features close what was played there.

    `tell_in` is the id of another channel in which to say so.
    """
    store = ctx.store
    if store.guilds.get(guild_id) is None or store.deleted_channels.get(channel_id):
        return
    store.deleted_channels.add(DeletedChannel(id=channel_id, guild_id=guild_id))
    for feature in FEATURES:
        feature.channel_lost(ctx, Here(guild_id, channel_id, None), tell_in)


def on_call(ctx: Context, guild_id: int, scene_id: int | None) -> OnCall:
    """Find the role and the people to ping when a scene or a server needs a Navigator."""
    known = ctx.store.navigators.latest_first(guild_id)
    starter_id = ctx.store.scenes[scene_id].started_by if scene_id else None
    return OnCall(
        role_id=ctx.store.guilds[guild_id].navigator_role_id,
        starter_id=starter_id if starter_id in known else None,
        latest_id=next(iter(known), None),
    )
