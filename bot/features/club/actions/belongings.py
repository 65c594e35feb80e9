"""What a character holds of a person, and must not take to somebody else."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from bot.core.context import Context
from bot.core.fingerprints import fingerprint
from bot.features.characters.tables import Portraits
from bot.names import fold
from bot.sheets.vocabulary import is_about_character, names_player
from bot.store.characters import Character


class Player(NamedTuple):
    id: int
    name: str


class Consent(NamedTuple):
    """The answer to a `Question`."""

    fingerprint: int
    # The new player is the person who signed the character up.
    keeps_notes: bool = False


@dataclass(frozen=True)
class Question:
    """What a transfer would destroy, for whoever makes it to agree to first."""

    character: Character
    to: Player | None
    # The labels of the notes that may be about a person.
    notes: list[str]
    portrait: bool
    # Where the character has had no player yet, so that its notes may be the new one's own.
    may_keep_notes: bool
    signed_up_by: str
    # It changes with anything that the question says.
    fingerprint: int
    # The claim that the answer confirms, if any.
    claim_id: int | None = None

    @property
    def fits_sign_up(self) -> bool:
        """Say whether the sign-up gives the new player's own display name."""
        words = _words(self.to.name) if self.to else set()
        return self.may_keep_notes and bool(words) and words <= _words(self.signed_up_by)


def _words(name: str) -> set[str]:
    return set(map(fold, re.findall(r"[^\W_]+", name)))


def _personal_notes(ctx: Context, character: Character) -> dict[str, str]:
    """Gather, from all its sheets, the notes that are not known to be about the character."""
    sheets = (version.body for version in ctx.store.sheets.of(character.id))
    return {k: v for one in sheets for k, v in one.notes.items() if not is_about_character(k)}


def signed_up_by(ctx: Context, character: Character) -> str:
    """Give whatever its notes call its player, which may be nothing."""
    return ", ".join(v for k, v in _personal_notes(ctx, character).items() if names_player(k))


def question_for(ctx: Context, character: Character, to: Player | None) -> Question | None:
    """Work out what handing the character over would destroy. None where that is nothing."""
    if character.owner_id == (to and to.id):
        return None
    played = character.owner_id is not None
    notes = list(_personal_notes(ctx, character))
    # A player's may be a photo of them.
    jpeg = ctx.store[Portraits].jpeg(character.id) if played else None
    if not (notes or jpeg):
        return None
    signer = "" if played else signed_up_by(ctx, character)
    seen = fingerprint(repr((character.owner_id, notes, signer, jpeg and crc32(jpeg))))
    return Question(character, to, notes, jpeg is not None, not played, signer, seen)


def remove_personal_notes(ctx: Context, character: Character) -> None:
    """Strip them from all its sheets, where their subject could no longer have them erased."""
    for version in ctx.store.sheets.of(character.id):
        notes = {k: v for k, v in version.body.notes.items() if is_about_character(k)}
        version.body = replace(version.body, notes=notes)
        ctx.store.sheets.save(version)
