"""Setting and removing a character's portrait."""

from dataclasses import dataclass
from zlib import crc32

from bot.game.characters.telling import Announcement
from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.portraits import Portrait


@dataclass(frozen=True)
class Portrayed:
    character: Character
    jpeg: bytes

    @property
    def fingerprint(self) -> int:
        """For a button to carry, so that it removes no newer picture."""
        return crc32(self.jpeg)


def _named(ctx: Context, typed: str | None) -> Character:
    if typed is None or not ctx.navigates:
        return lookup.own(ctx, typed)
    retired = [c for c in ctx.store.characters.players(ctx.guild_id) if c.retired]
    exact = next((c for c in lookup.holders(ctx, typed) if c in retired), None)
    return exact or lookup.anyone_or_own(ctx, typed)


def _require_managed(ctx: Context, character: Character) -> None:
    if character.owner_id != ctx.actor.user_id and not ctx.navigates:
        raise Refusal("That character is no longer yours. /dossier list shows those that are.")
    if character.name_key is None:
        raise Refusal("That character is no longer in play.")


def _require_settable(ctx: Context, character: Character) -> None:
    _require_managed(ctx, character)
    if character.owner_id not in (None, ctx.actor.user_id):
        raise Refusal(
            f"Only {character.name}'s player can choose that portrait. "
            "A Navigator can remove it: run this command with no image."
        )


def settable(ctx: Context, typed: str | None) -> Character:
    """The actor's own character or, for a Navigator, one that has no player."""
    character = _named(ctx, typed)
    _require_settable(ctx, character)
    return character


def set_portrait(ctx: Context, character_id: int, jpeg: bytes) -> Portrayed:
    """It checks again, since the character may have changed hands during the upload."""
    character = ctx.find(ctx.store.characters, character_id)
    _require_settable(ctx, character)
    discard(ctx, character)
    ctx.store.portraits.add(Portrait(id=character.id, jpeg=jpeg))
    return Portrayed(character, jpeg)


def removable(ctx: Context, typed: str | None) -> Portrayed:
    character = _named(ctx, typed)
    jpeg = ctx.store.portraits.jpeg(character.id)
    if jpeg is None:
        raise Refusal(f"{character.name} has no portrait. Give this command an image to set one.")
    return Portrayed(character, jpeg)


def remove(ctx: Context, character_id: int, fingerprint: int) -> Character:
    """Removing another person's is on the record, which tells them."""
    character = ctx.find(ctx.store.characters, character_id)
    _require_managed(ctx, character)
    jpeg = ctx.store.portraits.jpeg(character.id)
    if jpeg is None or Portrayed(character, jpeg).fingerprint != fingerprint:
        raise Refusal("That portrait is already removed or replaced, so nothing changed.")
    discard(ctx, character)
    if character.owner_id not in (None, ctx.actor.user_id):
        Announcement(ctx).add(Kind.PORTRAIT_REMOVED, character)
    return character


def discard(ctx: Context, character: Character) -> None:
    if portrait := ctx.store.portraits.get(character.id):
        ctx.store.portraits.delete(portrait)
        ctx.after_commit.deleting = True
