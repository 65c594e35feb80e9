"""A scene's board, and the panel that ends the scene."""

from collections.abc import Sequence

from bot.core.feature import EntryView
from bot.core.tasks import awaited_names
from bot.display.message import (
    ACT,
    CANCEL,
    DANGER,
    PRIMARY,
    Button,
    Menu,
    Message,
    Option,
    Panel,
    Row,
)
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import (
    band_names,
    bold,
    clip,
    counted,
    escape,
    first_lines,
    lines,
    names,
    points,
    short,
)
from bot.features.contests.actions.circumstances import describe
from bot.features.contests.screens import wording
from bot.features.contests.tables import HeldEdge
from bot.features.scenes.actions.ending import Ending, EndingPlan
from bot.features.scenes.actions.scenes import Board, Unseating
from bot.features.turns import screens as turns_screens
from bot.store.characters import Character
from bot.store.guilds import Pace

_BOARD_PAGE = 18
PACES = {Pace.LIVE: "live", Pace.PLAY_BY_POST: "play-by-post", Pace.NONE: "no deadlines"}
# An option's value is an `Ending`, or this prefix and an NPC's id.
NPC = "npc"


def board(seen: Board, number: int = 0) -> Message:
    """Draw a page of the board: everyone's wounds and edges and, in private, who is awaited."""
    scene = seen.scene
    if scene.ended_at:
        return Message(f"-# {escape(scene.name)} has ended · {seen.mark}")
    awaited = awaited_names(seen.awaited)
    page = Page(seen.cast, number, _BOARD_PAGE)
    rows = [
        f"{'⏳ ' if c.name in awaited else ''}{bold(c.name)} · {points(c.condition)}"
        + (f" · ↕️ {_edge(seen.edges[c.id])}" if c.id in seen.edges else "")
        for c in page.items
    ]
    description = lines(
        f"🎬 {bold(scene.name)}",
        turns_screens.heading(seen.turn) if seen.turn and seen.viewer_id else None,
        f"⏳ Waiting on {names(awaited)}" if awaited else None,
        *(rows or ["Characters appear here as they act."]),
    )
    open_now = counted(seen.open_contests, "open contest") if seen.viewer_id else None
    footer = " · ".join([*filter(None, (page.place, open_now, PACES[seen.pace])), seen.mark])
    controls: list[Row] = [_buttons(seen), *_menus(seen, page.items), page.buttons(Press.BOARD)]
    return Message(rows=controls, panel=Panel(description, footer=footer))


def _edge(edge: HeldEdge) -> str:
    return escape(describe(edge.levels, edge.reason and clip(edge.reason, 20), edge.once))


def _buttons(seen: Board) -> list[Button]:
    turn = seen.turn
    if seen.viewer_id:
        mine = turn and seen.viewer_id in (character.player_id for character in turn.players)
        return [ACT, *(turns_screens.pass_button(turn) if turn and mine else ())]
    in_turns = [turns_screens.join_button(turn)] if turn else []
    return [ACT, *in_turns, Button("Who is awaited?", Press.BOARD())]


def _menus(seen: Board, shown: Sequence[Character]) -> list[Row]:
    if not seen.for_navigator:
        return []
    options = [Option(character.name, character.id) for character in shown]
    unseat = Menu(
        "Take out of the scene…", Press.UNSEAT(seen.scene.id), options, between=(1, len(options))
    )
    return [turns_screens.pass_for_menu(seen.turn), unseat] if seen.turn else [unseat]


def unseated(result: list[Character] | Unseating) -> Message:
    if isinstance(result, list):
        return Message(f"Out of the scene, until they act in it: {names(c.name for c in result)}.")
    voided = [f"- {wording.sides(one, short)} · {one.mark}" for one in result.contests]
    content = lines(
        f"Take {names(c.name for c in result.characters)} out? That voids what waits for them:",
        first_lines(voided, 1200),
    )
    confirm = Button("Take out", Press.UNSEAT(result.scene.id, result.draft_id), DANGER)
    return Message(content, [[confirm, CANCEL]])


def left_open(view: EntryView) -> list[Button]:
    """Make the button that leads to the contests left open in a deleted channel."""
    label = f"See {counted(view.entry.amount, 'contest')} left open"
    return [Button(label, Press.PENDING(), PRIMARY)] if view.entry.amount else []


def _named(characters: Sequence[Character], room: int = 300) -> str:
    return band_names([character.name for character in characters], room)


def _options(plan: EndingPlan, npcs: Sequence[Character]) -> list[Option]:
    choices = {
        Ending.THROW: ("Let the bot throw where only throws are missing", plan.contest_ids),
        Ending.HEAL: ("Heal everyone who is alive", True),
        Ending.CLEAR: ("Clear the NPCs who have no sheet", plan.extras),
    }
    options = [
        Option(label, flag.value, selected=flag in plan.ending)
        for flag, (label, applies) in choices.items()
        if applies
    ]
    options += (
        Option(f"Remove {npc.name}", f"{NPC}{npc.id}", selected=npc in plan.removed) for npc in npcs
    )
    return options


def ending_panel(plan: EndingPlan, number: int = 0) -> Message:
    page = Page(plan.with_sheets, number, MENU_OPTIONS - len(Ending))
    scene, unsettled = plan.scene, len(plan.contest_ids)
    fate = "thrown where possible, otherwise voided" if Ending.THROW in plan.ending else "voided"
    dead = [c for c in plan.cast if c.dead and c not in plan.removed]
    staying = [c for c in plan.cast if c.npc and c not in plan.removed]
    healing = Ending.HEAL in plan.ending
    content = lines(
        "Nothing has ended yet: look at this again first." if plan.outdated else None,
        f"End {bold(scene.name)}?",
        f"- {counted(unsettled, 'open contest')} will be {fate}." if unsettled else None,
        "- The living are healed." if healing else "- Wounds stay as they are.",
        f"- Not healed, being in another scene too: {_named(plan.elsewhere, 200)}."
        if healing and plan.elsewhere
        else None,
        f"- Still dead: {_named(dead)}." if healing and dead else None,
        f"- Removed: {_named(plan.removed, 700)}." if plan.removed else None,
        f"- {counted(len(plan.outside_ids), 'open contest')} of theirs elsewhere will be voided."
        if plan.outside_ids
        else None,
        f"- NPCs who stay: {_named(staying)}." if staying else None,
        "-# `/navigator undo` brings removed NPCs back." if plan.removed else None,
    )
    choose = Press.ENDING(scene.id, page.number, plan.draft_id if page.last else None)
    end = Press.END_SCENE(scene.id, plan.ending.value, plan.version, plan.draft_id)
    rows: list[Row] = [
        Menu("Heal everyone, clear NPCs…", choose, _options(plan, page.items), several=True),
        page.buttons(
            lambda to: Press.ENDING_PAGE(scene.id, plan.ending.value, to, plan.draft_id), "NPCs"
        ),
        [Button("End the scene", end, DANGER), CANCEL],
    ]
    return Message(content, rows)
