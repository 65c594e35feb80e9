"""Unfinished input, kept in the database so that a button need carry only its id."""

from typing import TypeVar
from zlib import crc32

from pydantic import TypeAdapter

from bot.core.context import Context, Refusal
from bot.core.numbering import add_in_order, add_revealable
from bot.core.pace import DAY, schedule
from bot.store.characters import Draft
from bot.store.deadlines import Due

T = TypeVar("T")


def keep(ctx: Context, value: T, shape: TypeAdapter[T], *, secret: bool = False) -> int:
    """Store the value as the actor's draft, drop their oldest beyond the limit, and give its id.

    A `secret` draft takes an id that leaves no gap among the public ones.
    """
    draft = _add(ctx, shape.dump_json(value).decode(), secret=secret)
    ctx.store.drafts.drop_oldest(ctx.guild_id, ctx.actor.user_id)
    return draft.id


def keep_for_a_day(ctx: Context, value: T, shape: TypeAdapter[T]) -> int:
    """Store a draft that is deleted after a day, since it may be about other people."""
    draft_id = keep(ctx, value, shape)
    schedule(ctx, ctx.guild_id, Due.PREVIEW, draft_id, DAY)
    return draft_id


def peek(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    """Read one of the actor's drafts, or refuse if the draft is gone."""
    return shape.validate_json(_own(ctx, draft_id).body)


def take(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    """Read and delete one of the actor's drafts, or refuse if the draft is gone."""
    body = _own(ctx, draft_id).body
    discard(ctx, draft_id)
    return shape.validate_json(body)


def cancel(ctx: Context, draft_id: int) -> None:
    """Delete one of the actor's drafts, if the draft is still there."""
    draft = ctx.store.drafts.within(ctx.guild_id, draft_id)
    if draft and draft.user_id == ctx.actor.user_id:
        discard(ctx, draft_id)


def discard(ctx: Context, draft_id: int) -> None:
    """Delete a draft and its deadline, whoever wrote the draft."""
    ctx.store.deadlines.cancel(Due.PREVIEW, draft_id)
    if draft := ctx.store.drafts.get(draft_id):
        ctx.store.drafts.delete(draft)


def hold(ctx: Context, value: T, shape: TypeAdapter[T]) -> None:
    """Store the actor's one draft on this server that needs no button, replacing any other."""
    release(ctx)
    _add(ctx, shape.dump_json(value).decode(), held=True)


def held(ctx: Context, shape: TypeAdapter[T]) -> T | None:
    """Read the draft that the actor has stored with `hold`, if there is one."""
    draft = ctx.store.drafts.held(ctx.guild_id, ctx.actor.user_id)
    return shape.validate_json(draft.body) if draft else None


def release(ctx: Context) -> None:
    """Delete the draft that the actor has stored with `hold`, if there is one."""
    if draft := ctx.store.drafts.held(ctx.guild_id, ctx.actor.user_id):
        ctx.store.drafts.delete(draft)


def _add(ctx: Context, body: str, *, secret: bool = False, held: bool = False) -> Draft:
    """Store a draft of the actor's. A Navigator's or a `secret` one takes no public id."""
    draft = Draft(guild_id=ctx.guild_id, user_id=ctx.actor.user_id, body=body, held=held)
    # Any draft of a Navigator's may be about a hidden NPC.
    if ctx.navigates:
        # A held draft is of their own character.
        draft.as_navigator = not held
        return add_in_order(ctx.store.drafts, draft, public=False)
    return add_revealable(ctx, ctx.store.drafts, draft, public=not secret)


def _own(ctx: Context, draft_id: int) -> Draft:
    draft = ctx.store.drafts.within(ctx.guild_id, draft_id)
    if draft is None or draft.user_id != ctx.actor.user_id:
        raise Refusal(
            "That was finished or cancelled, or has lapsed. Run the command again to start afresh."
        )
    return draft


def fingerprint(shown: object) -> int:
    """Make a checksum of plain values, short enough for a control's custom id."""
    return crc32(str(shown).encode())
