"""Recording, in the transaction that causes it, that a message must be posted or redrawn."""

from bot.core.audience import is_public
from bot.core.context import Context, Place
from bot.core.feature import FEATURES
from bot.core.numbering import add_in_order
from bot.store.characters import Character
from bot.store.posts import Post, PostKind, PostState

# A board gathers this many seconds of changes into one edit.
BOARD_DELAY = 10


def post(
    ctx: Context, place: Place, kind: PostKind, subject_id: int, to: int | None = None
) -> None:
    """Queue a message for the place's channel, or for the channel or person `to`.

    Earlier posts there about the subject, of the kinds that this one replaces, are deleted.
    """
    latest = ctx.store.posts.latest_message_id
    owed = Post(
        guild_id=place.guild_id,
        destination=to or place.channel_id,
        kind=kind,
        subject_id=subject_id,
        created_at=ctx.now,
        due_at=ctx.now,
        after_id=ctx.actor.interaction_id or latest(place.guild_id) or place.channel_id,
    )
    for earlier in ctx.store.posts.about(subject_id, *FEATURES.posts[kind].replaces):
        if earlier.destination == owed.destination:
            redraw_post(ctx, earlier)
    ctx.after_commit.posted.append(add_in_order(ctx.store.posts, owed, public=to is None))
    ctx.after_commit.destinations.add(owed.destination)


def post_once(ctx: Context, place: Place, kind: PostKind, subject_id: int) -> None:
    """Queue the message, unless a post of that kind about the subject has yet to be drawn."""
    if not any(owed.undrawn for owed in ctx.store.posts.about(subject_id, kind)):
        post(ctx, place, kind, subject_id)


def redraw(ctx: Context, subject_id: int, *kinds: PostKind) -> None:
    """Queue an edit of each post of those kinds about the subject."""
    for shown in ctx.store.posts.about(subject_id, *kinds):
        redraw_post(ctx, shown)


def redraw_soon(ctx: Context, subject_id: int, kind: PostKind, delay: int = BOARD_DELAY) -> None:
    """Queue a delayed edit of the subject's posts, which gathers the changes made meanwhile."""
    for shown in ctx.store.posts.about(subject_id, kind):
        redraw_post(ctx, shown, delay)


def redraw_post(ctx: Context, shown: Post, delay: int = 0) -> None:
    """Queue an edit of one post within `delay` seconds. A failed post keeps its retry time."""
    shown.revision += 1
    if shown.state is PostState.SHOWN and shown.message_id:
        shown.state, shown.due_at = PostState.DUE, ctx.now + delay
    elif not shown.failures:
        shown.due_at = min(shown.due_at, ctx.now + delay)
    if shown.state is PostState.DUE and shown.message_id:
        if shown.due_at > ctx.now:
            ctx.after_commit.wake_by(shown.due_at)
        else:
            ctx.after_commit.destinations.add(shown.destination)
    ctx.store.posts.save(shown)


def redraw_board(ctx: Context, scene_id: int) -> None:
    """Queue a delayed edit of a scene's board, and have the scene reviewed."""
    ctx.after_commit.scenes.add(scene_id)
    redraw_soon(ctx, scene_id, PostKind.BOARD)


def redraw_boards(ctx: Context, character: Character) -> None:
    """Queue an edit of the board of each running scene that seats the character, unless hidden."""
    if not is_public(ctx, character):
        return
    for scene_id in ctx.store.scenes.featuring(character.guild_id, character.id):
        redraw_board(ctx, scene_id)
