"""Putting together, sending and repeating a round of NPC attacks."""

from bot.game.contests import rounds
from bot.rules.contest import Role
from bot.ui.core import incoming
from bot.ui.core.presses import Press
from bot.ui.core.text import counted
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.screens.contests.rounds import panel

handles = Routes()


@handles(Press.PICK_ROUND)
async def pick(reply: Reply, round_id: int, role: Role, npc_page: int, target_page: int) -> None:
    offered = list(map(int, incoming.offered(reply.interaction)))
    chosen = list(map(int, incoming.chosen(reply.interaction)))
    plan = await reply.write(rounds.choose, round_id, role, offered, chosen)
    await reply.update(panel(plan, npc_page, target_page))


@handles(Press.ROUND_PAGE)
async def turn_page(
    reply: Reply, round_id: int, npc_page: int, target_page: int, skills_of: int = 0
) -> None:
    plan = await reply.read(rounds.plan, round_id)
    await reply.update(panel(plan, npc_page, target_page, skills_of))


@handles(Press.ROUND_SKILL)
async def pick_skill(
    reply: Reply, round_id: int, npc_id: int, npc_page: int, target_page: int, skills_of: int
) -> None:
    plan = await reply.write(rounds.choose_skill, round_id, npc_id, reply.choice)
    await reply.update(panel(plan, npc_page, target_page, skills_of))


@handles(Press.SEND_ROUND)
async def send(reply: Reply, round_id: int, grouped: bool) -> None:
    attacks = await reply.announce(rounds.send, round_id, grouped)
    await reply.update(f"Sent {counted(attacks, 'attack')}. Afterwards, the card offers Again.")


@handles(Press.REPEAT_ROUND)
async def repeat(reply: Reply, round_id: int) -> None:
    await reply.announce(rounds.repeat, round_id)
