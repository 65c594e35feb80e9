"""Finding a server's script, its run and its people, and paging the script's long texts."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from bot.core import lookup
from bot.core.audience import only_visible
from bot.core.context import Context, Refusal, Way
from bot.core.seats import in_office, running_in
from bot.features.contests.actions.views import ContestView, view_of
from bot.features.games.tables import Part, Parts, Script, Scripts
from bot.features.scenes.actions.scenes import unsettled
from bot.gamefile.game import MOST_PICTURES, split_pictures
from bot.names import fold
from bot.store.characters import Character
from bot.store.scenes import Run, Scene

AWAY = (
    "This is the Navigators' channel. To begin, press Act and then The game where the players are."
)
# The letters in a line on a phone, and a page's usual lines. Escaped, a page still fits a message.
_LETTERS, _LINES = 30, 47


@dataclass(frozen=True)
class Leaf:
    """One page of a script's text: its words, its pictures, its index and the last page's."""

    words: str
    jpegs: list[bytes]
    number: int = 0
    last: int = 0


def loaded(ctx: Context) -> tuple[Script, Run]:
    """Give the server's script and its current run, or refuse if no game is loaded."""
    script, run = ctx.store[Scripts].get(ctx.guild_id), ctx.store.runs.current(ctx.guild_id)
    if script is None or run is None:
        raise Refusal("No game is loaded here.", Way.GAME)
    return script, run


def in_play(ctx: Context, guild_id: int) -> list[tuple[Part, Character]]:
    """List the parts that have a character which is neither removed nor erased."""
    parts = (one for one in ctx.store[Parts].of(guild_id) if one.character_id)
    pairs = ((part, ctx.store.characters[part.character_id]) for part in parts)
    return [(part, character) for part, character in pairs if character.name_key]


def cast_of(ctx: Context, guild_id: int) -> list[tuple[Part, Character]]:
    """List the parts in play that are neither NPCs nor retired, each with its character."""
    return [(part, one) for part, one in in_play(ctx, guild_id) if not (one.npc or one.retired)]


def characters_by_name(ctx: Context, names: Iterable[str]) -> list[Character]:
    """Find the characters of the named parts, skipping any that are out of play."""
    by_name = {part.person.name: one for part, one in in_play(ctx, ctx.guild_id)}
    return [by_name[name] for name in names if name in by_name]


def running_scenes(ctx: Context) -> list[Scene]:
    """List the scenes of the server's run that are running, the main one first."""
    run = ctx.store.runs.current(ctx.guild_id)
    return running_in(ctx, run) if run else []


def scene_at_hand(ctx: Context) -> Scene | None:
    """Find the run's scene in this channel or, with none here, the run's main scene."""
    running = running_scenes(ctx)
    return ctx.scene if ctx.scene in running else next(iter(running), None)


def open_contests(ctx: Context, scenes: Iterable[Scene]) -> list[ContestView]:
    """List the scenes' unsettled contests that the actor may know of."""
    contests = (contest for scene in scenes for contest in unsettled(ctx, scene))
    return [view_of(ctx, contest) for contest in only_visible(ctx, contests)]


def _acting_in(ctx: Context, channel_id: int, parent_id: int | None = None) -> Context:
    """Give a copy of the context with the actor moved to another channel."""
    return replace(ctx, actor=ctx.actor._replace(channel_id=channel_id, parent_id=parent_id))


def at_table(ctx: Context, scene: Scene | None = None) -> Context:
    """Move the context to `scene`, or else the run's scene here, its main scene or its channel.

    With none of those, the context stays where it is.
    """
    scene, run = scene or scene_at_hand(ctx), ctx.store.runs.current(ctx.guild_id)
    if scene:
        return _acting_in(ctx, scene.channel_id, scene.parent_id)
    channel_id = run.channel_id if run else None
    if channel_id is None or channel_id == ctx.actor.channel_id:
        return ctx
    return ctx if ctx.store.deleted_channels.get(channel_id) else _acting_in(ctx, channel_id)


def require_players_channel(ctx: Context) -> Context:
    if in_office(ctx):
        raise Refusal(AWAY)
    return ctx


def height(text: str) -> int:
    """Count the lines that the text takes on a phone."""
    return sum(len(line) // _LETTERS + 1 for line in text.split("\n"))


def pages(text: str, room: int = _LINES, first: int = _LINES) -> list[str]:
    """Split a text into pages of `room` lines on a phone. A paragraph stays whole if it can.

    The first page has only `first` lines, and is empty if the first paragraph needs more.
    """
    found: list[list[str]] = [[]]
    used = pictures = 0
    for line in _lines(text, room):
        is_picture = _is_picture(line)
        length = 0 if is_picture else height(line)
        full = used + length > (room if found[1:] else first)
        if full or pictures + is_picture > MOST_PICTURES:
            heading = _take_last_heading(found[-1]) if length < room - 1 else []
            found.append(heading)
            used, pictures = sum(map(height, heading)), 0
        found[-1].append(line)
        used, pictures = used + length, pictures + is_picture
    opening, *later = ("\n".join(one).strip() for one in found)
    return [opening, *filter(None, later)]


def _take_last_heading(page: list[str]) -> list[str]:
    """Remove and return a short bold line that ends a page, so that it stays with its text."""
    while page and not page[-1]:
        page.pop()
    is_heading = page[1:] and re.fullmatch(r"\*\*[^*]+\*\*", page[-1]) and height(page[-1]) == 1
    return [page.pop()] if is_heading else []


def _is_picture(line: str) -> bool:
    return line.startswith("![") and not split_pictures(line)[0]


def _lines(text: str, room: int) -> Iterator[str]:
    for line in text.split("\n"):
        yield from textwrap.wrap(line, room * _LETTERS - 1) if height(line) > room else [line]


def leaf(ctx: Context, text: str, number: int = 0, *rooms: int) -> Leaf:
    """Give page `number` of a script's text, or else its last page, with that page's pictures.

    `rooms` are the pages' sizes, as `pages` takes them.
    """
    paged = pages(text, *rooms)
    number = min(number, len(paged) - 1)
    return replace(whole(ctx, paged[number]), number=number, last=len(paged) - 1)


def whole(ctx: Context, text: str) -> Leaf:
    """Load a script's text with its pictures, unpaged. Texts for players always fit a message."""
    words, digests = split_pictures(text)
    return Leaf(words, list(ctx.store.pictures.jpegs(ctx.guild_id, digests).values()))


def as_story(words: str) -> str:
    """Clean and check a script's text for players as if a person had typed it."""
    return lookup.typed_prose(words, "text") if fold(words) else ""
