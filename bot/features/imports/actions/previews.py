"""Showing what was read from an upload, correcting its sheets and columns, and saving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.core import drafts
from bot.core.announcements import Announcement
from bot.core.context import Context, Place, Refusal
from bot.core.drafts import fingerprint
from bot.core.ledger import post_entry, write_entry
from bot.core.seats import in_office, places_for
from bot.features.characters.actions import registering, saving
from bot.features.characters.actions.dossiers import newest_sheet_id
from bot.features.characters.actions.registering import Answer, Rejected, Saved, SavesAs, Submission
from bot.features.club.actions import ownership
from bot.features.imports.actions import merging, states, uploads
from bot.features.imports.actions.comparing import Compared, compare, no_room
from bot.features.imports.actions.private_notes import vetted_edit
from bot.features.imports.actions.uploads import Upload
from bot.features.imports.tables import ColumnChoice, ColumnChoices
from bot.names import fold
from bot.rules.sheet import Sheet
from bot.sheets.columns import Use
from bot.sheets.results import Found, Problem, Reading, Tab, Weight
from bot.sheets.writer import marked
from bot.store.characters import Character
from bot.store.ledger import Kind

MOST_REMEMBERED = 20


@dataclass(frozen=True)
class Preview:
    """An upload, and what saving each of its sheets would change."""

    upload: Upload
    rows: list[Compared]
    # None where there is nothing to save or to correct.
    draft_id: int | None
    no_room: str | None
    navigates: bool
    # Whether the server has changed since an earlier preview, which was therefore not saved.
    outdated: bool = False


@dataclass(frozen=True)
class Imported:
    """The characters that a club's file added, updated or left alone, and where that was posted."""

    new: list[Character]
    updated: list[Character]
    to_review: int
    # The names of the characters whose present sheet was kept.
    kept: list[str]
    # The channels that were told of changes to wounds, status or players.
    posted_in: list[int]
    in_office: bool


@dataclass(frozen=True)
class Done:
    """What an import saved, and a preview of any sheets that it left out."""

    saved: Saved | Imported
    rest: Preview | None


def _replaced_sheet_ids(rows: list[Compared]) -> list[int | None]:
    return [newest_sheet_id(row.existing) if row.existing else None for row in rows]


def _updates_fingerprint(rows: list[Compared]) -> int:
    changing = [row.update for row in rows if row.update]
    if not changing:
        return 0
    losses = [one.loses and one.loses.fingerprint for one in changing]
    return fingerprint([*(replace(one, loses=None) for one in changing), *losses])


def _seen(ctx: Context, upload: Upload, rows: list[Compared], draft_id: int | None) -> Preview:
    return Preview(upload, rows, draft_id, no_room(ctx, upload.saves_as, rows), ctx.navigates)


def _preview(ctx: Context, upload: Upload) -> Preview:
    """Work out what saving would change, and store the upload if there is anything to act on."""
    rows = compare(ctx, upload)
    upload = replace(upload, replaces=_replaced_sheet_ids(rows), updates=_updates_fingerprint(rows))
    wanted = any(row.needs_a_look for row in rows) or upload.columns_to_check or not rows
    return _seen(ctx, upload, rows, uploads.keep(ctx, upload) if wanted else None)


def players_named(ctx: Context, reading: Reading) -> list[int]:
    """List the user ids in a file's player cells, to be looked up in Discord for a Navigator.

    Left out are one who has the row's character, and an exported player who was erased lately.
    """

    def is_wanted(found: Found, player_id: int) -> bool:
        stamp = states.stamp_here(ctx, found)
        if stamp and ctx.store.characters[stamp.character_id].owner_id == player_id:
            return False
        exported = stamp and stamp.player_id == player_id
        return not (exported and ctx.store.erasures.remembers(player_id))

    named = ((found, found.state.player_id) for found in reading.found if ctx.navigates)
    return [player_id for found, player_id in named if player_id and is_wanted(found, player_id)]


