"""A scene's board, and the panel that ends it."""

from bot.game.scenes.scenes import Board, Ending
from bot.store.guilds import Pace
from bot.ui.core.message import DANGER, Button, Menu, Message, Option, Row, embed
from bot.ui.core.paging import Page
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, counted, escape, lines, names, points
from bot.ui.screens.contests.prompts import CANCEL

BOARD_PAGE = 18
PACES = {Pace.LIVE: "live", Pace.PLAY_BY_POST: "play-by-post", Pace.NONE: "no deadlines"}
_ENDINGS = {
    Ending.THROW: "Let the bot throw where only throws are missing",
    Ending.HEAL: "Heal everyone",
    Ending.CLEAR: "Clear the NPCs",
}


def board(seen: Board, number: int = 0) -> Message:
    scene = seen.scene
    if scene.ended_at:
        return Message(f"-# {escape(scene.name)} has ended · Scene {scene.id}")
    awaited = dict.fromkeys(side.name for view in seen.contests for side in view.awaited)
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
    footer = " · ".join([*filter(None, parts), f"Scene {scene.id}"])
    return Message(rows=[page.buttons(Press.BOARD)], embed=embed(description, footer=footer))


def ending(seen: Board, chosen: Ending) -> Message:
    scene_id, unsettled = seen.scene.id, len(seen.contests)
    fate = "thrown where possible, otherwise voided" if Ending.THROW in chosen else "voided"
    content = lines(
        f"End {bold(seen.scene.name)}?",
        f"- {counted(unsettled, 'open contest')} will be {fate}." if unsettled else None,
        "- Everyone is healed." if Ending.HEAL in chosen else "- Wounds stay as they are.",
        "- Its NPCs are cleared." if Ending.CLEAR in chosen else "- Its NPCs stay.",
    )
    options = [
        Option(label, flag.value, selected=flag in chosen)
        for flag, label in _ENDINGS.items()
        if unsettled or flag is not Ending.THROW
    ]
    rows: list[Row] = [
        Menu("Heal everyone, clear the NPCs…", Press.ENDING(scene_id), options, several=True),
        [Button("End the scene", Press.END_SCENE(scene_id, chosen.value), DANGER), CANCEL],
    ]
    return Message(content, rows)
