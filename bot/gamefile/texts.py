"""Turning a game's sorted lines into texts for players and for the Navigator, with pictures."""

from collections.abc import Sequence
from typing import Protocol

from markdown_it.utils import EnvType

from bot.gamefile import game, inline
from bot.gamefile.game import Withheld
from bot.gamefile.marks import For, Sorted
from bot.gamefile.outline import Form, Heading, Line
from bot.sheets.results import Problem
from bot.sheets.statements import quoted


class Album(Protocol):
    """The pictures that came with a file. Each method raises ValueError with what it expected."""

    def portrait(self, name: str) -> str:
        """Give the picture as a portrait, in Base64."""

    def picture(self, name: str) -> str:
        """Keep the picture to be shown with a text, and give its digest."""


class TextReader:
    """Reads a game's texts, and collects the mistakes, withheld text and unknown headings."""

    def __init__(self, env: EnvType, album: Album, *, shows_unmarked: bool) -> None:
        self._env, self._album, self._shows_unmarked = env, album, shows_unmarked
        self.problems: list[Problem] = []
        self.withheld: list[Withheld] = []
        self.unknown: list[str] = []

    def _complain(self, where: Heading | Line, message: str) -> None:
        line = where.line if isinstance(where, Heading) else where
        self.problems.append(Problem(line.number, message))

    def _shows(self, found: Sorted) -> bool:
        """Say whether unmarked lines are made public. Beside text for players they never are."""
        return self._shows_unmarked and not found.has_players_text

    def _private_text(self, lines: Sequence[Line]) -> str:
        """Give the text of private lines. A picture that cannot be loaded is only named."""

        def picture(name: str) -> str:
            try:
                return game.picture_line(self._album.picture(name))
            except ValueError:
                return f"🖼️ {name.rpartition('/')[2][:80]}"

        return inline.shown(_markdown(lines), self._env, picture, code=True)

    def _public_text(self, found: Sorted, limit: int) -> tuple[str, list[str]]:
        """Give the text for players, and the names of its pictures.

        Record a problem for over `limit` characters, too many pictures, or one that will not load.
        """
        lines, names = found.of(For.UNMARKED if self._shows(found) else For.PLAYERS), list[str]()
        first = next((line for line in lines if line.raw.strip()), Line(1, ""))
        marked = _markdown(found.of(For.PLAYERS))

        def picture(name: str) -> str:
            try:
                digest = self._album.picture(name)
            except ValueError as expected:
                if name in inline.sources(marked, self._env):
                    where = next((it for it in lines if name[:20] in it.raw), first)
                    self._complain(where, f"The picture {quoted(name)} must be {expected}.")
                return ""
            names.append(name)
            return game.picture_line(digest)

        text = inline.shown(_markdown(lines), self._env, picture)
        if (length := len(game.split_pictures(text)[0])) > limit:
            self._complain(
                first, f"This text for players has {length:,} characters; the limit is {limit:,}."
            )
        if len(names) > game.MOST_PICTURES:
            self._complain(first, f"A text has at most {game.MOST_PICTURES} pictures.")
        return text, names

    def _navigators_text(self, title: str, found: Sorted) -> str:
        """Give the text of the Navigator's lines, and record any text withheld from players."""
        self.unknown += found.unknown
        for lines, unmarked in ((found.of(For.UNMARKED), True), (found.set_aside, False)):
            if text := self._private_text(lines):
                showable = unmarked and not found.has_players_text
                self.withheld.append(Withheld(title, text, unmarked, showable))
        return self._private_text(found.of(For.NAVIGATOR))

    def _notes(self, title: str, found: Sorted) -> str:
        notes = self._navigators_text(title, found)
        if self._shows(found):
            return notes
        return self._private_text(found.of(For.UNMARKED, For.NAVIGATOR))


def _markdown(lines: Sequence[Line]) -> str:
    return "\n".join(inline.literal(it.raw) if it.form is Form.CODE else it.raw for it in lines)
