"""A contest's verdict once assistants and a Navigator's rulings are counted in."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.chain import assisted
from bot.rules.contest import Mode, Role, Throws, favoured, mode, winner
from bot.rules.levels import Level, Levels
from bot.rules.wounds import Weapon


class Ruling(StrEnum):
    NAME_DEFENCE = "name_defence"
    THROW_FOR_INITIATOR = "throw_for_initiator"
    THROW_FOR_DEFENDER = "throw_for_defender"
    NONSENSICAL = "nonsensical"
    NO_SKILL = "no_skill"
    INITIATOR_NO_SKILL = "initiator_no_skill"
    IN_FULL = "in_full"
    DENY_INITIATOR_GLOBAL = "deny_initiator_global"
    DENY_DEFENDER_GLOBAL = "deny_defender_global"
    INITIATOR_UP = "initiator_up"
    INITIATOR_DOWN = "initiator_down"
    DEFENDER_UP = "defender_up"
    DEFENDER_DOWN = "defender_down"
    INITIATOR_WINS = "initiator_wins"
    DEFENDER_WINS = "defender_wins"
    STALEMATE = "stalemate"
    VOID = "void"
    NO_RETRY = "no_retry"
    SKILL_STANDS = "skill_stands"
    INITIATOR_YIELDS = "initiator_yields"
    DEFENDER_YIELDS = "defender_yields"


# Rulings that end a contest whatever the levels and throws, and who then wins.
DECISIVE: dict[Ruling, Role | None] = {
    Ruling.NONSENSICAL: Role.INITIATOR,
    Ruling.INITIATOR_WINS: Role.INITIATOR,
    Ruling.DEFENDER_YIELDS: Role.INITIATOR,
    Ruling.DEFENDER_WINS: Role.DEFENDER,
    Ruling.INITIATOR_YIELDS: Role.DEFENDER,
    Ruling.STALEMATE: None,
    Ruling.VOID: None,
}
THROWS_FOR = {Ruling.THROW_FOR_INITIATOR: Role.INITIATOR, Ruling.THROW_FOR_DEFENDER: Role.DEFENDER}
YIELDS = {Role.INITIATOR: Ruling.INITIATOR_YIELDS, Role.DEFENDER: Ruling.DEFENDER_YIELDS}

# Rulings that change no result.
REMARKS = (Ruling.NO_RETRY, Ruling.SKILL_STANDS)
# Rulings that stay with the first defender when a friend steps in.
ABOUT_DEFENDER = (
    Ruling.THROW_FOR_DEFENDER,
    Ruling.NO_SKILL,
    Ruling.DENY_DEFENDER_GLOBAL,
    Ruling.DEFENDER_UP,
    Ruling.DEFENDER_DOWN,
)


@dataclass(frozen=True)
class Verdict:
    """Who won a contest, with the levels and throws, or else the ruling, that decided it.

    `winner` is None for a stalemate or a void.
    """

    winner: Role | None
    levels: Levels | None = None
    throws: Throws | None = None
    ruling: Ruling | None = None

    def wound(self, weapon: Weapon | None) -> int:
        """Give the Wound Points that the defender loses: 0 unless an attack succeeded."""
        return weapon.damage if weapon and self.winner is Role.INITIATOR else 0


def effective_levels(
    named: Levels, assistants: int, rulings: Sequence[Ruling], edges: tuple[int, int] = (0, 0)
) -> Levels:
    """Work out both sides' final levels from those of the skills that they `named`.

    A denied skill falls to No Skill; then assistants count; then `edges` (steps for initiator and
    defender) and rulings of up or down.
    """
    initiator, defender = named
    if Ruling.DENY_INITIATOR_GLOBAL in rulings or Ruling.INITIATOR_NO_SKILL in rulings:
        initiator = Level.NONE
    if Ruling.DENY_DEFENDER_GLOBAL in rulings or Ruling.NO_SKILL in rulings:
        defender = Level.NONE
    initiator, defender = assisted(Levels(initiator, defender), assistants)
    count = rulings.count
    return Levels(
        initiator.shifted(edges[0] + count(Ruling.INITIATOR_UP) - count(Ruling.INITIATOR_DOWN)),
        defender.shifted(edges[1] + count(Ruling.DEFENDER_UP) - count(Ruling.DEFENDER_DOWN)),
    )


def adjudicate(
    levels: Levels | None, throws: Throws | None, rulings: Sequence[Ruling]
) -> Verdict | None:
    """Give the verdict of the latest decisive ruling, or else of the levels and throws.

    None while the defence (so `levels`) or a needed throw is missing.
    """
    for ruling in reversed(rulings):
        if ruling in DECISIVE:
            return Verdict(DECISIVE[ruling], ruling=ruling)
    if levels is None:
        return None
    if mode(levels) is Mode.AUTOMATIC:
        return Verdict(favoured(levels), levels)
    if throws is None:
        return None
    return Verdict(winner(levels, throws), levels, throws)
