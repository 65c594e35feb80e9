"""Uploading a club's file, and saving it."""

import discord

from bot.core.context import Context
from bot.features.characters.actions.registering import Rejected
from bot.features.characters.handlers.dossiers import read_upload
from bot.features.characters.screens import registering as screen
from bot.features.club.actions import importing, previews
from bot.features.club.actions.importing import Imported, Preview
from bot.features.club.screens import importing as club_screen
from bot.ui.message import Message
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


def _club_answer(result: Preview | Imported | Rejected) -> Message:
    if isinstance(result, Preview):
        return club_screen.preview(result)
    return (
        screen.answer(result)
        if isinstance(result, Rejected)
        else Message(club_screen.imported(result))
    )


@handles(Press.SAVE_CLUB)
async def save_club(
    reply: Reply, draft_id: int, beyond_the_rules: bool, only_new: bool = False
) -> None:
    result = await reply.write(importing.save, draft_id, beyond_the_rules, only_new)
    await reply.update(_club_answer(result))


@handles(Press.CANCEL_CLUB)
async def cancel(reply: Reply, draft_id: int) -> None:
    await reply.write(previews.cancel, draft_id)
    await reply.update("Cancelled. Nothing changed.")


async def upload(reply: Reply, file: discord.Attachment) -> None:
    await reply.read(Context.require_navigator)
    reading = await read_upload(reply, file)
    message = _club_answer(await reply.write(importing.preview, reading))
    await reply.update(screen.with_encoding_advice(message, reading))
