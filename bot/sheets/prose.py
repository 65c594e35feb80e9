"""Sorting statements into sheets, and settling each line that could mean several things."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot import limits
from bot.rules.creation import ALLOWANCE
from bot.rules.sheet import Rank
from bot.sheets import vocabulary
from bot.sheets.headings import Heading, heading_name, name_like
from bot.sheets.lines import listed, misspelt, plain_value, split_names, unread
from bot.sheets.results import Weight
from bot.sheets.statements import (
    Entry,
    Field,
    NewSheet,
    Note,
    NumberedStatement,
    RankHeading,
    Remark,
    Skills,
    SkillsHeading,
    Statement,
    TraitHeading,
    Words,
    is_field,
    left_out,
    quoted,
)
from bot.sheets.vocabulary import GREETING, NAME_KEYS, RANK, SIGN_OFF, is_note, label_key

_LABELLED = re.compile(rf"([^\W\d_][^:]{{0,{limits.NOTE_LABEL - 1}}}):(?: (.*))?")
_UNFINISHED = re.compile(r"(?:,| (?:and|&|of|the)|\w:|\([^()]{0,60})$")
_LETTERHEAD = ("from", "to", "cc", "subject", "sent")
# An e-mail breaks no shorter line.
_WRAPPED_AT = 60
# With fewer skills a player's sheet is unfinished, so a heading does not start another sheet.
_NEARLY_ALL_SKILLS = 10


@dataclass
class Section:
    """One sheet's statements so far, its possible headings, and its count of skills by level."""

    said: list[NumberedStatement] = field(default_factory=list)
    # The unread lines above the skills, one of which may be the character's name.
    above: list[Heading] = field(default_factory=list)
    held: Counter[Rank] = field(default_factory=Counter)
    name_keys: set[str] = field(default_factory=set)
    from_table: bool = False

    @property
    def begun(self) -> bool:
        """Whether the section has a skill or a labelled name, and so is a sheet."""
        return bool(self.held or self.name_keys)


def sections(
    said: Sequence[NumberedStatement], typed: Mapping[int, str], *, npc: bool
) -> list[Section]:
    """Sort a tab's statements into a `Section` for each sheet, and one for any text before them.

    `typed` has each line of prose as it was written, by line number.
    """
    return _Sorter(_with_levels_below(said), typed, npc).sort()


def _with_levels_below(said: Sequence[NumberedStatement]) -> Sequence[NumberedStatement]:
    """Pair each skill with the level on the line below it, as a document's table is pasted.

    Nothing changes unless there are several lone levels, and each follows a line of plain words.
    """
    kinds = [type(item.statement) for item in said]
    levels = [at for at, kind in enumerate(kinds) if kind is RankHeading]
    if len(levels) < 2 or any(at == 0 or kinds[at - 1] is not Words for at in levels):
        return said
    titles = [
        at
        for at, (_, one) in enumerate(said)
        if isinstance(one, Words) and label_key(one.text) == "level"
    ]
    if not titles and kinds[levels[-1] + 1 :][:1] == [Words]:
        return said
    paired = dict(enumerate(said))
    for at in levels:
        (line, name), (_, level) = paired.pop(at - 1), said[at]
        if isinstance(name, Words) and isinstance(level, RankHeading):
            paired[at] = NumberedStatement(line, Skills((Entry(name.text, level.rank),)))
    guess = NumberedStatement(0, Remark("Each level is read as that of the skill above it."))
    return [guess, *(item for at, item in paired.items() if at not in titles)]


