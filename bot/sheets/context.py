"""What the lines that could mean several things mean, given the lines around them."""

import re
from collections.abc import Iterator, Sequence

from bot.rules.sheet import Rank
from bot.sheets import limits, vocabulary
from bot.sheets.lines import buried_level, last_word, listed, misspelt_level, plain_value
from bot.sheets.statements import (
    Entry,
    Fault,
    Field,
    Note,
    NumberedStatement,
    RankHeading,
    Skills,
    Statement,
    TraitHeading,
    Words,
)
from bot.sheets.vocabulary import RANK, is_note, label_key, rank_like

_LABELLED = re.compile(rf"([^\W\d_][^:]{{0,{limits.NOTE_LABEL - 1}}}):(?: (.*))?")
_PLAYERS_SKILLS = 12


def in_context(said: Sequence[NumberedStatement], *, npc: bool) -> Iterator[NumberedStatement]:
    """A sheet's statements with no Words left. A note comes in pieces that share its label."""
    context = _Context(said, npc)
    for context.at, (line, statement) in enumerate(said):
        yield from (NumberedStatement(line, settled) for settled in context.settle(statement))


class _Context:
    def __init__(self, said: Sequence[NumberedStatement], npc: bool) -> None:
        self.said, self.npc, self.at = said, npc, 0
        self.rank: Rank | None = None
        # The field or note that the next line may go on with.
        self.open: Field | Note | None = None
        self.skills = 0
        # Where the next bullet under “Weaknesses:” would be.
        self.next_weakness: int | None = None
        skills = [s.statement for s in said if isinstance(s.statement, Skills)]
        loose = sum(s.loose and ":" not in s.text and not _is_sentence(s.text) for s in skills)
        headed = any(isinstance(s.statement, RankHeading) for s in said)
        self.loose_style = loose > 0 and loose * 2 >= len(skills) and not (headed and loose < 2)

    def _near(self, step: int) -> Statement | None:
        at = self.at + step
        return self.said[at].statement if 0 <= at < len(self.said) else None

    @property
    def _after_gap(self) -> bool:
        return self.at > 0 and self.said[self.at].line - self.said[self.at - 1].line > 1

    def settle(self, statement: Statement) -> list[Statement]:
        settled = [statement]
        if isinstance(statement, Words):
            settled = self._words(statement)
        elif isinstance(statement, Skills):
            settled = self._skills(statement)
        elif isinstance(statement, Field | Note):
            self.open, self.rank = statement, None
        else:
            self.open = None
            if isinstance(statement, RankHeading | TraitHeading):
                self.rank = statement.rank if isinstance(statement, RankHeading) else None
        for result in settled:
            if isinstance(result, Skills):
                self.open, self.skills = None, self.skills + len(result.entries)
        return settled

    def _note(self, label: str, text: str) -> list[Statement]:
        self.open, self.rank = Note(label, plain_value(text)), None
        return [self.open]

    def _skills(self, skills: Skills) -> list[Statement]:
        text, note = skills.text, self.open if isinstance(self.open, Note) else None
        shouted = re.search(rf"\b(?:{RANK})\b", text)
        if skills.loose and not shouted:
            return self._loose(skills, note)
        if note and not note.text and self.skills and text and not (shouted or self._after_gap):
            return [
                Fault(
                    f"“{text[: limits.SKILL]}” could be a skill or part of {note.label}. "
                    f"Move it up to the skills, or onto the line of {note.label}."
                )
            ]
        return [skills]

    def _loose(self, skills: Skills, note: Note | None) -> list[Statement]:
        text, labelled = skills.text, _LABELLED.fullmatch(skills.text)
        sentence = _is_sentence(text)
        if isinstance(self.open, Field) and not self.open.value and not self.loose_style:
            return self._words(Words(text))
        if labelled and label_key(labelled[1]) not in vocabulary.SKILL_FAMILIES:
            if is_note(labelled[1]) or sentence or (labelled[2] or " ")[0].islower():
                return self._note(labelled[1], labelled[2])
            return [skills] if self.loose_style else [_unsure(labelled[1], text)]
        if note and (sentence or not self.loose_style) and not labelled:
            return [Note(note.label, text)]
        if sentence and not self.loose_style:
            return [_no_level(text)]
        return [skills]

    def _words(self, words: Words) -> list[Statement]:
        text, opened = words.text, self.open
        labelled = _LABELLED.fullmatch(text)
        wrong = _wrong_level(text)
        if isinstance(opened, Field) and not opened.value and not (labelled or wrong):
            self.open = None
            if words.bulleted and opened.key == "weakness":
                self.next_weakness = self.at + 1
            return [Field(opened.key, plain_value(text))]
        if words.bulleted and self.at == self.next_weakness and not (labelled or wrong):
            self.next_weakness = self.at + 1
            return [Field("weakness", plain_value(text), continues=True)]
        if labelled and (settled := self._labelled(labelled[1], labelled.group(2), text)):
            return settled
        heads = words.mark.startswith("#") or (
            is_note(text) and not self.rank and isinstance(self._near(1), Words)
        )
        if heads and not wrong and isinstance(self._near(1), Words) and len(text) < 40:
            return self._note(text.replace(":", ""), "")
        if self.rank and not words.mark.startswith("#"):
            return wrong if wrong and _misspelt(text) else _under(self.rank, text)
        sentence = len(text.split()) > 3 or text[0].islower() or text[-1] in ".!?"
        if isinstance(opened, Note) and not wrong and (sentence or not opened.text):
            return [Note(opened.label, text)]
        return wrong or _unlevelled(text)

    def _labelled(self, label: str, value: str | None, text: str) -> list[Statement]:
        key = label_key(label)
        rank = rank_like(key.removesuffix(" skills"))
        if rank and not is_note(label) and key not in ("food", "gold", "god"):
            fault = Fault(f"“{label}” is not a level. Did you mean {rank}?")
            self.rank = rank if value is None else self.rank
            return [fault] if value is None else [fault, listed(value, rank)]
        if value is None:
            return self._note(label, "") if is_note(label) else self._heading(label)
        if self.rank:
            return self._labelled_under_rank(label, value, text)
        if is_note(label) and not _misspelt(text):
            return self._note(label, value)
        if _wrong_level(text) or re.match(rf"(?:{RANK})\b ?[-–(,]", value, re.IGNORECASE):
            return []
        if re.search(rf"[-–(:] ?(?:{RANK})\b", value, re.IGNORECASE):
            return []
        among_skills = isinstance(self._near(-1), Skills) and isinstance(self._near(1), Skills)
        if among_skills or key in vocabulary.SKILL_FAMILIES:
            return [_unsure(label, text)]
        return self._note(label, value)

    def _heading(self, label: str) -> list[Statement]:
        return self._note(label, "") if isinstance(self._near(1), Words) and not self.rank else []

    def _labelled_under_rank(self, label: str, value: str, text: str) -> list[Statement]:
        after = self._near(1)
        goes_on = isinstance(after, RankHeading | TraitHeading) or (
            isinstance(after, Words) and ":" not in after.text
        )
        brief = len(value.split()) < 4 and not value[0].islower()
        family = label_key(label) in vocabulary.SKILL_FAMILIES
        if is_note(label) and not (brief and (family or goes_on)):
            return self._note(label, value)
        if family or goes_on or isinstance(self._near(-1), RankHeading):
            return []
        if not self.npc and self.skills >= _PLAYERS_SKILLS:
            return self._note(label, value)
        return [_unsure(label, text)]


