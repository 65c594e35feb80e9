"""The buttons on an intent to kill."""

from bot.game.contests import killing
from bot.ui.core.presses import Press
from bot.ui.handlers.contests import declaring
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests.killing import card
from bot.ui.screens.contests.prompts import skill_menu

handles = Routes()
_KILLED = "The blow falls."


@handles(Press.SHOW_INTENT)
async def show_intent(reply: Reply, intent_id: int) -> None:
    await reply.private(card(await reply.read(killing.standing_intent, intent_id)))


@handles(Press.INTERVENE)
async def intervene(reply: Reply, intent_id: int) -> None:
    menu = await reply.read(killing.intervene_menu, intent_id)
    await reply.private(skill_menu(menu, Press.INTERVENE_WITH(intent_id)))


@handles(Press.INTERVENE_WITH)
async def intervene_with(reply: Reply, intent_id: int) -> None:
    await declaring.show(reply, await reply.announce(killing.intervene, intent_id, reply.choice))


@handles(Press.CLOSE_WINDOW)
async def close_window(reply: Reply, intent_id: int) -> None:
    await reply.write(killing.close_window, intent_id)
    await reply.update("The window is closed. The killer may now strike.")


@handles(Press.STRIKE)
async def strike(reply: Reply, intent_id: int) -> None:
    killed = await reply.write(killing.strike, intent_id)
    await reply.update(_KILLED if killed else "The victim's player or a Navigator now decides.")


@handles(Press.ALLOW)
async def allow(reply: Reply, intent_id: int) -> None:
    killed = await reply.write(killing.allow, intent_id)
    await reply.update(_KILLED if killed else "Allowed. An intervention must be settled first.")


@handles(Press.SPARE)
async def spare(reply: Reply, intent_id: int) -> None:
    await reply.write(killing.spare, intent_id)
    await reply.update("Refused. Nobody dies.")


@handles(Press.WITHDRAW)
async def withdraw(reply: Reply, intent_id: int) -> None:
    await reply.write(killing.withdraw, intent_id)
    await reply.update("The intent is withdrawn.")
