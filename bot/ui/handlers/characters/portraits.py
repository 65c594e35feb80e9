"""Uploading a portrait, and confirming its removal."""

import discord

from bot.game.characters import portraits
from bot.ui.core.portraits import check_size, shrink
from bot.ui.core.presses import Press
from bot.ui.core.text import bold
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.characters import portraits as screen

handles = Routes()


async def upload(reply: Reply, image: discord.Attachment, typed: str | None) -> None:
    check_size(image.size, image.width, image.height)
    character = await reply.read(portraits.settable, typed)
    jpeg = await reply.in_process(shrink, await reply.wait(image.read()))
    await reply.private(screen.saved(await reply.write(portraits.set_portrait, character.id, jpeg)))


async def offer_removal(reply: Reply, typed: str | None) -> None:
    await reply.private(screen.removal_question(await reply.read(portraits.removable, typed)))


@handles(Press.REMOVE_PORTRAIT)
async def remove(reply: Reply, character_id: int, fingerprint: int) -> None:
    character = await reply.write(portraits.remove, character_id, fingerprint)
    await reply.update(f"The portrait of {bold(character.name)} is removed.")