def without_the_gone(ctx: Context, reading: Reading) -> tuple[list[Tab], list[Problem]]:
    """Give a file's tabs without the rows of erased or struck-off characters, and a remark each.

    Refuse if no other character is left.
    """
    gone = [found for found in reading.found if states.is_gone(ctx, found)]
    if gone and gone == reading.found:
        raise Refusal("Every character in that file has been struck off or erased since.")
    stamps = {str(found.state.stamp) for found in gone}
    tabs = [tab.without(lambda row: not stamps.isdisjoint(row.cells)) for tab in reading.tabs]
    return tabs, [Problem(one.line, f"{states.GONE} It is left out.", Weight.GUESS) for one in gone]


def offer(
    ctx: Context,
    submission: Submission,
    reading: Reading,
    chosen: dict[str, Use],
    players: dict[int, str],
) -> Answer | Preview:
    """Submit the sheets at once if they need no preview, or else store and preview them.

    An edit of a sheet that has changed meanwhile is held back. `chosen` holds the columns' uses by
    title, and `players` the members' names by user id.
    """
    if not (reading.found or reading.columns):
        return Rejected(reading.problems, None)
    upload = Upload([], [], submission.purpose, submission.character_id, chosen=chosen)
    upload = replace(upload.read_as(reading), headers=_headers_of(reading.tabs), players=players)
    if _needs_no_preview(ctx, submission, upload, reading):
        return registering.submit(ctx, submission, reading)
    return registering.outdated_edit(ctx, submission) or _preview(ctx, upload)


def _needs_no_preview(ctx: Context, typed: Submission, upload: Upload, reading: Reading) -> bool:
    """Say whether the text can be submitted without a preview.

    It can if nothing was guessed, and it either has faults to correct in the form, or is as the bot
    would write it and drops no notes unasked. A table or a club's file never can.
    """
    if typed.purpose is SavesAs.CLUB or reading.columns or reading.general or reading.unopened:
        return False
    rows = compare(ctx, upload)
    retypable = typed.character_id or (
        len(rows) == 1 and typed.text and limits.form_room(typed.text) >= 0
    )
    if any(row.guesses or (row.problems and not retypable) for row in rows):
        return False
    drops_notes = not typed.character_id and any(
        row.present and row.present.notes.keys() - row.found.sheet.notes.keys() for row in rows
    )
    return bool(reading.problems) or (reading.canonical and not drops_notes)


def show(ctx: Context, draft_id: int) -> Preview:
    """Load the preview of the actor's stored upload."""
    upload = uploads.peek(ctx, draft_id)
    if len(upload.sheets) != len(upload.replaces):
        raise Refusal(uploads.CHANGED)
    return _seen(ctx, upload, compare(ctx, upload), draft_id)


def for_the_club(ctx: Context, draft_id: int) -> Preview:
    """Preview a Navigator's upload again, as the club's characters and not their own."""
    return _preview(ctx, replace(uploads.take(ctx, draft_id), saves_as=SavesAs.CLUB))


def with_columns(ctx: Context, draft_id: int, chosen: dict[str, Use], reading: Reading) -> Preview:
    """Preview the actor's upload again, as read with a new choice of column uses."""
    upload = uploads.with_tabs(ctx, draft_id)
    drafts.discard(ctx, draft_id)
    return _preview(ctx, replace(upload.read_as(reading), chosen=chosen))


def overwrite(ctx: Context, draft_id: int, place: int) -> Preview:
    """Preview again, with one row overwriting its character, even in cells that are unchanged."""
    origin = show(ctx, draft_id).upload.sheets[place].origin
    upload = uploads.take(ctx, draft_id)
    return _preview(ctx, replace(upload, overwriting=[*upload.overwriting, origin]))


