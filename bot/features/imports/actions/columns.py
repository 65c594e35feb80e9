"""Remembering how a table's columns are read, for the next file with those headers."""

from collections.abc import Mapping, Sequence

from bot.core.context import Context
from bot.core.fingerprints import fingerprint
from bot.features.imports.tables import ColumnChoice, ColumnChoices
from bot.sheets.columns import Use
from bot.sheets.rows import Tab

MOST_REMEMBERED = 20


def headers_of(tabs: Sequence[Tab]) -> int:
    tables = (table for tab in tabs for table in tab.tables)
    return fingerprint(sorted({c for one in tables if one.header for c in one.header.filled}))


def _chooser(ctx: Context) -> int | None:
    return None if ctx.navigates else ctx.actor.user_id


def remembered(ctx: Context, tabs: Sequence[Tab]) -> dict[str, Use]:
    headers, known = headers_of(tabs), ctx.store[ColumnChoices].of(ctx.guild_id, _chooser(ctx))
    uses = next((one.uses for one in known if one.headers == headers), {})
    return {title: Use[name] for title, name in uses.items()}


def remember(ctx: Context, headers: int, chosen: Mapping[str, Use]) -> None:
    choices = ctx.store[ColumnChoices]
    known = choices.of(ctx.guild_id, _chooser(ctx))
    kept = [one for one in known if one.headers != headers][1 - MOST_REMEMBERED :]
    for one in known:
        if one not in kept:
            choices.delete(one)
    uses = {title: use.name for title, use in chosen.items()}
    choices.add(
        ColumnChoice(guild_id=ctx.guild_id, user_id=_chooser(ctx), headers=headers, uses=uses)
    )
