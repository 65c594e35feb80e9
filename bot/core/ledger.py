"""Writing entries to the ledger, numbering them and posting their notices."""

from typing import TypedDict, Unpack

from bot.core.audience import audience_of, is_public
from bot.core.context import Context, Place
from bot.core.numbering import add_in_order, take_number
from bot.core.outbox import post
from bot.rules.rulings import Ruling
from bot.store.ledger import Entry, Kind, Result
from bot.store.posts import PostKind


class Details(TypedDict, total=False):
    """The fields of an entry that an action gives. Who, where and when come from the context."""

    character_id: int
    other_id: int
    from_user_id: int | None
    to_user_id: int | None
    sheet_id: int | None
    contest_id: int | None
    refers_to: int | None
    amount: int
    ruling: Ruling | None
    note: str | None
    result: Result
    secret: bool
    healing: bool


def draft_entry(
    ctx: Context, place: Place, kind: Kind, cause: Entry | None, **details: Unpack[Details]
) -> Entry:
    """Build an entry in the actor's name, without writing it to the ledger.

    It is secret if its cause is, or if it is about a hidden NPC outside any contest.
    """
    character_id = details.get("character_id")
    hidden = character_id and not is_public(ctx, ctx.store.characters[character_id])
    if (hidden and not details.get("contest_id")) or (cause and cause.secret):
        details["secret"] = True
    return Entry(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        scene_id=place.scene_id,
        at=ctx.now,
        kind=kind,
        actor_id=ctx.actor.user_id or None,
        actor_name=ctx.actor.name or None,
        cause_id=cause.id if cause else None,
        **details,
    )


def write_entry(
    ctx: Context, place: Place, kind: Kind, cause: Entry | None = None, **details: Unpack[Details]
) -> Entry:
    """Write an entry to the ledger in the actor's name, without posting it or changing wounds."""
    return add_entry(ctx, draft_entry(ctx, place, kind, cause, **details))


def add_entry(ctx: Context, entry: Entry) -> Entry:
    """Write a drafted entry, without the actor's name if the actor may not see the entry."""
    audience = audience_of(ctx, entry)
    if not audience.includes(ctx):
        entry.actor_id = entry.actor_name = None
    ctx.touch(entry)
    return add_in_order(ctx.store.ledger, entry, public=audience.public)


def number_entry(ctx: Context, entry: Entry) -> Entry:
    """Give an entry the server's next public number, unless the entry belongs to a contest."""
    if entry.contest_id is None:
        entry.number = take_number(ctx, entry)
        ctx.store.ledger.save(entry)
    return entry


def post_entry(ctx: Context, entry: Entry) -> Entry:
    """Queue a public entry's notice, and number it unless it is a contest's. Skip a secret one.

    A notice that is only for Navigators goes to their channel, if the server has one.
    """
    if not is_public(ctx, entry):
        return entry
    number_entry(ctx, entry)
    guild = ctx.store.guilds[entry.guild_id] if entry.only_for_navigators else None
    post(ctx, entry, PostKind.ENTRY, entry.id, to=guild.navigator_channel_id if guild else None)
    return entry
