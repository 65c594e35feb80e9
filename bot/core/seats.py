"""Seats: which running scenes a character is in, and so where things happen to it."""

from bot.core.context import Context, Place, Refusal
from bot.core.outbox import redraw_board, redraw_boards
from bot.store.characters import Character
from bot.store.scenes import Scene


def seat(ctx: Context, place: Place, character: Character) -> None:
    """Put a character in the scene, if there is one. A hidden NPC stays off its board."""
    if place.scene_id:
        entered = ctx.store.scenes.enter(place.scene_id, character.id)
        if entered and not character.hidden:
            redraw_board(ctx, place.scene_id)


def involve(ctx: Context, place: Place, *character_ids: int | None) -> None:
    """They take part in something public, so a hidden NPC is hidden no longer."""
    for character in map(ctx.store.characters.__getitem__, filter(None, character_ids)):
        if character.hidden:
            character.hidden = False
            ctx.store.characters.save(character)
            redraw_boards(ctx, character)
        seat(ctx, place, character)


def running_scene(ctx: Context) -> Scene:
    if ctx.scene is None:
        raise Refusal("No scene is running here. A Navigator starts one with /scene start.")
    return ctx.scene
