"""Reading and writing game files, in a child process, and the file of imported recaps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.core.context import Refusal
from bot.display.message import Message
from bot.display.text import counted, escape, first_lines, lines, names
from bot.features.games.actions.saving import Save
from bot.features.games.tables import Past
from bot.gamefile.game import MOST_PEOPLE, GameFile
from bot.sheets.results import Problem

_STAYS = (
    "Recaps, open contests, running scenes, turns, edges, standing orders, claims, secrets, "
    "whispers, statistics and `/setup` do not travel. `/scene transcript` gives a scene's record."
)
# Room for a file's pictures, in characters of Base64, so that the file can be uploaded again.
_FOR_PICTURES = 9_000_000


def read(data: bytes) -> GameFile | list[Problem]:
    """Read an uploaded game file, or list its mistakes."""
    # Only the child process loads the libraries for Markdown and pictures.
    from bot.gamefile.archive import open_game  # noqa: PLC0415
    from bot.gamefile.reading import Mistakes  # noqa: PLC0415
    from bot.ui.shrinking import as_illustration, as_portrait  # noqa: PLC0415

    try:
        return open_game(data, partial(_shrunk, as_portrait), partial(_shrunk, as_illustration))
    except Mistakes as mistakes:
        return mistakes.problems


def _shrunk(shrink: Callable[[bytes], bytes], picture: bytes) -> bytes:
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


def saved(save: Save) -> Message:
    from bot.gamefile.archive import pack_game  # noqa: PLC0415

    game = save.game
    if len(game.characters) > MOST_PEOPLE:
        raise Refusal(f"A game file holds at most {MOST_PEOPLE:,} characters and NPCs.")
    used = sum(map(len, (*save.pictures.values(), *(one.portrait for one in game.parts))))
    characters, no_room = [], []
    for one in game.characters:
        used += len(one.portrait)
        fits = used <= _FOR_PICTURES or not one.portrait
        characters.append(one if fits else replace(one, portrait=""))
        no_room += [] if fits else [one.name]
    notes = [f"{name} ({', '.join(labels)})" for name, labels in save.notes.items()]
    npcs = sum(one.npc for one in characters)
    content = lines(
        f"The script, with {counted(len(game.scenes), 'scene')}, and "
        f"{counted(len(characters) - npcs, 'character')} and {counted(npcs, 'NPC')} as they stand. "
        "`/game load` reads this on any server. It holds every secret, so keep it from players.",
        _STAYS,
        f"**Left behind, as they may be about a player:** the notes of {names(notes, 800)}"
        if notes
        else None,
        f"**Left behind, for want of room:** the portraits of {names(no_room, 300)}"
        if no_room
        else None,
        f"**Left behind:** {counted(save.past_scenes, 'recap')} under Earlier scenes."
        if save.past_scenes
        else None,
    )
    return Message(
        content, files=pack_game(replace(game, characters=tuple(characters)), save.pictures)
    )


def past(scenes: Sequence[Past]) -> Message:
    text = "\n".join(f"# {escape(scene.title)}\n\n{scene.recap}\n" for scene in scenes)
    return Message(
        f"{counted(len(scenes), 'scene')} from before the move.", files={"recaps.md": text}
    )
