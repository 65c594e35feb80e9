"""Turning one line of prose into statements, in any of the spellings that people use."""

import re
import unicodedata
from dataclasses import replace

from bot.names import tidy
from bot.rules.sheet import Rank, Trait
from bot.sheets import vocabulary
from bot.sheets.results import Weight
from bot.sheets.statements import (
    Entry,
    Field,
    Note,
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
from bot.sheets.vocabulary import NUMBER, RANK, field_key, is_note, label_key, rank_of, trait_of

_MOST_LISTED = 30
SEPARATOR = "-‐‑‒–—―−:：=,;|→"
# What a decorated template puts around and between its words.
_ORNAMENTS = re.compile(
    r"[~»«\u2190-\u21ff\u2200-\u23ff\u2500-\u27ff\u2b00-\u2bff\u3008-\u301b\U0001f000-\U0001faff\ufe0f]"
)
_FANCY_LETTERS = re.compile(r"[\U0001d400-\U0001d7ff\uff21-\uff5a]+")
_BOX = re.compile(
    rf"(?:[(\[] ?(?P<tick>[x✓✔*]?) ?[)\]]|(?P<drawn>[☐☒☑])) ?(?P<rank>{RANK})\b", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[-*+–—>]+ |[•·◦▪●‣\uf0b7] ?|#+ ?|\d+[.)](?!\d) ?|\[[ x*]\] ?)++")
# Before a word, an emoji is a bullet.
_EMOJI = re.compile(
    r"^(?:[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
    r"|[\ufe0f\u200d ]|\d\ufe0f?\u20e3|<a?:\w{1,32}:\d{1,20}>|:\w{2,32}:)++(?=[\w*\"“\[])"
)
_STRUCK = re.compile(r"(?<!~)~~(?![~\s])[^~]++(?<!\s)~~(?!~)")
_PLAYED_BY = re.compile(
    r"(?P<name>.{1,100}?)(?: ?[(\[]|,? | [-–—|/] )"
    r"(?:played by:?|player:|ooc:) (?P<player>.+?)[)\]]?",
    re.IGNORECASE,
)
_TAG = re.compile(
    r"\[/?(?:[bius]|list|quote|code|center|size|color|font|spoiler|h\d|li|ul|hr)(?:=[^\]]{0,40})?\]"
    r"|</?(?:[biup]|strong|em|br|li|ul|ol|h\d) ?/?>",
    re.IGNORECASE,
)
_EXPLICIT_NOTE = re.compile(r"Note \((?P<label>[^:]*)\):(?P<text>.*)", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?P<open>[*_\"]*+)(?P<label>"
    rf"[^\W_](?:[\w '’]{{0,40}}?[^\W_])??(?:\(s\)| ?\([\w -]{{2,20}}\))?)"
    rf"(?P<close>[*_\"]*+)(?P<gap> ?[{SEPARATOR}?]|(?<=__)| ?\.{{3,}}|$)(?P<value>.*)",
    re.IGNORECASE,
)
_NEXT_LABEL = re.compile(r"(\t| {2}|[|,;/] )[*_]{0,2}([^\W\d_][\w ]{1,20}?)[*_]{0,2}:")
_TRAIT = re.compile(
    rf"(?P<trait>\w++)(?: traits?| skills?)?(?: ?{NUMBER})?(?: ?[{SEPARATOR}(](?P<rest>.*))?",
    re.IGNORECASE,
)
_VERBATIM_TRAIT = re.compile(rf"(?P<trait>{'|'.join(Trait)}): `(?P<label>.+)`")
_TRAIT_AFTER = re.compile(rf"[{SEPARATOR}(\[/] ?(?P<trait>\w++)[)\]]?$")
_RANK_HEAD = (
    rf"(?:skills? (?:at|rated) )?(?:{NUMBER} ?)?[(\[]?(?P<rank>{RANK})(?: skills?| at)?"
    rf"(?P<number> ?{NUMBER})?(?: \([^()]{{3,30}}\)(?=:))?"
)
_RANK_FIRST = re.compile(
    rf"{_RANK_HEAD}(?:(?: ?[{SEPARATOR})\]]|(?(number) |(?!)))(?P<rest>.*))?", re.IGNORECASE
)
# “Things she is good at”, or “GREAT skills (choose two)”.
_HEADS_LIST = re.compile(
    rf"(?:[\w'’]+ ){{0,4}}?(?P<rank>{RANK}) (?:at|skills?)(?: \(.{{0,60}}\))?\W{{0,3}}",
    re.IGNORECASE,
)
_NEXT_RANK = re.compile(
    rf"(?:[;,.|/] ?| (?=\w+:))(?=(?:{RANK})(?: skills?)?(?: ?{NUMBER}| ?:| [-–—] ))", re.IGNORECASE
)
_GAP = rf"[{SEPARATOR}(\[. ]"
# A gap is tried only from its start, or a long run of dashes would take quadratic time.
_LAST_WORD = re.compile(rf"(?P<name>.*?)(?<!{_GAP})(?P<gap>{_GAP}++)(?P<word>\w++)[)\]]?[.!]?")
_NUMBER_AFTER = re.compile(
    rf"\b({RANK})([)\]]?)[ ,/:=–-]{{0,3}}{NUMBER}(?=[)\]]?(?:[,;.]|$))", re.IGNORECASE
)
_SKILLS = re.compile(rf"skills?(?: list|(?: ?[{SEPARATOR}] ?| )(?:level|rank)s?)?:?", re.IGNORECASE)
_SKILLS_PREFIX = re.compile(r"^(?:skills ?:|skill ?#?\d{1,2} ?[-–:.)=]|skill ?:) ?", re.IGNORECASE)
_DECORATION = re.compile(r"[\W_]*|```\w*|traits:?", re.IGNORECASE)


def read_line(raw: str) -> list[Statement]:
    """Turn one line into statements. Decoration, such as a rule or a code fence, gives none."""
    raw = raw.strip()
    if not raw.isascii() or "~ " in raw or "]" in raw or ")" in raw:
        raw = _undecorated(raw)
    said = [statement for part in _side_by_side(raw) for statement in _read(part)]
    match said:
        case [Skills((entry,)) as one] if raw.endswith(f"{entry.name} - {entry.rank}"):
            return [replace(one, entries=(replace(entry, exact=True),))]
    return said


def _undecorated(raw: str) -> str:
    """Strip a line of ornaments, fancy letters and struck text, and of unticked levels' boxes.

    A line that starts with a plain label, as in “Name: Ada”, is left as it is.
    """
    if re.match(r"Note \(|[A-Za-z][\w ()'’]*: (?![(\[☐☒☑])", raw, re.ASCII):
        return raw
    if len(boxes := list(_BOX.finditer(raw))) > 1:
        ticked = [box["rank"] for box in boxes if box["tick"] or box["drawn"] in ("☒", "☑")]
        name = _bare(raw[: boxes[0].start()].strip("\t ._"))
        return f"{name}: {ticked[0]}" if len(ticked) == 1 else name
    if re.search(rf" - (?:{RANK})$", raw):
        return raw
    heading, text = raw[: len(raw) - len(raw.lstrip("# "))], _STRUCK.sub("", raw.lstrip("# "))
    text = _FANCY_LETTERS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    ornaments = _ORNAMENTS.findall(text)
    parts = [part.strip() for part in _ORNAMENTS.split(_EMOJI.sub("", text))]
    first, *rest = [part for part in parts if re.search(r"\w", part)] or [""]
    if not ornaments or not rest:
        bullet = "• " if _EMOJI.match(text) and not (heading or _ORNAMENTS.match(text[-1])) else ""
        return heading + (bullet + first if ornaments else text)
    # An ornament that also starts the line is a bullet before each item.
    lists = ":" in first or (text[0] == ornaments[0] and len(set(ornaments)) == 1)
    gap = " " if first[-1] in SEPARATOR or rest[0][0] == ":" else " | " if lists else ": "
    return heading + first + gap + " | ".join(rest)


def _side_by_side(raw: str) -> list[str]:
    """Split a line of several labelled values, as in “Name: Ada Player: Sam”, into one for each."""
    label, _, value = raw.partition(":")
    if not (field_key(label) or is_note(label)) or value.lstrip().startswith("`"):
        return [raw]
    short = field_key(label) not in (None, "weakness") or label_key(label) in ("player", "age")
    if short:
        raw = re.sub(r"(?<=\w) (?=(?:Vocation|Weakness|Player): )", "  ", raw)
    parts, start = [], 0
    for match in _NEXT_LABEL.finditer(raw, len(label) + 2):
        known = field_key(match[2]) or is_note(match[2]) or label_key(match[2]) == "skills"
        if match[1] == "\t" or (known and (short or match[1] in ("  ", "| "))):
            parts.append(raw[start : match.start()])
            start = match.end(1)
    return [*parts, raw[start:]]


def _read(raw: str) -> list[Statement]:
    whole = tidy(raw)
    text = _BULLET.sub("", whole)
    if not text.endswith("`"):
        text = _BULLET.sub("", _TAG.sub("", whole).strip()).rstrip(",; ")
    if note := _EXPLICIT_NOTE.fullmatch(text):
        return [Note(note["label"].strip() or "Notes", plain_value(note["text"]), explicit=True)]
    if labelled := _labelled(_EMOJI.sub("", text)):
        if is_field(labelled, *vocabulary.NAME_KEYS) and not text.endswith("`"):
            return with_player(labelled)
        return [labelled]
    if (exact := _VERBATIM_TRAIT.fullmatch(text)) and not _listing(exact["label"]):
        return [TraitHeading(Trait(exact["trait"]), exact["label"].strip())]
    plain = unformatted(text)
    if _DECORATION.fullmatch(text) or _DECORATION.fullmatch(plain):
        return []
    if _SKILLS.fullmatch(plain.strip("=-~[] ")):
        return [SkillsHeading()]
    if prefix := _SKILLS_PREFIX.match(plain):
        rest = plain[prefix.end() :]
        return [SkillsHeading(), *(_unlabelled(rest, "") if rest else [])]
    mark = re.match(r"#+|\*\*(?=.*\*\*$)|__(?=.*__$)|\[b\]|={2,}|", whole)
    said = _unlabelled(re.sub(r"^={2,} ?| ?(?<!=)={2,}+$", "", plain), mark[0] if mark else "")
    bulleted = bool(_BULLET.match(whole) or _EMOJI.match(whole)) and not whole.startswith("#")
    return [replace(s, bulleted=bulleted) if isinstance(s, Words) else s for s in said]


def with_player(name: Field) -> list[Statement]:
    """Split “Ada Voss (played by Sam)” into a name and a note."""
    match = _PLAYED_BY.fullmatch(name.value)
    if not match:
        return [name]
    return [Field(name.key, plain_value(match["name"])), Note("Player", match["player"])]


def unformatted(text: str) -> str:
    """Strip text of emphasis, struck words and a leading emoji."""
    text = re.sub(r"(?<=[^\W_])_{3,}+(?= ?[^\W_])", " - ", _STRUCK.sub("", text))
    return _EMOJI.sub("", tidy(re.sub(r"[*`]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])", "", text)))


def plain_value(text: str) -> str:
    """Strip the formatting around a value. A value between backticks is kept as written."""
    text = tidy(text)
    if len(text) > 2 and text[0] == text[-1] == "`":
        return text[1:-1].strip()
    text = tidy(_STRUCK.sub("", text))
    text = re.sub(r"^_{2,}+ ?|(?<!_)_{2,}+$", "", _TAG.sub("", text).rstrip(",; ")).strip()
    wrapped = re.fullmatch(r"(\*{1,3}|_|\"|')(.+)\1|“(.+)”", text)
    if wrapped and text[0] not in (inner := wrapped[2] or wrapped[3]):
        return inner.strip()
    return text


def _labelled(text: str) -> Field | Note | None:
    text = re.sub(r"^([*_]*in)-(?=game|character)", r"\1 ", text, flags=re.IGNORECASE)
    label, _, number = text.rpartition(" ")
    if number.isdigit() and label[-1:].isalpha() and _counts_points(label):
        text = f"{label}: {number}"
    match = _LABELLED.fullmatch(re.sub(r"^(e)-(?=mail)", r"\1", text, flags=re.IGNORECASE))
    if not match:
        return None
    label, value, closing = match["label"].removesuffix("(s)"), match["value"], match["open"][::-1]
    if closing and not match["close"]:
        # Emphasis that opened before the label closes after the colon or at the end of the line.
        value = value[len(closing) :] if value.startswith(closing) else value.removesuffix(closing)
    value, key = plain_value(value), field_key(label)
    if match["gap"] == "-" and key in (None, "character") and not match["value"].startswith(" "):
        return None
    if not match["gap"] and (key == "character" or label_key(label) == "health"):
        return None
    if key == "everything else":
        return Field(key, unformatted(value))
    if key and not (key == "character" and _skills(unformatted(text), separated=True)):
        return Field(key, value)
    if is_note(label) and _is_note(label, match["gap"].strip(), value, unformatted(text)):
        return Note(label, value)
    return None


def _counts_points(label: str) -> bool:
    return vocabulary.counts_wounds(label) or field_key(label) == "wound points"


def _is_note(label: str, gap: str, value: str, line: str) -> bool:
    key = label_key(label)
    if key in vocabulary.NOTES_OR_SKILLS:
        # Under “GOOD:” these may still be skills, so they wait for their context as Words.
        return False
    if vocabulary.is_unstored(label) and (not gap or rank_of(value)):
        return False
    if key in vocabulary.ALWAYS_NOTES and gap == ":":
        return True
    return not (re.search(rf" - (?:{RANK})$", line) or (gap in (",", ";") and "," in value))


def _unlabelled(text: str, mark: str) -> list[Statement]:
    if heading := _trait_heading(text):
        return heading
    groups = [_rank_first(part) for part in _NEXT_RANK.split(text, maxsplit=_MOST_LISTED)]
    if len(groups) > 1 and all(groups):
        return [group for group in groups if group]
    return [
        _skills(text, separated=True)
        or _rank_first(text)
        or _skills(text, separated=False)
        or Words(text, mark)
    ]


def _trait_heading(text: str) -> list[Statement]:
    if not ((match := _TRAIT.fullmatch(text)) and (trait := trait_of(match["trait"]))):
        return []
    rest = _bare(match.groupdict("")["rest"])
    label, bracket, after = rest.partition("):")
    if bracket and "(" not in label and (skills := _listing(after.strip())):
        return [TraitHeading(trait, label), *skills]
    if skills := _listing(rest):
        return [TraitHeading(trait), *skills]
    return [TraitHeading(trait, rest if "(" in rest else _bare(rest.replace(")", "")))]


def _listing(text: str) -> list[Statement]:
    if skills := _skills(text, separated=True):
        return [skills]
    groups = [_rank_first(part) for part in _NEXT_RANK.split(text, maxsplit=_MOST_LISTED)]
    return [g for g in groups if g] if all(isinstance(g, Skills) for g in groups) else []


def split_names(text: str) -> list[str]:
    """Split a list of skills. A comma inside brackets is part of a name."""
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    parts = re.split(r"(?:[,;]| [|•·] )(?![^()]{0,60}\))", text, maxsplit=_MOST_LISTED)
    names = [_EMOJI.sub("", _bare(part)) for part in parts if _bare(part)]
    if len(names) > 1:
        names[-1] = re.sub(r"^(?:and|&) ", "", names[-1])
    return [re.sub(r'^"([^"]+)"$', r"\1", name) for name in names]


def split_if_mixed(line: str) -> list[str]:
    """Split a list such as “Axe (Great), Bow (Godo), Rope (Fair)”, where only some have a level.

    Any other line is given whole.
    """
    parts = split_names(line)
    levelled = sum(bool(_entry(part, separated=True)) for part in parts)
    return parts if 1 < levelled < len(parts) else [line]


def listed(text: str, rank: Rank, trait: Trait | None = None, *, inline: bool = True) -> Skills:
    """Read a list of names such as “A, B and C.” as skills at the level `rank`.

    The last is marked for a later split at “and”; a lone name only if `inline`, beside its level.
    """
    names = split_names(text if re.search(r"\.\w?\.$", text) else text.removesuffix("."))
    names = [name for name in names if len(names) == 1 or not vocabulary.is_blank(name)]
    closed = (inline or len(names) > 1) and not re.search(r", (?:and|&) ", text)
    entries = []
    for number, name in enumerate(names, 1):
        bare_name, own_trait = _without_trait(name)
        entries.append(Entry(bare_name, rank, own_trait or trait, closed and number == len(names)))
    return Skills(tuple(entries), text=text, is_list=trait is None)


def _bare(text: str) -> str:
    return text.strip(f"{SEPARATOR} ")


def _without_trait(text: str) -> tuple[str, Trait | None]:
    match = _TRAIT_AFTER.search(text)
    if match and (trait := trait_of(match["trait"])) and (rest := _bare(text[: match.start()])):
        return rest, trait
    return text, None


def last_word(text: str, *, separated: bool) -> tuple[str, str] | None:
    """Split text into a name and its last word, or give None.

    With `separated`, punctuation such as a dash or a colon must stand between them.
    """
    match = _LAST_WORD.fullmatch(text)
    if not match or (separated and not match["gap"].strip()) or not _bare(match["name"]):
        return None
    return _bare(match["name"]), match["word"]


def _entry(text: str, *, separated: bool) -> Entry | None:
    text, trait = _without_trait(text)
    found = last_word(text, separated=separated)
    if not found or found[1].upper() not in Rank.__members__:
        return None
    name = found[0]
    if not separated and name.lower().endswith(" the"):
        # “Alexander the Great”
        return None
    if name.count("(") > name.count(")") and _without_trait(name)[1]:
        name += ")"
    name, inner = _without_trait(name)
    return Entry(name, Rank(found[1].upper()), trait or inner)


def _skills(text: str, *, separated: bool) -> Skills | None:
    if not re.search(RANK, text, re.IGNORECASE) or rank_of(text):
        return None
    plain = _NUMBER_AFTER.sub(r"\1\2", text).replace("))", ")")
    plain = re.sub(rf"\"({RANK})\"$", r"\1", plain, flags=re.IGNORECASE)
    if re.search(rf"(?:{RANK})\)$", text, re.IGNORECASE) and not re.search(r"\d", text):
        plain = text
    joined = re.sub(rf"\b((?:{RANK})[)\]]?)(?: and| &| /|\.) ", r"\1, ", plain, flags=re.IGNORECASE)
    for parts in (split_names(joined), [plain]):
        found = [_entry(part, separated=separated and len(parts) == 1) for part in parts]
        if parts and all(found):
            entries = tuple(filter(None, found))
            return Skills(entries, loose=not separated, text=text)
    return None


def _rank_first(text: str) -> Skills | RankHeading | None:
    # Without a separator only capitals tell “GREAT Sword” from a skill called “Great Sword”.
    match = (
        _HEADS_LIST.fullmatch(text)
        or _RANK_FIRST.fullmatch(text)
        or re.fullmatch(rf"(?P<rank>{RANK}) (?:at )?(?P<rest>.+)", text)
        or re.fullmatch(rf"(?P<rank>{RANK}) at (?P<rest>.+)", text, re.IGNORECASE)
    )
    rank = match and Rank.__members__.get(match["rank"].upper())
    if not match or not rank:
        return None
    rest = _bare(match.groupdict("").get("rest", ""))
    skills = listed("" if vocabulary.is_blank(rest) else rest, rank)
    return skills if skills.entries else RankHeading(rank)


def wrong_level(name: str, level: str) -> list[Statement]:
    """Report a skill and level that cannot be read together.

    A misspelt level is a fault, and the skill is kept at the level meant. Any other is left out.
    """
    if field_key(name) == "everything else":
        return [left_out(f"{name}: {level}", Weight.DOUBT, "that is not a level")]
    if rank_of(level):
        return [left_out(f"{name} - {level}", Weight.COUNT, "that is no skill's name")]
    said = f"{quoted(level)} is not a level."
    if rank := vocabulary.rank_like(level):
        return [Remark(f"{said} Did you mean {rank}?", Weight.FAULT), Skills((Entry(name, rank),))]
    advice = f"Give {quoted(name)} one, or it is left out."
    return [Remark(f"{said} {advice}", Weight.COUNT, f"{name} - {level}")]


def misspelt(text: str) -> list[Statement]:
    """Read “Dodge - GODD” as a fault and the skill at the level meant. Empty for other text."""
    found = last_word(re.sub(rf" ?{NUMBER}$", "", text), separated=True)
    if not found or len(text.split()) > 6:
        return []
    name, word = found
    is_a_word = word.lower() in vocabulary.LIKE_LEVELS and not word.isupper()
    return wrong_level(name, word) if vocabulary.rank_like(word) and not is_a_word else []


def unread(text: str) -> Remark:
    """Make the remark that a line could not be read and is left out, with what the line lacks."""
    if re.search(rf"\b(?:{RANK})\b", text, re.IGNORECASE):
        return left_out(text, Weight.COUNT, "write each skill on a line, as in “Saber - GREAT”")
    return left_out(text, Weight.COUNT, "it has no level")
