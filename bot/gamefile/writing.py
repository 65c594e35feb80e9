"""Writing a game as Markdown that `reading` can load again, with players' text quoted."""

import re
from base64 import b64decode
from collections.abc import Collection, Iterable, Iterator, Mapping

from bot.gamefile import inline, marks, outline
from bot.gamefile.game import (
    AS_THEY_STAND,
    Game,
    Group,
    Person,
    PreparedScene,
    Thing,
    Used,
    picture_line,
    picture_path,
)
from bot.gamefile.outline import Line
from bot.gamefile.reading import SCENES, is_entry, section_of
from bot.gamefile.settings import LABELS, label_of
from bot.rules.creation import breaches
from bot.sheets.writer import HIDDEN, write_sheet

# A heading, a quote, a fence, a link's definition, a callout or a heading's underline.
_BLOCK = re.compile(r"#|\\?>|```|~~~|\[.*\]:|\W*\[\\?!|[-=]+$")


def write_game(game: Game, pictures: Mapping[str, str]) -> tuple[str, dict[str, bytes]]:
    """Give a game's Markdown, and its JPEGs, portraits included, by the paths that it uses.

    `pictures` has the texts' pictures in Base64, by digest. Past scenes' recaps are not written.
    """
    jpegs = dict.fromkeys(one.portrait for one in (*game.parts, *game.characters) if one.portrait)
    names = {jpeg: f"portraits/{number}.jpg" for number, jpeg in enumerate(jpegs, 1)}
    writer = _Writer(pictures, names, set(game.used))
    blocks = [
        _heading(1, game.title),
        _settings(("Pace", game.pace)),
        writer.text(game.briefing, labels_act=True),
    ]
    for group in (Group.CAST, Group.NPCS):
        blocks += _section(group, (writer.part(one) for one in game.parts if one.group is group))
    blocks += _section(SCENES, map(writer.scene, game.scenes))
    # Even with nobody below it, this heading says that all above it is the script.
    blocks += [f"## {AS_THEY_STAND}", *(it for one in game.characters for it in writer.person(one))]
    files = {name: jpeg for jpeg, name in names.items()}
    files |= {picture_path(digest): pictures[digest] for digest in sorted(writer.shown)}
    markdown = "\n\n".join(filter(None, blocks)) + "\n"
    return markdown, {name: b64decode(jpeg) for name, jpeg in files.items()}


def _section(title: str, parts: Iterable[Iterable[str]]) -> list[str]:
    blocks = [block for part in parts for block in part]
    return [f"## {title}", *blocks] if blocks else []


def _words(text: str) -> str:
    """Write a title or a setting's value, escaped if it would be misread."""
    is_safe = inline.plain(text) == text and not outline.has_comment(text)
    return text if is_safe and not re.search(r"#$|\{#|^[*:]", text) else inline.literal(text)


def _heading(level: int, title: str) -> str:
    line = Line(0, _words(title))
    misread = section_of(line) or not is_entry(line)
    return f"{'#' * level} {inline.literal(title) if misread else line.raw}"


def _settings(*pairs: tuple[str, object]) -> str:
    """Write “- Label: value” for each pair, with True as “yes”. Skip None, False, 0 and “”."""
    values = ((label, "yes" if value is True else str(value)) for label, value in pairs if value)
    return "\n".join(f"- {label}: {_words(value)}" for label, value in values)


def _code(text: str) -> str:
    """Put a sheet in a code block, escaping whatever would be read as an escape or a comment."""
    lines = (
        re.sub(r"[\\&%<\[({^|:]", lambda found: f"&#{ord(found[0])};", line)
        if re.search(r"\\|&#?\w+;", line) or outline.has_comment(line)
        else line
        for line in text.rstrip().split("\n")
    )
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return "\n".join([fence, *lines, fence])


def _below(title: str, block: str) -> tuple[str, ...]:
    return (f"#### {title}", block) if block else ()


