"""Looking at characters."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.core import lookup
from bot.core.audience import is_public
from bot.core.context import Context, Refusal
from bot.core.skills import current_sheet
from bot.features.characters.tables import Portraits
from bot.rules.sheet import Sheet
from bot.sheets.states import Stamp, Status
from bot.sheets.writer import write_sheet
from bot.store.characters import Character

NO_LONGER_YOURS = "That character is no longer yours. /dossier list shows those that are."


@dataclass(frozen=True)
class Dossier:
    character: Character
    # The newest sheet, which may still await approval. None where the viewer may not see it.
    sheet: Sheet | None
    # The sheet that plays meanwhile, where the newest is an edit that is not approved.
    in_play: Sheet | None = None
    # Loaded only where it is shown.
    portrait: bytes | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        character = self.character
        defence = character.standing_defence if character.npc else None
        return write_sheet(self.sheet, character.max_points, defence) if self.sheet else ""


def manages(ctx: Context, character: Character) -> bool:
    """Say whether the actor may see and change the character's dossier."""
    return character.owner_id == ctx.actor.user_id or ctx.navigates


def dossier(ctx: Context, character: Character) -> Dossier:
    if not manages(ctx, character):
        return Dossier(character, None)
    if character.proposed_sheet_id:
        in_play = current_sheet(ctx, character) if character.sheet_id else None
        return Dossier(character, ctx.store.sheets[character.proposed_sheet_id].body, in_play)
    return Dossier(character, current_sheet(ctx, character))


def show(ctx: Context, typed: str | None, publicly: bool = False) -> Dossier:
    character = lookup.anyone_or_own(ctx, typed) if typed else lookup.own(ctx, None)
    if publicly and not is_public(ctx, character):
        raise Refusal(f"{character.name} is hidden. /npc reveal brings them into the open first.")
    if publicly and not ctx.controls(character):
        raise Refusal(f"Only {character.name}'s player can show that dossier to the channel.")
    seen = dossier(ctx, character)
    approved = character.sheet_id is not None
    return with_portrait(ctx, seen) if approved or (seen.sheet and not publicly) else seen


def with_portrait(ctx: Context, seen: Dossier) -> Dossier:
    return replace(seen, portrait=ctx.store[Portraits].jpeg(seen.character.id))


def managed(ctx: Context, typed: str | None) -> Dossier:
    """Find a dossier that the actor may edit, export or print."""
    return dossier(ctx, lookup.managed(ctx, typed))


def roster(ctx: Context, everyone: bool) -> list[Character]:
    characters = ctx.store.characters
    if everyone:
        return lookup.in_view(ctx)
    return characters.owned(ctx.guild_id, ctx.actor.user_id)


class Reviewed(StrEnum):
    """The note of an entry that decides on a whole sheet, not just on its SUPERIOR skill."""

    FIRST_SHEET = "first sheet"
    EDIT = "edit"


def newest_sheet_id(character: Character) -> int | None:
    return character.proposed_sheet_id or character.sheet_id


def under_review(character: Character) -> Reviewed | None:
    if character.proposed_sheet_id is None:
        return None
    return Reviewed.EDIT if character.sheet_id else Reviewed.FIRST_SHEET


def stamp_of(one: Character, now: int) -> Stamp:
    """Make the stamp that the character's row would get in an export now."""
    status, sheet_id = Status(one.dead, one.retired), one.sheet_id or one.proposed_sheet_id or 0
    return Stamp(one.guild_id, one.id, sheet_id, one.points, status, one.owner_id, now)
