"""Getting skills out of a line in none of the usual spellings, and saying what was guessed."""

import re

from bot.rules.sheet import Rank
from bot.sheets.lines import SEPARATOR, bare, last_word, listed
from bot.sheets.results import Weight
from bot.sheets.statements import Entry, Remark, Skills, Statement, left_out, quoted
from bot.sheets.vocabulary import LIKE_LEVELS, NUMBER, RANK, field_key, rank_like, rank_of

_WORDS_IN_A_SKILL = 5
_SPOKEN = re.compile(
    rf"\b({RANK})s?\b(?: skills?| ones?| level)?(?: ?\([^()]{{0,30}}\))?"
    r"(?: (?:at|in|with|are|is)\b:?| ?[:=–—-]) ?",
    re.IGNORECASE | re.ASCII,
)
# What leads from one list to the next level, as in “…, and she is only”.
_LEAD = re.compile(
    r"(?:(?:^|[ ,'’]++)(?:and|but|only|just|merely|also|s?he|they|i|is|am|are|s|m|re|her|his|my"
    r"|their|the|two|four|six|\d)\b){0,8}+\W*+$",
    re.IGNORECASE,
)


def salvaged(text: str) -> list[Statement]:
    """Read a misspelt level, a level with more after it, or a sentence. Empty for anything else."""
    return misspelt(text) or _with_reason(text) or _spoken(text)


def wrong_level(name: str, level: str) -> list[Statement]:
    """Fault a skill whose level is none, and read it at the level that it resembles."""
    if field_key(name) == "everything else":
        return [left_out(f"{name}: {level}", Weight.DOUBT, "that is not a level")]
    if rank_of(level):
        return [left_out(f"{name} - {level}", Weight.COUNT, "that is no skill's name")]
    said = f"{quoted(level)} is not a level."
    if rank := rank_like(level):
        return [Remark(f"{said} Did you mean {rank}?", Weight.FAULT), Skills((Entry(name, rank),))]
    return [
        Remark(
            f"{said} Give {quoted(name)} one, or it is left out.", Weight.COUNT, f"{name} - {level}"
        )
    ]


def misspelt(text: str, *, separated: bool = True) -> list[Statement]:
    """Read “Dodge - GODD”. “Lore: Food” is no such thing."""
    found = last_word(re.sub(rf" ?{NUMBER}$", "", text), separated=separated)
    if not found or len(text.split()) > _WORDS_IN_A_SKILL + 1:
        return []
    name, word = found
    is_a_word = word.lower() in LIKE_LEVELS and not word.isupper()
    return wrong_level(name, word) if rank_like(word) and not is_a_word else []


def _with_reason(text: str) -> list[Statement]:
    """Read “Saber (Great) - she was a hussar”."""
    found = re.fullmatch(
        rf"(.{{1,60}}?) ?[{SEPARATOR}(\[] ?({RANK})\b(?! at )[)\]]?(.+)",
        text,
        re.IGNORECASE | re.ASCII,
    )
    if not found or len(found[1].split()) > _WORDS_IN_A_SKILL or not bare(found[1]):
        return []
    skill, rest = Entry(bare(found[1]), Rank(found[2].upper())), bare(found[3]).strip(". ")
    if _SPOKEN.search(rest) or (_SPOKEN.match(text[found.start(2) :]) and "," in found[1]):
        return []
    another = re.search(rf"[{SEPARATOR}(] ?(?:{RANK})\b", rest, re.IGNORECASE)
    remark = left_out(rest, Weight.DOUBT if another else Weight.GUESS, f"it follows {skill.name}")
    return [Skills((skill,)), remark]


def _spoken(text: str) -> list[Statement]:
    """Read “She is great at fencing and piloting, and good at chess.”"""
    parts = _SPOKEN.split(text, maxsplit=12)
    lists = (_LEAD.sub("", re.split(r"[.!?](?: |$)", part)[0][:600]) for part in parts[2::2])
    ranks = (Rank(part.upper()) for part in parts[1::2])
    skills = [listed(names, rank) for names, rank in zip(lists, ranks, strict=True) if names]
    names = [entry.name for one in skills for entry in one.entries]
    # A story may well say that somebody is good with money.
    passing = len(names) < 2 and len(text.split()) > 12
    if not names or passing or any(len(name.split()) > 8 for name in names):
        return []
    rest = (one for one in re.split(r"(?<=[.!?]) ", text) if not _SPOKEN.search(one))
    guess = Remark("Skills are read out of a sentence.", Weight.COUNT)
    return [*skills, guess, *map(left_out, rest)]
