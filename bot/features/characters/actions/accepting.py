"""Saving the sheets of a submission that has passed its checks, and what came of that."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.announcements import Announcement
from bot.core.audience import only_public
from bot.core.context import Context
from bot.core.skills import Repertoire
from bot.features.characters.actions import saving
from bot.features.characters.actions.active import Switch, activate, still_played
from bot.features.characters.actions.dossiers import Dossier, dossier
from bot.rules.sheet import Sheet
from bot.sheets.results import Found
from bot.store.characters import Character
from bot.store.ledger import Kind


@dataclass(frozen=True)
class Saved:
    dossiers: list[Dossier]
    # Those whose sheet an import replaced, having matched them by name.
    replaced: list[Character]
    activated: Switch | None
    # Those whose standing defence is not on the new sheet.
    losing_orders: list[Character]
    own: bool
    # A Navigator's text has put another player's waiting sheet into play, or has dropped it.
    approved_waiting: bool = False
    dropped_waiting: bool = False
    # A Navigator has become the player of several at once.
    may_be_a_club: bool = False
    # NPCs that were to be hidden, but whom the players know of already.
    in_plain_view: Sequence[Character] = ()


def save_all(
    ctx: Context,
    sheets: list[Found],
    existing: Sequence[Character | None],
    *,
    npc: bool = False,
    hidden: bool = False,
) -> Saved:
    """Save each sheet to its character in `existing`, or to a new one where that is None."""
    pairs = list(zip(existing, sheets, strict=True))
    losing_orders = [c for c, found in pairs if c and not npc and _loses_orders(c, found.sheet)]
    queued = {c.id for c in existing if c and c.awaits_review}
    waiting = [(c, c.sheet_id) for c in existing if c and c.proposed_sheet_id]
    saved = [
        c or saving.create(ctx, found.sheet.name, npc=npc, hidden=hidden or found.hidden)
        for c, found in pairs
    ]
    for character, found in zip(saved, sheets, strict=True):
        before = character.sheet_id
        saving.save(ctx, character, found)
        if character.owner_id not in (None, ctx.actor.user_id) and character.sheet_id != before:
            Announcement(ctx).add(Kind.EDITED, character)
    saving.call_for_review(ctx, [c for c in saved if c.id not in queued])
    newcomer = None if npc or all(existing) else saved[existing.index(None)]
    if newcomer and (
        (len(saved) == 1 and newcomer.standing)
        or not ctx.store.characters.active(ctx.guild_id, ctx.actor.user_id)
    ):
        activate(ctx, newcomer)
    activated = (
        Switch(newcomer, still_played(ctx, newcomer)) if newcomer and newcomer.active else None
    )
    dossiers = [dossier(ctx, character) for character in saved]
    own = saved[0].owner_id == ctx.actor.user_id
    return Saved(
        dossiers,
        list(filter(None, existing)),
        activated,
        losing_orders,
        own,
        approved_waiting=not own and any(c.sheet_id != was for c, was in waiting),
        dropped_waiting=not own and any(c.sheet_id == was for c, was in waiting),
        may_be_a_club=own and ctx.navigates and existing.count(None) > 1,
        in_plain_view=only_public(ctx, (c for c, found in pairs if c and (hidden or found.hidden))),
    )


def _loses_orders(character: Character, sheet: Sheet) -> bool:
    skills = Repertoire(sheet, sheet.stances(superior_approved=False))
    defence = character.standing_defence
    return defence is not None and skills.resolve(defence) is None
