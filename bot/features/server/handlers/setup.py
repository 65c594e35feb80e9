"""Changing a server's settings, and showing them."""

from bot.display.presses import Press
from bot.features.server.actions.setup import Choices, configure
from bot.features.server.screens.checkup import checks
from bot.features.server.screens.setup import summary
from bot.ui.reply import BACKUPS_FAILING, Reply
from bot.ui.router import Routes

handles = Routes()


async def apply(reply: Reply, choices: Choices) -> None:
    guild = await reply.write(configure, choices)
    obstacle = await reply.wait(reply.runtime.sender.access.obstacle(reply.interaction))
    problems = checks(reply.interaction, guild, obstacle)
    if reply.runtime.backups_failing.is_set():
        problems.append(BACKUPS_FAILING)
    await reply.update(summary(guild, problems))


@handles(Press.CLEAR_CHANNEL)
async def clear_channel(reply: Reply) -> None:
    await apply(reply, Choices(navigator_channel_id=0))
