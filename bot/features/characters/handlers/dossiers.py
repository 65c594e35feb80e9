"""Submitting and correcting sheets, and paging through rosters."""

from dataclasses import replace

import discord

from bot.core.context import Refusal
from bot.features.characters.actions import active, dossiers, registering
from bot.features.characters.actions.registering import NameTaken, Outdated, Purpose, Submission
from bot.features.characters.screens import registering as screen
from bot.features.characters.screens import rosters
from bot.features.characters.screens.dossiers import switched
from bot.sheets import limits
from bot.sheets.reader import TOO_LARGE, read_file
from bot.sheets.results import Reading, Unreadable
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def submit(reply: Reply, submission: Submission, *, overrule: bool = False) -> None:
    reading = await reply.in_thread(submission.read)
    result = await reply.write(registering.submit, submission, reading, overrule=overrule)
    await reply.update(screen.answer(result))


async def read_upload(reply: Reply, file: discord.Attachment, *, npc: bool = False) -> Reading:
    """Download a file of sheets, and read it in a child process."""
    if file.size > limits.FILE_BYTES:
        raise Refusal(TOO_LARGE)
    data = await reply.wait(file.read())
    try:
        return await reply.in_process(read_file, data, npc=npc, check=False)
    except Unreadable as error:
        raise Refusal(str(error)) from error


async def upload(reply: Reply, file: discord.Attachment, purpose: Purpose) -> None:
    reading = await read_upload(reply, file, npc=purpose.npc)
    # A workbook has no text that a form could reopen.
    submission = Submission("" if reading.text is None else reading.text, purpose)
    message = screen.answer(await reply.write(registering.submit, submission, reading))
    await reply.update(screen.with_encoding_advice(message, reading))


@handles(Press.OVERRULE)
async def overrule(reply: Reply, draft_id: int) -> None:
    await submit(reply, await reply.read(registering.draft_of, draft_id), overrule=True)


@handles(Press.SHEET)
async def typed_sheet(
    reply: Reply, purpose: Purpose, character_id: int | None = None, fingerprint: int | None = None
) -> None:
    seen = None if character_id is None or fingerprint is None else {character_id: fingerprint}
    await submit(reply, Submission(reply.typed, purpose, character_id, seen))


@handles(Press.FIX_SHEET)
async def fix_sheet(reply: Reply, draft_id: int) -> None:
    draft = await reply.write(registering.reopen, draft_id)
    if isinstance(draft, Outdated):
        await reply.update(screen.answer(draft))
    else:
        await reply.form(screen.draft_form(draft_id, draft))


@handles(Press.FIXED_SHEET)
async def fixed_sheet(reply: Reply, draft_id: int) -> None:
    draft = await reply.read(registering.draft_of, draft_id)
    await submit(reply, replace(draft, text=reply.typed))


@handles(Press.EDIT_SHEET)
async def edit_sheet(reply: Reply, character_id: int) -> None:
    await reply.form(screen.edit_form(await reply.read(registering.editable, character_id)))


@handles(Press.BRING_BACK)
async def bring_back(reply: Reply, character_id: int) -> None:
    await reply.update(switched(await reply.write(active.bring_back, character_id)))


@handles(Press.RENAME_TEMPLATE)
async def rename_template(reply: Reply, template: str) -> None:
    await reply.form(screen.name_form(template))


@handles(Press.TEMPLATE_NAME)
async def named_template(reply: Reply, template: str) -> None:
    result = await reply.write(registering.from_template, template, reply.typed)
    if isinstance(result, NameTaken):
        await reply.update(screen.name_taken(template, result))
    else:
        await reply.update(screen.answer(result))


@handles(Press.ROSTER)
async def roster(reply: Reply, everyone: bool, page: int = 0) -> None:
    await reply.update(rosters.roster(await reply.read(dossiers.roster, everyone), everyone, page))
