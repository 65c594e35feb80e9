"""Stepping in for a friend."""

from functools import partial

from bot.display.message import Frame
from bot.display.presses import Press
from bot.display.text import bold
from bot.features.contests.actions import shielding
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.shielding import Offered
from bot.features.contests.handlers import responding
from bot.features.contests.screens.questions import character_menu
from bot.features.contests.screens.shielding import attack_menu, offer
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def _step_in(reply: Reply, contest_id: int, character_id: int | None, page: int = 0) -> None:
    match await reply.write(shielding.step_in, contest_id, character_id):
        case CharacterMenu() as menu:
            await reply.update(character_menu(menu, partial(Press.STEP_IN, contest_id), page))
        case Offered(friend, target):
            await reply.update(
                f"{bold(friend.name)} offers to step in for {bold(target.name)}. "
                "You are called if that is accepted."
            )
        case Prompt() as prompt:
            await responding.show(reply, prompt)
        case None:
            await reply.update("Stepped in.")


@handles(Press.STEP_IN)
async def step_in(reply: Reply, contest_id: int, page: int = 0) -> None:
    await _step_in(reply, contest_id, reply.chosen_id, page)


@handles(Press.STEP_IN_ROUND)
async def step_into_round(reply: Reply, card_id: int) -> None:
    if reply.chosen_id:
        await _step_in(reply, reply.chosen_id, None)
        return
    attacks = await reply.read(shielding.in_round, card_id)
    if len(attacks) == 1:
        await _step_in(reply, attacks[0].contest.id, None)
    else:
        await reply.update(attack_menu(card_id, attacks))


@handles(Press.ANSWER_OFFER)
async def answer(reply: Reply, contest_id: int, friend_id: int, agreed: bool) -> None:
    if prompt := await reply.write(shielding.answer, contest_id, friend_id, agreed):
        await responding.show(reply, prompt)
    else:
        await reply.update("Accepted." if agreed else "Declined. The attack goes on as it was.")


@handles(Press.SHOW_OFFER)
async def show_offer(reply: Reply, contest_id: int) -> None:
    view = await reply.read(shielding.standing_offer, contest_id)
    await reply.update(offer(view, Frame(view.mark)) or "That offer has lapsed.")
