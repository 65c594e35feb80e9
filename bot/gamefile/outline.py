"""A Markdown file as a tree of headings, each with its settings, text and code blocks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from markdown_it import MarkdownIt

from bot.sheets.names import fold, tidy
from bot.sheets.results import Problem
from bot.sheets.statements import quoted

T = TypeVar("T")

_SETTING = re.compile(r"\s*[-*+] +([A-Za-z][A-Za-z ]{0,24}): *(.*)")
# Slips that would have what is meant for the Navigator, or for one player, posted to everyone.
_LOOSE_SETTING = re.compile(r"[-*+_\s]*([A-Za-z][A-Za-z ]{0,24})[*_]*:")
_LOOSE_HEADING = re.compile(
    r"\s*(#{2,}[^#\s].*|[*_]*(notes|brief)[*_:]*|\*\*(check|challenge|clue|handout):.*\*\*)\s*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Block:
    # Counted from 1, as an editor does.
    line: int
    lines: list[str]
    # What a code block holds.
    code: str | None = None


@dataclass
class Part:
    """What stands under one heading. Whatever is not asked for in time counts as a mistake."""

    level: int
    title: str
    line: int
    problems: list[Problem]
    settings: list[tuple[int, str, str]] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    parts: list["Part"] = field(default_factory=list)
    _known: list[str] = field(default_factory=list)
    _taken: list[Block] = field(default_factory=list)

    def complain(self, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(line or self.line, message))

    def every(self, label: str, parse: Callable[[str], T]) -> list[T]:
        """Take each setting with that label. `parse` raises ValueError with what it expected."""
        self._known.append(label)
        values = []
        for line, _, value in (one for one in self.settings if fold(one[1]) == fold(label)):
            try:
                values.append(parse(value))
            except ValueError as expected:
                self.complain(f"{label} cannot be {quoted(value)}. It must be {expected}.", line)
        return values

    def setting(self, label: str, parse: Callable[[str], T], *, required: bool = False) -> T | None:
        given = [line for line, key, _ in self.settings if fold(key) == fold(label)]
        if given[1:]:
            self.complain(f"{label} is given twice. Keep one.", given[1])
        if required and not given:
            self.complain(f"{quoted(self.title)} needs a line “- {label}: …” right below it.")
        return next(iter(self.every(label, parse)), None)

    def code(self) -> Block | None:
        """Take its one code block."""
        found = [block for block in self.blocks if block.code is not None]
        if len(found) != 1:
            where = found[1].line if found else None
            self.complain(f"{quoted(self.title)} needs exactly one block between ``` lines.", where)
        self.blocks = [block for block in self.blocks if block.code is None]
        return next(iter(found), None)

    def text(self, limit: int) -> str:
        """Take the rest as it was written."""
        blocks = self._taken = self.blocks
        self.blocks = []
        text = "\n\n".join("\n".join(map(str.rstrip, one.lines)).strip("\n") for one in blocks)
        if len(text) > limit:
            self.complain(
                f"The text has {len(text):,} characters; the limit is {limit:,}.", blocks[0].line
            )
        if blocks and _SETTING.fullmatch(blocks[0].lines[0]):
            self.complain("Settings go in one list, right below their heading.", blocks[0].line)
        if text[:1].isspace():
            self.complain("Start this text at the margin.", blocks[0].line)
        return text

    def part(self, title: str) -> "Part | None":
        """Take the heading below it that has that title."""
        found = next((one for one in self.parts if fold(one.title) == fold(title)), None)
        self.parts = [one for one in self.parts if one is not found]
        return found

    def finish(self, headings: str = "") -> None:
        """Name whatever is left. `headings` says which may stand below it."""
        for line, label, _ in self.settings:
            if fold(label) not in map(fold, self._known):
                known = f"It has {', '.join(self._known)}." if self._known else "It has none."
                self.complain(f"{quoted(self.title)} has no setting {quoted(label)}. {known}", line)
        for block in (one for one in self._taken if one.code is None):
            for line, text in enumerate(block.lines, block.line):
                if slip := self._slip(text):
                    self.complain(slip, line)
        for block in self.blocks[:1]:
            self.complain(f"No text belongs here, under {quoted(self.title)}.", block.line)
        for one in self.parts:
            fitting = f" There can be {headings}." if headings else ""
            self.complain(
                f"The heading {quoted(one.title)} does not belong here.{fitting}", one.line
            )

    def _slip(self, text: str) -> str | None:
        label = _LOOSE_SETTING.match(text)
        if label and fold(label[1]) in map(fold, self._known):
            return (
                f"As a setting, write “- {label[1]}: …” right below the heading. "
                "As text, put > in front."
            )
        if _LOOSE_HEADING.fullmatch(text):
            return "That is not a heading yet. Start it with #### and a space."
        return "A comment would be shown as it stands. Delete it." if "<!--" in text else None


def outline(markdown: str, problems: list[Problem]) -> Part:
    """Split the file. The part that it gives stands for the file itself, above any heading."""
    lines = re.split(r"\r\n?|\n", markdown)
    # With HTML on, an unclosed tag would swallow the headings below it.
    tokens = (
        MarkdownIt("commonmark", {"html": False}).disable(["inline", "reference"]).parse(markdown)
    )
    open_parts = [Part(0, "the file", 1, problems)]
    for at, token in enumerate(tokens):
        if token.level or token.map is None:
            continue
        (start, end), current = token.map, open_parts[-1]
        if token.type == "heading_open":
            part = Part(int(token.tag[1]), tidy(tokens[at + 1].content), start + 1, problems)
            while open_parts[-1].level >= part.level:
                open_parts.pop()
            open_parts[-1].parts.append(part)
            open_parts.append(part)
        elif _SETTING.fullmatch(lines[start]) and not (current.blocks or current.settings):
            _take_settings(current, start + 1, lines[start:end])
        else:
            code = token.content if token.type == "fence" else None
            current.blocks.append(Block(start + 1, lines[start:end], code))
    return open_parts[0]


def _take_settings(part: Part, first: int, lines: list[str]) -> None:
    for line, text in enumerate(lines, first):
        if setting := _SETTING.fullmatch(text):
            part.settings.append((line, setting[1].strip(), tidy(setting[2])))
        elif text.strip():
            part.complain("That is no setting. Put a blank line and a sentence before text.", line)
