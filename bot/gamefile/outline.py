"""A Markdown file as a tree of headings, each with its lines of text, quotes, code and comments."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.front_matter import front_matter_plugin

from bot.gamefile import inline
from bot.gamefile.game import AS_THEY_STAND

# Authors' words for whoever runs the game.
NAVIGATOR = r"(?:gm|dm|game ?master|navigator|referee)s?(?:['’]s)?"

# A bullet or an indent must not hide a heading or a sheet, nor an unclosed tag swallow one.
_BLOCKS = (
    MarkdownIt("commonmark")
    .use(front_matter_plugin)
    .disable(["inline", "list", "code", "html_block"])
)
# Stands where a comment was, so that the quote or the callout around it stays whole.
_GAP = "\u2063"
_QUOTE_MARKS = re.compile(r"(?:[ \t]*>)*[ \t]?")
# Tildes above a blank line are a divider. A fence that would swallow a heading was never closed.
_CODE = re.compile(
    r"[ \t]*(`{3,}+|~{3,}+(?!\s*\n\s*\n))[^`\n]*\n"
    r"(?:(?!#{2,3} |[ \t]*\1).*\n)*+[ \t]*\1[`~]*[ \t]*$",
    re.MULTILINE,
)
# How each kind of comment opens and closes. Google Docs puts a backslash before a typed mark.
_COMMENTS = {
    r"%%": r"%%",
    r"\\?<\\?!\\?-\\?-": r"\\?-\\?-\\?>",
    r"<aside\b[^>\n]*>": r"</aside>",
    r"<details\b[^>\n]*>": r"</details>",
    r"\{\{note\b": r"\}\}",
    r"^:::+ ?(?=\w)": r"^:::+$",
    r"\|\|(?=[^\s|][^|\n]*\|\|)": r"\|\|",
    r"^\[(?://|comment|\^\w+)\]:(?: *(?:#|<>))?": r"$(?!\s*\n[ \t]+\S)",
    r"^```ad-(?!quote)\w+": r"^```$",
}
# An inline footnote, or an aside such as “(GM: he lies)”.
_IN_BRACKETS = (
    rf"\^\[|(?:\(|\\?\[)(?=[*_]*(?:\w+ ){{0,3}}(?:{NAVIGATOR}|notes?)\b[\w ]{{0,20}}[*_]*:)"
)
_FLAGS = re.IGNORECASE | re.MULTILINE
_OPENING = re.compile(
    "|".join(f"({one})" for one in (*_COMMENTS, _IN_BRACKETS)) + r"|(?P<fence>^[ \t]*(?:```|~~~))",
    _FLAGS,
)
_CLOSINGS = [re.compile(one, _FLAGS) for one in _COMMENTS.values()]
_HEADING = re.compile(r"\n#{1,6} |\Z")
# Below these headings a save holds players' text, which must not close an author's comment.
_PLAYERS_OWN = re.compile(rf"\n## (?:Recaps|{AS_THEY_STAND})\n|\Z")
_CALLOUT = re.compile(r"[*_]*\\?\[\\?!(?P<kind>[^\]\\]*)\\?\][-+]?\s*(?P<title>.*)")
_ANCHOR = re.compile(r"\s*\{#[^{}]*\}$")
# The level of a heading underlined with “---”: the deepest, so it ends a text but never a scene.
_MINOR = 7
# Starts the name that stands for a picture which the file had in its own text.
EMBEDDED = "embedded-picture-"


class Form(Enum):
    TEXT = auto()
    QUOTE = auto()
    CODE = auto()
    # A comment, or a callout other than a quote.
    ASIDE = auto()


@dataclass(frozen=True)
class Line:
    # Counted from 1, as an editor does.
    number: int
    # Its Markdown, without the marks of a quote.
    raw: str
    form: Form = Form.TEXT
    # For code, the number of its block's first line.
    block: int = 0

    @cached_property
    def bare(self) -> str:
        """The line's words for matching against labels: no bullet, emphasis, tag or escape."""
        text = re.sub(r"^\W*:\w+: |[\\*_`]|==|</?\w{1,10}>|\]\{\.\w+\}", "", self.raw)
        return re.sub(r"^(?:[^\w&]|\d{1,2}[.)] |\[[xX]\])+", "", text).strip()


@dataclass
class Heading:
    """A heading with its own lines and its subheadings."""

    level: int
    line: Line
    lines: list[Line] = field(default_factory=list)
    below: list["Heading"] = field(default_factory=list)

    @cached_property
    def title(self) -> str:
        return inline.plain(self.line.raw)

    def as_lines(self) -> list[Line]:
        """List the heading's title, in bold, and then all lines and subheadings below it."""
        title = Line(self.line.number, f"**{inline.literal(self.title)}**" if self.title else "")
        return [replace(title, raw=""), title, *self.contents()]

    def contents(self) -> list[Line]:
        return [*self.lines, *(line for one in self.below for line in one.as_lines())]


