"""The buttons on a challenge."""

from bot.game.contests import challenges
from bot.ui.core.presses import Press
from bot.ui.core.text import bold
from bot.ui.handlers.contests import declaring
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests.prompts import skill_menu

handles = Routes()


@handles(Press.ATTEMPT)
async def attempt(reply: Reply, challenge_id: int) -> None:
    menu = await reply.read(challenges.attempt_menu, challenge_id)
    await reply.private(skill_menu(menu, Press.ATTEMPT_WITH(challenge_id, menu.version)))


@handles(Press.ATTEMPT_WITH)
async def attempt_with(reply: Reply, challenge_id: int, version: int) -> None:
    prompt = await reply.announce(challenges.attempt, challenge_id, version, reply.choice)
    await declaring.show(reply, prompt)


@handles(Press.ASSIST)
async def assist(reply: Reply, challenge_id: int, helping: bool) -> None:
    name = bold((await reply.write(challenges.assist, challenge_id, helping)).name)
    await reply.private(f"{name} assists the next attempt." if helping else f"{name} has left.")


@handles(Press.CLOSE_CHALLENGE)
async def close(reply: Reply, challenge_id: int) -> None:
    await reply.write(challenges.close, challenge_id)
    await reply.private("The challenge is closed.")
