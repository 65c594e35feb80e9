"""Uploading a portrait, and confirming its removal."""

import discord

from bot.display.presses import Press
from bot.features.characters.actions import portraits
from bot.features.characters.screens import portraits as screen
from bot.features.characters.screens.files import shrink
from bot.ui.portraits import check_size
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def upload(reply: Reply, image: discord.Attachment, typed: str | None) -> None:
    check_size(image.size, image.width, image.height)
    ids = await reply.read(portraits.settable, typed)
    jpeg = await reply.open_upload(shrink, await reply.wait(image.read()))
    await reply.private(screen.saved(await reply.write(portraits.set_portrait, ids, jpeg)))


async def offer_removal(reply: Reply, typed: str | None) -> None:
    await reply.private(screen.removal_question(await reply.read(portraits.removable, typed)))


@handles(Press.REMOVE_PORTRAIT)
async def remove(
    reply: Reply, character_id: int, fingerprint: int, with_band: bool = False
) -> None:
    removed = await reply.write(portraits.remove, character_id, fingerprint, with_band)
    await reply.update(screen.removed(removed))