def text_to_fix(ctx: Context, draft_id: int, place: int) -> tuple[SavesAs, str]:
    """Give the upload's purpose, and its sheet at index `place` as text with problems marked.

    Refuse if the text is too long for a form.
    """
    seen = show(ctx, draft_id)
    found, row = seen.upload.sheets[place], seen.rows[place]
    text = marked(found, row.problems)
    if limits.form_room(text) < 0:
        raise Refusal(
            f"That sheet is over the form's {limits.FORM:,} characters. Shorten the file."
        )
    return seen.upload.saves_as, text


def fix(ctx: Context, draft_id: int, place: int, reading: Reading) -> Preview | Done:
    """Replace the previewed sheet at index `place` with `reading`, or drop it, and preview again.

    An upload of one sheet, not the club's, is saved at once if it is now as the bot would write it,
    has no problems and replaces no sheet that the preview had not named.
    """
    was = uploads.take(ctx, draft_id)
    if len(was.sheets) != len(was.replaces):
        raise Refusal(uploads.CHANGED)
    if not reading.found and (reading.text or "").strip():
        raise Refusal(reading.problems[0].message)
    typed, before = reading.found, was.sheets[place].sheet
    if was.saves_as is SavesAs.CLUB:
        typed = [vetted_edit(found, before, ownership.signature(before)) for found in typed]
    upload = was.with_fix(place, typed)
    sheets = upload.sheets
    if not sheets:
        raise Refusal("That would leave nothing to save. Press Cancel to drop it all.")
    if len(sheets) > limits.SHEETS_PER_FILE:
        raise Refusal(f"A file holds at most {limits.SHEETS_PER_FILE} sheets.")
    general = [*was.general, *(reading.general if reading.found else ())]
    seen = _preview(ctx, replace(upload, general=general))
    alone = len(sheets) == len(was.sheets) == 1 and upload.saves_as is not SavesAs.CLUB
    named = seen.upload.replaces in (was.replaces, [None])
    sound = reading.canonical and not (seen.rows[0].problems or seen.no_room)
    if seen.draft_id and alone and named and sound:
        return save(ctx, seen.draft_id, beyond_the_rules=False)
    return seen


def save(
    ctx: Context, draft_id: int, beyond_the_rules: bool, only_new: bool = False
) -> Done | Preview:
    """Save the previewed sheets that have no faults, and preview any that are left out.

    If the server has changed since, only preview afresh. `beyond_the_rules` lets a Navigator save
    sheets that break the creation rules, and `only_new` skips existing characters.
    """
    if beyond_the_rules:
        ctx.require_navigator()
    upload = uploads.take(ctx, draft_id)
    rows, purpose = compare(ctx, upload), upload.saves_as
    changing = [row for row in rows if row.changes and not (only_new and row.existing)]
    held_up = [row for row in changing if row.faults or (row.broken and not beyond_the_rules)]
    ready = [row for row in changing if row not in held_up]
    changed = (_replaced_sheet_ids(rows), _updates_fingerprint(rows)) != (
        upload.replaces,
        upload.updates,
    )
    if changed or no_room(ctx, purpose, rows) or not ready:
        return replace(_preview(ctx, upload), outdated=True)
    if upload.chosen:
        _remember(ctx, upload.headers, upload.chosen)
    saved: Saved | Imported
    if purpose is SavesAs.CLUB:
        kept = [row.found.sheet.name for row in rows if row.changes and only_new and row.existing]
        saved = _save_for_club(ctx, ready, kept, _uncorrected(upload))
    else:
        sheets, existing = [row.found for row in ready], [row.existing for row in ready]
        hidden = purpose is SavesAs.HIDDEN_NPC
        saved = registering.save_all(ctx, sheets, existing, npc=purpose.npc, hidden=hidden)
    names = {fold(row.found.sheet.name) for row in rows if not (row.sent_again or row in held_up)}
    # Of two sheets with one name, the older must not come back to replace the newer.
    rest = [row.found for row in held_up if fold(row.found.sheet.name) not in names]
    more = rest and not upload.character_id
    return Done(saved, _preview(ctx, upload.with_only(rest)) if more else None)


