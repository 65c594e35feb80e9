"""Exporting and erasing a person, and purging a server, as each table's `Policy` says."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.core.audience import audience_of
from bot.core.context import Actor, Context
from bot.core.feature import FEATURES
from bot.core.pace import DAY
from bot.names import fold
from bot.store import policy
from bot.store.copies import GONE_WITHIN_DAYS
from bot.store.policy import Section

Record = dict[str, Any]
# An export lets go of the rows that it has loaded this often, so that a long one stays small.
_RECORDS_HELD = 500


def export(ctx: Context) -> Iterator[tuple[str, Iterator[Record]]]:
    """Give each named list of the actor's records from every server, less what they may not see."""
    sections = {name: it for one in FEATURES.policies for name, it in one.export.items()}
    return ((name, _visible_records(ctx, sections[name])) for name in sorted(sections))


def _visible_records(ctx: Context, section: Section) -> Iterator[Record]:
    stored = policy.records(ctx.store.connection, section, ctx.actor.user_id)
    for count, record in enumerate(stored, 1):
        if _may_see(ctx, record):
            yield {name: value for name, value in record.items() if not name.startswith("_")}
        if count % _RECORDS_HELD == 0:
            ctx.store.forget_rows()


def _may_see(ctx: Context, record: Record) -> bool:
    if guild_id := record.get("_navigators_of"):
        return guild_id == ctx.actor.guild_id and ctx.navigates
    if record.get("_members_of") in ctx.actor.not_on:
        return False
    entry_id, contest_id = record.get("_entry"), record.get("_contest")
    if not (entry_id or contest_id):
        return True
    # A purge that is under way may have taken it already.
    row = ctx.store.ledger.get(entry_id) if entry_id else ctx.store.contests.get(record["_contest"])
    if row is None:
        return False
    # Discord tells of their roles only on the server where they ask.
    here = row.guild_id == ctx.actor.guild_id
    reader = ctx if here else replace(ctx, actor=Actor(ctx.actor.user_id))
    audience = audience_of(ctx, row)
    return audience.includes(reader) if record.get("_own_part") else audience.sees_all(reader)


def erased_lately(ctx: Context, player_id: int | None, name: str) -> bool:
    """Say whether a file's character is of a player whose erasure is still remembered.

    False if they have since made a character of that name.
    """
    if not (player_id and ctx.store.erasures.remembers(player_id)):
        return False
    return all(one.name_key != fold(name) for one in ctx.store.characters.owned(None, player_id))


def begin_erasure(ctx: Context, user_id: int) -> None:
    """Start erasing a person's data. `erase_more` takes the steps that cannot be done at once."""
    ctx.store.erasures.begin(user_id, FEATURES.policies, ctx.now)


def erase_more(ctx: Context, user_id: int) -> bool:
    """Erase the next batch of a person's rows, and say whether more is left."""
    more = ctx.store.erasures.step(user_id, FEATURES.policies)
    if not more:
        # The timer finds the posts that the steps have left due, and paces a backlog.
        ctx.after_commit.wake_by(ctx.now)
    return more


def erasures_done(ctx: Context) -> int | None:
    """Count the erasures so far, or give None while an erasure is under way."""
    erasures = ctx.store.erasures
    return None if erasures.unfinished() else erasures.begun()


def forget_erasures(ctx: Context) -> int | None:
    """Drop the hashes of erasures older than every backup, and give when the next one expires."""
    kept_for = GONE_WITHIN_DAYS * DAY
    oldest = ctx.store.erasures.forget(ctx.now - kept_for)
    return oldest and oldest + kept_for


def delete_more(ctx: Context) -> bool:
    """Take one step of any erasure or purge that is unfinished. False if none was."""
    store, policies = ctx.store, FEATURES.policies
    if user_id := store.erasures.unfinished():
        erase_more(ctx, user_id)
    elif guild_id := store.purges.unfinished():
        store.purges.step(guild_id, policies)
    else:
        return False
    return True


def begin_purge(ctx: Context, guild_id: int) -> None:
    """Start deleting the data of a server that the bot has left."""
    ctx.store.purges.begin(guild_id, FEATURES.policies)
    ctx.after_commit.deleting = True