class _Sorter:
    """Goes through a tab's statements in order, and starts a new `Section` for each character."""

    def __init__(
        self, said: Sequence[NumberedStatement], typed: Mapping[int, str], npc: bool
    ) -> None:
        self.said, self.typed, self.npc, self.at = said, typed, npc, 0
        self.sections = [Section()]
        self.rank: Rank | None = None
        # The field or note that the next line may go on with.
        self.open: Field | Note | None = None
        # The next line is the sender's name.
        self.signs = False
        spellings = Counter(one.loose for _, one in said if isinstance(one, Skills))
        self.loose_style = spellings[True] >= max(spellings[False], 1)
        places = (at for at, (_, one) in enumerate(said) if isinstance(one, Skills | RankHeading))
        self.last_skill = max(places, default=-1)

    @property
    def section(self) -> Section:
        return self.sections[-1]

    def _near(self, step: int) -> Statement | None:
        at = self.at + step
        return self.said[at].statement if 0 <= at < len(self.said) else None

    def _gap(self, step: int = 0) -> int:
        """Count the blank lines above the statement that is `step` places after the current one."""
        at = self.at + step
        within = 0 < at < len(self.said)
        return max(abs(self.said[at].line - self.said[at - 1].line) - 1, 0) if within else 0

    @property
    def _set_apart(self) -> bool:
        # Some sheets have a blank line after every line.
        return self._gap() > min(self._gap(-1), self._gap(1))

    def _has_room(self, rank: Rank, more: int = 1) -> bool:
        return self.npc or self.section.held[rank] + more <= ALLOWANCE.get(rank, 1)

    def sort(self) -> list[Section]:
        while self.at < len(self.said):
            line, statement = self.said[self.at]
            for settled in self._settle(statement):
                self.section.said.append(NumberedStatement(line, settled))
                if isinstance(settled, Skills):
                    self.section.held.update(entry.rank for entry in settled.entries)
                    self.open, self.signs = None, False
            self.at += 1
        return self.sections

    def _start(self, section: Section) -> None:
        self.sections.append(section)
        self.rank, self.open, self.signs = None, None, False

    def _settle(self, statement: Statement) -> list[Statement]:
        match statement:
            case NewSheet():
                self._start(Section(from_table=True))
            case Words():
                return self._words(statement)
            case Skills():
                return self._skills(statement)
            case Field() | Note():
                if is_field(statement, *NAME_KEYS):
                    self._name(statement)
                self.open, self.rank = statement, None
            case RankHeading() | TraitHeading() | SkillsHeading():
                self.open = None
                self.rank = statement.rank if isinstance(statement, RankHeading) else None
        return [statement]

    def _name(self, name: Field) -> None:
        """Note a name field, and start a new sheet if the name is another character's."""
        section = self.section
        describes = name.key == "character" and not name_like(name.value)
        named = section.name_keys or any(heading_name(one.words) for one in section.above)
        if name.key in section.name_keys or (section.held and named and not describes):
            self._start(Section(self._lead_in()))
        self.section.name_keys.add(name.key)

    def _lead_in(self) -> list[NumberedStatement]:
        """Remove and give this sheet's last labelled lines, if they belong with the next name.

        An example is “Player: Sam” right above “Name: Bea”.
        """
        said, first = self.section.said, self.sections[0].said
        name_at = next((at for at, (_, one) in enumerate(first) if is_field(one, *NAME_KEYS)), 0)
        on_top = {_label(one) for _, one in first[:name_at]} - {None}
        start, line = len(said), self.said[self.at].line
        while start > 1 and _label(said[start - 1].statement) and said[start - 1].line >= line - 1:
            start, line = start - 1, said[start - 1].line
        if start == len(said) or said[start - 1].line >= line - 1:
            start = len(said)
            while start > 1 and _label(said[start - 1].statement) in on_top:
                start -= 1
        moved, said[start:] = said[start:], []
        return moved

    def _skills(self, skills: Skills) -> list[Statement]:
        text, opened = skills.text, self.open
        if skills.is_list:
            return self._list(skills)
        if not text or self.section.from_table or re.search(rf"\b(?:{RANK})\b", text):
            return [skills]
        labelled = _LABELLED.fullmatch(text)
        label, value = labelled.groups("") if labelled else ("", "")
        if skills.loose and value and (is_note(label) or value[0].islower()):
            return self._note(label, value)
        rambles = any(len(entry.name.split()) > 8 for entry in skills.entries)
        if rambles or (skills.loose and _is_sentence(text)):
            return self._words(Words(text))
        if isinstance(opened, Note) and not opened.text and self.section.held and not self._gap():
            self.open = Note(opened.label, text)
            guess = f"{quoted(text)} is read as part of {opened.label}."
            return [self.open, Remark(guess, Weight.COUNT)]
        if not skills.loose or self.loose_style:
            return [skills]
        if self.npc or len(text.split()) > 3 or not self._has_room(skills.entries[0].rank):
            return [skills, Remark(f"{quoted(text)} is read as a skill.", Weight.COUNT)]
        return [skills]

    def _list(self, skills: Skills) -> list[Statement]:
        """Join a list of skills at one level with the lines that it runs on to, consuming them.

        Where a break could fall within a skill or between two, guess, and add a `Remark` saying so.
        """
        rank, last = skills.entries[0].rank, self.typed.get(self.said[self.at].line, "")
        joined, apart, breaks = skills.text, skills.text, list[str]()
        while ("," in last or _UNFINISHED.search(last)) and (more := self._more_of_list()):
            if _UNFINISHED.search(last):
                gap = f"{last[-1]} " if last[-1] in ",:" else " "
                joined, apart = (f"{one.rstrip(':')}{gap}{more}" for one in (joined, apart))
            elif len(last) >= _WRAPPED_AT or "," in more:
                halves = last.rpartition(",")[2].strip(), more.partition(",")[0]
                breaks.append(" and ".join(map(quoted, halves)))
                joined, apart = f"{joined} {more}", f"{apart}, {more}"
            else:
                break
            self.at += 1
            last = self.typed.get(self.said[self.at].line, "")
        if not breaks:
            return [skills if joined == skills.text else listed(joined, rank)]
        two = listed(apart, rank)
        fits = len(joined) < _WRAPPED_AT if self.npc else self._has_room(rank, len(two.entries))
        guess = f"The list is wrapped between {breaks[0]}, read as {'two' if fits else 'one'}."
        # One more word could as well be a signature.
        weight = Weight.COUNT if fits or "," in last else Weight.DOUBT
        return [two if fits else listed(joined, rank), Remark(guess, weight)]

    def _more_of_list(self) -> str | None:
        following = self._near(1)
        if not isinstance(following, Words) or following.mark or following.bulleted or self._gap(1):
            return None
        text, label = following.text, following.text.partition(":")[0]
        is_label = label_key(label) in vocabulary.NOTES or (is_note(label) and "," not in text)
        return None if is_label or _is_chatter(text) or misspelt(text) else text

    def _note(self, label: str, text: str) -> list[Statement]:
        self.open, self.rank = Note(label, plain_value(text)), None
        return [self.open]

    def _words(self, words: Words) -> list[Statement]:
        text, signs = words.text, self.signs
        self.signs = bool(SIGN_OFF.fullmatch(text))
        in_note = isinstance(self.open, Note) and self.open.text and not self._gap()
        if GREETING.match(text) and not self.section.begun:
            # Whatever is above a greeting belongs to the letter.
            self.section.said[:] = (it for it in self.section.said if not _label(it.statement))
            in_note = False
        if (GREETING.match(text) or SIGN_OFF.match(text) or signs) and not in_note:
            self.open, self.rank = None, None
            return [unread(text) if _levels_in(text) > 1 else left_out(text)]
        if self._starts_sheet(words):
            unlike = self.section.name_keys and not isinstance(self._near(1), Field)
            self._start(Section())
            guess = Remark(f"{quoted(text)} is read as another character.", Weight.COUNT)
            return [*self._unread(words), *([guess] if unlike else [])]
        labelled = _LABELLED.fullmatch(text)
        settled = self._labelled(labelled[1], labelled[2]) if labelled else self._goes_on(words)
        return settled or self._under_level(words) or misspelt(text) or self._unread(words)

    def _under_level(self, words: Words) -> list[Statement]:
        """Read a line as skills, if it is below a heading such as “GOOD:”."""
        if not self.rank or words.mark.startswith("#") or _is_chatter(words.text):
            return []
        skills = listed(words.text, self.rank, inline=False)
        over = self._set_apart and not self._has_room(self.rank)
        return misspelt(words.text) or (self._list(skills) if skills.entries and not over else [])

    def _unread(self, words: Words) -> list[Statement]:
        text = words.text
        if not self.section.held and _levels_in(text) < 2:
            self.section.above.append(Heading(self.said[self.at].line, words))
            return []
        is_prose = _is_chatter(text) or words.mark or len(text.split()) > 5
        return [left_out(text) if is_prose and not _levels_in(text) else unread(text)]

    def _starts_sheet(self, words: Words) -> bool:
        """Say whether a line is a heading for the next character."""
        section, following = self.section, self._near(1)
        enough = section.held.total() >= (1 if self.npc else _NEARLY_ALL_SKILLS)
        if not (enough and self.at < self.last_skill and heading_name(words)):
            return False
        marks = {one.words.mark for one in section.above if heading_name(one.words)}
        if words.mark.startswith("#") or (words.mark and words.mark in marks):
            return words.mark in marks or isinstance(following, Field)
        under_level = self.rank and isinstance(following, Words) and self._has_room(self.rank)
        return self._set_apart and not under_level

    def _goes_on(self, words: Words) -> list[Statement]:
        """Read a line as the last label's value, a note's heading, or more of a field or note.

        Empty if it is none of those.
        """
        text, opened = words.text, self.open
        if misspelt(text):
            return []
        if isinstance(opened, Field) and (more := self._more_of_field(opened, words)):
            return more
        heads = is_note(text) or (words.mark.startswith("#") and self.section.held)
        in_list = self.rank and not words.mark
        if heads and isinstance(self._near(1), Words) and len(text) < 40 and not in_list:
            return self._note(text, "")
        lists_skills = _levels_in(text) > 1
        if not isinstance(opened, Note) or lists_skills or words.mark.startswith("#"):
            return []
        sentence = len(text.split()) > 3 or text[0].islower() or text[-1] in ".!?"
        runs_on = sentence or _is_sentence(text) or words.bulleted
        if opened.text and not (runs_on and not vocabulary.names_player(opened.label)):
            return []
        doubtful = _levels_in(text) or (self._gap() and opened.text)
        guess = [Remark(f"{quoted(text)} is read as part of {opened.label}.")] if doubtful else []
        return [Note(opened.label, text), *guess]

    def _more_of_field(self, opened: Field, words: Words) -> list[Statement]:
        value = plain_value(words.text)
        if not opened.value:
            self.open = Field(opened.key, value, continues=words.bulleted)
            return [Field(opened.key, value)]
        if opened.key != "weakness" or self._gap():
            return []
        more = Field(opened.key, value, continues=True)
        if opened.continues and words.bulleted:
            return [more]
        guess = Remark(f"{quoted(value)} is read as more of the weakness.")
        return [more, guess] if value[:1].islower() else []

    def _labelled(self, label: str, value: str | None) -> list[Statement]:
        """Read a line with an unsure label as a note or a listed skill. Empty if it is neither."""
        key, after, text = label_key(label), self._near(1), f"{label}: {value or ''}".strip()
        is_title = self.at == 0 and isinstance(after, Field) and not is_note(label)
        if key in _LETTERHEAD or is_title or vocabulary.is_totals([label, value or label]):
            return [left_out(text)]
        if value is None:
            begun = self.section.begun
            lists = begun and isinstance(after, Words) and len(label.split()) < 4 and not self.rank
            heads_note = is_note(label) or (lists and not _levels_in(label))
            return self._note(label, "") if heads_note else []
        if not is_note(label) and (_names_level(text) or misspelt(text) or len(label.split()) > 4):
            return []
        return self._skill_or_note(label, value)

    def _skill_or_note(self, label: str, value: str) -> list[Statement]:
        """Read a line as a skill (“Science: Physics”) or a note (“Nemesis: Bo”), by context."""
        text, brief = f"{label}: {value}", len(value.split()) < 4 and not value[0].islower()
        fits = self.rank and self._has_room(self.rank) and not (self.npc and is_note(label))
        if self.rank and fits and (brief or "," in value):
            last = not isinstance(self._near(1), RankHeading | TraitHeading | Words)
            weight = Weight.COUNT if last or is_note(label) else Weight.GUESS
            guess = Remark(f"{quoted(text)} is read as a skill.", weight)
            return [listed(text, self.rank, inline=False), guess]
        doubtful = brief and isinstance(self._near(-1), Skills) and not is_note(label)
        doubt = Remark(f"{quoted(text)} has no level, so it is a note.", Weight.COUNT)
        return self._note(label, value) + ([doubt] if doubtful else [])


def _levels_in(text: str) -> int:
    return len(set(re.findall(rf"\b(?:{RANK})\b", text.upper())))


def _names_level(text: str) -> bool:
    """Say whether a level follows a separator, as in “Saber: Great, from the army”."""
    separated = re.search(rf"[-–—:(] ?(?:{RANK})\b(?! \w)", text, re.IGNORECASE)
    return bool(separated) or _levels_in(text) > 1


def _is_sentence(text: str) -> bool:
    words = text.lower().split()
    return len(words) > 5 or bool({"is", "was", "are", "were", "am", "no", "be"} & set(words[-3:]))


def _is_chatter(text: str) -> bool:
    wordy = any(len(part.split()) > 8 for part in split_names(text))
    long = wordy and not re.search(r" [-–—(]", text)
    timed = re.search(r"\d:\d\d", text)
    return bool(GREETING.match(text) or SIGN_OFF.match(text) or text[-1] in "!?:" or long or timed)


def _label(statement: Statement) -> str | None:
    if isinstance(statement, Note):
        return statement.label.lower()
    return statement.key if is_field(statement, "vocation") else None
