"""Game files in and out. These take time, so callers run them in a child process."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.core.context import Refusal
from bot.features.games.tables import Past
from bot.gamefile import game as limits
from bot.gamefile.game import Game
from bot.sheets.results import Problem
from bot.ui.message import Message
from bot.ui.portraits import shrink
from bot.ui.text import counted, escape, first_lines, lines

_STAYS = (
    "Open contests, running scenes, turns, edges, standing orders, claims, secrets, whispers, "
    "statistics, `/setup` and private notes about players do not travel. A character whose "
    "player is not there arrives unclaimed."
)
# What each may take of a file, in characters, so that it can be uploaded and read again.
_FOR_PORTRAITS, _FOR_RECAPS, _RECAP_LINES = 8_000_000, 600_000, 30_000


def read(data: bytes) -> Game | list[Problem]:
    """Read an upload, or list its mistakes."""
    # Only the child process loads the Markdown library.
    from bot.gamefile.archive import open_game  # noqa: PLC0415
    from bot.gamefile.reading import Mistakes  # noqa: PLC0415

    try:
        return open_game(data, _portrait)
    except Mistakes as mistakes:
        return mistakes.problems


def _portrait(picture: bytes) -> bytes:
    try:
        return shrink(picture)
    except Refusal as refusal:
        raise ValueError(f"a picture that can be read ({refusal})") from refusal


def mistakes(problems: Sequence[Problem]) -> Message:
    told = [f"- {escape(str(problem))}" for problem in problems]
    listed = first_lines(told, 1800)
    files = {"mistakes.txt": lines(*map(str, problems))} if listed != lines(*told) else {}
    heading = f"Nothing was loaded. The file has {counted(len(problems), 'mistake')}:"
    return Message(lines(heading, listed), files=files)


def saved(game: Game) -> Message:
    from bot.gamefile.archive import pack_game  # noqa: PLC0415

    if len(game.people) > limits.MOST_PEOPLE:
        raise Refusal(f"A game file holds at most {limits.MOST_PEOPLE:,} characters and NPCs.")
    kept = _within_limits(game)
    portraits = sum(one != whole for one, whole in zip(kept.people, game.people, strict=True))
    recaps = len(game.past) - len(kept.past)
    npcs = sum(one.npc for one in game.people)
    content = lines(
        f"{counted(len(game.people) - npcs, 'character')}, {counted(npcs, 'NPC')}, "
        f"{counted(len(game.scenes), 'prepared scene')} and {counted(len(kept.past), 'recap')}. "
        "`/game load` reads this on any server. It holds hidden NPCs and briefs, so keep it from "
        "the players.",
        _STAYS,
        f"There is no room for {counted(portraits, 'portrait')}." if portraits else None,
        f"There is no room for the {counted(recaps, 'oldest recap')}." if recaps else None,
    )
    return Message(content, files=pack_game(kept))


def _within_limits(game: Game) -> Game:
    sizes = accumulate(len(one.portrait) for one in game.people)
    people = (
        one if size <= _FOR_PORTRAITS else replace(one, portrait="")
        for one, size in zip(game.people, sizes, strict=True)
    )
    latest = [scene.recap for scene in reversed(game.past)][: limits.MOST_RECAPS]
    totals = zip(
        accumulate(map(len, latest)), accumulate(t.count("\n") for t in latest), strict=True
    )
    fitting = sum(size <= _FOR_RECAPS and count <= _RECAP_LINES for size, count in totals)
    return replace(game, people=tuple(people), past=game.past[len(game.past) - fitting :])


def past(scenes: Sequence[Past]) -> Message:
    text = "\n".join(f"# {escape(scene.title)}\n\n{scene.recap}\n" for scene in scenes)
    return Message(
        f"{counted(len(scenes), 'scene')} from before the move.", files={"recaps.md": text}
    )
