"""Looking at, choosing, exporting and retiring characters."""

from dataclasses import dataclass
from zlib import crc32

from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.skills import current_sheet
from bot.game.core.withdrawal import withdraw
from bot.rules.sheet import Sheet
from bot.sheets.writer import write_sheet
from bot.store.characters import Character


@dataclass(frozen=True)
class Dossier:
    character: Character
    # The newest sheet, which may still await approval. None where the viewer may not see it.
    sheet: Sheet | None
    # The sheet that plays meanwhile, where the newest is an edit that is not approved.
    in_play: Sheet | None = None

    @property
    def text(self) -> str:
        character = self.character
        defence = character.standing_defence if character.npc else None
        return write_sheet(self.sheet, character.max_points, defence) if self.sheet else ""


def fingerprint(text: str) -> int:
    """Short enough for a form to carry, and so to tell whether its sheet has changed since."""
    return crc32(text.encode())


def dossier(ctx: Context, character: Character) -> Dossier:
    if not (ctx.controls(character) or ctx.navigates):
        return Dossier(character, None)
    if character.proposed_sheet_id:
        in_play = current_sheet(ctx, character) if character.sheet_id else None
        return Dossier(character, ctx.store.sheets[character.proposed_sheet_id].body, in_play)
    return Dossier(character, current_sheet(ctx, character))


def show(ctx: Context, typed: str | None, publicly: bool = False) -> Dossier:
    character = lookup.anyone_or_own(ctx, typed) if typed else lookup.own(ctx, None)
    if publicly and not ctx.controls(character):
        raise Refusal(f"Only {character.name}'s player can show that dossier to the channel.")
    return dossier(ctx, character)


def mine(ctx: Context, typed: str | None) -> Dossier:
    """A dossier that the actor may edit or export."""
    return dossier(ctx, lookup.own(ctx, typed))


def roster(ctx: Context, everyone: bool) -> list[Character]:
    characters = ctx.store.characters
    if everyone:
        return characters.in_play(ctx.guild_id)
    return characters.owned(ctx.guild_id, ctx.actor.user_id)


def activate(ctx: Context, character: Character) -> None:
    characters = ctx.store.characters
    if current := characters.active(character.guild_id, ctx.actor.user_id):
        current.active = False
        characters.save(current)
    character.active, character.retired = True, False
    characters.save(character)


@dataclass(frozen=True)
class Retirement:
    character: Character
    was_active: bool
    active: Character | None


def retire(ctx: Context, typed: str | None) -> Retirement:
    """The newest character that can act takes over from an active one."""
    character = lookup.own(ctx, typed)
    if character.retired:
        raise Refusal(f"{character.name} is already retired. {lookup.way_back(character)}")
    was_active = character.active
    withdraw(ctx, character)
    standing = [other for other in roster(ctx, everyone=False) if other.standing]
    if was_active and standing:
        activate(ctx, standing[-1])
    active = ctx.store.characters.active(ctx.guild_id, ctx.actor.user_id)
    return Retirement(character, was_active, active)
