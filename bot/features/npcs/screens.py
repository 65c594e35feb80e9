"""What a Navigator sees in private when adding, removing or sending NPCs."""

from collections.abc import Sequence
from functools import partial

from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import band_names, counted, escape, first_lines, lines, names, points, short
from bot.features.contests.actions.availability import MOST_IN_ROUND
from bot.features.contests.screens import wording
from bot.features.contests.screens.questions import skill_options
from bot.features.npcs.actions.npcs import Added
from bot.features.npcs.actions.removal import Removal, RemovalQuestion, Restoration
from bot.features.npcs.actions.rounds import Plan
from bot.rules.contest import Role
from bot.store.characters import Candidate

_ROOM = 1600


def added(result: Added) -> Message:
    first, sheet = result.npcs[0], []
    if result.original:
        sheet.append(f"like {escape(result.original.name)}")
    if result.level is not None:
        sheet.append(f"{result.level.label} in everything{' unlisted' if result.original else ''}")
    added = (
        f"Added {names(npc.name for npc in result.npcs)}, {', '.join(sheet)}. "
        f"{'They are hidden until they act, or `/npc reveal`. ' if first.hidden else ''}"
        f"{'You choose their defences' if first.manual else 'They defend by themselves'}; "
        "`/npc attack` sends them at targets."
    )
    name = escape(first.name)
    band = f"“{name}” now means this one alone. Write “all {name}” for those with numbers."
    return Message(lines(added, band if result.hides_band else None))


def restored(result: Restoration) -> Message:
    hurt = [npc for npc in result.npcs if npc.points < npc.max_points]
    hidden = [npc.name for npc in result.npcs if npc.hidden]
    details = [
        *([f"Still hidden: {band_names(hidden, 300)}."] if hidden else []),
        *(f"{short(old)} is taken, so it returns as {short(new)}." for old, new in result.renamed),
        *(f"{short(npc.name)} · {points(npc.condition)}" for npc in hurt),
    ]
    return Message(
        lines(
            f"Restored {band_names([npc.name for npc in result.npcs], 600)}.",
            first_lines(details, 1000) or None,
            "-# `/navigator undo` takes it back.",
        )
    )


def removal(result: Removal | RemovalQuestion) -> Message:
    everyone = [npc.name for npc in result.npcs]
    who = band_names(everyone, _ROOM)
    if isinstance(result, Removal):
        return Message(f"Removed {who}. `/navigator undo` takes it back.")
    voided = f"That voids {counted(len(result.contest_ids), 'open contest')}."
    content = lines(
        f"Remove {counted(len(result.npcs), 'NPC')}? {who}",
        voided if result.contest_ids else None,
    )
    remove = Press.REMOVE_NPCS(result.draft_id, result.version)
    buttons = [Button("Remove", remove, DANGER), CANCEL]
    cut_short = who != band_names(everyone, 2 * _ROOM)
    return Message(content, [buttons], files={"npcs.txt": lines(*everyone)} if cut_short else {})


def round_panel(plan: Plan, npc_page: int = 0, target_page: int = 0, skills_of: int = 0) -> Message:
    """Draw the panel that plans a round: pages of attackers and targets, and buttons to send it.

    `skills_of` is the index in `plan.menus` of the NPC whose skill menu is shown.
    """
    draft = plan.round
    attackers, targets = Page(plan.npcs, npc_page), Page(plan.targets, target_page)
    pages = attackers.number, targets.number
    spared = names(c.name for c in plan.spared)
    content = lines(
        f"**Attackers:** {_chosen(plan.npcs, draft.attacker_ids)}",
        f"**Targets:** {_chosen(plan.targets, draft.target_ids)}",
        _skills(plan),
        _lacking(plan),
        f"⚠️ Nobody is left to attack {spared}." if plan.spared else None,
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
    skill = escape(plan.round.skill or "")
    return f"⚠️ “{skill}” is not on the sheet of {lacking}." if lacking else None


def _chosen(characters: Sequence[Candidate], ids: Sequence[int]) -> str:
    return names(c.name for c in characters if c.id in ids) or "choose below"


def _about(character: Candidate) -> str:
    hidden = " · hidden until it attacks" if character.hidden else ""
    return f"{character.points}/{character.max_points}{hidden}"


def _menu(what: str, custom_id: str, page: Page[Candidate], ids: Sequence[int]) -> Menu:
    options = [Option(c.name, c.id, _about(c), c.id in ids) for c in page.items]
    elsewhere = len(ids) - sum(option.selected for option in options)
    room = min(MOST_IN_ROUND - elsewhere, len(options))
    return Menu(f"Choose {what}", custom_id, options if room else [], between=(0, room))
