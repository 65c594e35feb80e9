"""Finding a sheet's name, in a labelled line or else in a heading above its skills."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.names import fold
from bot.sheets import vocabulary
from bot.sheets.results import Weight
from bot.sheets.statements import (
    Field,
    Note,
    NumberedStatement,
    Remark,
    Words,
    is_field,
    left_out,
    numbered,
    quoted,
)
from bot.sheets.vocabulary import NAME_KEYS, is_note, label_key

_NOT_A_NAME = re.compile(
    r"\b(?:characters?|sheets?|dossiers?|club|roster|skills?|traits?|stats|larp|my|hi|hello|hey"
    r"|dear|morning|thanks|npcs?|rise of|untitled|\w+day)\b|[:!?,]| [-–—] ",
    re.IGNORECASE,
)
_NOT_A_TABS_NAME = re.compile(
    r"\d|\b(?:example|sample|template|blank|data|list|main|form|response|level|copy)s?\b",
    re.IGNORECASE,
)
# Excel cuts a longer title short.
_TAB_TITLE = 31
_PARTICLES = {"the", "of", "de", "du", "da", "di", "la", "le", "van", "von", "der", "den", "al"}


class Heading(NamedTuple):
    line: int
    words: Words


def name_like(text: str) -> bool:
    words = text.split()
    capitals = all(not word[0].islower() or word in _PARTICLES or "'" in word for word in words)
    spelt = any(map(str.isalpha, text)) and not _NOT_A_NAME.search(text)
    return 0 < len(words) <= 6 and capitals and spelt


def names_character(tab: str) -> bool:
    """Say whether a tab's title looks like a character's name."""
    plain = name_like(tab) and not (_NOT_A_TABS_NAME.search(tab) or is_note(tab))
    return plain and len(tab) < _TAB_TITLE


def heading_name(words: Words) -> tuple[str, str] | None:
    """Split a heading such as “Ada Voss, Engineer” into a name and the rest. None if no name."""
    text = words.text.removesuffix(":")
    name, *rest = re.split(r" [-–—|] | \(|, ", text, maxsplit=1)
    more = "".join(rest)
    more = more.removesuffix(")") if more.count(")") > more.count("(") else more
    is_name = name_like(name) and not is_note(name) and not re.search(r"\d:\d\d", more)
    return (name, more) if is_name and len(more.split()) < 7 else None


def named(
    said: Sequence[NumberedStatement], above: Sequence[Heading], *, alone: bool = True
) -> list[NumberedStatement]:
    """Give a sheet's statements with one name, and a remark for each unused heading `above` it.

    The name is a labelled one, else a first name and surname, else a heading. `alone` says that the
    tab has no other sheet.
    """
    said = _one_name(said)
    if not _name_in(said):
        said = _joined_names(said)
    if not _name_in(said):
        said, above = _from_headings(said, above, alone)
    name = fold(_name_in(said))
    unread = (
        NumberedStatement(line, left_out(words.text, _weight(words)))
        for line, words in above
        if fold(words.text) != name
    )
    return [*said, *unread]


def _weight(words: Words) -> Weight:
    could_be_skill = words.bulleted or re.search(r"\w ?[-–—:] ?\w+$", words.text)
    return Weight.COUNT if could_be_skill and len(words.text.split()) < 5 else Weight.GUESS


def _name_in(said: Sequence[NumberedStatement]) -> str:
    return next((s.value for _, s in said if is_field(s, "name")), "")


def _one_name(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    """Keep one name. “Character: Ada” makes “Name” the player's; “Character: shy” is a note."""
    given = {s.key: s.value for _, s in said if is_field(s, *NAME_KEYS)}
    if "name" in given and "character" in given:
        players = (s.text for _, s in said if isinstance(s, Note) and s.label.lower() == "player")
        describes = not name_like(given["character"]) and name_like(given["name"])
        if describes or not given["character"] or any(one != given["name"] for one in players):
            del given["character"]
    chosen = next((key for key in NAME_KEYS if key in given), None)

    def settled(name: Field) -> Field | Note:
        if name.key == chosen:
            return Field("name", name.value)
        label = "Player" if name.key == "name" else "Character"
        return Note(label, vocabulary.without_addresses(name.value), explicit=True)

    return [
        NumberedStatement(line, settled(s) if is_field(s, *NAME_KEYS) else s) for line, s in said
    ]


def _joined_names(said: list[NumberedStatement]) -> list[NumberedStatement]:
    for at, ((line, first), (_, last)) in enumerate(pairwise(said)):
        if (
            isinstance(first, Note)
            and isinstance(last, Note)
            and label_key(first.label) in vocabulary.FIRST_NAME
            and label_key(last.label) in vocabulary.SURNAME
        ):
            name = NumberedStatement(line, Field("name", f"{first.text} {last.text}"))
            return [*said[:at], name, *said[at + 2 :]]
    return said


def _from_headings(
    said: list[NumberedStatement], above: Sequence[Heading], alone: bool
) -> tuple[list[NumberedStatement], list[Heading]]:
    """Take the name from the likeliest heading, and a vocation from beside or below it.

    Give the statements with those added, and the headings that were not used.
    """
    candidates = {one: split for one in above if (split := heading_name(one.words))}
    marked = [one for one in candidates if one.words.mark]
    if not candidates:
        return said, list(above)
    # Prefer a heading that is set apart: right below another, it is more likely a vocation.
    lines = {one.line for one in candidates}
    apart = marked or [one for one in candidates if one.line - 1 not in lines]
    # A file's top heading names a sheet that is alone in it, and otherwise the whole file.
    depth = -1 if alone else 1
    chosen = max(apart, key=lambda one: (depth * one.words.mark.count("#"), one.line))
    (name, more), used = candidates[chosen], [chosen]
    rivals = [one for one in marked or candidates if alone or one.words.mark == chosen.words.mark]
    below = next((one for one in above if one.line > chosen.line), None)
    if not more and below and len(below.words.text.split()) < 5 and below.line < chosen.line + 3:
        more, used = below.words.text, [chosen, below]
    guess = f"{quoted(name)} is read as the name"
    found: list[Field | Remark] = [Field("name", name)]
    has_vocation = any(is_field(s, "vocation") for _, s in said)
    if more and not has_vocation and not re.search(r"\d|[:!?.]$", more):
        # “Ada Voss - Engineer” has the shape of “Sam Smith - Ada”.
        advice = "Start each with its label, as in “Name: Ada”, to be sure"
        guess = f"{guess}, and {quoted(more)} as the vocation. {advice}."
        found += Field("vocation", more), Remark(guess, Weight.DOUBT)
    else:
        doubt = f"{guess}, though another line could be. Start the right one with “Name:”."
        found.append(Remark(doubt, Weight.DOUBT) if len(rivals) > 1 else Remark(f"{guess}."))
        found += [left_out(more)] if more else []
    rest = [one for one in above if one not in used]
    return numbered(chosen.line, *found) + said, rest
