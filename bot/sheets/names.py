"""Comparing names the way their sender meant them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Joiners shape Persian, Indic scripts and emoji; other invisible characters only deceive.
_JOINERS = "\u200c\u200d"
_IGNORED = re.compile(rf"[\u0300-\u036f\ufe0f\s'‘’‚‛′ʼ`\"“”„«»{_JOINERS}]")
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"} | dict.fromkeys("‐‑‒–—―−", "-")
)


def tidy(text: str) -> str:
    """One line with single spaces and nothing invisible."""
    if not text.isprintable():
        text = "".join(
            char
            for char in text
            if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf")
        )
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """A key that ignores case, accents, quote style and spacing."""
    decomposed = unicodedata.normalize("NFKD", tidy(text)).casefold()
    return _IGNORED.sub("", decomposed).translate(_PLAIN)


def skill_key(skill: str) -> str:
    """As `fold`, and “Lore: Saints” equals “Lore - Saints”."""
    return re.sub(r"[-:,./()]", "", fold(skill))


def words(text: str) -> set[str]:
    return {word for word in map(fold, re.split(r"[\s:,.()–—-]+", text)) if word}


def closest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """Names that contain what was typed, or that it or one of their words nearly spells."""
    key = fold(typed)
    return [
        name
        for name in names
        if key in fold(name) or get_close_matches(key, [fold(name), *words(name)], cutoff=0.7)
    ][:limit]
