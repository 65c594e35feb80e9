"""Recording, in the transaction that causes it, that a message must be posted or redrawn."""

from bot.game.core.context import Context, Place
from bot.store.posts import Post, PostKind, PostState

# A board gathers this many seconds of changes into one edit.
BOARD_DELAY = 10


def post(
    ctx: Context, place: Place, kind: PostKind, subject_id: int, to: int | None = None
) -> None:
    owed = Post(
        guild_id=place.guild_id,
        destination=to or place.channel_id,
        kind=kind,
        subject_id=subject_id,
        created_at=ctx.now,
        due_at=ctx.now,
    )
    ctx.after_commit.posted.append(ctx.store.posts.add(owed))
    ctx.after_commit.destinations.add(owed.destination)


def post_once(ctx: Context, place: Place, kind: PostKind, subject_id: int) -> None:
    """The contests of one round share a card, and so share its reminder."""
    earlier = ctx.store.posts.about(kind, subject_id)
    if not any(owed.state is PostState.DUE and not owed.message_id for owed in earlier):
        post(ctx, place, kind, subject_id)


def redraw(ctx: Context, kind: PostKind, subject_id: int) -> None:
    delay = BOARD_DELAY if kind is PostKind.BOARD else 0
    for shown in ctx.store.posts.about(kind, subject_id):
        shown.revision += 1
        if shown.state is PostState.SHOWN:
            shown.state, shown.due_at = PostState.DUE, ctx.now + delay
            if delay:
                ctx.after_commit.wake_by(shown.due_at)
            else:
                ctx.after_commit.destinations.add(shown.destination)
        ctx.store.posts.save(shown)


def involve(ctx: Context, place: Place, *character_ids: int | None) -> None:
    """Put characters on the scene's board, if there is a scene."""
    if place.scene_id:
        for character_id in filter(None, character_ids):
            ctx.store.scenes.enter(place.scene_id, character_id)
        redraw(ctx, PostKind.BOARD, place.scene_id)
