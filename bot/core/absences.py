"""Handing over to the Navigators what was left by a person or a channel that has gone."""

from collections.abc import Collection

from bot.core.changes import character_changed
from bot.core.context import Context, Here
from bot.core.feature import FEATURES
from bot.core.tasks import Scope
from bot.store.guilds import DeletedChannel

RECENT_CHANNELS = 20


def hand_over(
    ctx: Context,
    guild_id: int,
    left: Collection[int],
    not_navigators: Collection[int],
    back: Collection[int],
) -> None:
    """Call again for whatever waited on people who have left, lost their role or come back."""
    store = ctx.store
    called_in_vain = set(store.navigators.latest_first(guild_id)) & {*left, *not_navigators}
    for user_id in called_in_vain:
        store.navigators.forget(guild_id, user_id)
    moved = {*left, *back}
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
    return ctx.store.ledger.latest_channels(guild_id, RECENT_CHANNELS)


def lose_channel(ctx: Context, guild_id: int, channel_id: int, tell_in: int | None) -> None:
    """Record that a channel is deleted, and have the features close what was played there."""
    store = ctx.store
    if store.guilds.get(guild_id) is None or store.deleted_channels.get(channel_id):
        return
    store.deleted_channels.add(DeletedChannel(id=channel_id, guild_id=guild_id))
    for feature in FEATURES:
        feature.channel_lost(ctx, Here(guild_id, channel_id, None), tell_in)
