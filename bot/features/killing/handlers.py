"""The buttons on an intent to kill."""

from functools import partial

from bot.display.presses import Press
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.handlers import show_declared
from bot.features.contests.screens.questions import character_menu, skill_menu
from bot.features.killing import actions, screens
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()
_KILLED = "The blow falls."


@handles(Press.SHOW_INTENT)
async def show_intent(reply: Reply, intent_id: int) -> None:
    await reply.update(screens.decision(await reply.read(actions.decision, intent_id)))


@handles(Press.INTERVENE)
async def intervene(reply: Reply, intent_id: int, page: int = 0) -> None:
    menu = await reply.read(actions.intervene_menu, intent_id, reply.chosen_id)
    if isinstance(menu, CharacterMenu):
        await reply.update(character_menu(menu, partial(Press.INTERVENE, intent_id), page))
    else:
        await reply.update(skill_menu(menu, Press.INTERVENE_WITH(intent_id, menu.character.id)))


@handles(Press.INTERVENE_WITH)
async def intervene_with(reply: Reply, intent_id: int, character_id: int | None = None) -> None:
    result = await reply.announce(actions.intervene, intent_id, reply.choice, character_id)
    await show_declared(reply, result)


@handles(Press.CLOSE_WINDOW)
async def close_window(reply: Reply, intent_id: int) -> None:
    await reply.write(actions.close_window, intent_id)
    await reply.update("The window is closed.")


@handles(Press.STRIKE)
async def strike(reply: Reply, intent_id: int) -> None:
    killed = await reply.write(actions.strike, intent_id)
    await reply.update(_KILLED if killed else "The victim's player or a Navigator now decides.")


@handles(Press.ALLOW)
async def allow(reply: Reply, intent_id: int) -> None:
    await reply.write(actions.allow, intent_id)
    await reply.update(_KILLED)


@handles(Press.SPARE)
async def spare(reply: Reply, intent_id: int) -> None:
    await reply.write(actions.spare, intent_id)
    await reply.update("Refused. Nobody dies.")


@handles(Press.WITHDRAW)
async def withdraw(reply: Reply, intent_id: int) -> None:
    await reply.write(actions.withdraw, intent_id)
    await reply.update("The intent is withdrawn.")
