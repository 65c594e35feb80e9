"""A club's file: previewed, and then saved with its characters unclaimed."""

from dataclasses import dataclass, replace

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.features.characters.actions import saving
from bot.features.characters.actions.dossiers import newest_sheet_id
from bot.features.characters.actions.registering import Rejected, rule_problems
from bot.features.club.actions import previews
from bot.features.club.actions.previews import Previewed
from bot.rules.sheet import Sheet
from bot.sheets import limits
from bot.sheets.names import fold, name_problem
from bot.sheets.results import Found, Problem, Reading
from bot.sheets.vocabulary import is_about_character
from bot.store.characters import Character
from bot.store.ledger import Kind


@dataclass(frozen=True)
class SheetPreview:
    found: Found
    existing: Character | None
    changes: bool
    # The creation rules that it breaks.
    broken: list[Problem]
    # The sheet that it would replace: the one in play or, with none, the one under review.
    present: Sheet | None


@dataclass(frozen=True)
class Preview:
    rows: list[SheetPreview]
    # None where there is nothing to save.
    draft_id: int | None
    # Whether the server has changed since an earlier preview, which was therefore not saved.
    outdated: bool = False


@dataclass(frozen=True)
class Imported:
    new: list[Character]
    updated: list[Character]
    to_review: int
    # Those left out for breaking the creation rules, and those whose present sheet was kept.
    left_out: list[str]
    kept: list[str]


def _rows(ctx: Context, sheets: list[Found]) -> tuple[list[SheetPreview], list[Problem]]:
    """Compare each of the file's sheets with the server's, and list what stops the import."""
    store, rows, problems = ctx.store, [], []
    everyone = [*lookup.npcs(ctx), *store.characters.players(ctx.guild_id)]
    by_name = {fold(character.name): character for character in everyone}
    for read in sheets:
        name = read.sheet.name
        existing = by_name.get(fold(name))
        sheet_ids = (existing.sheet_id, existing.proposed_sheet_id) if existing else ()
        stored = [store.sheets[sheet_id].body for sheet_id in sheet_ids if sheet_id]
        present = next(iter(stored), None)
        left = existing and store.ledger.lost_notes(existing.id)
        found = _without_former_player(read, present) if left and present else read
        if existing and existing.npc:
            problems.append(Problem(found.line, f"An NPC is called {name}. Choose another name."))
        elif existing is None and (problem := name_problem(name)):
            problems.append(Problem(found.line, problem))
        # A sheet under review stays there, however often it is exported and imported.
        same = found.sheet in stored
        broken = [] if same else rule_problems(ctx, found, existing)
        rows.append(SheetPreview(found, existing, not same, broken, present))
    arriving = sum(row.existing is None for row in rows)
    if (
        arriving
        and sum(character.claimable for character in everyone) + arriving > limits.UNCLAIMED
    ):
        problems.append(
            Problem(1, f"A server holds at most {limits.UNCLAIMED} unclaimed characters.")
        )
    return rows, problems


def _without_former_player(found: Found, present: Sheet) -> Found:
    """Keep an old form from bringing back the notes that left with a former player."""
    notes = {k: v for k, v in found.sheet.notes.items() if is_about_character(k)}
    notes |= {k: v for k, v in present.notes.items() if not is_about_character(k)}
    return replace(found, sheet=replace(found.sheet, notes=notes))


def _replaces(rows: list[SheetPreview]) -> list[int | None]:
    return [newest_sheet_id(row.existing) if row.existing else None for row in rows]


def preview(ctx: Context, reading: Reading, *, outdated: bool = False) -> Preview | Rejected:
    """Work out what saving the file would change, and keep its sheets for that."""
    ctx.require_navigator()
    rows, problems = _rows(ctx, reading.found)
    if problems or reading.problems:
        return Rejected(sorted([*reading.problems, *problems]), None)
    if not any(row.changes for row in rows):
        return Preview(rows, None, outdated)
    return Preview(rows, previews.keep(ctx, Previewed(reading.found, _replaces(rows))), outdated)


def save(
    ctx: Context, draft_id: int, beyond_the_rules: bool, only_new: bool = False
) -> Imported | Preview | Rejected:
    """Save the previewed sheets, or preview them afresh if the server has changed since."""
    ctx.require_navigator()
    draft = previews.take(ctx, draft_id)
    rows, problems = _rows(ctx, draft.sheets)
    if problems or _replaces(rows) != draft.replaces:
        return preview(ctx, Reading(draft.sheets), outdated=True)
    queued = {row.existing.id for row in rows if row.existing and row.existing.awaits_review}
    new: list[Character] = []
    updated: list[Character] = []
    told = Announcement(ctx)
    left_out: list[str] = []
    kept: list[str] = []
    for row in (row for row in rows if row.changes):
        name = row.found.sheet.name
        if only_new and row.existing:
            kept.append(name)
        elif row.broken and not beyond_the_rules:
            left_out.append(name)
        else:
            character = row.existing or saving.create(ctx, name, npc=False, unclaimed=True)
            saving.save(ctx, character, row.found)
            (updated if row.existing else new).append(character)
            if character.owner_id not in (None, ctx.actor.user_id):
                told.add(Kind.EDITED, character)
    if not (new or updated):
        raise Refusal("Nothing in that file is new or changed, so nothing was saved.")
    saving.call_for_review(ctx, [c for c in (*new, *updated) if c.id not in queued])
    return Imported(new, updated, sum(c.awaits_review for c in (*new, *updated)), left_out, kept)
