"""A round of NPC attacks: the Navigator's panel, and the one card that shows them all."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.game.contests.rounds import MOST_IN_ROUND, Plan
from bot.game.contests.views import CardView, ContestView
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import Round, State
from bot.store.posts import PostKind
from bot.ui.core.marks import mark
from bot.ui.core.message import CANCEL, PRIMARY, Button, Menu, Message, Option, Panel, Row
from bot.ui.core.paging import Page
from bot.ui.core.pings import Pings, pings_for
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, first_lines, lines, names, short
from bot.ui.screens.contests import wording
from bot.ui.screens.contests.cards import (
    deadline,
    respond_button,
    rule_button,
)
from bot.ui.screens.contests.questions import skill_options


def panel(plan: Plan, npc_page: int = 0, target_page: int = 0, skills_of: int = 0) -> Message:
    """`skills_of` says whose skills are offered, by its place among the NPCs with a sheet."""
    draft = plan.round
    attackers, targets = Page(plan.npcs, npc_page), Page(plan.targets, target_page)
    pages = attackers.number, targets.number
    content = lines(
        f"**Attackers:** {_chosen(plan.npcs, draft.attacker_ids)}",
        f"**Targets:** {_chosen(plan.targets, draft.target_ids)}",
        _skills(plan),
        f"Hits are {draft.weapon}. Attackers are dealt out evenly among the targets.",
    )
    pick, page_to = partial(Press.PICK_ROUND, draft.id), partial(Press.ROUND_PAGE, draft.id)
    paging = [
        *attackers.buttons(lambda page: page_to(page, pages[1]), "attackers"),
        *targets.buttons(lambda page: page_to(pages[0], page), "targets"),
    ]
    rows: list[Row] = [
        _menu("attackers", pick(Role.INITIATOR, *pages), attackers, draft.npc_ids),
        _menu("targets", pick(Role.DEFENDER, *pages), targets, draft.target_ids),
    ]
    if plan.menus:
        place = skills_of % len(plan.menus)
        npc, skills = plan.menus[place].character, plan.menus[place].skills
        custom_id = Press.ROUND_SKILL(draft.id, npc.id, *pages, place)
        rows.append(Menu(f"Change the skill of {npc.name}", custom_id, skill_options(skills)))
        if len(plan.menus) > 1:
            paging.append(Button("Another NPC's skill", page_to(*pages, place + 1)))
    send = [
        Button("Send singly", Press.SEND_ROUND(draft.id, False), PRIMARY),
        Button("Send as a group", Press.SEND_ROUND(draft.id, True)),
    ]
    return Message(content, [*rows, paging, [*send, CANCEL] if plan.stances else [CANCEL]])


def _skills(plan: Plan) -> str | None:
    users: dict[str, list[str]] = {}
    for npc in plan.npcs:
        if stance := plan.stances.get(npc.id):
            users.setdefault(wording.with_level(stance, stance.level), []).append(npc.name)
    if len(users) == 1:
        return f"With {next(iter(users))}."
    told = [f"{names(some, room=150)}: {skill}" for skill, some in users.items()]
    return first_lines(told, room=900) or None


def _chosen(characters: Sequence[Character], ids: Sequence[int]) -> str:
    return names(c.name for c in characters if c.id in ids) or "choose below"


def _about(character: Character) -> str:
    hidden = " · hidden until it attacks" if character.hidden else ""
    return f"{character.points}/{character.max_points}{hidden}"


def _menu(what: str, custom_id: str, page: Page[Character], ids: Sequence[int]) -> Menu:
    options = [Option(c.name, c.id, _about(c), c.id in ids) for c in page.items]
    elsewhere = len(ids) - sum(option.selected for option in options)
    room = min(MOST_IN_ROUND - elsewhere, len(options))
    return Menu(f"Choose {what}", custom_id, options if room else [], between=(0, room))


def card(view: CardView, sent: Round, navigators: Pings) -> Message:
    again = [Button("Again", Press.REPEAT_ROUND(sent.id))] if view.can_repeat else []
    attacks, ending = counted(len(view.contests), "attack"), mark(PostKind.CARD, view.id)
    if not view.unsettled:
        undone = all(contest.contest.state is State.UNDONE for contest in view.contests)
        text = f"-# A round of {attacks} is {'undone' if undone else 'over'} · {ending}"
        return Message(text, [again])
    (used, _), *others = Counter(
        wording.skill(c.initiator.stance) for c in view.contests
    ).most_common()
    pings, more = pings_for(view.awaited, navigators), " and more" if others else ""
    shieldable = any(contest.wants_shield for contest in view.contests)
    step_in = [Button("Step in", Press.STEP_IN_ROUND(view.id))] if shieldable else []
    return Message(
        lines(
            f"⚔️ **A round of {attacks}** with {used}{more}, {sent.weapon}.",
            str(pings) or None,
        ),
        [[respond_button(view.id), *step_in, *again, rule_button(view.id)]],
        Panel(lines(*map(_round_line, view.contests)), footer=deadline(view.unsettled) + ending),
        pings,
    )


def _round_line(view: ContestView) -> str:
    if not view.contest.unsettled:
        return f"{'✅' if view.contest.winner else '➖'} {wording.summary(view, short)}"
    attacker = " (attacker to throw)" if view.initiator.need else ""
    helpers = f" and {len(view.assistants)} more" if view.assistants else ""
    return f"⏳ {short(view.initiator.name)}{helpers} → {short(view.defender.name)}{attacker}"
