"""Handing over to the Navigators what was left by a person or a channel that has gone."""

from collections.abc import Collection

from bot.core.context import Context, Here
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw_character
from bot.features.contests.actions.awaiting import Awaited, awaited, awaited_by_intent
from bot.features.contests.actions.calling import call_again
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.killing.actions.intents import call_on_intent, intent_view
from bot.features.killing.tables import Intents
from bot.features.scenes.actions import scenes
from bot.features.story.tables import Recaps
from bot.features.tourneys.actions import running
from bot.features.tourneys.tables import Tourneys
from bot.store.guilds import DeletedChannel
from bot.store.ledger import Kind

RECENT_CHANNELS = 20


def hand_over(
    ctx: Context,
    guild_id: int,
    left: Collection[int],
    not_navigators: Collection[int],
    back: Collection[int],
) -> None:
    """Whatever waited on people who have left, lost their role or come back is called again."""
    store = ctx.store
    called_in_vain = set(store.navigators.latest_first(guild_id)) & {*left, *not_navigators}
    for user_id in called_in_vain:
        store.navigators.forget(guild_id, user_id)
    moved = {*left, *back}
    for character in (c for user_id in moved for c in store.characters.owned(guild_id, user_id)):
        character.absent = character.owner_id in left
        store.characters.save(character)
        redraw_character(ctx, character)

    def unanswered(one: Awaited | None) -> bool:
        if one is None:
            return False
        return one.character.owner_id in moved or bool(called_in_vain and not one.player_id)

    for contest in store.contests.unsettled(guild_id):
        if any(map(unanswered, awaited(loaded := LoadedContest(ctx, contest)))):
            call_again(loaded)
    for intent in store[Intents].open(guild_id):
        if unanswered(awaited_by_intent(intent_view(ctx, intent))):
            call_on_intent(ctx, intent)


def recent_channels(ctx: Context, guild_id: int) -> list[int]:
    return ctx.store.ledger.latest_channels(guild_id, RECENT_CHANNELS)


def lose_channel(ctx: Context, guild_id: int, channel_id: int, tell_in: int | None) -> None:
    """Its scene ends, with wounds and NPCs as they are. Its contests go on through /pending."""
    store = ctx.store
    if store.guilds.get(guild_id) is None or store.deleted_channels.get(channel_id):
        return
    store.deleted_channels.add(DeletedChannel(id=channel_id, guild_id=guild_id))
    if tourney := store[Tourneys].running(channel_id):
        running.close(ctx, tourney)
    if scene := store.scenes.running(channel_id):
        scenes.wind_up(ctx, scene)
        for contest in scenes.unsettled(ctx, scene):
            contest.scene_id = None
            store.contests.save(contest)
        write_entry(ctx, scene, Kind.SCENE_ENDED, note=scene.name)
        store[Recaps].keep_finals(scene.id)
        scene.ended_at = ctx.now
        store.scenes.save(scene)
    left_open = sum(
        c.channel_id == channel_id and not c.secret for c in store.contests.unsettled(guild_id)
    )
    if tell_in and (scene or left_open):
        place = Here(guild_id, tell_in, None)
        post_entry(ctx, write_entry(ctx, place, Kind.CHANNEL_DELETED, amount=left_open))
