"""The controls of a ruling, an undo, and a Navigator's heal, wound, death, revival or edge."""

from bot.display.presses import Press
from bot.features.contests.actions.tasks import mark_read
from bot.features.rulings import screens
from bot.features.rulings.actions import direct, rulings, undo
from bot.features.rulings.actions.direct import Done, Doomed, Order, WhichScene
from bot.features.rulings.actions.rulings import Asked
from bot.features.rulings.actions.undo import WhichEntry
from bot.features.rulings.screens import undo_question, which_entry
from bot.rules.rulings import Ruling
from bot.store.ledger import Entry
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.voice import require_voice

handles = Routes()
# No Skill ends every menu of defences.
NO_SKILL = -1


async def show(reply: Reply, result: Entry | Asked) -> None:
    match result:
        case rulings.RulingMenu():
            await reply.update(screens.ruling_menu(result))
            if result.secret_outcome:
                await reply.write(mark_read, result.secret_outcome.entry.id)
        case rulings.DefenceMenu():
            await reply.update(screens.defence_menu(result))
        case rulings.ContestMenu():
            await reply.update(screens.contest_menu(result))
        case rulings.RulingPreview():
            await reply.update(screens.preview(result))
        case Entry():
            await reply.update(f"Ruled. `/navigator undo` in <#{result.channel_id}> takes it back.")


@handles(Press.RULE)
async def rule_from_card(reply: Reply, card_id: int) -> None:
    await show(reply, await reply.read(rulings.ruling_menu_for_card, card_id))


@handles(Press.RULE_ON)
async def rule_on(reply: Reply, contest_id: int | None = None) -> None:
    await show(reply, await reply.read(rulings.ruling_menu, contest_id or int(reply.choice)))


@handles(Press.RULE_WITH)
async def rule_with(reply: Reply, ruling: Ruling) -> None:
    await show(reply, await reply.write(rulings.rule_or_ask, int(reply.choice), ruling))


@handles(Press.RULABLE_PAGE)
async def turn_page(reply: Reply, page: int, ruling: Ruling | None = None) -> None:
    menu = await reply.read(rulings.rulable_contests, ruling)
    await reply.update(screens.contest_menu(menu, page))


@handles(Press.RULING)
async def choose_ruling(reply: Reply, contest_id: int, version: int) -> None:
    ruling = Ruling(reply.choice)
    await show(reply, await reply.write(rulings.rule_or_ask, contest_id, ruling, version))


@handles(Press.ASK_DEFENCE)
async def ask_defence(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.read(rulings.rule_or_ask, contest_id, Ruling.NAME_DEFENCE))


@handles(Press.NAME_DEFENCE)
async def name_defence(reply: Reply, contest_id: int, version: int) -> None:
    terms = contest_id, Ruling.NAME_DEFENCE, version, int(reply.choice)
    await show(reply, await reply.write(rulings.rule, *terms))


@handles(Press.NAME_NO_SKILL)
async def name_no_skill(reply: Reply, contest_id: int) -> None:
    ruled = await reply.write(rulings.rule, contest_id, Ruling.NAME_DEFENCE, defence=NO_SKILL)
    await show(reply, ruled)


@handles(Press.VOID)
async def void(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(rulings.void_unsettled, contest_id))


@handles(Press.REVEAL)
async def reveal(reply: Reply, contest_id: int) -> None:
    await reply.write(rulings.reveal, contest_id)
    await reply.update("Revealed. The outcome goes to the channel where it happened.")


@handles(Press.CONFIRM_RULING)
async def confirm_ruling(
    reply: Reply, contest_id: int, ruling: Ruling, version: int, effects: int
) -> None:
    await show(reply, await reply.write(rulings.rule_or_ask, contest_id, ruling, version, effects))


@handles(Press.SKILL_STANDS)
async def let_stand(reply: Reply, contest_id: int) -> None:
    await show(reply, await reply.write(rulings.rule, contest_id, Ruling.SKILL_STANDS))


async def propose_undo(reply: Reply, number: int | None) -> None:
    # A rehearsal writes, though it keeps nothing.
    asked = await reply.write(undo.propose_typed, number)
    await reply.update(
        which_entry(asked) if isinstance(asked, WhichEntry) else undo_question(asked)
    )


@handles(Press.PICK_UNDO)
async def pick_undo(reply: Reply, entry_id: int | None = None) -> None:
    await reply.update(undo_question(await reply.write(undo.propose, entry_id or reply.chosen_id)))


@handles(Press.UNDO)
async def confirm_undo(reply: Reply, entry_id: int, version: int | None = None) -> None:
    if await reply.write(undo.undo, entry_id, version):
        await reply.update("Undone.")
    else:
        await reply.update(undo_question(await reply.write(undo.propose, entry_id), changed=True))


async def _show_order(reply: Reply, result: Done | WhichScene | Doomed) -> None:
    if isinstance(result, WhichScene):
        await reply.update(screens.which_scene(result))
    elif isinstance(result, Doomed):
        await reply.update(screens.ask_to_slay(result))
    elif told := screens.done(result):
        await reply.update(told, done=True)


async def carry_out(reply: Reply, order: Order) -> None:
    if order.reason:
        await require_voice(reply)
    await _show_order(reply, await reply.announce(direct.carry_out, order))


@handles(Press.WHICH_SCENE)
async def choose_scene(reply: Reply, draft_id: int) -> None:
    await _show_order(reply, await reply.write(direct.in_scene, draft_id, int(reply.choice)))


@handles(Press.SLAY)
async def slay(reply: Reply, draft_id: int) -> None:
    await _show_order(reply, await reply.write(direct.confirm, draft_id))
