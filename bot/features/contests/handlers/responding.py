"""The private prompt's controls."""

from bot.display.presses import Press
from bot.features.contests.actions import orders, prompts, responding, spoken, tasks
from bot.features.contests.actions.details import details
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.spoken import Spoken
from bot.features.contests.screens import prompts as screen
from bot.features.contests.screens.details import panel
from bot.features.contests.screens.spoken import panel as spoken_panel
from bot.rules.contest import Role
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def show(reply: Reply, prompt: Prompt) -> None:
    beside_card = _beside_card(reply, prompt)
    await reply.update(screen.prompt(prompt, beside_card=beside_card), done=not prompt.need)
    if prompt.outcome and (prompt.view.contest.secret or reply.from_pending):
        await reply.write(tasks.mark_read, prompt.outcome.entry.id)
    if prompt.own and (prompt.need or prompt.view.contest.under_way):
        _close_later(reply, prompt)
        if prompt.dm_bounced:
            await reply.write(orders.prefer, False)


def _close_later(reply: Reply, prompt: Prompt) -> None:
    # One that the bot sent by DM is a post, which the sender redraws.
    if reply.actor.guild_id or reply.from_pending:
        closed = screen.over(prompt.view, beside_card=_beside_card(reply, prompt))
        reply.close_with(prompt.view.contest.id, closed)


def _beside_card(reply: Reply, prompt: Prompt) -> bool:
    # Reached from a list, its card may be days of chat away.
    return prompt.beside_card and not reply.from_pending


@handles(Press.RESPOND)
async def respond(reply: Reply, card_id: int) -> None:
    found = await reply.read(spoken.respond, card_id)
    await reply.keep_card_editable()
    await show_either(reply, found)


async def show_either(reply: Reply, found: Prompt | Spoken) -> None:
    if isinstance(found, Prompt):
        await show(reply, found)
        return
    await reply.update(spoken_panel(found))
    if not found.others:
        view = found.first.view
        reply.close_with(view.contest.id, screen.over(view, beside_card=True))


@handles(Press.ENTER)
async def choose_spoken(reply: Reply, contest_id: int | None = None) -> None:
    chosen = (contest_id, reply.chosen_id) if contest_id else (int(reply.choice), None)
    if found := await reply.read(spoken.choose, *chosen):
        await show_either(reply, found)


@handles(Press.ENTER_THROW)
async def enter_throw(
    reply: Reply, contest_id: int, role: Role, fingers: int, selected: int | None = None
) -> None:
    await show_either(reply, await reply.write(spoken.enter, contest_id, role, fingers, selected))


@handles(Press.ENTER_BOTH)
async def enter_both(
    reply: Reply, contest_id: int, selected: int | None, first: int, second: int | None = None
) -> None:
    found = await reply.write(spoken.enter_both, contest_id, selected, first, second)
    await show_either(reply, found)


@handles(Press.BRING_TO_CHECK)
async def bring_to_check(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(responding.bring_to_check, contest_id, int(reply.choice)))


@handles(Press.OPEN)
async def open_prompt(reply: Reply, contest_id: int, *_: str) -> None:
    await show(reply, await reply.read(prompts.open_prompt, contest_id))


@handles(Press.DEFENCE)
async def choose_defence(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(responding.choose_defence, contest_id, int(reply.choice)))


@handles(Press.NAME_SKILL)
async def ask_for_skill(reply: Reply, contest_id: int) -> None:
    await reply.read(responding.require_choosing, contest_id)
    await reply.form(screen.skill_form(contest_id))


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
    await reply.update(screen.confirm_yield(prompt))
    _close_later(reply, prompt)


@handles(Press.YIELD)
async def give_way(reply: Reply, contest_id: int, role: Role) -> None:
    await show(reply, await reply.write(responding.give_way, contest_id, role))


@handles(Press.MORE)
async def more(reply: Reply, contest_id: int, whole_card: bool = False) -> None:
    await reply.private(panel(await reply.read(details, contest_id, whole_card=whole_card)))


@handles(Press.OBJECT)
async def object_to_skill(reply: Reply, contest_id: int, role: Role = Role.INITIATOR) -> None:
    await reply.write(responding.object_to_skill, contest_id, role)
    await reply.private("Your objection is posted. A Navigator can rule before or after the throw.")
