"""Which owed post goes out next and whom it pings, and when a failed post is tried again."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from bot.core import outbox
from bot.core.conditions import review_scenes
from bot.core.context import Context, NotOnRecord, Place
from bot.core.feature import FEATURES, PostType, Subject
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
    """How an attempt to send, edit or delete a post's message ended."""

    SHOWN = auto()
    # Sent before, and perhaps out of date by now.
    FOUND = auto()
    # Not sent after all.
    RELEASED = auto()
    OBSOLETE = auto()
    DELETED = auto()
    FAILED = auto()
    IMPOSSIBLE = auto()


@dataclass(slots=True)
class DeliveryResult:
    post: Post
    delivery: Delivery
    message_id: int | None = None
    layout: bool = False


@dataclass(slots=True)
class Outgoing:
    """A post, loaded with everything that is needed to draw and send its message."""

    post: Post
    type: PostType[Any]
    subject: Subject
    # The tasks whose people the message pings.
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


def next_outgoing(
    ctx: Context, destination: int, after: DeliveryResult | None = None
) -> Outgoing | None:
    """Record the delivery `after`, if given, and load the next post due at a channel or a DM.

    The stored post is marked as tried. The copy given back says whether it was tried before.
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


def first_outgoing(ctx: Context) -> Outgoing | None:
    """Review the touched scenes, and load the next post due in the actor's channel.

    None unless the action has queued a post or an edit there.
    """
    review_scenes(ctx)
    if ctx.actor.channel_id not in ctx.after_commit.destinations:
        return None
    # Whoever sends this post goes on to the channel's others, so the sender needs no waking.
    ctx.after_commit.destinations.remove(ctx.actor.channel_id)
    return next_outgoing(ctx.unsigned(), ctx.actor.channel_id)


def reserve(ctx: Context) -> Outgoing | None:
    """Hold back the action's first post in this channel, to go out as the interaction's answer."""
    # Not the posts of a turn that the action ends: an answer shows whose command caused it.
    own = list(ctx.after_commit.posted)
    review_scenes(ctx)
    for post in own:
        if post.destination == ctx.actor.channel_id:
            post.state, post.tried_at = PostState.RESERVED, ctx.now
            ctx.store.posts.save(post)
            return _outgoing_or_set_aside(ctx, post)
    return None


def shown_here(ctx: Context, post_id: int) -> Outgoing:
    """Load a post by its id, and refuse unless the post is in the actor's channel or DM."""
    post = ctx.store.posts.get(post_id)
    if post is None or post.destination not in (ctx.actor.channel_id, ctx.actor.user_id):
        raise NotOnRecord
    return outgoing(ctx.unsigned(), post)


def outgoing(ctx: Context, post: Post) -> Outgoing:
    """Load the post's subject as it is now, whom it pings, and whether a later post replaces it."""
    post_type = FEATURES.posts[post.kind]
    subject = post_type.load(ctx, post)
    alike = ctx.store.posts.about(post.subject_id, *post_type.replaces)
    replaced = any(one.id > post.id and one.destination == post.destination for one in alike)
    tasks = () if replaced else post_type.calls_on(subject)
    place = needs_navigators(tasks)
    elsewhere = place and _navigators_channel(ctx, post)
    called = on_call(ctx, place.guild_id, place.scene_id) if place and not elsewhere else None
    if place and post.kind in DM_KINDS:
        # So that the sender first makes sure that the DM's reader is still a Navigator.
        called = OnCall(ctx.store.guilds[post.guild_id].navigator_role_id, post.destination)
    retry = post.state is PostState.DUE and post.tried_at and not post.message_id
    others = ctx.store.posts.about(post.subject_id, post.kind) if retry else []
    namesakes = frozenset(other.message_id for other in others if other.message_id)
    return Outgoing(replace(post), post_type, subject, tasks, called, namesakes, replaced)


def needs_navigators(tasks: Sequence[Task]) -> Place | None:
    """Give the place of the first task that falls to the Navigators, if any task does."""
    return next((task.place for task in tasks if task.player_id is None), None)


def _navigators_channel(ctx: Context, post: Post) -> int | None:
    """Give the Navigators' channel, if they are pinged there instead of in the post itself."""
    channel_id = ctx.store.guilds[post.guild_id].navigator_channel_id
    pings_itself = post.kind in (PostKind.POINTER, PostKind.SECRET)
    return None if pings_itself or channel_id == post.destination else channel_id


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


def _point(ctx: Context, found: Outgoing) -> None:
    """Post or redraw the pointer, in the Navigators' channel, to a post that needs a Navigator."""
    post = found.post
    if post.message_id:
        outbox.redraw(ctx, post.id, PostKind.POINTER)
        return
    place = None if found.on_call else needs_navigators(found.tasks)
    if place and not ctx.store.posts.about(post.id, PostKind.POINTER):
        outbox.post(ctx, place, PostKind.POINTER, post.id, to=_navigators_channel(ctx, post))


def record_delivery(ctx: Context, result: DeliveryResult) -> None:
    """Store how a delivery ended, and so whether its post is shown, due again or lost."""
    if post := ctx.store.posts.get(result.post.id):
        post.message_id = result.message_id or post.message_id
        post.layout |= result.layout
        _advance(ctx, post, result)
        ctx.store.posts.save(post)


def record_and_wake(ctx: Context, result: DeliveryResult) -> None:
    """Record a delivery, and have the sender woken if more is due at the same destination."""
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
                _postpone(ctx, post, outbox.BOARD_DELAY)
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
    """Reroute an unsent pointer or notice from the Navigators' channel to where it arose.

    The server's setting for that channel is cleared. False for any other post.
    """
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