def _is_sentence(text: str) -> bool:
    words = text.lower().split()
    return len(words) > 4 or bool({"is", "was", "are", "were", "am"} & set(words[-3:]))


def _under(rank: Rank, text: str) -> list[Statement]:
    skills = listed(text, rank, inline=False)
    if text[-1] in "!?:" or any(len(entry.name.split()) > 6 for entry in skills.entries):
        return [_unsure("Notes", text)]
    return [skills]


def _unsure(label: str, text: str) -> Fault:
    return Fault(
        f"“{text[: limits.SKILL]}” has no level of its own, and could be a skill or a note. End "
        f"it with a level, as in “ - FAIR”, or start it with “Note ({label}):”."
    )


def _no_level(text: str) -> Fault:
    return Fault(
        f"“{text[: limits.SKILL]}” has no level. End the line with FAIR, GOOD or GREAT, "
        "start it with “Notes:”, or remove it."
    )


def _misspelt(text: str) -> bool:
    """Under a heading “Lore: Food” is a skill, so only “Dodge - GODD” counts."""
    guess = misspelt_level(text, separated=True)
    return bool(guess and (guess[1].isupper() or (":" not in text and guess[1] != "Food")))


def _wrong_level(text: str) -> list[Statement]:
    """For a line shaped like a skill, whose last word is no level."""
    if len(text.split()) > 6:
        return []
    guess = misspelt_level(text, separated=True)
    if guess and not (":" in guess[0] and "," in text):
        return _unlevelled(text)
    found = last_word(re.sub(r" ?\(\+?\d\)$", "", text), separated=True)
    other = found and found[1].lower() in vocabulary.OTHER_LEVELS
    number = re.fullmatch(r"([^:]+?) ?[-–:(] ?(\+?\d)\)?", text)
    word = found[1] if found and other else number[2] if number else None
    return [Fault(f"“{word}” is not a level. Write FAIR, GOOD or GREAT.")] if word else []


def _unlevelled(text: str) -> list[Statement]:
    if guess := misspelt_level(text):
        name, word, rank = guess
        if word.upper() != rank:
            fault = Fault(f"“{word}” is not a level. Did you mean {rank}?")
            return [fault, Skills((Entry(name, rank),))]
    if buried := buried_level(text):
        fault = Fault(f"The level must end the line: move or remove what follows {buried[1]}.")
        return [fault, Skills((Entry(*buried),))]
    return [_no_level(text)]
