"""The Navigator's panel for a round of NPC attacks."""

from collections.abc import Sequence
from functools import partial

from bot.display.message import CANCEL, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import escape, first_lines, lines, names
from bot.features.contests.actions.availability import MOST_IN_ROUND
from bot.features.contests.screens import wording
from bot.features.contests.screens.questions import skill_options
from bot.features.npcs.actions.rounds import Plan
from bot.rules.contest import Role
from bot.store.characters import Character


def panel(plan: Plan, npc_page: int = 0, target_page: int = 0, skills_of: int = 0) -> Message:
    """Draw the round in the making. `skills_of` counts among the NPCs that have a sheet."""
    draft = plan.round
    attackers, targets = Page(plan.npcs, npc_page), Page(plan.targets, target_page)
    pages = attackers.number, targets.number
    content = lines(
        f"**Attackers:** {_chosen(plan.npcs, draft.attacker_ids)}",
        f"**Targets:** {_chosen(plan.targets, draft.target_ids)}",
        _skills(plan),
        _lacking(plan),
        f"⚠️ Nobody is left to attack {names(c.name for c in plan.spared)}."
        if plan.spared
        else None,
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
    return first_lines(told, room=700) or None


def _lacking(plan: Plan) -> str | None:
    lacking = names((npc.name for npc in plan.lacking), room=100)
    return (
        f"⚠️ “{escape(plan.round.skill or '')}” is not on the sheet of {lacking}."
        if lacking
        else None
    )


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
