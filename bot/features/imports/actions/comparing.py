"""Comparing an upload's sheets with the server's characters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.features.characters.actions import registering, saving
from bot.features.characters.actions.dossiers import stamp_of
from bot.features.characters.actions.registering import SavesAs, rule_problems
from bot.features.club.actions.ownership import signature, signers, with_personal_notes
from bot.features.imports.actions import matching, merging, private_notes, states
from bot.features.imports.actions.states import Update
from bot.features.imports.actions.uploads import Upload, merged
from bot.names import fold, name_problem
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.results import Found, Problem, Weight, repeated_names
from bot.sheets.states import Stamp
from bot.store.characters import Character, Source


@dataclass(frozen=True)
class Compared:
    """One uploaded sheet, the character that it would update, its changes and its problems."""

    found: Found
    existing: Character | None
    # The sheet to be replaced: the sheet in play or, with none, the sheet under review.
    present: Sheet | None
    new_sheet: bool
    # What keeps the sheet from being saved, and the creation rules that the sheet breaks.
    faults: list[Problem]
    broken: list[Problem]
    # The actor plays the existing character.
    own: bool = False
    # The changes to wounds, status and player. Only a club's file has them.
    update: Update | None = None
    # What the whole row would do, if it differs from the server in cells that are not applied.
    whole: "Compared | None" = None
    # The player's edit that awaits approval, with the row's changes, if the two do not conflict.
    waiting: Sheet | None = None
    # A later row has the same character from the same person.
    sent_again: bool = False

    @property
    def needs_a_look(self) -> bool:
        return bool(self.changes or self.problems or self.whole)

    @property
    def changes(self) -> bool:
        return self.new_sheet or bool(self.update)

    @property
    def guesses(self) -> list[Problem]:
        return [one for one in self.found.problems if one.weight is not Weight.FAULT]

    @property
    def problems(self) -> list[Problem]:
        return [*self.faults, *self.broken, *self.guesses]


def compare(ctx: Context, upload: Upload) -> list[Compared]:
    """Match each of the upload's sheets to a character, and find its changes and problems."""
    if upload.saves_as.for_navigators:
        ctx.require_navigator()
    if upload.saves_as is SavesAs.CLUB:
        pairs = matching.among_the_club(ctx, upload.sheets)
    elif upload.character_id:
        edited = registering.editable(ctx, upload.character_id).character
        pairs = [(found, edited) for found in upload.sheets]
    else:
        pairs = [(one, registering.reimported(ctx, upload.saves_as, one)) for one in upload.sheets]
    stamps = [states.stamp_here(ctx, found) for found, _ in pairs]
    newest = max(filter(None, stamps), key=lambda stamp: stamp.sheet_id, default=None)
    compared = [_row(ctx, upload, found, existing, newest) for found, existing in pairs]
    last = {fold(one.found.sheet.name): at for at, one in enumerate(compared)}
    for at, problem in repeated_names([one.found for one in compared]).items():
        row, later = compared[at], last[fold(compared[at].found.sheet.name)]
        found, newer = pairs[at][0], compared[later]
        sent = found.sheet, pairs[later][0].sheet
        compared[at] = replace(row, faults=[*row.faults, problem], whole=None)
        # The last sheet stands for an earlier one only if the same person sent both.
        signed, later_signed = map(signature, sent)
        if private_notes.signed_differently(*sent) or (signed and not later_signed):
            newer.faults.append(replace(problem, line=newer.found.line))
        elif signed:
            quiet = replace(found, problems=())
            compared[at] = Compared(quiet, row.existing, None, False, [], [], sent_again=True)
            if newer.changes:
                instead = f"This is {newer.found.place}. It counts in place of {found.place}."
                compared[later] = replace(newer, found=newer.found.warned(instead))
    for extra in compared[1:] if upload.character_id else ():
        extra.faults.append(Problem(extra.found.line, registering.ONE_SHEET))
    return compared


def _row(
    ctx: Context, upload: Upload, found: Found, existing: Character | None, newest: Stamp | None
) -> Compared:
    """Compare one sheet with the server. In a club's file, only the new cells count.

    `newest` is the file's stamp with the latest sheet, if it is this server's export.
    """
    if upload.saves_as is not SavesAs.CLUB or existing is None:
        return _compare(ctx, upload, found, existing, None)
    # Against this stamp, every cell that differs from the server counts as changed.
    whole = _compare(ctx, upload, found, existing, stamp_of(existing, ctx.now + 1), whole=True)
    if found.origin in upload.overwriting:
        return whole
    row = _compare(ctx, upload, found, existing, states.baseline(ctx, found, existing, newest))
    agrees = not whole.changes or (row.found.sheet, row.update) == (whole.found.sheet, whole.update)
    return row if agrees or whole.faults else replace(row, whole=whole)


