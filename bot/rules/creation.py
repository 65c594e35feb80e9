"""The rules for making a player's character. NPCs are free of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.sheet import Rank, Sheet, Skill, Trait

ALLOWANCE = {Rank.GREAT: 2, Rank.GOOD: 4, Rank.FAIR: 6}
TRAIT_MINIMUM = {Trait.PRIMARY: 4, Trait.SECONDARY: 3, Trait.TERTIARY: 2}
REPLACES_GREATS = (Rank.GLOBAL, Rank.SUPERIOR)


class Breach(NamedTuple):
    """A broken creation rule: a message for the player, and the skill at fault if there is one."""

    message: str
    skill: Skill | None = None
    # How far the rule is broken, for comparing two breaches whose messages name different skills.
    extent: str | None = None


def breaches(sheet: Sheet, *, require_traits: bool = False) -> list[Breach]:
    specials = [skill for skill in sheet.skills if skill.rank in REPLACES_GREATS]
    found = [*_specials(sheet, specials), *_allowance(sheet, specials)]
    if any(skill.trait for skill in sheet.skills):
        found += _traits(sheet, specials)
    elif require_traits:
        message = "This server requires traits: add the headings Primary, Secondary and Tertiary."
        found.append(Breach(message))
    elif entry := sheet.first(Rank.GLOBAL):
        message = "GLOBAL needs traits: add the headings Primary, Secondary and Tertiary."
        found.append(Breach(message, entry))
    return found


def further_breaches(sheet: Sheet, granted: Sheet | None, *, require_traits: bool) -> list[Breach]:
    """List the creation rules that a sheet breaks, except those that `granted` breaks alike.

    `granted` is an earlier sheet that a Navigator allowed, if any. A house rule.
    """
    found = breaches(sheet, require_traits=require_traits)
    if not (found and granted):
        return found
    allowed = {breach.extent or breach.message for breach in breaches(granted)}
    return [breach for breach in found if (breach.extent or breach.message) not in allowed]


def _specials(sheet: Sheet, specials: Sequence[Skill]) -> Iterator[Breach]:
    for extra in specials[1:]:
        yield Breach("Take one GLOBAL or one SUPERIOR skill, never both and never two.", extra)
    if (superior := sheet.first(Rank.SUPERIOR)) and not sheet.weakness:
        yield Breach("SUPERIOR needs a weakness: add a line such as “Weakness: Vain”.", superior)


def _allowance(sheet: Sheet, specials: Sequence[Skill]) -> Iterator[Breach]:
    for rank, allowed in ALLOWANCE.items():
        held = [skill for skill in sheet.skills if skill.rank is rank]
        if rank is Rank.GREAT and specials:
            for skill in held:
                message = f"{specials[0].rank} replaces both GREATs, so {skill.name} cannot be one."
                yield Breach(message, skill)
        elif len(held) > allowed:
            names = ", ".join(skill.name for skill in held)
            message = f"Too many {rank} skills: {len(held)} ({names}). Keep exactly {allowed}."
            yield Breach(message, held[allowed], f"{len(held)} {rank}")
        elif len(held) < allowed:
            yield Breach(f"Too few {rank} skills: {len(held)}. You need exactly {allowed}.")


def _traits(sheet: Sheet, specials: Sequence[Skill]) -> Iterator[Breach]:
    within = {trait: [skill for skill in sheet.skills if skill.trait is trait] for trait in Trait}
    for trait, minimum in TRAIT_MINIMUM.items():
        if (held := len(within[trait])) < minimum:
            yield Breach(f"{trait} needs at least {minimum} skills and has {held}.")
    if not specials and all(skill.rank is not Rank.GREAT for skill in within[Trait.PRIMARY]):
        yield Breach("Primary needs at least one GREAT skill.")
    for skill in sheet.skills:
        if skill.trait is None:
            yield Breach(f"Put {skill.name} under Primary, Secondary or Tertiary.", skill)
        elif skill.rank in REPLACES_GREATS and skill.trait is not Trait.PRIMARY:
            yield Breach(f"{skill.name} is {skill.rank}, so it belongs in Primary.", skill)
        elif skill.rank is Rank.GREAT and skill.trait is Trait.TERTIARY:
            yield Breach(f"Tertiary cannot hold a GREAT skill: move {skill.name}.", skill)
    goods = [skill for skill in within[Trait.TERTIARY] if skill.rank is Rank.GOOD]
    for extra in goods[1:]:
        yield Breach(f"Tertiary can hold only one GOOD skill: move {extra.name}.", extra)
