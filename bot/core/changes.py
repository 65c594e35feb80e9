"""Telling the features that a character or a scene has changed."""

from bot.core.context import Context
from bot.core.feature import FEATURES
from bot.core.outbox import redraw_boards
from bot.store.characters import Character
from bot.store.ledger import Entry


def character_changed(ctx: Context, character: Character, cause: Entry | None = None) -> None:
    """Redraw what shows the character, and end what cannot go on without it."""
    redraw_boards(ctx, character)
    for feature in FEATURES:
        feature.character_changed(ctx, character, cause)


def review_scenes(ctx: Context) -> None:
    """Let each scene that the action touched move on. What follows is nobody's doing."""
    while ctx.after_commit.scenes:
        scene = ctx.store.scenes[ctx.after_commit.scenes.pop()]
        for feature in FEATURES:
            feature.scene_changed(ctx.unsigned(), scene)


def forget_copies(ctx: Context, character: Character) -> None:
    """Take the character's sheet out of whatever others have previewed or left unfinished."""
    for feature in FEATURES:
        feature.forget_copies(ctx, character)
