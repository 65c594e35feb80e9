"""Submitting and correcting sheets, and paging through rosters."""

import discord

from bot.game.characters import dossiers, npcs, registering
from bot.game.characters.registering import NameTaken, Purpose, Rejected, Submission
from bot.game.characters.templates import templates
from bot.game.core.context import Refusal
from bot.sheets import limits
from bot.sheets.reader import TOO_LARGE, Unreadable, decode
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.characters import registering as screen
from bot.ui.screens.characters import rosters

handles = Routes()


async def submit(reply: Reply, submission: Submission) -> None:
    result = await reply.write(registering.submit, submission)
    await reply.update(
        screen.rejected(result) if isinstance(result, Rejected) else screen.saved(result)
    )


async def upload(reply: Reply, file: discord.Attachment, purpose: Purpose) -> None:
    if file.size > limits.FILE_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        text = decode(await reply.wait(file.read()))
    except Unreadable as error:
        raise Refusal(str(error)) from error
    await submit(reply, Submission(text, purpose))


@handles(Press.SHEET)
async def typed_sheet(reply: Reply, purpose: Purpose, character_id: int | None = None) -> None:
    await submit(reply, Submission(reply.typed, purpose, character_id))


@handles(Press.FIX_SHEET)
async def fix_sheet(reply: Reply, draft_id: int) -> None:
    await reply.form(screen.sheet_form(await reply.read(registering.reopen, draft_id)))


@handles(Press.RENAME_TEMPLATE)
async def rename_template(reply: Reply, template: str) -> None:
    await reply.form(screen.name_form(template, NameTaken(templates()[template].name)))


@handles(Press.TEMPLATE_NAME)
async def named_template(reply: Reply, template: str) -> None:
    result = await reply.write(registering.from_template, template, reply.typed)
    if isinstance(result, NameTaken):
        await reply.update(screen.name_taken(template, result))
    else:
        await reply.update(screen.saved(result))


@handles(Press.ROSTER)
async def roster(reply: Reply, everyone: bool, page: int = 0) -> None:
    await reply.update(rosters.roster(await reply.read(dossiers.roster, everyone), everyone, page))


@handles(Press.NPC_ROSTER)
async def npc_roster(reply: Reply, page: int = 0) -> None:
    await reply.update(rosters.npc_roster(await reply.read(npcs.roster), page))
