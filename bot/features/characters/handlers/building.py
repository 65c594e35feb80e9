"""The steps of /dossier build."""

from bot.display.presses import Press
from bot.features.characters.actions import building
from bot.features.characters.actions.building import Progress
from bot.features.characters.actions.choices import Move
from bot.features.characters.screens import building as screen
from bot.features.characters.screens import building_forms as forms
from bot.features.characters.screens.registering import answer
from bot.rules.sheet import Rank
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def begin(reply: Reply) -> None:
    if unfinished := await reply.read(building.begin):
        await reply.private(screen.draw(unfinished, resumed=True))
    else:
        await reply.form(forms.name())


@handles(Press.BUILD_RENAME)
async def rename(reply: Reply) -> None:
    await reply.form(forms.name((await reply.read(building.current)).build.name))


@handles(Press.BUILD_RESTART)
async def restart(reply: Reply) -> None:
    await reply.form(forms.starting_over(await reply.read(building.current)))


@handles(Press.BUILD_NAME)
async def named(reply: Reply, discarding: int | None = None) -> None:
    await reply.update(screen.draw(await reply.write(building.name, reply.typed, discarding)))


@handles(Press.BUILD_CHOOSE)
async def choose(reply: Reply, version: int, move: Move) -> None:
    places = [int(value.rpartition(".")[2]) for value in incoming.chosen(reply.interaction)]
    await reply.update(screen.draw(await reply.write(building.choose, version, move, places)))


@handles(Press.BUILD_TYPE)
async def ask_for_text(reply: Reply, version: int) -> None:
    now = await reply.read(building.current)
    if version == now.version:
        await reply.form(forms.own_words(now))
    else:
        await reply.update(screen.draw(building.moved_on(now)))


@handles(Press.BUILD_SKILLS)
async def typed_skills(reply: Reply, rank: Rank) -> None:
    await reply.update(screen.draw(await reply.write(building.type_skills, rank, reply.typed)))


@handles(Press.BUILD_WEAKNESS)
async def typed_weakness(reply: Reply) -> None:
    await reply.update(screen.draw(await reply.write(building.type_weakness, reply.typed)))


@handles(Press.BUILD_BACK)
async def back(reply: Reply, version: int) -> None:
    await reply.update(screen.draw(await reply.write(building.back, version)))


@handles(Press.BUILD_SAVE)
async def save(reply: Reply, version: int) -> None:
    result = await reply.write(building.save, version)
    await reply.update(screen.draw(result) if isinstance(result, Progress) else answer(result))
