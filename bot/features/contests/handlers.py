"""The controls that declare a contest, defend, throw, yield, object, step in and open More."""

from functools import partial

from bot.display.message import Frame
from bot.display.presses import Press
from bot.display.text import bold
from bot.features.contests.actions import declaring, orders, responding, shielding, spoken, tasks
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.actions.declaring import AttackMenu, SkillQuestion
from bot.features.contests.actions.details import details
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.actions.shielding import Offered
from bot.features.contests.actions.spoken import Spoken
from bot.features.contests.screens import cards, prompts, questions
from bot.rules.contest import Role
from bot.rules.sheet import Basis
from bot.rules.wounds import Weapon
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.voice import require_voice

handles = Routes()


async def declare(
    reply: Reply,
    target: str,
    skill: str,
    weapon: Weapon | None,
    character: str | None,
    action: str | None,
    group: bool,
    secret: bool = False,
) -> None:
    """Declare an attack or, with no weapon, a contest, and show the declarer what comes next."""
    if action:
        await require_voice(
            reply, await reply.read(declaring.destination, target, character, secret)
        )
    terms = target, skill, weapon, character, action, group, secret
    await show_declared(reply, await reply.announce(declaring.declare, *terms))


async def show_declared(reply: Reply, result: Prompt | SkillQuestion | AttackMenu) -> None:
    """Answer a declaration with its follow-up question, or with the declarer's private prompt.

    A Navigator who declared for a player may get the spoken-throw panel. Nothing private is shown
    if the answer was the public post and the declarer has nothing to do.
    """
    if isinstance(result, SkillQuestion):
        await reply.update(questions.skill_question(result))
    elif isinstance(result, AttackMenu):
        await reply.update(questions.attack_menu(result))
    elif result.view.group and not reply.announced:
        await reply.update(cards.private_group_card(result))
    elif result.view.initiator.spoken and not result.need:
        found = await reply.read(spoken.after_declaring, result.view.contest.id)
        if found or not reply.announced:
            await _show_prompt_or_spoken(reply, found or result)
    elif result.need or not reply.announced:
        await show(reply, result)


async def show(reply: Reply, prompt: Prompt) -> None:
    """Show a side's prompt, and arrange for it to be closed when its contest ends.

    It also marks an unposted outcome as read, and turns DM prompts off after a bounced DM.
    """
    beside_card = _beside_card(reply, prompt)
    await reply.update(prompts.prompt(prompt, beside_card=beside_card), done=not prompt.need)
    if prompt.outcome and (prompt.view.contest.secret or reply.from_pending):
        await reply.write(tasks.mark_read, prompt.outcome.entry.id)
    if prompt.own and (prompt.need or prompt.view.contest.under_way):
        _close_later(reply, prompt)
        if prompt.dm_bounced:
            await reply.write(orders.prefer, False)


async def _show_prompt_or_spoken(reply: Reply, found: Prompt | Spoken) -> None:
    if isinstance(found, Prompt):
        await show(reply, found)
        return
    await reply.update(prompts.spoken_panel(found))
    if not found.others:
        view = found.first.view
        reply.close_with(view.contest.id, prompts.over(view, beside_card=True))


def _close_later(reply: Reply, prompt: Prompt) -> None:
    # A prompt that the bot sent by DM is a post, which the sender redraws.
    if reply.actor.guild_id or reply.from_pending:
        closed = prompts.over(prompt.view, beside_card=_beside_card(reply, prompt))
        reply.close_with(prompt.view.contest.id, closed)


def _beside_card(reply: Reply, prompt: Prompt) -> bool:
    # A prompt opened from /pending may be days of chat away from its card.
    return prompt.beside_card and not reply.from_pending


@handles(Press.CANCEL)
async def cancel(reply: Reply) -> None:
    await reply.update("Cancelled. Nothing changed.")


@handles(Press.PLAY_SKILL)
async def play_skill(reply: Reply, draft_id: int, basis: Basis, choice: int | None = None) -> None:
    result = await reply.announce(declaring.answer_question, draft_id, basis, choice)
    await show_declared(reply, result)


@handles(Press.PLAY_OWN_SKILL)
async def play_own_skill(reply: Reply, draft_id: int) -> None:
    result = await reply.announce(declaring.play_own_skill, draft_id, reply.choice)
    await show_declared(reply, result)


@handles(Press.AGAIN)
async def again(reply: Reply, contest_id: int) -> None:
    await show_declared(reply, await reply.announce(declaring.again, contest_id))


@handles(Press.STRIKE_BACK)
async def strike_back(reply: Reply, contest_id: int) -> None:
    await show_declared(reply, await reply.announce(declaring.strike_back, contest_id))


@handles(Press.STRIKE_WITH)
async def strike_with(reply: Reply, contest_id: int, weapon: Weapon) -> None:
    chosen = reply.choice, weapon
    await show_declared(reply, await reply.announce(declaring.strike_back, contest_id, chosen))