def _compare(
    ctx: Context,
    upload: Upload,
    found: Found,
    existing: Character | None,
    stamp: Stamp | None,
    *,
    whole: bool = False,
) -> Compared:
    name, club = found.sheet.name, upload.saves_as is SavesAs.CLUB
    sheet_ids = (existing.sheet_id, existing.proposed_sheet_id) if existing else ()
    stored = [ctx.store.sheets[sheet_id].body for sheet_id in sheet_ids if sheet_id]
    update = states.update_for(ctx, found.state, stamp, existing, upload.players) if club else None
    if update is not None and update.loses and update.loses.deleted_unasked:
        # The sheet is saved once the character has changed hands.
        stored = [with_personal_notes(one, {}) for one in stored]
    # Before the merge, after which the signature may be the server's.
    signed = bool(signature(found.sheet))
    if stamp:
        since = [one for one in ctx.store.sheets.of(stamp.character_id) if one.id >= stamp.sheet_id]
        source = Source.EXPORT if whole else merging.source_of(found)
        both = merging.merge(found.sheet, source, since, stored[0])
        found, name = replace(found, sheet=both.sheet), both.sheet.name
        if both.conflicts:
            held = f"May replace a correction, so not applied: {', '.join(both.conflicts)}."
            found = found.warned(f"{held} /dossier edit can take just that.")
    present = stored[0] if stored else None
    if update is not None:
        found = private_notes.vetted(ctx, found, existing, update, present, signed=signed)
        found = found.warned(*update.unused)
    elif existing and present and not (existing.npc or existing.owner_id):
        found = private_notes.vetted_edit(found, present, next(iter(signers(ctx, existing)), ""))
    faults = [one for one in found.problems if one.weight is Weight.FAULT]
    if states.is_gone(ctx, found):
        return Compared(found, None, None, True, [Problem(found.line, states.GONE)], [])
    if not (name or found.sheet.skills):
        return Compared(found, None, None, True, faults, [])
    if (existing is None or existing.name != name) and (problem := name_problem(name)):
        faults.append(Problem(found.line, problem))
    elif club and existing and existing.npc:
        faults.append(Problem(found.line, f"An NPC is called {name}. Choose another name."))
    elif holder := saving.rival(ctx, name, existing):
        faults.append(Problem(found.line, saving.taken(ctx, holder)))
    # A sheet under review stays there, however often it is exported and imported.
    same = club and found.sheet in stored
    # A Navigator who edits someone else's sheet is granting whatever it says.
    own = existing is not None and existing.owner_id == ctx.actor.user_id
    grants = upload.character_id and not own
    broken = [] if same or grants or upload.saves_as.npc else rule_problems(ctx, found, existing)
    if existing and existing.npc and not upload.character_id:
        found = replace(found, problems=(*found.problems, *_npc_losses(found, existing)))
    stays = update is not None and not (own or update.changes_hands)
    awaits = stays and existing and existing.awaits_review and stored[1:]
    waiting = _both_edits(stored[0], stored[1], found.sheet) if awaits else None
    return Compared(found, existing, present, not same, faults, broken, own, update, None, waiting)


def _both_edits(sheet: Sheet, one: Sheet, other: Sheet) -> Sheet | None:
    """Combine two edits of a sheet, or give None if they changed the same thing differently."""
    both: Sheet = merged(one, sheet, other)
    return both if both == merged(other, sheet, one) else None


def _npc_losses(found: Found, npc: Character) -> Iterator[Problem]:
    """Warn if a new sheet would knock an NPC out, or omits and so resets its maximum or defence."""
    after = npc.condition.with_maximum(found.wound_points or WOUND_POINTS)
    falls = npc.condition.conscious and not after.conscious
    if falls or (found.wound_points is None and after != npc.condition):
        change = f"{npc.points}/{npc.max_points} → {after.points}/{after.maximum}"
        yield Problem(found.line, f"Wound Points: {change}{', unconscious' * falls}.", Weight.GUESS)
    if npc.standing_defence and not found.defence:
        ends = f"The standing defence, {npc.standing_defence}, ends."
        yield Problem(found.line, ends, Weight.GUESS)


def no_room(ctx: Context, purpose: SavesAs, compared: list[Compared]) -> str | None:
    """Say why there is no room for the upload's new characters, if so."""
    arriving = sum(not (one.existing or one.faults or one.sent_again) for one in compared)
    if purpose is not SavesAs.CLUB:
        return saving.over_limit(ctx, arriving, npc=purpose.npc)
    return saving.too_many_unclaimed(ctx, arriving)
