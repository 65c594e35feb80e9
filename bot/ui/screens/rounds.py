"""The panel on which a Navigator puts a round together."""

from collections.abc import Sequence

from bot.game.rounds import Plan
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.ui.message import PRIMARY, Button, Menu, Message, Option, Page, Row
from bot.ui.presses import Press
from bot.ui.screens.prompts import CANCEL
from bot.ui.text import escape, lines, names


def panel(plan: Plan, npc_page: int = 0, target_page: int = 0) -> Message:
    draft = plan.round
    attackers, targets = Page(plan.npcs, npc_page), Page(plan.targets, target_page)
    pages = attackers.number, targets.number
    using = escape(draft.skill) if draft.skill else "their last skill"
    if not (draft.skill or any(npc.last_skill for npc in plan.npcs if npc.id in draft.npc_ids)):
        using = "Fighting"
    content = lines(
        f"**Attackers:** {_chosen(plan.npcs, draft.npc_ids)}",
        f"**Targets:** {_chosen(plan.targets, draft.target_ids)}",
        f"With {using}, {draft.weapon}. Attackers are dealt out evenly among the targets.",
    )
    rows: list[Row] = [
        _menu(
            "attackers",
            Press.PICK_ROUND(draft.id, Role.INITIATOR, *pages),
            attackers,
            draft.npc_ids,
        ),
        _menu(
            "targets", Press.PICK_ROUND(draft.id, Role.DEFENDER, *pages), targets, draft.target_ids
        ),
        [
            *attackers.buttons(
                lambda page: Press.ROUND_PAGE(draft.id, page, pages[1]), "attackers"
            ),
            *targets.buttons(lambda page: Press.ROUND_PAGE(draft.id, pages[0], page), "targets"),
        ],
        [
            Button("Send singly", Press.SEND_ROUND(draft.id, False), PRIMARY),
            Button("Send as a group", Press.SEND_ROUND(draft.id, True)),
            CANCEL,
        ],
    ]
    return Message(content, rows)


def _chosen(characters: Sequence[Character], ids: Sequence[int]) -> str:
    return names(c.name for c in characters if c.id in ids) or "choose below"


def _menu(what: str, custom_id: str, page: Page[Character], ids: Sequence[int]) -> Menu:
    options = [Option(c.name, c.id, f"{c.points}/{c.max_points}", c.id in ids) for c in page.items]
    return Menu(f"Choose {what}", custom_id, options, several=True)
