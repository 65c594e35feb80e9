"""A round of NPC attacks: the Navigator's panel, and the one card that shows them all."""

from collections import Counter
from collections.abc import Sequence

from bot.game.contests.rounds import Plan
from bot.game.contests.views import CardView, ContestView
from bot.game.delivery.owed import Navigators
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import State
from bot.ui.core.message import PRIMARY, Button, Menu, Message, Option, Row, embed
from bot.ui.core.paging import Page
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, escape, lines, mentions, names, short
from bot.ui.screens.contests import wording
from bot.ui.screens.contests.cards import (
    awaited_players,
    deadline,
    navigator_mention,
    respond_button,
    rule_button,
)
from bot.ui.screens.contests.prompts import CANCEL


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


def card(view: CardView, navigators: Navigators) -> Message:
    again = Button("Again", Press.REPEAT_ROUND(view.round.id if view.round else None))
    attacks = counted(len(view.contests), "attack")
    if not view.unsettled:
        undone = all(contest.contest.state is State.UNDONE for contest in view.contests)
        text = f"-# A round of {attacks} is {'undone' if undone else 'over'} · Contest {view.id}"
        return Message(text, [[again]])
    owners = awaited_players(view.unsettled)
    (used, _), *others = Counter(
        wording.skill(c.initiator.stance) for c in view.contests
    ).most_common()
    weapon = view.contests[0].contest.weapon
    navigator = navigator_mention(navigators, otherwise="")
    return Message(
        lines(
            f"⚔️ **A round of {attacks}** with {used}{' and more' if others else ''}, {weapon}.",
            f"{mentions(owners)} {navigator}".strip() or None,
            f"-# {deadline(view.unsettled)}Contest {view.id}",
        ),
        [[respond_button(view.id), again, rule_button(view.id)]],
        embed(lines(*map(_round_line, view.contests))),
        [*owners, *navigators.users],
        navigators.roles,
    )


def _round_line(view: ContestView) -> str:
    if not view.contest.unsettled:
        return f"✅ {wording.summary(view, short)}"
    helpers = f" and {len(view.assistants)} more" if view.assistants else ""
    return f"⏳ {short(view.initiator.name)}{helpers} → {short(view.defender.name)}"
