"""Looking at characters, choosing the active one, and gathering dossiers for a file."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.audience import is_public, only_public
from bot.core.conditions import character_changed
from bot.core.context import Context, Refusal, Way
from bot.core.ledger import post_entry, write_entry
from bot.core.seats import played_here, seat
from bot.core.skills import current_sheet
from bot.features.characters.actions import saving
from bot.features.characters.tables import Portraits
from bot.rules.sheet import Sheet
from bot.sheets.states import Stamp, Status
from bot.sheets.writer import write_sheet
from bot.store.characters import Character
from bot.store.ledger import Kind

NO_LONGER_YOURS = "That character is no longer yours."


@dataclass(frozen=True)
class Dossier:
    """A character, with its sheets if the viewer may see them, and its portrait if loaded."""

    character: Character
    # The newest sheet, which may still await approval. None where the viewer may not see it.
    sheet: Sheet | None
    # The sheet that plays meanwhile, where the newest is an edit that is not approved.
    in_play: Sheet | None = None
    # Loaded only for screens that show the picture.
    portrait: bytes | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        character = self.character
        defence = character.standing_defence if character.npc else None
        return write_sheet(self.sheet, character.max_points, defence) if self.sheet else ""


class Reviewed(StrEnum):
    """Whether a review is of a character's first sheet or of an edit. Stored as an entry's note."""

    FIRST_SHEET = "first sheet"
    EDIT = "edit"


class Switch(NamedTuple):
    """A player's newly active character, and any other whom they still play in the scene."""

    active: Character
    in_scene: Character | None


def newest_sheet_id(character: Character) -> int | None:
    return character.proposed_sheet_id or character.sheet_id


def under_review(character: Character) -> Reviewed | None:
    if character.proposed_sheet_id is None:
        return None
    return Reviewed.EDIT if character.sheet_id else Reviewed.FIRST_SHEET


def stamp_of(one: Character, now: int) -> Stamp:
    """Record the character's sheet id, wounds, status and player at the time `now`.

    An exported row carries this stamp, so that an import can tell which cells were edited.
    """
    status, sheet_id = Status(one.dead, one.retired), one.sheet_id or one.proposed_sheet_id or 0
    return Stamp(one.guild_id, one.id, sheet_id, one.points, status, one.owner_id, now)


def manages(ctx: Context, character: Character) -> bool:
    """Say whether the actor is the character's player or a Navigator, and so may see its sheet."""
    return character.owner_id == ctx.actor.user_id or ctx.navigates


def dossier(ctx: Context, character: Character) -> Dossier:
    """Load the character's dossier, with its sheets only for its player or a Navigator."""
    if not manages(ctx, character):
        return Dossier(character, None)
    if character.proposed_sheet_id:
        in_play = current_sheet(ctx, character) if character.sheet_id else None
        return Dossier(character, ctx.store.sheets[character.proposed_sheet_id].body, in_play)
    return Dossier(character, current_sheet(ctx, character))


def show(ctx: Context, typed: str | None, publicly: bool = False) -> Dossier:
    """Load the dossier and portrait of the named character, or else of the one played here.

    With `publicly`, refuse a hidden NPC or a character that the actor does not control. An
    unapproved character's portrait is shown only in private, to its player or a Navigator.
    """
    character = lookup.anyone_or_own(ctx, typed) if typed else lookup.own(ctx, None)
    if publicly and not is_public(ctx, character):
        raise Refusal(f"{character.name} is hidden. /npc reveal brings them into the open first.")
    if publicly and not ctx.controls(character):
        raise Refusal(f"Only {character.name}'s player can show that dossier to the channel.")
    seen = dossier(ctx, character)
    approved = character.sheet_id is not None
    return with_portrait(ctx, seen) if approved or (seen.sheet and not publicly) else seen


def with_portrait(ctx: Context, seen: Dossier) -> Dossier:
    """Add the character's portrait to a dossier."""
    return replace(seen, portrait=ctx.store[Portraits].jpeg(seen.character.id))


def managed(ctx: Context, typed: str | None) -> Dossier:
    """Load the dossier of the actor's own character or, for a Navigator, any player character."""
    return dossier(ctx, lookup.managed(ctx, typed))


def roster(ctx: Context, everyone: bool) -> list[Character]:
    """List the actor's characters, retired too, or with `everyone` all in play whom they see."""
    if everyone:
        return lookup.in_view(ctx)
    return ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id)


def activate(ctx: Context, character: Character) -> None:
    """Make the character its player's active one in place of any other, and end its retirement."""
    characters = ctx.store.characters
    if current := character.owner_id and characters.active(character.guild_id, character.owner_id):
        current.active = False
        characters.save(current)
    character.active, character.retired = True, False
    characters.save(character)