def _uncorrected(upload: Upload) -> dict[str, Sheet]:
    """Give each corrected sheet as the file still has it, by its corrected name."""
    fixes = (fix for fix in upload.fixes if len(fix.corrected) == 1)
    return {fix.corrected[0].sheet.name: fix.read.sheet for fix in fixes}


def _save_for_club(
    ctx: Context, rows: list[Compared], kept: list[str], uncorrected: Mapping[str, Sheet]
) -> Imported:
    queued = {row.existing.id for row in rows if row.existing and row.existing.awaits_review}
    new, updated = list[Character](), list[Character]()
    places = _places(ctx, rows)
    posted = {
        place.channel_id: place for row, place in zip(rows, places, strict=True) if row.update
    }
    told_in = {
        channel_id: Announcement(ctx, post_entry(ctx, write_entry(ctx, place, Kind.IMPORTED)))
        for channel_id, place in posted.items()
    }
    edits = Announcement(ctx)
    for row, place in zip(rows, places, strict=True):
        name, told = row.found.sheet.name, told_in.get(place.channel_id, edits)
        character = row.existing or saving.create(ctx, name, npc=False, unclaimed=True)
        (updated if row.existing else new).append(character)
        if row.new_sheet and character.owner_id not in (None, ctx.actor.user_id):
            told.add(Kind.EDITED, character)
        if row.update:
            states.apply(ctx, character, row.update, told)
        source = merging.source_of(row.found)
        if name in uncorrected and not row.existing:
            # As a first version, it lets the next import know the row and what was corrected.
            as_read = merging.as_read(uncorrected[name], row.found.sheet)
            saving.propose(ctx, character, as_read, source)
        # Last, since a change of player deletes the personal notes.
        if row.new_sheet:
            saving.save(ctx, character, row.found, None if name in uncorrected else source)
        if row.new_sheet and row.waiting:
            saving.propose(ctx, character, row.waiting)
            ctx.store.characters.save(character)
        if row.update and row.update.to:
            ownership.wipe_replaced_notes(ctx, character)
    saving.call_for_review(ctx, [c for c in (*new, *updated) if c.id not in queued])
    to_review = sum(one.awaits_review for one in (*new, *updated))
    return Imported(new, updated, to_review, kept, list(posted), in_office(ctx))


def _places(ctx: Context, rows: list[Compared]) -> list[Place]:
    """Find, for each row, the place where its changes are announced."""
    known = [places_for(ctx, row.existing)[0] if row.existing else ctx.here for row in rows]
    # From the Navigators' channel, a character that has been seen nowhere goes with the others.
    elsewhere = [one for one in known if one.channel_id != ctx.here.channel_id]
    return [one if one in elsewhere else next(iter(elsewhere), one) for one in known]


def _headers_of(tabs: Sequence[Tab]) -> int:
    tables = (table for tab in tabs for table in tab.tables)
    return fingerprint(sorted({c for one in tables if one.header for c in one.header.filled}))


def _chooser(ctx: Context) -> int | None:
    return None if ctx.navigates else ctx.actor.user_id


def remembered(ctx: Context, tabs: Sequence[Tab]) -> dict[str, Use]:
    """Load the column uses last chosen for these headers, by the actor or the Navigators."""
    headers, known = _headers_of(tabs), ctx.store[ColumnChoices].of(ctx.guild_id, _chooser(ctx))
    uses = next((one.uses for one in known if one.headers == headers), {})
    return {title: Use[name] for title, name in uses.items()}


def _remember(ctx: Context, headers: int, chosen: Mapping[str, Use]) -> None:
    choices = ctx.store[ColumnChoices]
    known = choices.of(ctx.guild_id, _chooser(ctx))
    kept = [one for one in known if one.headers != headers][1 - MOST_REMEMBERED :]
    for one in known:
        if one not in kept:
            choices.delete(one)
    uses = {title: use.name for title, use in chosen.items()}
    choices.add(
        ColumnChoice(guild_id=ctx.guild_id, user_id=_chooser(ctx), headers=headers, uses=uses)
    )
