"""Keeping one person's notes, in a club's file or an edit, from a character's other players."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.context import Context
from bot.features.club.actions import ownership
from bot.features.club.actions.ownership import (
    Player,
    personal_notes,
    signature,
    with_personal_notes,
)
from bot.features.imports.actions.states import Update, stamp_here
from bot.names import fold, words
from bot.rules.sheet import Sheet
from bot.sheets.results import Found, Problem
from bot.sheets.states import State, signer_checksum
from bot.sheets.vocabulary import names_player
from bot.store.characters import Character


def with_copied_stamps(sheets: list[Found]) -> list[Found]:
    """Give each row that has no stamp the stamp of an exported row with the same Player note.

    A row is easily copied without its hidden cell, and then still holds that player's notes.
    """
    stamps = {signature(one.sheet): one.state.stamp for one in sheets if one.state.stamp}
    stamps.pop("", None)
    return [
        replace(one, state=replace(one.state, stamp=stamp))
        if not one.state.stamp and (stamp := stamps.get(signature(one.sheet)))
        else one
        for one in sheets
    ]


def vetted(
    ctx: Context,
    found: Found,
    existing: Character | None,
    update: Update,
    present: Sheet | None,
    *,
    signed: bool,
) -> Found:
    """Give a row with only the personal notes that may be saved, and a warning of any others.

    Another person's sign-up that would change a played character gets a fault instead. `signed`
    says whether the row has a Player note.
    """
    player = None if update.changes_hands else _player_of(existing)
    if existing and player and present and not found.state.stamp:
        if _takes_over(found.sheet, present, player):
            anothers = (
                "Somebody else seems to play a character of that name. If it is the same person, "
                f"write their name as {signature(present) or player.name}. If not, rename this one."
            )
            return replace(found, problems=(*found.problems, Problem(found.line, anothers)))
        # A handover that deletes the Player note ends the sign-up, whoever has that name next.
        signed_up = any(map(names_player, ctx.store.sheets.of(existing.id)[0].body.notes))
        if signed and signed_up and signature(present) and _fits(found.state, player):
            return found
    return _keeping(found, _to_be_saved(ctx, found, existing, update, present))


def vetted_edit(found: Found, before: Sheet, signer: str) -> Found:
    """Give an edited sheet without the `signer`'s notes, if it now names another player."""
    if not names_another(found.sheet, signer):
        return found
    notes = personal_notes(found.sheet).items()
    return _keeping(found, {k: text for k, text in notes if before.notes.get(k) != text})


def _keeping(found: Found, saved: dict[str, str]) -> Found:
    """Give a sheet with `saved` as its personal notes, and a warning that names the others."""
    said = personal_notes(found.sheet)
    if left_out := [label for label, text in said.items() if text != saved.get(label)]:
        why = f"Left out, as they may be about someone other than its player: {', '.join(left_out)}"
        found = found.warned(f"{why}. /dossier edit can add them.")
    return replace(found, sheet=with_personal_notes(found.sheet, saved))


def _takes_over(sheet: Sheet, present: Sheet, player: Player) -> bool:
    """Say whether a sheet in another player's name would change the `present` one."""
    if signature(present):
        return signed_differently(sheet, present)
    differs = with_personal_notes(sheet, {}) != with_personal_notes(present, {})
    return differs and names_another(sheet, player.name)


def alike(was: Sheet, sheet: Sheet) -> bool:
    """Say whether a sheet has at least half of an earlier sheet's skills."""
    return len(set(was.skills) & set(sheet.skills)) * 2 >= len(was.skills)


def signed_differently(one: Sheet, other: Sheet) -> bool:
    """Say whether both sheets have a Player note, and the two differ in any word."""
    first, second = words(signature(one)), words(signature(other))
    return bool(first and second) and first != second


def _to_be_saved(
    ctx: Context, found: Found, existing: Character | None, update: Update, present: Sheet | None
) -> dict[str, str]:
    """Give the personal notes that a row leaves its character with.

    They are the row's, if it is known to be about the character's player. Otherwise they are those
    of the `present` sheet, and any new ones that were typed for that player.
    """
    said, kept = personal_notes(found.sheet), personal_notes(present) if present else {}
    if said == kept:
        return said
    player = update.to if update.changes_hands else _player_of(existing)
    if player and not (update.changes_hands or _fits(found.state, player)):
        return kept
    known = signature(present) if present else ""
    if existing and known and names_another(found.sheet, known, player.name if player else ""):
        signer = {label: text for label, text in said.items() if names_player(label)}
        return kept if player else signer | _new_notes(ctx, said, existing.id)
    if _is_about(ctx, found, player, existing, update):
        return said
    if stamp := stamp_here(ctx, found):
        return kept | _new_notes(ctx, said, stamp.character_id)
    signed = player and not found.state.stamp and ownership.signed_by(found.sheet, player.name)
    return kept | (_new_notes(ctx, said, existing.id) if existing and signed else {})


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
    if stamp and stamp.player_id:
        return stamp.player_id == (player and player.id)
    own_row = existing and here and here.character_id == existing.id
    if stamp and not own_row and stamp.signer not in (0, signer_checksum(found.sheet)):
        return False
    if existing is None and not (player and (stamp or found.state.lost_stamp)):
        return True
    loses_notes = update.loses and update.loses.deleted_unasked
    if loses_notes or (existing and ctx.store.ledger.lost_notes(existing.id)):
        return False
    if existing and (player is None or own_row):
        return True
    signers = ownership.signers(ctx, existing) if existing else []
    return player is not None and ownership.signed_by(found.sheet, player.name, *signers)


def names_another(sheet: Sheet, *names: str) -> bool:
    """Say whether a sheet's Player note and the `names` share no word. False for a blank."""
    signed, named = words(signature(sheet)), words(" ".join(names))
    return bool(signed and named) and signed.isdisjoint(named)


def _new_notes(ctx: Context, notes: dict[str, str], character_id: int) -> dict[str, str]:
    """Pick the `notes` that neither repeat, extend nor shorten a personal note of the character.

    A note that has been deleted or wiped cannot be compared, so none that may repeat it is picked.
    """
    if ctx.store.ledger.lost_notes(character_id):
        return {}
    versions = ctx.store.sheets.of(character_id)
    old = [words(text) for one in versions for text in personal_notes(one.body).values()]
    wiped = {label for one in versions for label, text in one.body.notes.items() if not text}
    return {k: text for k, text in notes.items() if not (k in wiped or _overlaps(words(text), old))}


def _overlaps(new: set[str], others: Iterable[set[str]]) -> bool:
    return any(one and (one <= new or new <= one) for one in others)
