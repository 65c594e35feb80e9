"""Unfinished input, kept in the database so that a button need carry only its id."""

from typing import TypeVar

from pydantic import TypeAdapter

from bot.core.context import Context, Refusal
from bot.core.numbering import add_in_order, add_revealable
from bot.store.characters import Draft

T = TypeVar("T")


def keep(ctx: Context, value: T, shape: TypeAdapter[T], *, secret: bool = False) -> int:
    """Store the actor's input, and give the id for a button to carry."""
    draft = _add(ctx, shape.dump_json(value).decode(), secret=secret)
    ctx.store.drafts.drop_oldest(ctx.guild_id, ctx.actor.user_id)
    return draft.id


def _add(ctx: Context, body: str, *, secret: bool = False, held: bool = False) -> Draft:
    """Add a draft under an id that shows no player whether a secret one came before it."""
    draft = Draft(guild_id=ctx.guild_id, user_id=ctx.actor.user_id, body=body, held=held)
    # Any of a Navigator's may be about a hidden NPC.
    if ctx.navigates:
        return add_in_order(ctx.store.drafts, draft, public=False)
    return add_revealable(ctx, ctx.store.drafts, draft, public=not secret)


def peek(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    return shape.validate_json(_own(ctx, draft_id).body)


def take(ctx: Context, draft_id: int, shape: TypeAdapter[T]) -> T:
    draft = _own(ctx, draft_id)
    ctx.store.drafts.delete(draft)
    return shape.validate_json(draft.body)


def hold(ctx: Context, value: T, shape: TypeAdapter[T]) -> None:
    """Set the one draft that a person can come back to on this server without a button."""
    release(ctx)
    _add(ctx, shape.dump_json(value).decode(), held=True)


def held(ctx: Context, shape: TypeAdapter[T]) -> T | None:
    draft = ctx.store.drafts.held(ctx.guild_id, ctx.actor.user_id)
    return shape.validate_json(draft.body) if draft else None


def release(ctx: Context) -> None:
    if draft := ctx.store.drafts.held(ctx.guild_id, ctx.actor.user_id):
        ctx.store.drafts.delete(draft)


def _own(ctx: Context, draft_id: int) -> Draft:
    draft = ctx.store.drafts.within(ctx.guild_id, draft_id)
    if draft is None or draft.user_id != ctx.actor.user_id:
        raise Refusal(
            "That was finished or cancelled, or has lapsed. Run the command again to start afresh."
        )
    return draft
