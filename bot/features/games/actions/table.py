"""Finding a server's game, its people, and where it is played."""

from dataclasses import replace

from bot.core.context import Context, Refusal
from bot.core.seats import in_office
from bot.features.games.tables import Games, Part, Parts, Prepared
from bot.store.characters import Character
from bot.store.scenes import Scene

AWAY = "This is the Navigators' channel. To begin, use /game run where the players are."


def prepared(ctx: Context) -> Prepared:
    if (game := ctx.store[Games].get(ctx.guild_id)) is None:
        raise Refusal("No game is loaded here. /game load offers one.")
    return game


def in_play(ctx: Context, guild_id: int) -> list[tuple[Part, Character]]:
    """List the parts whose characters are neither removed nor erased."""
    pairs = ((one, ctx.store.characters[one.character_id]) for one in ctx.store[Parts].of(guild_id))
    return [(part, character) for part, character in pairs if character.name_key]


def cast_of(ctx: Context, guild_id: int) -> list[tuple[Part, Character]]:
    return [(part, one) for part, one in in_play(ctx, guild_id) if not (one.npc or one.retired)]


def running_scene(ctx: Context) -> Scene | None:
    """Find the scene that was opened from the game, if it is still running."""
    game = ctx.store[Games].get(ctx.guild_id)
    scene = ctx.store.scenes[game.scene_id] if game and game.scene_id else None
    return None if scene is None or scene.ended_at else scene


def at_table(ctx: Context) -> Context:
    """Act where the game is played: in its running scene, or away from the Navigators' channel."""
    scene, game, actor = running_scene(ctx), ctx.store[Games].get(ctx.guild_id), ctx.actor
    if scene:
        actor = replace(actor, channel_id=scene.channel_id, parent_id=scene.parent_id)
    elif (
        in_office(ctx)
        and game
        and game.channel_id
        and not ctx.store.deleted_channels.get(game.channel_id)
    ):
        actor = replace(actor, channel_id=game.channel_id, parent_id=None)
    return replace(ctx, actor=actor)


def require_table(ctx: Context) -> Context:
    if in_office(table := at_table(ctx)):
        raise Refusal(AWAY)
    return table
