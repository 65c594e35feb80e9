"""Where each sheet starts, and which line names it."""

import re
from collections.abc import Sequence

from bot.sheets import limits
from bot.sheets.statements import (
    Fault,
    Field,
    NewSheet,
    Note,
    NumberedStatement,
    RankHeading,
    Skills,
    SkillsHeading,
    Statement,
    Words,
)
from bot.sheets.vocabulary import (
    FIRST_NAME,
    GREETING,
    NAME_KEYS,
    SIGN_OFF,
    SURNAME,
    is_note,
    label_key,
    without_addresses,
)

_SHEET = r"(?:character(?: sheet)?|dossier|npc sheet|sheet)"
_TITLE = re.compile(
    rf"{_SHEET}(?: ?[-–—:] ?| for | of )(?P<a>.+)|(?P<b>.+?)(?:['’]s| ?[-–—:]) {_SHEET}",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    r"\b(?:characters?|sheets?|dossiers?|club|roster|skills?|traits?|stats|larp|my|hi|hello|"
    r"thanks|npcs?|rise of|untitled|\w+day)\b|[:!?,]| [-–—] ",
    re.IGNORECASE,
)
_NOT_A_TABS_NAME = re.compile(
    r"\d|\b(?:example|sample|template|blank|data|list|main|form|responses|levels?|copy)\b",
    re.IGNORECASE,
)
_INTRODUCES = re.compile(r"\b(?:it['’]s|i['’]m|i am|my name is|from):?$", re.IGNORECASE)
# Excel cuts a longer title short.
_TAB_TITLE = 31
_PARTICLES = {"the", "of", "de", "du", "da", "di", "la", "le", "van", "von", "der", "den", "al"}


def sections(said: Sequence[NumberedStatement], tab: str = "") -> list[list[NumberedStatement]]:
    """Each sheet's statements. A title or greeting above a sheet belongs to none."""
    if not any(_names(s.statement) for s in said):
        said = _named_otherwise(said, tab)
    found: list[list[NumberedStatement]] = []
    keys: list[str] = []
    from_table = False
    for item in said:
        statement, key = item.statement, _names(item.statement)
        if isinstance(statement, NewSheet):
            if found and not keys and not any(isinstance(s.statement, Skills) for s in found[-1]):
                found.pop()
            found.append([])
            keys, from_table = [], True
            continue
        if key and keys and (key in keys or from_table or _starts_another(statement, found[-1])):
            found.append(_lead_in(found, item.line))
            keys, from_table = [], False
        elif not found and _unmistakable(statement):
            found.append([])
        if key:
            keys.append(key)
        if found:
            found[-1].append(item)
    return [_one_name(section) for section in found]


def _named_otherwise(said: Sequence[NumberedStatement], tab: str) -> Sequence[NumberedStatement]:
    """With no “Name:”, a heading, a first name and surname, or the tab's title is the name."""
    said = _without_letter(said)
    for attempt in (_headings_as_names, _joined_names, _unclear_heading):
        named = attempt(said)
        if any(_names(s.statement) for s in named):
            return named
    plain = _name_like(tab) and not (_NOT_A_TABS_NAME.search(tab) or is_note(tab))
    if not (plain and len(tab) < _TAB_TITLE and any(isinstance(s, Skills) for _, s in said)):
        return _rival_headings(said)
    top = _top(said)
    return [*said[:top], NumberedStatement(said[top].line, Field("name", tab)), *said[top:]]


def _top(said: Sequence[NumberedStatement]) -> int:
    """Where the sheet itself begins."""
    return next((at for at, s in enumerate(said) if _unmistakable(s.statement)), 0)


