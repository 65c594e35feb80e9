"""The buttons that list, remove and send NPCs."""

from dataclasses import replace

from bot.display.presses import Press
from bot.display.text import counted, lines, names
from bot.features.characters.screens import dossiers
from bot.features.contests.actions.declaring import SkillQuestion
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.handlers import show_declared
from bot.features.npcs import screens
from bot.features.npcs.actions import npcs, removal, rounds
from bot.features.npcs.actions.rounds import Plan, Sending
from bot.rules.contest import Role
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.NPC_ROSTER)
async def npc_roster(reply: Reply, page: int = 0) -> None:
    await reply.update(dossiers.npc_roster(await reply.read(npcs.roster), page))


async def show_sending(reply: Reply, sending: Sending) -> None:
    made = f"Added {names(npc.name for npc in sending.made)}." if sending.made else None
    match sending.result:
        case Plan() as plan:
            shown = screens.round_panel(plan)
            await reply.update(replace(shown, content=lines(made, shown.content)))
        case Prompt() | SkillQuestion() as alone if isinstance(alone, SkillQuestion) or alone.need:
            await show_declared(reply, alone)
        case sent:
            attacks = counted(sent if isinstance(sent, int) else 1, "attack")
            await reply.private(lines(made, f"Sent {attacks}."))


@handles(Press.PICK_ROUND)
async def pick(reply: Reply, round_id: int, role: Role, npc_page: int, target_page: int) -> None:
    offered = list(map(int, incoming.offered(reply.interaction)))
    plan = await reply.write(rounds.choose, round_id, role, offered, reply.chosen_ids)
    await reply.update(screens.round_panel(plan, npc_page, target_page))


@handles(Press.ROUND_PAGE)
async def turn_page(
    reply: Reply, round_id: int, npc_page: int, target_page: int, skills_of: int = 0
) -> None:
    plan = await reply.read(rounds.plan, round_id)
    await reply.update(screens.round_panel(plan, npc_page, target_page, skills_of))


@handles(Press.ROUND_SKILL)
async def pick_skill(
    reply: Reply, round_id: int, npc_id: int, npc_page: int, target_page: int, skills_of: int
) -> None:
    plan = await reply.write(rounds.choose_skill, round_id, npc_id, reply.choice)
    await reply.update(screens.round_panel(plan, npc_page, target_page, skills_of))


@handles(Press.SEND_ROUND)
async def send(reply: Reply, round_id: int, grouped: bool) -> None:
    attacks = await reply.announce(rounds.send, round_id, grouped)
    await reply.update(f"Sent {counted(attacks, 'attack')}. Afterwards, the card offers Again.")


@handles(Press.REPEAT_ROUND)
async def repeat(reply: Reply, round_id: int) -> None:
    await reply.announce(rounds.repeat, round_id)


@handles(Press.REMOVE_NPCS)
async def remove(reply: Reply, draft_id: int, version: int | None = None) -> None:
    await reply.update(screens.removal(await reply.write(removal.confirm, draft_id, version)))
