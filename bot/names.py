"""Tidying and comparing names, whatever their case, accents or invisible characters."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Joiners shape Persian, Indic scripts and emoji; other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters and symbols, but they draw a gap.
_BLANKS = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
# These draw nothing themselves, and at most choose a form of the character before them.
_SELECTORS = (
    r"\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U00016fe4\U000e0000-\U000e0fff"
)
_IGNORED = re.compile(rf"[\u0300-\u036f\s'‘’‚‛′ʼ`\"“”„«»{_JOINERS}{_SELECTORS}]")
_SERVER_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")
# NPCs that are added together have a number after their name.
_MENTION = re.compile(r"<(?:@[!&]?|#)[0-9]+>[0-9]*")
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"} | dict.fromkeys("‐‑‒–—―−", "-")
)


def tidy(text: str) -> str:
    """Reduce text to one NFC line with single spaces, and nothing invisible but joiners."""
    text = _BLANKS.sub(" ", text)
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf")
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


def name_emoji(text: str) -> str:
    """Write each server emoji as its :name:, since labels, menus and files cannot draw one."""
    return _SERVER_EMOJI.sub(r"\1", text) if "<" in text else text


def readable(text: str) -> str:
    return name_emoji(tidy(text))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Make a key that ignores case, accents, quote style, spacing and whatever draws nothing."""
    decomposed = unicodedata.normalize("NFKD", readable(text)).casefold()
    return _IGNORED.sub("", decomposed).translate(_PLAIN)


def name_problem(name: str) -> str | None:
    """Say why a character's name is refused (it is blank, or a mention), or give None."""
    if not fold(name):
        return "The sheet needs a name: add a line such as “Name: Ada”, or fill in its Name cell."
    if _MENTION.fullmatch(fold(name)):
        return "A name cannot be a mention of a person, role or channel. Choose another name."
    return None


@lru_cache(maxsize=4096)
def skill_key(skill: str) -> str:
    """Make a key as `fold` does, less punctuation: “Lore: Saints” equals “Lore - Saints”."""
    return re.sub(r"[-:,./()]", "", fold(skill))


def words(text: str) -> set[str]:
    return {word for word in map(fold, re.split(r"[\s:,.()–—-]+", readable(text))) if word}


def closest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """List the first `limit` names that contain what was typed, or are spelt nearly like it.

    One word of a name may be the near match. The names keep their order, and are not ranked.
    """
    key = fold(typed)
    return [
        name
        for name in names
        if key in fold(name) or get_close_matches(key, [fold(name), *words(name)], cutoff=0.7)
    ][:limit]
