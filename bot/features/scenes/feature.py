"""Registers the board, ledger entries and controls of scenes."""

from bot.core.feature import EntryType, Feature, PostType, Undo
from bot.features.scenes import handlers, screens
from bot.features.scenes.actions import ending, scenes
from bot.store.ledger import Kind
from bot.store.posts import PostKind

FEATURE = Feature(
    posts={
        PostKind.BOARD: PostType(
            lambda ctx, post: scenes.board(ctx, ctx.store.scenes[post.subject_id]),
            lambda seen, _: screens.board(seen),
        )
    },
    entries={
        Kind.SCENE_ENDED: EntryType("{actor} ends the scene: {note}.", "🎬"),
        Kind.UNSEATED: EntryType(
            "{actor} takes {character} out of the scene.",
            "🎬",
            names_several=True,
            undo=Undo(scenes.too_late_to_reseat, scenes.reseat),
        ),
        Kind.CHANNEL_DELETED: EntryType(
            "A channel was deleted during play, and any scene there has ended.",
            buttons=screens.left_open,
            awaits_navigator=lambda *_: True,
        ),
    },
    routes=handlers.handles,
    channel_lost=ending.lose_channel,
)
