"""Unfinished input, kept in the database so that a button need carry only its id."""

from hashlib import blake2b
from typing import TypeVar

from pydantic import TypeAdapter

from bot.game.core.context import Context, Refusal
from bot.store.characters import Draft

T = TypeVar("T")


def keep(ctx: Context, value: T, shape: TypeAdapter[T]) -> int:
    body = shape.dump_json(value).decode()
    table = ctx.store.drafts
    lasting = table.get(_held_id(ctx))
    draft_id = table.keep(ctx.guild_id, ctx.actor.user_id, body)
    # The table makes room by dropping the lowest ids, and a held draft has to outlast that.
    if lasting and not table.get(lasting.id):
        table.add(lasting)
    return draft_id


def peek(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    return shape.validate_json(_own(ctx, draft_id).body)


def take(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    draft = _own(ctx, draft_id)
    ctx.store.drafts.delete(draft)
    return shape.validate_json(draft.body)


def hold(ctx: Context, value: T, shape: TypeAdapter[T]) -> None:
    """Set the one draft that a person can come back to on this server without a button."""
    release(ctx)
    body = shape.dump_json(value).decode()
    draft = Draft(id=_held_id(ctx), guild_id=ctx.guild_id, user_id=ctx.actor.user_id, body=body)
    ctx.store.drafts.add(draft)


def held(ctx: Context, shape: TypeAdapter[T]) -> T | None:
    draft = ctx.store.drafts.get(_held_id(ctx))
    return shape.validate_json(draft.body) if draft else None


def release(ctx: Context) -> None:
    if draft := ctx.store.drafts.get(_held_id(ctx)):
        ctx.store.drafts.delete(draft)


def _held_id(ctx: Context) -> int:
    """Negative, so that it is never one that the table hands out."""
    digest = blake2b(f"{ctx.guild_id}:{ctx.actor.user_id}".encode(), digest_size=8).digest()
    return -1 - int.from_bytes(digest) // 2


def _own(ctx: Context, draft_id: int) -> Draft:
    draft = ctx.store.drafts.within(ctx.guild_id, draft_id)
    if draft is None or draft.user_id != ctx.actor.user_id:
        raise Refusal("That has already been dealt with. Run the command again to start afresh.")
    return draft