def use(ctx: Context, typed: str) -> Switch:
    """Make the actor's named character their active one, bringing it back if it was retired.

    Between contests, it also takes the seat of the character that they played in the scene here.
    """
    return _use(ctx, lookup.own(ctx, typed))


def bring_back(ctx: Context, character_id: int) -> Switch:
    """Make one of the actor's retired characters their active one, as `use` does by name."""
    character = ctx.find(ctx.store.characters, character_id)
    if character.owner_id != ctx.actor.user_id:
        raise Refusal(NO_LONGER_YOURS, Way.OWN_CHARACTERS)
    return _use(ctx, character)


def _use(ctx: Context, character: Character) -> Switch:
    """Activate the character, and seat it here in place of its player's other one if it can.

    A retired one is refused at the limit of characters, and otherwise goes back for review.
    """
    returning = character.retired
    if full := saving.over_limit(ctx, returning, npc=False):
        raise Refusal(full)
    before = ctx.store.characters.active(character.guild_id, ctx.actor.user_id)
    activate(ctx, character)
    _take_seat(ctx, character, None if before is character else before)
    if returning:
        character_changed(ctx, character)
        saving.call_for_review(ctx, [character])
    return Switch(character, still_played(ctx, character))


def still_played(ctx: Context, active: Character) -> Character | None:
    """Find a character other than `active` whom the actor plays in the scene here."""
    return next((one for one in played_here(ctx, ctx.actor.user_id) if one is not active), None)


def _take_seat(ctx: Context, character: Character, before: Character | None) -> None:
    """Seat the character in place of the one that its player had in this scene, and announce it.

    The other is `before`, the one that was active, if that sits here. Nothing happens unless the
    character is standing and the other is in no open public contest. If the other is not standing,
    it keeps its seat too.
    """
    mine = ctx.store.scenes.seated_for(ctx.scene.id, ctx.actor.user_id) if ctx.scene else []
    former = before if before and before.id in mine else still_played(ctx, character)
    if former is None or not character.standing:
        return
    if only_public(ctx, ctx.store.contests.involving(former.guild_id, former.id)):
        return
    seat(ctx, ctx.here, former, seated=not former.standing)
    seat(ctx, ctx.here, character)
    entry = write_entry(ctx, ctx.here, Kind.SWITCHED, character_id=character.id, other_id=former.id)
    post_entry(ctx, entry)


def one(ctx: Context, typed: str | None) -> Dossier:
    """Load one dossier to export. Exporting another player's is announced."""
    mine = ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id)
    if ctx.navigates and not (typed or mine):
        raise Refusal("Name a character, or give everyone:true for the club's spreadsheet.")
    exported = managed(ctx, typed)
    if exported.character.owner_id not in (None, ctx.actor.user_id):
        Announcement(ctx).add(Kind.EXPORTED, exported.character)
    return exported


def _players(ctx: Context, *, retired_too: bool = False) -> list[Dossier]:
    """List every player character's dossier for a Navigator, the retired only if asked."""
    ctx.require_navigator()
    characters = ctx.store.characters.players(ctx.guild_id)
    found = [dossier(ctx, c) for c in characters if retired_too or not c.retired]
    if not found:
        raise Refusal("No player's character is in play. /dossier import club:true loads a club's.")
    return found


def as_they_stand(ctx: Context) -> tuple[list[Dossier], int]:
    """List every player character's dossier, retired too, for a Navigator, with the time now."""
    return _players(ctx, retired_too=True), ctx.now


def to_print(ctx: Context, typed: str | None, everyone: bool) -> list[Dossier]:
    """Load the named dossier, with its portrait, for a pocket card.

    With `everyone`, load every unretired player character's instead, for a Navigator.
    """
    chosen = _players(ctx) if everyone else [managed(ctx, typed)]
    return [with_portrait(ctx, each) for each in chosen]


def note_export_of_everyone(ctx: Context) -> None:
    """Announce that a Navigator has exported every player's dossier."""
    ctx.require_navigator()
    post_entry(ctx, write_entry(ctx, ctx.here, Kind.EXPORTED))


def npcs(ctx: Context, typed: str | None) -> list[Dossier]:
    """List the dossiers of the named NPCs, or of every NPC, for a Navigator to export."""
    ctx.require_navigator()
    found = lookup.npcs_named(ctx, typed) if typed else lookup.npcs(ctx)
    if not found:
        raise Refusal("There are no NPCs to export. /npc add makes some.")
    return [dossier(ctx, npc) for npc in found]
