"""Keeping one person's notes, in a row of a club's file, from a character's other players."""

from collections.abc import Iterable

from bot.core.context import Context
from bot.features.club.actions import ownership
from bot.features.club.actions.ownership import Player, personal_notes
from bot.features.imports.actions.states import Update, stamp_here
from bot.names import fold, words
from bot.rules.sheet import Sheet
from bot.sheets.results import Found
from bot.sheets.states import State
from bot.store.characters import Character


def to_be_saved(
    ctx: Context, found: Found, existing: Character | None, update: Update, present: Sheet | None
) -> dict[str, str]:
    """Give the personal notes that a row leaves its character with.

    They are the row's, if it is known to be about the character's player. Otherwise they are those
    of the `present` sheet, and any that were typed for that player over an exported row.
    """
    said, kept = personal_notes(found.sheet), personal_notes(present) if present else {}
    if said == kept:
        return said
    player = update.to if update.changes_hands else _player_of(existing)
    if player and not (update.changes_hands or _fits(found.state, player)):
        return kept
    if _is_about(ctx, found, player, existing, update):
        return said
    return kept | _typed_over_export(ctx, found)


def _player_of(character: Character | None) -> Player | None:
    if character is None or character.owner_id is None:
        return None
    return Player(character.owner_id, character.player_name or "")


def _fits(state: State, player: Player) -> bool:
    """Say whether a row names `player`, or nobody, in its player cell or else in its stamp."""
    if not state.player:
        return state.stamp is None or state.stamp.player_id in (None, player.id)
    return state.player_id == player.id or fold(state.player.removeprefix("@")) == fold(player.name)


def _is_about(
    ctx: Context, found: Found, player: Player | None, existing: Character | None, update: Update
) -> bool:
    """Say whether all of a row's personal notes are fit for `player`, or for nobody yet."""
    stamp, here = found.state.stamp, stamp_here(ctx, found)
    if stamp and stamp.player_id and (player or here):
        return stamp.player_id == (player and player.id)
    if existing is None and not (player and (stamp or found.state.lost_stamp)):
        return True
    if existing and ctx.store.ledger.lost_notes(existing.id):
        return False
    signer = None
    if existing and not update.changes_hands:
        if player is None or (here and here.character_id == existing.id):
            return True
        signer = ownership.signed_up_by(ctx, existing)
    return player is not None and ownership.signed_by(found.sheet, player.name, signer)


def _typed_over_export(ctx: Context, found: Found) -> dict[str, str]:
    """Pick a row's personal notes that neither repeat, extend nor shorten an exported note.

    Empty if the exported character's notes are no longer here to be compared.
    """
    stamp = stamp_here(ctx, found)
    if not stamp or ctx.store.ledger.lost_notes(stamp.character_id):
        return {}
    versions = ctx.store.sheets.of(stamp.character_id)
    old = [words(text) for one in versions for text in personal_notes(one.body).values()]
    return {
        label: text
        for label, text in personal_notes(found.sheet).items()
        if not _overlaps(words(text), old)
    }


def _overlaps(words: set[str], others: Iterable[set[str]]) -> bool:
    return any(one and (one <= words or words <= one) for one in others)
