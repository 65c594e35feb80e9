"""Setting a check or a challenge, and the buttons on a challenge."""

from functools import partial

from bot.display.message import Frame
from bot.display.presses import Press
from bot.display.text import bold
from bot.features.challenges import screens
from bot.features.challenges.actions import challenges, setting
from bot.features.challenges.actions.challenges import AttemptMenu, Terms
from bot.features.challenges.actions.setting import UnknownSkill, WhatTheyBring
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.actions.views import CardView
from bot.features.contests.handlers import show_declared
from bot.features.contests.screens.cards import check_card
from bot.features.contests.screens.questions import character_menu
from bot.rules.levels import Level
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.voice import require_voice

handles = Routes()


async def _show_attempt(
    reply: Reply, result: Prompt | AttemptMenu | CharacterMenu, challenge_id: int, page: int = 0
) -> None:
    if isinstance(result, CharacterMenu):
        await reply.update(character_menu(result, partial(Press.ATTEMPT, challenge_id), page))
    elif isinstance(result, AttemptMenu):
        await reply.update(screens.attempt_menu(result))
    else:
        await show_declared(reply, result)


async def set_challenge(
    reply: Reply, terms: Terms, level: Level, skill: str | None, clue: str | None
) -> None:
    await require_voice(reply)
    run = reply.post_apart if clue else reply.announce
    await show_obstacle(reply, await run(setting.challenge, terms, level, skill, clue))


async def set_check(
    reply: Reply, skill: str, level: Level, characters: str | None, secret: bool, clue: str | None
) -> None:
    run = reply.post_apart if clue else reply.announce
    await show_obstacle(reply, await run(setting.check, skill, level, characters, secret, clue))


async def show_obstacle(reply: Reply, answer: setting.Answer) -> None:
    """Show a Navigator the next question about a check or challenge, or confirm that it is set.

    A secret check's card is shown here, in private.
    """
    if isinstance(answer, UnknownSkill):
        await reply.update(screens.unknown_skill(answer))
    elif isinstance(answer, WhatTheyBring):
        await reply.update(screens.what_they_bring(answer))
    elif isinstance(answer, CardView) and answer.contests[0].contest.secret:
        await reply.update(check_card(answer, Frame(answer.mark)))
    elif not reply.announced:
        await reply.update("It is set.")


@handles(Press.OBSTACLE_SKILL)
async def use_skill(reply: Reply, draft_id: int, choice: int | None = None) -> None:
    choice = int(reply.choice) if choice is None else choice
    await show_obstacle(reply, await reply.post_apart(setting.use_skill, draft_id, choice))


@handles(Press.OBSTACLE_BRING)
async def bring(reply: Reply, draft_id: int, character_id: int | None = None) -> None:
    skill = reply.choice if character_id else None
    await show_obstacle(reply, await reply.write(setting.bring, draft_id, character_id, skill))


@handles(Press.ATTEMPT)
async def attempt(reply: Reply, challenge_id: int, page: int = 0) -> None:
    menu = await reply.read(challenges.attempt_menu, challenge_id, reply.chosen_id)
    await _show_attempt(reply, menu, challenge_id, page)


@handles(Press.ATTEMPT_WITH)
async def attempt_with(
    reply: Reply, challenge_id: int, version: int, character_id: int | None = None
) -> None:
    terms = challenge_id, version, reply.choice, character_id
    await _show_attempt(reply, await reply.announce(challenges.attempt, *terms), challenge_id)


@handles(Press.ASSIST)
async def assist(reply: Reply, challenge_id: int, helping: bool, page: int = 0) -> None:
    if not helping:
        left = await reply.write(challenges.leave, challenge_id)
        await reply.private(f"{bold(left.name)} has left.")
        return
    helper = await reply.write(challenges.assist, challenge_id, reply.chosen_id)
    if isinstance(helper, CharacterMenu):
        await reply.update(character_menu(helper, partial(Press.ASSIST, challenge_id, True), page))
    else:
        await reply.update(f"{bold(helper.name)} assists the next attempt.")


@handles(Press.CLOSE_CHALLENGE)
async def close(reply: Reply, challenge_id: int) -> None:
    await reply.write(challenges.close, challenge_id)
    await reply.private("The challenge is closed.")
