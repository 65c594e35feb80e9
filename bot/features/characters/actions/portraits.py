"""Setting and removing the portrait of a character, or of a whole band."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal, Way
from bot.features.characters.actions.dossiers import NO_LONGER_YOURS, manages
from bot.features.characters.actions.saving import band_named
from bot.features.characters.tables import Portrait, Portraits
from bot.store.characters import Character
from bot.store.ledger import Kind


@dataclass(frozen=True)
class Portrayed:
    """One character or several of a band, and the portrait of each."""

    characters: list[Character]
    jpegs: list[bytes]

    @property
    def several(self) -> bool:
        return len(self.characters) > 1

    @property
    def fingerprint(self) -> int:
        """A checksum of the pictures and whose they are, so that a stale Remove does nothing."""
        others = "".join(f"{character.id}," for character in self.characters[1:])
        return crc32(b"".join([*self.jpegs, others.encode()]))


def _named(ctx: Context, typed: str | None) -> list[Character]:
    """Find the actor's own character by name or, for a Navigator, any character or else a band.

    With no name, it is the character that the actor plays here.
    """
    if typed is None or not ctx.navigates:
        return [lookup.own(ctx, typed)]
    holders = lookup.holders(ctx, typed)
    if not holders and (band := band_named(typed, lookup.npcs(ctx))):
        return band
    retired = next((c for c in holders if c.retired and not c.npc), None)
    return [retired or lookup.anyone_or_own(ctx, typed)]


def _portrayed(ctx: Context, characters: Sequence[Character]) -> Portrayed:
    """Load the characters' portraits, leaving out any character who has none."""
    jpegs = {c.id: jpeg for c in characters if (jpeg := ctx.store[Portraits].jpeg(c.id))}
    return Portrayed([c for c in characters if c.id in jpegs], list(jpegs.values()))


def _require_managed(ctx: Context, character: Character) -> None:
    if not manages(ctx, character):
        raise Refusal(NO_LONGER_YOURS, Way.OWN_CHARACTERS)
    if character.name_key is None:
        raise Refusal("That character is no longer in play.")


def _require_settable(ctx: Context, character: Character) -> None:
    _require_managed(ctx, character)
    if character.owner_id not in (None, ctx.actor.user_id):
        raise Refusal(
            f"Only {character.name}'s player can choose that portrait. "
            "A Navigator can remove it: run this command with no image."
        )


def settable(ctx: Context, typed: str | None) -> list[int]:
    """List the ids of the named character or band, or refuse if the actor may not set the portrait.

    Only its player may, or a Navigator if it has none.
    """
    characters = _named(ctx, typed)
    for character in characters:
        _require_settable(ctx, character)
    return [character.id for character in characters]


def set_portrait(ctx: Context, character_ids: Sequence[int], jpeg: bytes) -> Portrayed:
    """Give each character the portrait, skipping any that were removed during the upload.

    Refuse if all were removed, or if one is no longer the actor's to set.
    """
    named = [ctx.find(ctx.store.characters, character_id) for character_id in character_ids]
    characters = [character for character in named if character.name_key] or named
    for character in characters:
        _require_settable(ctx, character)
        put(ctx, character, jpeg)
    return Portrayed(characters, [jpeg] * len(characters))


def put(ctx: Context, character: Character, jpeg: bytes) -> None:
    """Store the character's portrait, in place of any earlier one."""
    discard(ctx, character)
    ctx.store[Portraits].add(Portrait(id=character.id, jpeg=jpeg))


def copy(ctx: Context, original: Character, to: Character) -> None:
    """Give a new character the original's portrait, if there is one."""
    if jpeg := ctx.store[Portraits].jpeg(original.id):
        ctx.store[Portraits].add(Portrait(id=to.id, jpeg=jpeg))


def removable(ctx: Context, typed: str | None) -> Portrayed:
    """Load the named character's or band's portraits to confirm their removal. Refuse if none."""
    named = _named(ctx, typed)
    found = _portrayed(ctx, named)
    if not found.characters:
        lack = "Nobody in that band has a" if named[1:] else f"{named[0].name} has no"
        raise Refusal(f"{lack} portrait. Give this command an image to set one.")
    return found


def remove(ctx: Context, character_id: int, fingerprint: int, with_band: bool) -> Portrayed:
    """Delete the character's portrait, or its band's, unless they no longer match `fingerprint`.

    For its player or a Navigator. Removing another player's is announced.
    """
    character = ctx.find(ctx.store.characters, character_id)
    _require_managed(ctx, character)
    band = character.in_band if with_band else None
    found = _portrayed(ctx, band_named(band, lookup.npcs(ctx)) if band else [character])
    if not found.characters or found.fingerprint != fingerprint:
        raise Refusal("That portrait is already removed or replaced, so nothing changed.")
    for portrayed in found.characters:
        discard(ctx, portrayed)
    if character.owner_id not in (None, ctx.actor.user_id):
        Announcement(ctx).add(Kind.PORTRAIT_REMOVED, character)
    return found


def discard(ctx: Context, character: Character) -> None:
    """Delete the character's portrait, if there is one."""
    if portrait := ctx.store[Portraits].get(character.id):
        ctx.store[Portraits].delete(portrait)
        ctx.after_commit.deleting = True
