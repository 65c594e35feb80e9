"""A scene's board."""

from collections.abc import Sequence

from bot.core.feature import EntryView
from bot.core.tasks import awaited_names
from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Menu, Message, Option, Panel, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import bold, clip, counted, escape, first_lines, lines, names, points, short
from bot.features.contests.actions.edges import describe
from bot.features.contests.screens import wording
from bot.features.contests.tables import StandingEdge
from bot.features.scenes.actions.scenes import Board, Unseating
from bot.features.turns import screens as turns_screens
from bot.store.characters import Character
from bot.store.guilds import Pace

BOARD_PAGE = 18
PACES = {Pace.LIVE: "live", Pace.PLAY_BY_POST: "play-by-post", Pace.NONE: "no deadlines"}


def board(seen: Board, number: int = 0) -> Message:
    """Draw a page of the board: everyone's wounds and edges and, in private, who is awaited."""
    scene = seen.scene
    if scene.ended_at:
        return Message(f"-# {escape(scene.name)} has ended · {seen.mark}")
    awaited = awaited_names(seen.awaited)
    page = Page(seen.cast, number, BOARD_PAGE)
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


def _edge(edge: StandingEdge) -> str:
    return escape(describe(edge.levels, edge.reason and clip(edge.reason, 20), edge.once))


def _buttons(seen: Board) -> list[Button]:
    turn = seen.turn
    if seen.viewer_id:
        mine = turn and seen.viewer_id in (character.player_id for character in turn.players)
        return turns_screens.pass_button(turn) if turn and mine else []
    in_turns = [turns_screens.join_button(turn)] if turn else []
    return [*in_turns, Button("Who is awaited?", Press.BOARD())]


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
    """Lead to the contests of a deleted channel."""
    label = f"See {counted(view.entry.amount, 'contest')} left open"
    return [Button(label, Press.PENDING(), PRIMARY)] if view.entry.amount else []
