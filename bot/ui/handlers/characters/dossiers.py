"""Submitting and correcting sheets, and paging through rosters."""

import discord

from bot.game.characters import dossiers, npcs, registering
from bot.game.characters.registering import NameTaken, Outdated, Purpose, Submission
from bot.game.core.context import Refusal
from bot.sheets import limits
from bot.sheets.reader import TOO_LARGE, Unreadable, read_file
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.characters import registering as screen
from bot.ui.screens.characters import rosters
from bot.ui.screens.characters.dossiers import now_active

handles = Routes()


async def submit(reply: Reply, submission: Submission) -> None:
    await reply.update(screen.answer(await reply.write(registering.submit, submission)))


async def upload(reply: Reply, file: discord.Attachment, purpose: Purpose) -> None:
    if file.size > limits.FILE_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        text = read_file(await reply.wait(file.read())).text
    except Unreadable as error:
        raise Refusal(str(error)) from error
    if text is None:
        raise Refusal("Save that workbook as .csv.")
    await submit(reply, Submission(text, purpose))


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
    result = await reply.write(registering.resubmit, draft_id, reply.typed)
    await reply.update(screen.answer(result))


@handles(Press.EDIT_SHEET)
async def edit_sheet(reply: Reply, character_id: int) -> None:
    await reply.form(screen.edit_form(await reply.read(registering.editable, character_id)))


@handles(Press.BRING_BACK)
async def bring_back(reply: Reply, character_id: int) -> None:
    await reply.update(now_active(await reply.write(registering.bring_back, character_id)))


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


@handles(Press.NPC_ROSTER)
async def npc_roster(reply: Reply, page: int = 0) -> None:
    await reply.update(rosters.npc_roster(await reply.read(npcs.roster), page))