def _without_letter(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    """Above a sheet, an e-mail's date, its greeting and its sender's name are no character's."""
    kept: list[NumberedStatement] = []
    signs = False
    for at, (line, statement) in enumerate(said):
        if not isinstance(statement, Words | Note):
            return [*kept, *said[at:]]
        text = statement.text if isinstance(statement, Words) and not statement.mark else ""
        if GREETING.match(text):
            kept = [item for item in kept if _label(item.statement) != "date"]
        elif not (signs and _name_like(text)) and not SIGN_OFF.fullmatch(text):
            kept.append(NumberedStatement(line, statement))
        signs = bool(SIGN_OFF.fullmatch(text) or _INTRODUCES.search(text))
    return kept


def _rival_headings(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    """Of “Ada Voss” above “Engineer”, either could be the name."""
    top = _top(said)
    names = [
        NumberedStatement(line, Field("name", n))
        for line, s in said[:top]
        if (n := _heading_name(s))
    ]
    if len(names) < 2:
        return list(said)
    fault = Fault(
        "The sheet needs a name, and several lines above it could be one. "
        "Start the right one with “Name:”."
    )
    return [names[0], NumberedStatement(names[0].line, fault), *said[top:]]


def _joined_names(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    result: list[NumberedStatement] = []
    for item in said:
        first, last = result[-1].statement if result else None, item.statement
        if (
            isinstance(first, Note)
            and isinstance(last, Note)
            and label_key(first.label) in FIRST_NAME
            and label_key(last.label) in SURNAME
        ):
            result[-1] = NumberedStatement(
                result[-1].line, Field("name", f"{first.text} {last.text}")
            )
        else:
            result.append(item)
    return result


def _unclear_heading(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    """“# Ada Voss - Engineer” has the shape of “# Sam Smith - Ada”, so neither is guessed."""
    for at, (line, statement) in enumerate(said):
        if _unmistakable(statement):
            break
        if isinstance(statement, Words) and statement.mark:
            name, *more = re.split(r" [-–—|(]|, ", statement.text, maxsplit=1)
            if more and _name_like(name):
                fault = Fault(
                    f"The heading “{statement.text[: limits.NAME]}” holds more than a name. Write "
                    f"“Name: {name}”, and the rest on its own line, such as “Vocation: …”."
                )
                return [
                    NumberedStatement(line, Field("name", name)),
                    NumberedStatement(line, fault),
                    *said[at + 1 :],
                ]
    return list(said)


def _names(statement: Statement) -> str | None:
    return statement.key if isinstance(statement, Field) and statement.key in NAME_KEYS else None


def _starts_another(name: Statement, section: Sequence[NumberedStatement]) -> bool:
    describes = isinstance(name, Field) and name.key == "character" and not _name_like(name.value)
    return not describes and any(isinstance(s.statement, Skills | RankHeading) for s in section)


def _unmistakable(statement: Statement) -> bool:
    if isinstance(statement, Skills):
        return not statement.loose
    if isinstance(statement, Note):
        return bool(statement.text)
    return not isinstance(statement, Words | SkillsHeading)


def _label(statement: Statement) -> str | None:
    if isinstance(statement, Note):
        return statement.label.lower()
    return statement.key if isinstance(statement, Field) else None


def _lead_in(found: list[list[NumberedStatement]], line: int) -> list[NumberedStatement]:
    """Takes from the last sheet the lines that stand above the next one's name, and are its."""
    last, first = found[-1], found[0]
    above_first = set()
    for item in first[:10]:
        if _names(item.statement):
            break
        above_first.add(_label(item.statement))
    start = len(last)
    while start > 1 and last[start - 1].line >= line - 1:
        label = _label(last[start - 1].statement)
        if not (label in ("player", "vocation") or isinstance(last[start - 1].statement, Note)):
            break
        start, line = start - 1, last[start - 1].line
    if last[start - 1].line >= line - 1 or start == len(last):
        start = len(last)
        while start > 1 and _label(last[start - 1].statement) in above_first - {None}:
            start -= 1
    moved = last[start:]
    del last[start:]
    title = last[-1].statement
    if isinstance(title, Words) and (title.mark.startswith("#") or _TITLE.fullmatch(title.text)):
        last.pop()
    return moved


def _one_name(section: list[NumberedStatement]) -> list[NumberedStatement]:
    """Beside “Character: Ada”, “Name” is the player's. “Character: shy” is a note."""
    given = {
        s.statement.key: s.statement.value
        for s in section
        if isinstance(s.statement, Field) and s.statement.key in NAME_KEYS
    }
    if "name" in given and "character" in given:
        has_player = any(
            isinstance(s, Note) and _label(s) == "player" and s.text != given["name"]
            for _, s in section
        )
        describes = not _name_like(given["character"]) and _name_like(given["name"])
        if has_player or describes or not given["character"]:
            del given["character"]
    chosen = next((key for key in NAME_KEYS if key in given), None)
    result = []
    for line, statement in section:
        if isinstance(statement, Field) and statement.key in NAME_KEYS:
            label = "Player" if statement.key == "name" else "Character"
            note = Note(label, without_addresses(statement.value), explicit=True)
            named = Field("name", statement.value) if statement.key == chosen else note
            result.append(NumberedStatement(line, named))
        else:
            result.append(NumberedStatement(line, statement))
    return result


def _name_like(text: str) -> bool:
    words = text.split()
    capitals = all(not word[0].islower() or word in _PARTICLES or "'" in word for word in words)
    return 0 < len(words) <= 6 and capitals and not _NOT_A_NAME.search(text)


def _heading_name(statement: Statement) -> str | None:
    if not isinstance(statement, Words) or is_note(statement.text):
        return None
    if title := _TITLE.fullmatch(statement.text):
        name = title["a"] or title["b"]
        return name if _name_like(name) else None
    return statement.text if _name_like(statement.text) else None


def _headings_as_names(said: Sequence[NumberedStatement]) -> list[NumberedStatement]:
    """With no “Name:”, the one heading above a sheet names it, and its like start more sheets."""
    top = _top(said)
    while top and isinstance(said[top - 1].statement, Skills):
        top -= 1
    if not any(_unmistakable(s.statement) for s in said):
        top = next((at for at, s in enumerate(said) if isinstance(s.statement, Skills)), 0)
    marks = {
        at: s.statement.mark
        for at, s in enumerate(said[:top])
        if isinstance(s.statement, Words) and _heading_name(s.statement)
    }
    if len(marks) > 1:
        marks = {at: mark for at, mark in marks.items() if mark}
    if len(marks) != 1:
        return list(said)
    ((first, mark),) = marks.items()
    result = list(said)
    for at in range(first, len(said) - 1):
        line, statement = said[at]
        name = _heading_name(statement)
        if not (name and isinstance(statement, Words) and statement.mark == mark):
            continue
        apart = at > 1 and line - said[at - 1].line > max(said[at - 1].line - said[at - 2].line, 1)
        opens = not isinstance(said[at + 1].statement, Words)
        if (
            at == first
            or _TITLE.fullmatch(statement.text)
            or (opens and (mark.startswith("#") or apart))
        ):
            result[at] = NumberedStatement(line, Field("name", name))
    return result