@handles(Press.RESPOND)
async def respond(reply: Reply, card_id: int) -> None:
    found = await reply.read(spoken.respond, card_id)
    await reply.keep_card_editable()
    await _show_prompt_or_spoken(reply, found)


@handles(Press.ENTER)
async def choose_spoken(reply: Reply, contest_id: int | None = None) -> None:
    chosen = (contest_id, reply.chosen_id) if contest_id else (int(reply.choice), None)
    if found := await reply.read(spoken.choose, *chosen):
        await _show_prompt_or_spoken(reply, found)


@handles(Press.ENTER_THROW)
async def enter_throw(
    reply: Reply, contest_id: int, role: Role, fingers: int, selected: int | None = None
) -> None:
    found = await reply.write(spoken.enter, contest_id, role, fingers, selected)
    await _show_prompt_or_spoken(reply, found)


@handles(Press.ENTER_BOTH)
async def enter_both(
    reply: Reply, contest_id: int, selected: int | None, first: int, second: int | None = None
) -> None:
    found = await reply.write(spoken.enter_both, contest_id, selected, first, second)
    await _show_prompt_or_spoken(reply, found)


@handles(Press.BRING_TO_CHECK)
async def bring_to_check(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(responding.bring_to_check, contest_id, int(reply.choice)))


@handles(Press.OPEN)
async def open_prompt(reply: Reply, contest_id: int, *_: str) -> None:
    # Back buttons posted by earlier releases carry a second argument, which is no longer needed.
    await show(reply, await reply.read(responding.open_prompt, contest_id))


@handles(Press.DEFENCE)
async def choose_defence(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(responding.choose_defence, contest_id, int(reply.choice)))


@handles(Press.NAME_SKILL)
async def ask_for_skill(reply: Reply, contest_id: int) -> None:
    await reply.read(responding.require_choosing, contest_id)
    await reply.form(prompts.skill_form(contest_id))


@handles(Press.SKILL_NAME)
async def name_skill(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(responding.name_global_defence, contest_id, reply.typed))


@handles(Press.LOCK_IN)
async def lock_in(reply: Reply, contest_id: int, shown: int | None = None) -> None:
    await show(reply, await reply.write(responding.lock_in, contest_id, shown))


@handles(Press.THROW)
async def throw(
    reply: Reply, contest_id: int, role: Role, fingers: int, shown: int | None = None
) -> None:
    await show(reply, await reply.write(responding.throw, contest_id, role, fingers, shown))


@handles(Press.ASK_YIELD)
async def ask_yield(reply: Reply, contest_id: int, role: Role) -> None:
    prompt = await reply.read(responding.own_prompt, contest_id, role)
    await reply.update(prompts.confirm_yield(prompt))
    _close_later(reply, prompt)


@handles(Press.YIELD)
async def give_way(reply: Reply, contest_id: int, role: Role) -> None:
    await show(reply, await reply.write(responding.give_way, contest_id, role))


@handles(Press.MORE)
async def more(reply: Reply, contest_id: int, whole_card: bool = False) -> None:
    found = await reply.read(details, contest_id, whole_card=whole_card)
    await reply.private(prompts.details_panel(found))


@handles(Press.OBJECT)
async def object_to_skill(reply: Reply, contest_id: int, role: Role = Role.INITIATOR) -> None:
    await reply.write(responding.object_to_skill, contest_id, role)
    await reply.private("Your objection is posted. A Navigator can rule before or after the throw.")


async def _step_in(reply: Reply, contest_id: int, character_id: int | None, page: int = 0) -> None:
    match await reply.write(shielding.step_in, contest_id, character_id):
        case CharacterMenu() as menu:
            custom_id = partial(Press.STEP_IN, contest_id)
            await reply.update(questions.character_menu(menu, custom_id, page))
        case Offered(friend, target):
            await reply.update(
                f"{bold(friend.name)} offers to step in for {bold(target.name)}. "
                "You are called if that is accepted."
            )
        case Prompt() as prompt:
            await show(reply, prompt)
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
        await reply.update(cards.step_in_menu(card_id, attacks))


@handles(Press.ANSWER_OFFER)
async def answer_offer(reply: Reply, contest_id: int, friend_id: int, agreed: bool) -> None:
    if prompt := await reply.write(shielding.answer, contest_id, friend_id, agreed):
        await show(reply, prompt)
    else:
        await reply.update("Accepted." if agreed else "Declined. The attack goes on as it was.")


@handles(Press.SHOW_OFFER)
async def show_offer(reply: Reply, contest_id: int) -> None:
    view = await reply.read(shielding.open_offer, contest_id)
    await reply.update(cards.offer(view, Frame(view.mark)) or "That offer has lapsed.")
