"""Making a PDF of pocket cards, by gathering each card's text for `cards.typ` to lay out."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules.levels import Level
from bot.rules.sheet import Rank, Sheet, Trait
from bot.rules.wounds import WOUND_POINTS, Weapon

_STAND_IN = "[?]"
# Persian and Indic spelling depend on these, though they have no shape.
_JOINERS = "\u200c\u200d"
# Fonts have these, and draw nothing: the Hangul fillers and the empty Braille cell.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
_RULES = (
    (
        "Contest",
        "The initiator names an action and a skill. The defender answers with a skill "
        "that makes sense. Then compare levels.",
    ),
    ("Levels", " < ".join(level.label for level in Level)),
    ("Two or more apart", "The higher wins. Closer than that, throw."),
    ("Throw", "Each shows 0 to 5 fingers at once. A lone thumb is 0."),
    ("One apart", "The higher wins on an odd total or a tie, else loses."),
    ("Same level", "The initiator wins on an odd total, else loses."),
    (
        "Hits",
        f"A deadly weapon costs {Weapon.DEADLY.damage} boxes, an incapacitating one "
        f"{Weapon.INCAPACITATING.damage}. A winning defender deals none. "
        "No boxes left: unconscious.",
    ),
)


@dataclass(frozen=True)
class Card:
    """The sheet, portrait, status and wounds from which one character's pocket card is printed."""

    sheet: Sheet
    superior_approved: bool = True
    weakness_suspended: bool = False
    # A small JPEG.
    portrait: bytes | None = None
    # Such as “DEAD”, printed under the name.
    status: str = ""
    # How many boxes are crossed already.
    wounds: int = 0


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    # A character's name, and the letters on their card that no font could draw.
    unprintable: list[tuple[str, str]]


def print_cards(cards: Sequence[Card]) -> Printed:
    """Typeset cards as a PDF, four a page, and list the letters that no font could draw.

    Call it in a child process: Typst never frees memory. Raises ValueError for no cards.
    """
    # The font libraries are large, so only the child process that prints loads them.
    from bot.printing import typesetting  # noqa: PLC0415

    if not cards:
        raise ValueError("There are no cards to print.")
    contents, unprintable = [], []
    for card in cards:
        letters = _Letters(typesetting.can_draw)
        content = _content(card, letters.printable)
        if letters.missing:
            content["remarks"].append(f"{_STAND_IN} stands for a letter that could not be printed.")
            unprintable.append((card.sheet.name, "".join(letters.missing)))
        contents.append(content)
    document = {"cards": contents, "rules": _RULES, "boxes": WOUND_POINTS}
    return Printed(typesetting.typeset(document, [card.portrait for card in cards]), unprintable)


def _content(card: Card, printable: Callable[[str], str]) -> dict[str, Any]:
    sheet = card.sheet
    name, vocation = printable(sheet.name), printable(sheet.vocation)
    rows: dict[str, list[str]] = {rank: [] for rank in Rank}
    stances = sheet.stances(superior_approved=card.superior_approved)
    for skill, stance in zip(sheet.skills, stances, strict=True):
        row = Rank.GLOBAL if skill.rank is Rank.GLOBAL else stance.level.label
        rows[row].append(printable(skill.name))
    return {
        "name": name,
        "vocation": vocation,
        "status": card.status,
        "wounds": card.wounds,
        "levels": [(level, skills) for level, skills in rows.items() if skills],
        "remarks": _remarks(card, printable),
        "weakness": printable(sheet.weakness),
        "suspended": card.weakness_suspended,
    }


def _remarks(card: Card, printable: Callable[[str], str]) -> list[str]:
    sheet, remarks = card.sheet, []
    if not card.superior_approved and sheet.first(Rank.SUPERIOR):
        remarks.append("SUPERIOR is not approved, so it is listed and played as GREAT.")
    if sheet.first(Rank.GLOBAL):
        label = sheet.labels.get(Trait.PRIMARY)
        trait = f"Primary trait ({printable(label)})" if label else "Primary trait"
        remarks.append(
            f"GLOBAL plays as FAIR, and so does any unlisted skill of your {trait}. "
            "Claim it aloud; a Navigator may say no."
        )
    remarks.append(f"Anything else: {sheet.unlisted('', claims_global=False).level.label}.")
    return remarks


class _Letters:
    """Replaces each letter that no font can draw with “[?]”, and lists those in `missing`."""

    def __init__(self, can_draw: Callable[[str], bool]) -> None:
        self._can_draw = can_draw
        self.missing: list[str] = []

    def printable(self, text: str) -> str:
        visible = "".join(char for char in text if not _is_hint(char))
        line = unicodedata.normalize("NFC", " ".join(visible.split()))
        return "".join(map(self._drawn, _letters(line)))

    def _drawn(self, letter: str) -> str:
        # A letter and its accents have to come from one font.
        needed = "".join(char for char in letter if char not in _JOINERS)
        if letter[0] not in _BLANKS and self._can_draw(needed):
            return letter
        if letter not in self.missing:
            self.missing.append(letter)
        return _STAND_IN


def _is_hint(char: str) -> bool:
    """Tell whether a character only steers display, as a soft hyphen does."""
    if unicodedata.category(char) == "Cf":
        return char not in _JOINERS
    return "VARIATION SELECTOR" in unicodedata.name(char, "")


def _letters(text: str) -> list[str]:
    """Split text into characters, each with the marks that sit on it."""
    letters: list[str] = []
    for char in text:
        if letters and (char in _JOINERS or unicodedata.category(char).startswith("M")):
            letters[-1] += char
        else:
            letters.append(char)
    return letters
