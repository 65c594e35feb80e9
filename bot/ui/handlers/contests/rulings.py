"""Ruling and undoing."""

from bot.game.contests import rulings, undo
from bot.game.contests.rulings import RulingMenu
from bot.game.contests.views import ContestView
from bot.rules.rulings import Ruling
from bot.ui.core.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests import rulings as screen

handles = Routes()
RULED = "Ruled. It is posted in the contest's channel, and `/navigator undo` takes it back."
# No Skill ends every menu of defences.
NO_SKILL = -1


async def show(reply: Reply, result: RulingMenu | list[ContestView]) -> None:
    await reply.update(
        screen.ruling_menu(result)
        if isinstance(result, RulingMenu)
        else screen.rulable_contests(result)
    )


@handles(Press.RULE)
async def rule_from_card(reply: Reply, card_id: int) -> None:
    await show(reply, await reply.read(rulings.ruling_menu_for_card, card_id))


@handles(Press.RULE_ON)
async def rule_on(reply: Reply, contest_id: int | None = None) -> None:
    await show(reply, await reply.read(rulings.ruling_menu, contest_id or int(reply.choice)))


@handles(Press.RULABLE_PAGE)
async def rulable_contests(reply: Reply, page: int) -> None:
    await reply.update(screen.rulable_contests(await reply.read(rulings.rulable_contests), page))


@handles(Press.RULING)
async def ruling(reply: Reply, contest_id: int, version: int) -> None:
    await reply.write(rulings.rule, contest_id, Ruling(reply.choice), version)
    await reply.update(RULED)


@handles(Press.NAME_DEFENCE)
async def name_defence(reply: Reply, contest_id: int, version: int) -> None:
    await reply.write(rulings.rule, contest_id, Ruling.NAME_DEFENCE, version, int(reply.choice))
    await reply.update(RULED)


@handles(Press.NAME_NO_SKILL)
async def name_no_skill(reply: Reply, contest_id: int) -> None:
    await reply.write(rulings.rule, contest_id, Ruling.NAME_DEFENCE, defence=NO_SKILL)
    await reply.update(RULED)


@handles(Press.VOID)
async def void(reply: Reply, contest_id: int) -> None:
    await reply.write(rulings.void_unsettled, contest_id)
    await reply.update(RULED)


async def propose_undo(reply: Reply, entry_id: int | None) -> None:
    chosen, others = await reply.read(
        lambda ctx: (undo.propose(ctx, entry_id), undo.candidates(ctx))
    )
    await reply.update(screen.confirm_undo(chosen, others))


@handles(Press.PICK_UNDO)
async def pick_undo(reply: Reply) -> None:
    await propose_undo(reply, int(reply.choice))


@handles(Press.UNDO)
async def confirm_undo(reply: Reply, entry_id: int) -> None:
    await reply.write(undo.undo, entry_id)
    await reply.update("Undone.")
