"""How a delivery went, and whether and when to try again."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core.context import Context
from bot.core.outbox import BOARD_DELAY
from bot.core.pace import FIRST_RETRY, MINUTE
from bot.store.guilds import Dms
from bot.store.posts import DM_KINDS, Post, PostKind, PostState

SLOWEST_RETRY = 15 * MINUTE
# About a day of trying.
MOST_FAILURES = 100


class Delivery(Enum):
    SHOWN = auto()
    # Sent before, and perhaps out of date by now.
    FOUND = auto()
    # Not sent after all.
    RELEASED = auto()
    OBSOLETE = auto()
    DELETED = auto()
    FAILED = auto()
    IMPOSSIBLE = auto()


@dataclass(frozen=True)
class DeliveryResult:
    post: Post
    delivery: Delivery
    message_id: int | None = None
    layout: bool = False


def record_delivery(ctx: Context, result: DeliveryResult) -> None:
    if post := ctx.store.posts.get(result.post.id):
        post.message_id = result.message_id or post.message_id
        post.layout |= result.layout
        _advance(ctx, post, result)
        ctx.store.posts.save(post)


def record_and_wake(ctx: Context, result: DeliveryResult) -> None:
    """Record a delivery that the sender was not serving, and have it go on from there."""
    record_delivery(ctx, result)
    if ctx.store.posts.next_due(result.post.destination, ctx.now):
        ctx.after_commit.destinations.add(result.post.destination)


def _advance(ctx: Context, post: Post, result: DeliveryResult) -> None:
    post.state = PostState.DUE
    match result.delivery:
        case Delivery.SHOWN | Delivery.FOUND:
            shown = result.post.revision if result.delivery is Delivery.SHOWN else 0
            post.failures = 0
            if post.revision == shown:
                post.state = PostState.SHOWN
            elif post.kind is PostKind.BOARD:
                _postpone(ctx, post, BOARD_DELAY)
        case Delivery.RELEASED:
            post.tried_at = None
        case Delivery.OBSOLETE:
            post.state = PostState.SHOWN
        case Delivery.DELETED:
            post.state, post.message_id = PostState.SHOWN, None
        case Delivery.FAILED if post.failures < MOST_FAILURES:
            _postpone(ctx, post, min(FIRST_RETRY * 2**post.failures, SLOWEST_RETRY))
            post.failures += 1
        case Delivery.FAILED | Delivery.IMPOSSIBLE:
            if _leave_navigators_channel(ctx, post):
                return
            post.state = PostState.LOST
            unsent_dm = post.kind in DM_KINDS and not post.message_id
            if unsent_dm and ctx.store.users.dms(post.destination) is Dms.ON:
                ctx.store.users.set_dms(post.destination, Dms.BOUNCED)


def _leave_navigators_channel(ctx: Context, post: Post) -> bool:
    """Send a call that cannot reach it, and later ones, to where the play is."""
    store = ctx.store
    if post.message_id or post.kind not in (PostKind.POINTER, PostKind.ENTRY):
        return False
    if post.kind is PostKind.POINTER:
        origin = store.posts[post.subject_id].destination
    else:
        origin = store.ledger[post.subject_id].channel_id
    if origin == post.destination:
        return False
    guild = store.guilds[post.guild_id]
    if guild.navigator_channel_id == post.destination:
        guild.navigator_channel_id = None
        store.guilds.save(guild)
    post.destination, post.tried_at, post.failures = origin, None, 0
    ctx.after_commit.destinations.add(origin)
    return True


def _postpone(ctx: Context, post: Post, seconds: int) -> None:
    post.due_at = ctx.now + seconds
    ctx.after_commit.wake_by(post.due_at)
