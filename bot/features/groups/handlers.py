"""The buttons on a group that is gathering."""

from functools import partial

from bot.display.presses import Press
from bot.display.text import bold
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.handlers import show
from bot.features.contests.screens import cards, questions
from bot.features.groups import actions, screens
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.SHOW_GROUP)
async def show_group(reply: Reply, contest_id: int) -> None:
    await reply.update(cards.private_group_card(await reply.read(actions.own_group, contest_id)))


@handles(Press.JOIN)
async def join(reply: Reply, contest_id: int, page: int = 0) -> None:
    joined = await reply.write(actions.join, contest_id, reply.chosen_id)
    if isinstance(joined, CharacterMenu):
        await reply.update(questions.character_menu(joined, partial(Press.JOIN, contest_id), page))
    else:
        await reply.update(screens.joined(contest_id, joined))


@handles(Press.BRING)
async def bring(reply: Reply, contest_id: int, character_id: int) -> None:
    member = await reply.write(actions.bring, contest_id, character_id, reply.choice)
    await reply.update(screens.joined(contest_id, member, reply.choice))


@handles(Press.LEAVE)
async def leave(reply: Reply, contest_id: int) -> None:
    character = await reply.write(actions.leave, contest_id)
    await reply.private(f"{bold(character.name)} has left the group.")


@handles(Press.LOCK_GROUP)
async def lock_group(reply: Reply, contest_id: int) -> None:
    if prompt := await reply.write(actions.lock_group, contest_id):
        await show(reply, prompt)
    else:
        await reply.update("The group is locked in.")
