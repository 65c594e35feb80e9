"""Starting a contest from a button, and gathering a group."""

from bot.display.presses import Press
from bot.features.contests.actions import declaring, repeating, spoken
from bot.features.contests.actions.declaring import SkillQuestion
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.repeating import AttackMenu
from bot.features.contests.handlers import responding
from bot.features.contests.screens import questions
from bot.features.contests.screens.groups import for_locker
from bot.rules.sheet import Basis
from bot.rules.wounds import Weapon
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def show(reply: Reply, result: Prompt | SkillQuestion | AttackMenu) -> None:
    if isinstance(result, SkillQuestion):
        await reply.update(questions.skill_question(result))
    elif isinstance(result, AttackMenu):
        await reply.update(questions.attack_menu(result))
    elif result.view.group and not reply.announced:
        await reply.update(for_locker(result))
    elif result.view.initiator.spoken and not result.need:
        found = await reply.read(spoken.after_declaring, result.view.contest.id)
        if found or not reply.announced:
            await responding.show_either(reply, found or result)
    elif result.need or not reply.announced:
        await responding.show(reply, result)


@handles(Press.CANCEL)
async def cancel(reply: Reply) -> None:
    await reply.update("Cancelled. Nothing changed.")


@handles(Press.PLAY_SKILL)
async def play_skill(reply: Reply, draft_id: int, basis: Basis, choice: int | None = None) -> None:
    await show(reply, await reply.announce(declaring.answer_question, draft_id, basis, choice))


@handles(Press.PLAY_OWN_SKILL)
async def play_own_skill(reply: Reply, draft_id: int) -> None:
    await show(reply, await reply.announce(declaring.play_own_skill, draft_id, reply.choice))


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
