"""The controls of the builder, of dossiers and rosters, and of portraits."""

from dataclasses import replace

import discord

from bot.display.message import ACT, Message
from bot.display.presses import Press
from bot.features.characters.actions import building, dossiers, portraits, registering
from bot.features.characters.actions.building import Progress
from bot.features.characters.actions.choices import Move
from bot.features.characters.actions.registering import NameTaken
from bot.features.characters.screens import building as builder
from bot.features.characters.screens import dossiers as dossier_screens
from bot.features.characters.screens import registering as sheet_screens
from bot.features.characters.screens.files import shrink
from bot.rules.sheet import Rank
from bot.ui import incoming
from bot.ui.portraits import check_size
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.BUILD)
async def begin(reply: Reply) -> None:
    if unfinished := await reply.read(building.begin):
        await reply.update(builder.draw(unfinished, resumed=True))
    else:
        await reply.form(builder.name())


@handles(Press.BUILD_RENAME)
async def rename(reply: Reply) -> None:
    await reply.form(builder.name((await reply.read(building.current)).build.name))


@handles(Press.BUILD_RESTART)
async def restart(reply: Reply) -> None:
    await reply.form(builder.starting_over(await reply.read(building.current)))


@handles(Press.BUILD_NAME)
async def named(reply: Reply, discarding: int | None = None) -> None:
    await reply.update(builder.draw(await reply.write(building.name, reply.typed, discarding)))


@handles(Press.BUILD_CHOOSE)
async def choose(reply: Reply, version: int, move: Move) -> None:
    places = [int(value.rpartition(".")[2]) for value in incoming.chosen(reply.interaction)]
    await reply.update(builder.draw(await reply.write(building.choose, version, move, places)))


@handles(Press.BUILD_TYPE)
async def ask_for_text(reply: Reply, version: int) -> None:
    now = await reply.read(building.current)
    if version == now.version:
        await reply.form(builder.own_words(now))
    else:
        await reply.update(builder.draw(building.moved_on(now)))


@handles(Press.BUILD_SKILLS)
async def typed_skills(reply: Reply, rank: Rank) -> None:
    await reply.update(builder.draw(await reply.write(building.type_skills, rank, reply.typed)))


@handles(Press.BUILD_WEAKNESS)
async def typed_weakness(reply: Reply) -> None:
    await reply.update(builder.draw(await reply.write(building.type_weakness, reply.typed)))


@handles(Press.BUILD_BACK)
async def back(reply: Reply, version: int) -> None:
    await reply.update(builder.draw(await reply.write(building.back, version)))


@handles(Press.BUILD_SAVE)
async def save(reply: Reply, version: int) -> None:
    result = await reply.write(building.save, version)
    shown = builder.draw(result) if isinstance(result, Progress) else sheet_screens.answer(result)
    await reply.update(shown)


@handles(Press.EDIT_SHEET)
async def edit_sheet(reply: Reply, character_id: int) -> None:
    await reply.form(sheet_screens.edit_form(await reply.read(registering.editable, character_id)))


@handles(Press.BRING_BACK)
async def bring_back(reply: Reply, character_id: int) -> None:
    switch = await reply.write(dossiers.bring_back, character_id)
    await reply.update(Message(dossier_screens.switched(switch), [[ACT]]))


@handles(Press.TEMPLATE)
async def use_template(reply: Reply, template: str | None = None) -> None:
    template = template or reply.choice
    result = await reply.write(registering.from_template, template)
    if isinstance(result, NameTaken):
        await reply.form(replace(sheet_screens.name_form(template, result), text=reply.actor.name))
    else:
        await reply.update(sheet_screens.answer(result))


@handles(Press.RENAME_TEMPLATE)
async def rename_template(reply: Reply, template: str) -> None:
    await reply.form(sheet_screens.name_form(template))


@handles(Press.TEMPLATE_NAME)
async def named_template(reply: Reply, template: str) -> None:
    result = await reply.write(registering.from_template, template, reply.typed)
    if isinstance(result, NameTaken):
        await reply.update(sheet_screens.name_taken(template, result))
    else:
        await reply.update(sheet_screens.answer(result))


@handles(Press.ROSTER)
async def roster(reply: Reply, everyone: bool, page: int = 0) -> None:
    characters = await reply.read(dossiers.roster, everyone)
    await reply.update(dossier_screens.roster(characters, everyone, page))


async def upload(reply: Reply, image: discord.Attachment, typed: str | None) -> None:
    check_size(image.size, image.width, image.height)
    ids = await reply.read(portraits.settable, typed)
    jpeg = await reply.open_upload(shrink, await reply.wait(image.read()))
    portrayed = await reply.write(portraits.set_portrait, ids, jpeg)
    await reply.private(dossier_screens.portrait_saved(portrayed))


async def offer_removal(reply: Reply, typed: str | None) -> None:
    portrayed = await reply.read(portraits.removable, typed)
    await reply.private(dossier_screens.removal_question(portrayed))


@handles(Press.REMOVE_PORTRAIT)
async def remove_portrait(
    reply: Reply, character_id: int, fingerprint: int, with_band: bool = False
) -> None:
    removed = await reply.write(portraits.remove, character_id, fingerprint, with_band)
    await reply.update(dossier_screens.portrait_removed(removed))
