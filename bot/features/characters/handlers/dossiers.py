"""The controls that edit a sheet, name a template and page through rosters."""

from bot.display.presses import Press
from bot.features.characters.actions import active, dossiers, registering
from bot.features.characters.actions.registering import NameTaken
from bot.features.characters.screens import registering as screen
from bot.features.characters.screens import rosters
from bot.features.characters.screens.dossiers import switched
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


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