class _Writer:
    def __init__(
        self, pictures: Collection[str], portraits: Mapping[str, str], used: Collection[Used]
    ) -> None:
        self._pictures = {picture_line(digest): digest for digest in pictures}
        self._portraits, self._used = portraits, used
        # The digests of the pictures that the Markdown refers to.
        self.shown: set[str] = set()

    def text(self, text: str, *, labels_act: bool = False, public: bool = False) -> str:
        """Write shown text as Markdown, escaping each line that would not read back the same.

        `labels_act` also escapes labels such as “Notes:”. `public` text is read without backticks.
        """
        lines = inline.tidied(text).split("\n")
        self.shown |= {self._pictures[line] for line in lines if line in self._pictures}

        def reads_back(markdown: str) -> bool:
            return inline.shown(markdown, code=not public) == markdown

        words = "\n".join(line for line in lines if line not in self._pictures)
        all_stand = reads_back(inline.tidied(words))

        def written(line: str) -> str:
            seen = Line(0, line)
            is_label = marks.has_meaning(seen, public=public) or label_of(seen) in LABELS
            acts = labels_act and is_label
            is_safe = not (acts or _BLOCK.match(line) or outline.has_comment(line))
            stands = all_stand or (reads_back(line) and not re.search(r"[*_`\[<]", line))
            return line if line in self._pictures or (is_safe and stands) else inline.literal(line)

        return "\n".join(map(written, lines))

    def _quoted(self, text: str) -> str:
        lines = self.text(text, labels_act=True, public=True).split("\n")
        return "\n".join(f"> {line}".rstrip() for line in lines) if text else ""

    def part(self, one: Person) -> Iterator[str]:
        heading, settings, sheet = self.person(one, in_script=True)
        yield from (heading, settings, self._quoted(one.introduction), sheet)
        yield from _below("Brief", self.text(one.brief, labels_act=True))
        yield from _below("Notes", self.text(one.notes))

    def person(self, one: Person, *, in_script: bool = False) -> Iterator[str]:
        yield _heading(3, one.name)
        sheets = filter(None, (one.sheet, one.edit))
        yield _settings(
            ("NPC", one.npc and not in_script),
            ("Part", one.part),
            ("Portrait", self._portraits.get(one.portrait)),
            ("Player", one.player_id),
            ("Active", one.player_id and not (one.active or one.retired) and "no"),
            ("Wounds", not one.dead and one.wounds),
            ("Dead", one.dead),
            ("Retired", one.retired),
            ("Approved", not one.approved and "no"),
            ("Returned because", one.returned_because),
            ("Superior", one.superior != "approved" and one.superior),
            ("Beyond the rules", not one.npc and any(map(breaches, sheets))),
            ("Band", one.in_band),
            ("Manual", one.manual),
        )
        yield _code(write_sheet(one.sheet, one.maximum, one.defence) + HIDDEN * one.hidden)
        yield from _below("Edit", _code(write_sheet(one.edit)) if one.edit else "")

    def scene(self, scene: PreparedScene) -> Iterator[str]:
        yield _heading(3, scene.title)
        yield _settings(
            *(("NPC", name) for name in scene.npcs),
            *(("Reveals", name) for name in scene.reveals),
            ("Turns", scene.turns),
            ("Used", Used(scene.title) in self._used),
        )
        yield self._quoted(scene.opening)
        yield from _below("Notes", self.text(scene.notes))
        for thing in scene.things:
            yield from self._thing(thing, used=Used(scene.title, thing.heading) in self._used)

    def _thing(self, thing: Thing, *, used: bool) -> Iterator[str]:
        is_aside = re.search(rf"(?i)[(\[]{outline.NAVIGATOR}", thing.title)
        yield f"#### {thing.kind}: {(inline.literal if is_aside else _words)(thing.title)}"
        yield _settings(
            ("Skill", thing.skill),
            ("Level", thing.level is not None and thing.level.label),
            ("Secret", thing.secret),
            ("Minutes", thing.minutes),
            ("One try", thing.one_try),
            *(("To", name) for name in thing.to),
            *(("Reveals", name) for name in thing.reveals),
            ("Used", used),
        )
        yield self._quoted(thing.text)