def outline(markdown: str, env: EnvType) -> Heading:
    """Parse a file into a tree under a heading of level 0, and put its link references in `env`."""
    markdown = re.sub(r"[^\S\n\t]", " ", re.sub("[\u200b\ufeff]", "", markdown))
    markdown = re.sub(r"^(#{2,6})(?=[^#\s])", r"\1 ", markdown, flags=re.MULTILINE)
    markdown = re.sub(r"^\\>", ">", markdown, flags=re.MULTILINE)
    markdown, comments = _without_comments(f"{markdown}\n")
    texts = markdown.split("\n")
    lines = [[Line(number, text.replace(_GAP, ""))] for number, text in enumerate(texts, 1)]
    tokens, headings = _BLOCKS.parse(markdown, env), dict[int, Heading]()
    for at, token in enumerate(tokens):
        if token.map and not token.level:
            start, end = token.map
            if heading := _heading(token, tokens[at + 1 : at + 2]):
                headings[start] = heading
            lines[start:end] = _block(token, [one for (one,) in lines[start:end]], heading)
    for reference in env.get("references", {}).values():
        for at in range(*reference["map"]):
            kept = not reference["href"].startswith(EMBEDDED)
            lines[at] = [replace(one, form=Form.ASIDE) for one in lines[at] if kept]
    open_headings = [Heading(0, Line(1, ""))]
    for at, own in enumerate(lines):
        if heading := headings.get(at):
            while open_headings[-1].level >= heading.level:
                open_headings.pop()
            open_headings[-1].below.append(heading)
            open_headings.append(heading)
        # Where a comment took the whole line, no paragraph ends.
        left = (one for one in own if one.raw.strip() or _GAP not in texts[at])
        open_headings[-1].lines += (*left, *comments.get(at, ()))
    return open_headings[0]


def has_comment(line: str) -> bool:
    return bool(_OPENING.search(line))


def _without_comments(markdown: str) -> tuple[str, dict[int, list[Line]]]:
    """Give the Markdown without comments or stray fences, and the comments by line index."""
    kept: list[str] = []
    comments = defaultdict[int, list[Line]](list)
    at = line = code_end = limit = 0
    unclosed = set[tuple[int, int]]()
    while opening := _OPENING.search(markdown, at):
        start, kind = opening.start(), (opening.lastindex or 0) - 1
        kept.append(markdown[at:start])
        line += kept[-1].count("\n")
        if opening["fence"]:
            at = markdown.index("\n", start)
            if start >= code_end and (code := _CODE.match(markdown, start)):
                code_end = code.end()
            fence = markdown[start:at]
            kept.append(fence if start < code_end else re.sub(r"[`~]{3,}\w*", "", fence).strip())
            continue
        if start >= limit:
            limit = _found(_PLAYERS_OWN, markdown, start)
        in_code, bound = start < code_end, code_end if start < code_end else limit
        closing = (kind, bound) not in unclosed and _closing(markdown, opening, bound)
        if not closing and in_code:
            kept.append(opening[0])
            at = opening.end()
            continue
        if not closing:
            unclosed.add((kind, bound))
        end, at = closing.span() if closing else (_found(_HEADING, markdown, start),) * 2
        first, *rest = markdown[opening.end() : end].split("\n")
        texts = (first, *(_unquoted(one) for one in rest))
        comments[line] += (Line(line + 1, text, Form.ASIDE) for text in texts)
        marks = (one[: len(one) - len(_unquoted(one))] for one in rest)
        kept.append("\n".join(f"{one}{_GAP}" for one in ("", *marks)))
        line += len(rest)
    return "".join([*kept, markdown[at:]]), comments


def _closing(markdown: str, opening: re.Match[str], bound: int) -> re.Match[str] | None:
    """Find the end of a comment. An aside in brackets ends where its own bracket closes."""
    if not opening[0].endswith(("(", "[")):
        return _CLOSINGS[(opening.lastindex or 0) - 1].search(markdown, opening.end(), bound)
    depth, bound = 1, min(bound, opening.end() + 2000)
    brackets = re.compile(r"[()]" if opening[0] == "(" else r"\[|\\?\]")
    for bracket in brackets.finditer(markdown, opening.end(), bound):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return bracket
    return None


def _found(pattern: re.Pattern[str], markdown: str, start: int) -> int:
    return next(pattern.finditer(markdown, start)).start()


def _unquoted(text: str) -> str:
    return _QUOTE_MARKS.sub("", text, count=1)


def _heading(token: Token, following: list[Token]) -> Heading | None:
    if token.type != "heading_open" or token.map is None:
        return None
    title = _ANCHOR.sub("", following[0].content.replace(_GAP, "")).strip()
    line = Line(token.map[0] + 1, title)
    if token.markup != "-" and title:
        return Heading(int(token.tag[1]), line)
    # Above “---” stands a heading, or the last words before a divider.
    return Heading(_MINOR, line) if re.fullmatch(r"[^\n:]{0,30}[\w*]", title) else None


def _block(token: Token, lines: list[Line], heading: Heading | None) -> list[list[Line]]:
    """Classify a Markdown block's lines as text, quote, code or aside. A line may give none."""
    if heading or token.type == "front_matter" or re.fullmatch(r"#{1,6}\s*", lines[0].raw):
        return [[] for _ in lines]
    if token.type == "fence":
        code = ([replace(one, form=Form.CODE, block=lines[0].number)] for one in lines[1:-1])
        return [[replace(lines[0], raw="")], *code, [replace(lines[-1], raw="")]][: len(lines)]
    if token.type != "blockquote_open":
        return [[one] for one in lines]
    held, form = [], Form.QUOTE
    for line in lines:
        text = _unquoted(line.raw)
        if callout := _CALLOUT.fullmatch(text.strip()):
            private = re.search(rf"\b(?:{NAVIGATOR}|notes?|secret)\b", callout["title"], _FLAGS)
            form = Form.ASIDE if private or callout["kind"].casefold() != "quote" else form
            title = "" if callout["title"].casefold() == "read aloud" else callout["title"]
            held.append([Line(line.number, title, Form.ASIDE)] if title else [])
        else:
            # Markdown counts a line without the mark as part of the quote above it.
            lazy = form is Form.QUOTE and not line.raw.lstrip().startswith(">")
            held.append([Line(line.number, text, Form.TEXT if lazy else form)])
    return held
