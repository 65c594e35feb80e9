"""Starting a contest from a button, and gathering a group."""

from functools import partial

from bot.game.contests import declaring, groups, repeating
from bot.game.contests.availability import CharacterMenu
from bot.game.contests.declaring import SkillQuestion
from bot.game.contests.prompts import Prompt
from bot.game.contests.repeating import AttackMenu
from bot.rules.sheet import Basis
from bot.rules.wounds import Weapon
from bot.ui.core.presses import Press
from bot.ui.core.text import bold
from bot.ui.handlers.contests import responding
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests import questions
from bot.ui.screens.contests.groups import card as group_card
from bot.ui.screens.contests.groups import joined as group_joined

handles = Routes()


async def show(reply: Reply, result: Prompt | SkillQuestion | AttackMenu) -> None:
    if isinstance(result, SkillQuestion):
        await reply.update(questions.skill_question(result))
    elif isinstance(result, AttackMenu):
        await reply.update(questions.attack_menu(result))
    elif result.view.group and not reply.announced:
        await reply.update(group_card(result.view, privately=True))
    elif result.need or not reply.announced:
        await responding.show(reply, result)


@handles(Press.CANCEL)
async def cancel(reply: Reply) -> None:
    await reply.update("Cancelled. Nothing changed.")


@handles(Press.PLAY_SKILL)
async def play_skill(reply: Reply, draft_id: int, basis: Basis, choice: int | None = None) -> None:
    await show(reply, await reply.announce(declaring.answer_question, draft_id, basis, choice))


@handles(Press.AGAIN)
async def again(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.announce(repeating.again, contest_id))


@handles(Press.STRIKE_BACK)
async def strike_back(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.announce(repeating.strike_back, contest_id))


@handles(Press.STRIKE_WITH)
async def strike_with(reply: Reply, contest_id: int, weapon: Weapon) -> None:
    chosen = reply.choice, weapon
    await show(reply, await reply.announce(repeating.strike_back, contest_id, chosen))


@handles(Press.SHOW_GROUP)
async def show_group(reply: Reply, contest_id: int) -> None:
    await reply.private(group_card(await reply.read(groups.own_group, contest_id), privately=True))


@handles(Press.JOIN)
async def join(reply: Reply, contest_id: int, page: int = 0) -> None:
    joined = await reply.write(groups.join, contest_id, reply.chosen_id)
    if isinstance(joined, CharacterMenu):
        await reply.update(questions.character_menu(joined, partial(Press.JOIN, contest_id), page))
    else:
        await reply.update(group_joined(contest_id, joined))


@handles(Press.BRING)
async def bring(reply: Reply, contest_id: int, character_id: int) -> None:
    member = await reply.write(groups.bring, contest_id, character_id, reply.choice)
    await reply.update(group_joined(contest_id, member, reply.choice))


@handles(Press.LEAVE)
async def leave(reply: Reply, contest_id: int) -> None:
    character = await reply.write(groups.leave, contest_id)
    await reply.private(f"{bold(character.name)} has left the group.")


@handles(Press.LOCK_GROUP)
async def lock_group(reply: Reply, contest_id: int) -> None:
    if prompt := await reply.write(groups.lock_group, contest_id):
        await responding.show(reply, prompt)
    else:
        await reply.update("The group is locked in.")
