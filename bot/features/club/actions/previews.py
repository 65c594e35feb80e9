"""The sheets behind a club's preview. They are about other people, so they don't last."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core import drafts
from bot.core.context import Context
from bot.core.pace import DAY, schedule
from bot.features.characters.actions import registering
from bot.sheets.names import fold
from bot.sheets.results import Found
from bot.store.characters import Character
from bot.store.deadlines import Due

KEPT_FOR = DAY


@dataclass(frozen=True)
class Previewed:
    sheets: list[Found]
    # For each, the id of the sheet that the preview said it would replace.
    replaces: list[int | None]


_PREVIEWED = TypeAdapter(Previewed)


def keep(ctx: Context, previewed: Previewed) -> int:
    """Store the sheets until they are saved or cancelled, or for a day."""
    draft_id = drafts.keep(ctx, previewed, _PREVIEWED)
    schedule(ctx, ctx.guild_id, Due.PREVIEW, draft_id, KEPT_FOR)
    return draft_id


def take(ctx: Context, draft_id: int) -> Previewed:
    """Give the actor's previewed sheets, and delete them."""
    ctx.store.deadlines.cancel(Due.PREVIEW, draft_id)
    return drafts.take(ctx, draft_id, _PREVIEWED)


def cancel(ctx: Context, draft_id: int) -> None:
    """Delete the actor's previewed sheets, if they are still there."""
    draft = ctx.store.drafts.within(ctx.guild_id, draft_id)
    if draft and draft.user_id == ctx.actor.user_id:
        take(ctx, draft_id)


def expire(ctx: Context, draft_id: int) -> None:
    """Delete the sheets of a preview that was left open."""
    if draft := ctx.store.drafts.get(draft_id):
        ctx.store.drafts.delete(draft)


def forget_copies(ctx: Context, character: Character) -> None:
    """Take a character's sheet out of every preview, and out of what Navigators left unfinished."""
    store, guild_id = ctx.store, character.guild_id
    names = {fold(version.body.name) for version in store.sheets.of(character.id)}
    for draft in store.drafts.with_field(guild_id, "sheets"):
        previewed = _PREVIEWED.validate_json(draft.body)
        others = [found for found in previewed.sheets if fold(found.sheet.name) not in names]
        if not others:
            store.drafts.delete(draft)
        elif others != previewed.sheets:
            # `replaces` no longer fits, so Save shows a fresh preview.
            draft.body = _PREVIEWED.dump_json(replace(previewed, sheets=others)).decode()
            store.drafts.save(draft)
    registering.forget_drafts(ctx, character, names)
