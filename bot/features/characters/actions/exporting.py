"""Dossiers that leave the bot as a file."""

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.bands import npcs_named
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.features.characters.actions import dossiers
from bot.features.characters.actions.dossiers import Dossier, dossier
from bot.store.ledger import Kind


def one(ctx: Context, typed: str | None) -> Dossier:
    exported = dossiers.managed(ctx, typed)
    if exported.character.owner_id not in (None, ctx.actor.user_id):
        Announcement(ctx).add(Kind.EXPORTED, exported.character)
    return exported


def players(ctx: Context, *, retired_too: bool = False) -> list[Dossier]:
    ctx.require_navigator()
    found = [
        dossier(ctx, c)
        for c in ctx.store.characters.players(ctx.guild_id)
        if retired_too or not c.retired
    ]
    if not found:
        raise Refusal("No player's character is in play. /dossier import club:true loads a club's.")
    return found


def as_they_stand(ctx: Context) -> tuple[list[Dossier], int]:
    """List every player's character for the club's spreadsheet, with the time of its stamps."""
    return players(ctx, retired_too=True), ctx.now


def to_print(ctx: Context, typed: str | None, everyone: bool) -> list[Dossier]:
    chosen = players(ctx) if everyone else [dossiers.managed(ctx, typed)]
    return [dossiers.with_portrait(ctx, each) for each in chosen]


def note_export_of_everyone(ctx: Context) -> None:
    ctx.require_navigator()
    post_entry(ctx, write_entry(ctx, ctx.here, Kind.EXPORTED))


def npcs(ctx: Context, typed: str | None) -> list[Dossier]:
    ctx.require_navigator()
    found = npcs_named(ctx, typed) if typed else lookup.npcs(ctx)
    if not found:
        raise Refusal("There are no NPCs to export. /npc add makes some.")
    return [dossier(ctx, npc) for npc in found]
