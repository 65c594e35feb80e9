"""A scene's board."""

from bot.core.tasks import awaited_names
from bot.features.contests.actions.edges import describe
from bot.features.contests.actions.entries import EntryView
from bot.features.contests.tables import StandingEdge
from bot.features.scenes.actions.scenes import Board
from bot.features.turns import screens as turns_screens
from bot.features.turns.actions.flow import Turn
from bot.store.guilds import Pace
from bot.ui.message import PRIMARY, Button, Message, Panel
from bot.ui.paging import Page
from bot.ui.presses import Press
from bot.ui.text import bold, clip, counted, escape, lines, names, points

BOARD_PAGE = 18
PACES = {Pace.LIVE: "live", Pace.PLAY_BY_POST: "play-by-post", Pace.NONE: "no deadlines"}


def board(seen: Board, number: int = 0, viewer_id: int | None = None) -> Message:
    """`viewer_id` is given for a private copy, which also says who is awaited.

    In public that would cost an edit at every step of every contest.
    """
    scene, ending = seen.scene, seen.mark
    if scene.ended_at:
        return Message(f"-# {escape(scene.name)} has ended · {ending}")
    awaited = awaited_names([task for view in seen.contests for task in view.awaited])
    page = Page(seen.cast, number, BOARD_PAGE)
    rows = [
        f"{'⏳ ' if c.name in awaited else ''}{bold(c.name)} · {points(c.condition)}"
        + (f" · ↕️ {_edge(seen.edges[c.id])}" if c.id in seen.edges else "")
        for c in page.items
    ]
    description = lines(
        f"🎬 {bold(scene.name)}",
        turns_screens.status(seen.turn, publicly=viewer_id is None) if seen.turn else None,
        *(rows or ["Characters appear here as they act."]),
        f"\n⏳ Waiting on {names(awaited)}" if awaited else None,
    )
    open_now = counted(len(seen.contests), "open contest") if viewer_id else None
    parts = (page.place, open_now, PACES[seen.pace])
    footer = " · ".join([*filter(None, parts), ending])
    buttons = [_turn_buttons(seen.turn, viewer_id) if seen.turn else [], page.buttons(Press.BOARD)]
    buttons += [] if viewer_id else [[Button("Who is awaited?", Press.BOARD())]]
    return Message(rows=buttons, panel=Panel(description, footer=footer))


def _edge(edge: StandingEdge) -> str:
    return escape(describe(edge.levels, edge.reason and clip(edge.reason, 20), edge.once))


def _turn_buttons(turn: Turn, viewer_id: int | None) -> list[Button]:
    if viewer_id is None:
        return [*turns_screens.pass_button(turn), turns_screens.join_button(turn)]
    return (
        turns_screens.pass_button(turn) if viewer_id in (c.player_id for c in turn.players) else []
    )


def left_open(view: EntryView) -> list[Button]:
    """Lead to the contests of a deleted channel."""
    label = f"See {counted(view.entry.amount, 'contest')} left open"
    return [Button(label, Press.PENDING(), PRIMARY)] if view.entry.amount else []
