"""Sorting a game file's lines by reader: everyone, one part's player, or the Navigator.

In a scene or a part, unmarked text is private. A thing's text needs no mark.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import takewhile

from bot.gamefile.inline import is_rule
from bot.gamefile.outline import NAVIGATOR, Form, Heading, Line

_NOTES = r"(?:(?:secret|private|side|my|(?:author|keeper|storyteller)['’]?s?) )?notes?"
_FOR_NAVIGATOR = rf"(?:(?:only |info |information )?for (?:the )?)?{NAVIGATOR}"
_ASIDE = r"(?: ?\([^()]{0,40}\))?"
_PRIVATE_TITLE = (
    rf"(?:{_NOTES}(?: (?:to|for) (?:self|(?:the )?{NAVIGATOR}))?"
    rf"|{_FOR_NAVIGATOR}(?:[ -](?:notes?|only|eyes|secrets?|info\w*|tips?))*){_ASIDE}"
)
_LABEL_ENDS = r"\s*(?:[:：]|[–—]|-+ )"
_PRIVATE = re.compile(
    rf"{_PRIVATE_TITLE}(?:\.|[^\w.]*$)|{NAVIGATOR} (?:eyes only|only|notes?|tips?)\b|to-?dos?\W*$"
    rf"|(?:{_NOTES}(?: (?:to|for|on) [\w ]{{1,30}})?|{_FOR_NAVIGATOR}(?:[ -]\w+){{0,3}})"
    rf"{_ASIDE}{_LABEL_ENDS}",
    re.IGNORECASE,
)
# Where a private label follows a sentence on the same line.
_MIDWAY = re.compile(
    rf"(?<=[.!?…\"”’)*_]) +(?=[*_]*(?:{_NOTES}|{_FOR_NAVIGATOR}(?: \w+){{0,2}})[*_]*:)",
    re.IGNORECASE,
)
_MARK = re.compile(r"(?:read[- ]?aloud|introduction)(?: text)?(?:\s*[:：]|\W*$)", re.IGNORECASE)
_BRIEF = re.compile(
    rf"(?:(?:private|secret|player) )?brief{_ASIDE}(?:\s*[:：]|\W*$)", re.IGNORECASE
)
_SECRET = re.compile(r"(?:secrets?|solution|spoilers?)\s*[:：]", re.IGNORECASE)
_SUCCESS = re.compile(r"(?:on (?:a )?)?success\s*[:：]", re.IGNORECASE)
_FAILURE = re.compile(
    r"(?:on (?:a )?)?fail(?:ure)?\s*[:：]|(?:if they fail|on a failure)\b", re.IGNORECASE
)
_BOLD_LABEL = re.compile(r"(?:[-*+] +)?\W*?(\*\*|__)[^*_]+(?:\1\s*$|[:.]\1|\1:)")
# No prose starts so: it is a task, a remark in brackets, or some program's own markup.
_NOT_PROSE = re.compile(
    r"\s*(?:[-*+] +\\?\[[ xX]\\?\]|[*_]*(?:\(|\\?\[(?!\[)).*[)\]][*_.]*\s*$|//|:\w+:)"
)
# An author's italics may be prose, but not where they speak of the table.
_ITALIC_ASIDE = re.compile(
    r"\s*([*_])(?![*_ ]).*\b(?:[Pp]layers?|PCs?|NPCs?|[DG]M|the party|this (?:clue|handout))\b"
    r".*\1\W*$"
)
_HANDING_OUT = re.compile(r"(?:Give|Hand|Show|Post|Whisper) this\b")
_CLOSING_REMARK = re.compile(
    r" +(?=\\?\[[^\[\]]+ [^\[\]]+\]\s*$)|(?<=[.!?…\"”]) +(?=If they fail\b|Failure:|On a failure)"
)
_SENTENCE_END = re.compile(r"[.!?…][\W_]*$")
_LABEL = re.compile(r"\w[\w '’()/-]{0,40}[:：](?:\s|$)")
_BULLET = re.compile(r"\s*(?:\\?[-*+–—] |[•·◦▪●‣])")
# Written as a heading, though Markdown does not take it for one.
_LOOSE_HEADING = re.compile(
    r"[-*+\s]*(?:\\?#){2,} .*|\s*#+ .*|\W*\*\*(?:check|challenge|clue|handout)\b.*\*\*\s*",
    re.IGNORECASE,
)


class For(Enum):
    """Who may read a line of a game file."""

    PLAYERS = auto()
    # Private for want of a mark: a scene's notes, or the brief of one of the cast.
    UNMARKED = auto()
    BRIEF = auto()
    NAVIGATOR = auto()


@dataclass
class Sorted:
    """The lines under one heading, in order, each with who may read it."""

    lines: list[tuple[For, Line]] = field(default_factory=list)
    # The Navigator's lines that lie among text for others, and so might surprise the author.
    set_aside: list[Line] = field(default_factory=list)
    # The titles of the headings that are not known.
    unknown: list[str] = field(default_factory=list)

    @property
    def has_players_text(self) -> bool:
        return any(whom is For.PLAYERS and line.raw.strip() for whom, line in self.lines)

    def of(self, *readers: For) -> list[Line]:
        """Pick the lines meant for `readers`. Others become blank lines, but comments just go."""
        return [
            line if whom in readers else replace(line, raw="")
            for whom, line in self.lines
            if whom in readers or line.form is not Form.ASIDE
        ]

    def add(self, whom: For, line: Line) -> None:
        self.lines.append((whom, line))
        if whom is For.NAVIGATOR:
            self.set_aside.append(line)

    def add_heading(self, heading: Heading) -> None:
        """Add a heading and all below it as the Navigator's lines.

        Its title goes in `unknown` unless it is a private label such as “Notes”.
        """
        plainly_notes = heading.line.bare.casefold().rstrip(":") == "notes"
        lines = [Line(0, ""), *heading.contents()] if plainly_notes else heading.as_lines()
        self.lines += ((For.NAVIGATOR, line) for line in lines)
        self.unknown += [heading.title] * (not is_private(heading.line))


def is_private(line: Line) -> bool:
    """Say whether the line is, or starts with, a label such as “Notes” or “GM only”."""
    return bool(_PRIVATE.match(line.bare))


def is_private_title(line: Line) -> bool:
    """Say whether a heading is wholly a label like “GM notes”, unlike “Navigator Jones”."""
    return bool(re.fullmatch(rf"{_PRIVATE_TITLE}\W*", line.bare, re.IGNORECASE))


def is_mark(line: Line) -> bool:
    """Say whether the line starts with “Read aloud” or “Introduction”, as players' text does."""
    return bool(_MARK.match(line.bare))


