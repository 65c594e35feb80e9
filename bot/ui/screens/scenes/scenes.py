"""A scene's board."""

from bot.game.scenes.scenes import Board
from bot.store.guilds import Pace
from bot.store.posts import PostKind
from bot.ui.core.marks import mark
from bot.ui.core.message import Message, embed
from bot.ui.core.paging import Page
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, counted, escape, lines, names, points

BOARD_PAGE = 18
PACES = {Pace.LIVE: "live", Pace.PLAY_BY_POST: "play-by-post", Pace.NONE: "no deadlines"}


def board(seen: Board, number: int = 0) -> Message:
    scene, ending = seen.scene, mark(PostKind.BOARD, seen.scene.id)
    if scene.ended_at:
        return Message(f"-# {escape(scene.name)} has ended · {ending}")
    awaited = dict.fromkeys(one.character.name for view in seen.contests for one in view.awaited)
    page = Page(seen.cast, number, BOARD_PAGE)
    rows = [
        f"{'⏳ ' if c.name in awaited else ''}{bold(c.name)} · {points(c.condition)}"
        for c in page.items
    ]
    description = lines(
        f"🎬 {bold(scene.name)}",
        *(rows or ["Characters appear here as they act."]),
        f"\n⏳ Waiting on {names(awaited)}" if awaited else None,
    )
    parts = (page.place, counted(len(seen.contests), "open contest"), PACES[seen.pace])
    footer = " · ".join([*filter(None, parts), ending])
    return Message(rows=[page.buttons(Press.BOARD)], embed=embed(description, footer=footer))
