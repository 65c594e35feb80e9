"""Which owed message goes out next and whom it pings, and when a failed one is tried again."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from bot.core import outbox
from bot.core.conditions import review_scenes
from bot.core.context import Context, NotOnRecord, Place
from bot.core.feature import FEATURES, PostType, Subject
from bot.core.outbox import BOARD_DELAY
from bot.core.pace import FIRST_RETRY, MINUTE
from bot.core.presence import OnCall, on_call
from bot.core.tasks import Task
from bot.store.guilds import Dms
from bot.store.posts import DM_KINDS, Post, PostKind, PostState
from bot.store.store import is_outage

SLOWEST_RETRY = 15 * MINUTE
# About a day of trying.
MOST_FAILURES = 100
log = logging.getLogger(__name__)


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


@dataclass(frozen=True)
class Outgoing:
    post: Post
    type: PostType[Any]
    subject: Subject
    # Whom it pings.
    tasks: Sequence[Task]
    # None where the message itself calls no Navigator.
    on_call: OnCall | None
    # Other messages that end with the same mark, which a search must not take for this one.
    namesakes: frozenset[int]
    # A later post says the same.
    replaced: bool
    # Nothing else was due at its destination.
    last: bool = False

    @property
    def mark(self) -> str:
        return self.type.mark(self.subject)


def needs_navigators(tasks: Sequence[Task]) -> Place | None:
    """Give the place to which the tasks call a Navigator, if they do."""
    return next((task.place for task in tasks if task.player_id is None), None)


def outgoing(ctx: Context, post: Post) -> Outgoing:
    """Load what the post shows now, and whom it calls."""
    post_type = FEATURES.posts[post.kind]
    subject = post_type.load(ctx, post)
    alike = ctx.store.posts.about(post.subject_id, *post_type.replaces)
    replaced = any(one.id > post.id and one.destination == post.destination for one in alike)
    tasks = () if replaced else post_type.calls_on(subject)
    place = needs_navigators(tasks)
    elsewhere = place and _navigators_channel(ctx, post)
    called = on_call(ctx, place.guild_id, place.scene_id) if place and not elsewhere else None
    if place and post.kind in DM_KINDS:
        # So that the sender first makes sure that its reader is still a Navigator.
        called = OnCall(ctx.store.guilds[post.guild_id].navigator_role_id, post.destination)
    retry = post.state is PostState.DUE and post.tried_at and not post.message_id
    others = ctx.store.posts.about(post.subject_id, post.kind) if retry else []
    namesakes = frozenset(other.message_id for other in others if other.message_id)
    return Outgoing(replace(post), post_type, subject, tasks, called, namesakes, replaced)


def shown_here(ctx: Context, post_id: int) -> Outgoing:
    """Load a post of the channel or the DM that the actor is in."""
    post = ctx.store.posts.get(post_id)
    if post is None or post.destination not in (ctx.actor.channel_id, ctx.actor.user_id):
        raise NotOnRecord
    return outgoing(ctx.unsigned(), post)


def _navigators_channel(ctx: Context, post: Post) -> int | None:
    """Say where Navigators are called for this post, if that is not in the post itself."""
    channel_id = ctx.store.guilds[post.guild_id].navigator_channel_id
    return (
        None
        if channel_id == post.destination or post.kind in (PostKind.POINTER, PostKind.SECRET)
        else channel_id
    )


def _point(ctx: Context, found: Outgoing) -> None:
    """Give a new post that needs a Navigator a pointer, which follows the post's changes."""
    post = found.post
    if post.message_id:
        outbox.redraw(ctx, post.id, PostKind.POINTER)
        return
    place = None if found.on_call else needs_navigators(found.tasks)
    if place and not ctx.store.posts.about(post.id, PostKind.POINTER):
        outbox.post(ctx, place, PostKind.POINTER, post.id, to=_navigators_channel(ctx, post))


def _outgoing_or_set_aside(ctx: Context, post: Post) -> Outgoing | None:
    try:
        found = outgoing(ctx, post)
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Set aside %s %d", post.kind, post.subject_id)
        record_delivery(ctx, DeliveryResult(post, Delivery.FAILED))
        return None
    _point(ctx, found)
    return found


def reserve(ctx: Context) -> Outgoing | None:
    """Hold back the action's first message in this channel, to go out as the answer."""
    # Not a turn that it completes: Discord shows whose command an answer is, even a secret's.
    own = list(ctx.after_commit.posted)
    review_scenes(ctx)
    for post in own:
        if post.destination == ctx.actor.channel_id:
            post.state, post.tried_at = PostState.RESERVED, ctx.now
            ctx.store.posts.save(post)
            return _outgoing_or_set_aside(ctx, post)
    return None


def first_outgoing(ctx: Context) -> Outgoing | None:
    """Draw what an action leaves owed in its own channel, drawn while its rows are still loaded."""
    review_scenes(ctx)
    if ctx.actor.channel_id not in ctx.after_commit.destinations:
        return None
    # Whoever sends it goes on to the rest, and so needs no waking.
    ctx.after_commit.destinations.remove(ctx.actor.channel_id)
    return next_outgoing(ctx.unsigned(), ctx.actor.channel_id)


def next_outgoing(
    ctx: Context, destination: int, after: DeliveryResult | None = None
) -> Outgoing | None:
    """Record the last delivery, and load the destination's next owed message.

    Its copy of the post says whether it was tried before; from now on, the database says so.
    """
    if after:
        record_delivery(ctx, after)
    while due := ctx.store.posts.next_due(destination, ctx.now):
        post, *others = due
        if found := _outgoing_or_set_aside(ctx, post):
            post.tried_at = post.tried_at or ctx.now
            ctx.store.posts.save(post)
            return replace(found, last=not others)
    return None