def is_brief(line: Line) -> bool:
    return bool(_BRIEF.match(line.bare))


def _is_labelled(line: Line) -> bool:
    return bool(_LABEL.match(line.bare))


def has_meaning(line: Line, *, public: bool) -> bool:
    """Say whether the line is a label or heading that changes who may read it or what follows.

    “Secret:” does so only in `public` text.
    """
    is_secret = public and _SECRET.match(line.bare)
    known = is_private(line) or _is_label(line) or is_brief(line) or is_secret
    return bool(known or _LOOSE_HEADING.fullmatch(line.raw) or _MIDWAY.search(line.raw))


def _ends_public_text(line: Line) -> bool:
    # In code, a single # is likelier to number something.
    may_head = line.form is not Form.CODE or line.raw.startswith("##")
    return is_private(line) or bool(may_head and _LOOSE_HEADING.fullmatch(line.raw))


def _split_at_labels(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield from (replace(line, raw=raw) for raw in _MIDWAY.split(line.raw, maxsplit=1))


def _after_label(line: Line) -> Line:
    """Give the line without its label and colon, or the emphasis around them."""
    label, *rest = re.split("[:：]", line.raw, maxsplit=1)
    text = "".join(rest)
    marks = re.match(r"(?:[^\w*]|\* )*([*_]*)", label)
    opened = marks[1] if marks and not label.rstrip().endswith(marks[1]) else ""
    if text.lstrip().startswith(opened):
        return replace(line, raw=text.lstrip().removeprefix(opened).lstrip())
    return replace(line, raw=opened + text.lstrip())


class _Marks:
    """Sorts by reader the lines of a scene, or of one of the cast, into `sorted`.

    Only the first unbroken stretch of quoted or “Read aloud” text is public.
    """

    def __init__(self, *, has_brief: bool) -> None:
        self.sorted, self._has_brief = Sorted(), has_brief
        self._begun = self._over = False

    def read(self, lines: list[Line], whom: For) -> None:
        """Sort one heading's own lines, which are for `whom` until a label says otherwise."""
        # The label or the mark that holds for the rest of its paragraph.
        paragraph: For | None = None
        awaits_text = False
        for line in _split_at_labels(lines):
            if not line.raw.strip():
                paragraph = paragraph if awaits_text else None
                # An introduction is one short quote, and a second may well be the brief.
                self._over |= self._begun and self._has_brief and line.form is not Form.QUOTE
                self.sorted.lines.append((whom, line))
            elif line.form is Form.ASIDE:
                self._add(For.NAVIGATOR, line)
            else:
                whom, paragraph, text = self._labelled(line, whom, paragraph, awaits_text)
                awaits_text = not text.raw.strip()
                marked = whom is For.UNMARKED and line.form is Form.QUOTE
                self._add(paragraph or (For.PLAYERS if marked else whom), text)

    def _labelled(
        self, line: Line, whom: For, paragraph: For | None, awaits_text: bool
    ) -> tuple[For, For | None, Line]:
        """Apply a line's label, such as “Brief:” or “Read aloud:”.

        Give who reads from here on, who reads this paragraph if a label says, and the line's text.
        """
        if is_brief(line) and self._has_brief:
            return For.BRIEF, None, _after_label(line)
        if is_brief(line) or _ends_public_text(line):
            return For.NAVIGATOR, None, line
        if whom not in (For.UNMARKED, For.PLAYERS):
            return whom, None, line
        if is_mark(line):
            return whom, For.PLAYERS, _after_label(line)
        if _SECRET.match(line.bare):
            return whom, For.BRIEF if self._has_brief else For.NAVIGATOR, line
        if paragraph is For.PLAYERS and not awaits_text:
            # Many editors start a paragraph with one line break, so only a sentence may run on.
            last = self.sorted.lines[-1][1]
            ended = last.form is Form.QUOTE or _SENTENCE_END.search(last.raw)
            if ended or _is_labelled(line) or _BULLET.match(line.raw):
                return whom, None, line
        return whom, paragraph, line

    def _add(self, whom: For, line: Line) -> None:
        last = self.sorted.lines[-1][1] if self.sorted.lines else line
        if whom is For.PLAYERS and self._over:
            whom = For.UNMARKED
        if whom is For.PLAYERS:
            self._begun |= bool(line.raw.strip())
        elif line.form is not Form.ASIDE or not last.raw.strip():
            self._over |= self._begun
        self.sorted.add(whom, line)

    def read_below(self, heading: Heading) -> None:
        """Sort a subheading's lines as players' text, as a brief, or else as the Navigator's."""
        self.sorted.lines.append((For.UNMARKED, Line(heading.line.number, "")))
        if self._has_brief and is_brief(heading.line):
            self.read(heading.lines, For.BRIEF)
        elif is_mark(heading.line) and not _after_label(heading.line).raw:
            first = next((line for line in heading.lines if line.raw.strip()), heading.line)
            # Where it quotes what is read out, the text after the quote is no part of that.
            self.read(heading.lines, For.UNMARKED if first.form is Form.QUOTE else For.PLAYERS)
        else:
            self._over |= self._begun
            self.sorted.add_heading(heading)
            return
        for below in heading.below:
            if self._has_brief and is_brief(below.line):
                self.read_below(below)
            else:
                self.sorted.add_heading(below)
        self._over |= self._begun


def sort_marked(heading: Heading, *, has_brief: bool) -> Sorted:
    """Sort by reader the lines of a scene or, with `has_brief`, of one of the cast."""
    marks = _Marks(has_brief=has_brief)
    marks.read(heading.lines, For.UNMARKED)
    titles = [one.line.bare.casefold() for one in heading.below]
    for below, title in zip(heading.below, titles, strict=True):
        # Beside “Read aloud”, a scene's introduction is for whoever runs it.
        if title.startswith("intro") and any(one.startswith("read") for one in titles):
            marks.sorted.add_heading(below)
        else:
            marks.read_below(below)
    return marks.sorted


def sort_thing(heading: Heading) -> Sorted:
    """Sort by reader the lines of a handout, clue, check or challenge, which need no mark."""
    found = Sorted()
    _sort_text(found, heading.lines)
    for below in heading.below:
        if is_mark(below.line) and not (found.has_players_text or below.below):
            _sort_text(found, below.lines)
        else:
            found.add_heading(below)
    return found


def _sort_text(found: Sorted, lines: list[Line]) -> None:
    """Sort a thing's own lines. If any are marked for players, the unmarked lines are private."""
    public = takewhile(
        lambda it: it.form in (Form.QUOTE, Form.ASIDE) or not _ends_public_text(it), lines
    )
    is_marked = any(
        it.form is Form.QUOTE or (it.form is Form.TEXT and _is_label(it)) for it in public
    )
    whom = For.UNMARKED if is_marked else For.PLAYERS
    paragraph: For | None = None
    last: Line | None = None
    for line in (part for whole in lines for part in _parts_of(whole)):
        if not line.raw.strip():
            paragraph = paragraph if last and not last.raw else None
            found.lines.append((whom, line))
        elif line.form is Form.ASIDE or whom is For.NAVIGATOR:
            found.add(For.NAVIGATOR, line)
        elif line.form is Form.QUOTE or _is_label(line):
            last = _after_label(line) if _is_label(line) else line
            paragraph = None if line.form is Form.QUOTE else For.PLAYERS
            found.add(For.PLAYERS, last)
        elif is_brief(line) or _ends_public_text(line):
            found.add(whom := For.NAVIGATOR, line)
        else:
            if paragraph is For.PLAYERS and last and _SENTENCE_END.search(last.raw):
                paragraph = None
            ends = _FAILURE.match(line.bare) or _ends_prose(line, last)
            whom = For.UNMARKED if ends else whom
            paragraph = _kept_back(line, last) or paragraph
            found.add(paragraph or whom, line)
            last = line if (paragraph or whom) is For.PLAYERS else last


def _is_label(line: Line) -> bool:
    """Say whether the line starts with a label that marks a thing's text."""
    return is_mark(line) or bool(_SUCCESS.match(line.bare))


def _parts_of(line: Line) -> Iterator[Line]:
    """Split a line of plain text before a label such as “GM:” or “Failure:”, or a [remark]."""
    if line.form is not Form.TEXT:
        yield line
        return
    for part in _split_at_labels([line]):
        yield from (replace(part, raw=raw) for raw in _CLOSING_REMARK.split(part.raw, maxsplit=1))


def _ends_prose(line: Line, last: Line | None) -> bool:
    """Say whether a divider, a new bold label, a task or a remark ends a thing's public text.

    `last` is the latest line of that text. With none yet, nothing ends it.
    """
    if last is None or line.form is not Form.TEXT:
        return False
    new_label = _BOLD_LABEL.match(line.raw) and not _BOLD_LABEL.match(last.raw)
    return bool(new_label or is_rule(line.raw) or _is_remark(line))


def _is_remark(line: Line) -> bool:
    is_direction = _ITALIC_ASIDE.match(line.raw) or _HANDING_OUT.match(line.bare)
    return bool(is_direction or _NOT_PROSE.match(line.raw))


def _kept_back(line: Line, last: Line | None) -> For | None:
    """Give who reads a line that is withheld from a thing's text, or None if it is not withheld.

    “Secret:” and “Failure:” are the Navigator's. Before any text (`last` is None), a remark or a
    line such as “- When: later” is unmarked.
    """
    if _SECRET.match(line.bare) or _FAILURE.match(line.bare):
        return For.NAVIGATOR
    like_a_setting = _is_labelled(line) and _BULLET.match(line.raw)
    return For.UNMARKED if last is None and (like_a_setting or _is_remark(line)) else None
