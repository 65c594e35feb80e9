"""Uploading or typing sheets, and the controls of their preview."""

from dataclasses import replace

import discord

from bot import limits
from bot.core import drafts
from bot.core.context import Context, Refusal
from bot.display.paging import MENU_OPTIONS
from bot.display.presses import Press
from bot.features.characters.actions import registering
from bot.features.characters.actions.registering import Answer, Outdated, SavesAs, Submission
from bot.features.characters.screens import registering as sheet_screen
from bot.features.imports import screens
from bot.features.imports.actions import previews, uploads
from bot.features.imports.actions.previews import Done, Preview
from bot.sheets.columns import Use
from bot.sheets.files import TOO_LARGE
from bot.sheets.reader import read_file, read_sheets, read_tabs
from bot.sheets.results import Reading
from bot.sheets.writer import unmarked
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def _show(reply: Reply, result: Answer | Preview | Done) -> None:
    if isinstance(result, Preview):
        await reply.update(screens.preview(result))
    elif isinstance(result, Done):
        await reply.update(screens.done(result))
    else:
        await reply.update(sheet_screen.answer(result))


async def upload(reply: Reply, file: discord.Attachment, purpose: SavesAs) -> None:
    """Download a file of sheets, read it in a child process, and save or preview it."""
    if purpose.for_navigators:
        await reply.read(Context.require_navigator)
    if file.size > limits.FILE_BYTES:
        raise Refusal(TOO_LARGE)
    data = await reply.wait(file.read())
    reading = await reply.open_upload(read_file, data, npc=purpose.npc, check=False)
    await _offer(reply, Submission(reading.text or "", purpose), reading)


async def _submit(reply: Reply, submission: Submission) -> None:
    await _offer(reply, submission, await reply.in_thread(submission.read))


async def _offer(reply: Reply, submission: Submission, reading: Reading) -> None:
    chosen = await reply.read(previews.remembered, reading.tabs) if reading.tabs else {}
    tabs, gone = await reply.read(previews.without_the_gone, reading) if reading.tabs else ([], [])
    if chosen or gone:
        again = await reply.open_upload(read_tabs, tabs, chosen, npc=submission.purpose.npc)
        reading = replace(again, unopened=[*reading.unopened, *gone])
    named = await reply.read(previews.players_named, reading) if reading.columns else ()
    players = await reply.members(named)
    await _show(reply, await reply.write(previews.offer, submission, reading, chosen, players))


@handles(Press.SHEET)
async def typed_sheet(
    reply: Reply, purpose: SavesAs, character_id: int | None = None, fingerprint: int | None = None
) -> None:
    seen = None if character_id is None or fingerprint is None else {character_id: fingerprint}
    await _submit(reply, Submission(reply.typed, purpose, character_id, seen))


@handles(Press.FIX_SHEET)
async def reopen_text(reply: Reply, draft_id: int) -> None:
    draft = await reply.write(registering.reopen, draft_id)
    if isinstance(draft, Outdated):
        await _show(reply, draft)
    else:
        await reply.form(sheet_screen.draft_form(draft_id, draft))


@handles(Press.FIXED_SHEET)
async def retyped_sheet(reply: Reply, draft_id: int) -> None:
    draft = await reply.read(registering.draft_of, draft_id)
    await _submit(reply, replace(draft, text=reply.typed))


@handles(Press.OVERRULE)
async def overrule(reply: Reply, draft_id: int) -> None:
    draft = await reply.read(registering.draft_of, draft_id)
    reading = await reply.in_thread(draft.read)
    await _show(reply, await reply.write(registering.submit, draft, reading, overrule=True))


@handles(Press.PREVIEW)
async def turn_page(
    reply: Reply, draft_id: int, page: int = 0, column_page: int | None = None
) -> None:
    seen = await reply.read(previews.show, draft_id)
    await reply.update(screens.preview(seen, page, column_page))


@handles(Press.PREVIEW_FILE)
async def as_file(reply: Reply, draft_id: int) -> None:
    seen = await reply.read(previews.show, draft_id)
    await reply.private(await reply.in_thread(screens.as_file, seen))


@handles(Press.COLUMN)
async def pick_column(reply: Reply, draft_id: int) -> None:
    upload = await reply.read(uploads.with_tabs, draft_id)
    await reply.update(screens.column_uses(upload, draft_id, int(reply.choice)))


@handles(Press.COLUMN_USE)
async def use_column(reply: Reply, draft_id: int, place: int) -> None:
    upload = await reply.read(uploads.with_tabs, draft_id)
    chosen = upload.choosing(place, Use[reply.choice])
    reading = await reply.open_upload(read_tabs, upload.tabs, chosen, npc=upload.saves_as.npc)
    seen = await reply.write(previews.with_columns, draft_id, chosen, reading)
    await reply.update(screens.preview(seen, 0, place // MENU_OPTIONS))


@handles(Press.OVERWRITE)
async def overwrite(reply: Reply, draft_id: int, place: int) -> None:
    await _show(reply, await reply.write(previews.overwrite, draft_id, place))


@handles(Press.FIX_READING)
async def fix(reply: Reply, draft_id: int, place: int) -> None:
    purpose, text = await reply.read(previews.text_to_fix, draft_id, place)
    await reply.form(screens.fix_form(purpose, text, Press.FIXED_READING(draft_id, place)))


@handles(Press.FIXED_READING)
async def fixed(reply: Reply, draft_id: int, place: int) -> None:
    purpose, shown = await reply.read(previews.text_to_fix, draft_id, place)
    text = unmarked(reply.typed, shown)
    reading = await reply.in_thread(read_sheets, text, npc=purpose.npc, check=False)
    await _show(reply, await reply.write(previews.fix, draft_id, place, reading))


@handles(Press.AS_CLUB)
async def as_club(reply: Reply, draft_id: int) -> None:
    await _show(reply, await reply.write(previews.for_the_club, draft_id))


@handles(Press.SAVE_IMPORT)
async def save(reply: Reply, draft_id: int, beyond_the_rules: bool, only_new: bool = False) -> None:
    await _show(reply, await reply.write(previews.save, draft_id, beyond_the_rules, only_new))


@handles(Press.CANCEL_IMPORT)
async def cancel(reply: Reply, draft_id: int) -> None:
    await reply.write(drafts.cancel, draft_id)
    await reply.update("Cancelled. Nothing changed.")
