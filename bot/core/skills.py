"""The skills that a character can bring to a contest."""

import re
from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.names import closest, skill_key
from bot.rules.levels import Level
from bot.rules.sheet import Basis, Rank, Sheet, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character, Superior
from bot.store.contests import Side

NO_SKILL = Stance(Level.NONE.label, Level.NONE, Basis.UNLISTED)
# What an NPC that is one level in everything is seen to use.
ANY_ATTACK, ANY_DEFENCE = "Fighting", "Defence"


@dataclass(frozen=True)
class Repertoire:
    """A sheet's skills, as the stances that its character can take in a contest."""

    sheet: Sheet
    listed: list[Stance]

    @property
    def has_global(self) -> bool:
        return self.sheet.first(Rank.GLOBAL) is not None

    def menu(self, anything: str) -> list[Stance]:
        """List the sheet's stances, then one for unlisted skills if it covers those, then no skill.

        `anything` is the name shown for the unlisted skills, such as “Fighting”.
        """
        others = self.sheet.everything_else or not self.listed
        unlisted = [self.unlisted(anything, Basis.UNLISTED)] if others else []
        return [*self.listed, *(s for s in unlisted if not self.find(s.skill)), NO_SKILL]

    def find(self, typed: str) -> Stance | None:
        """Find a skill by its name, or by a unique part of it: “Pistol” in “Shooting: Pistol”."""
        key = skill_key(typed)
        for stance in (*self.listed, NO_SKILL):
            if skill_key(stance.skill) == key:
                return stance
        parts = [s for s in self.listed if key in map(skill_key, re.split(r":| [-–—] ", s.skill))]
        return parts[0] if len(parts) == 1 else None

    def near(self, typed: str) -> list[Stance]:
        names = closest(typed, (stance.skill for stance in self.listed))
        return [stance for stance in self.listed if stance.skill in names]

    def unlisted(self, skill: str, basis: Basis) -> Stance:
        return self.sheet.unlisted(skill, claims_global=basis is Basis.GLOBAL)

    def asked_for(self, skill: str) -> Stance:
        """Give the listed skill's stance, or else an unlisted one, claiming GLOBAL if it can."""
        return self.find(skill) or self.unlisted(skill, Basis.GLOBAL)

    def instead_of(self, skill: str, *, in_full: bool = False) -> list[Stance]:
        """List the stances that can replace a skill not on the sheet. GLOBAL claims the skill.

        Those above FAIR are marked as substitutes, which caps their level, unless `in_full`.
        """
        claim = self.unlisted(skill, Basis.GLOBAL)
        # By name, since two GLOBAL skills make the same claim.
        named: dict[str, Stance] = {}
        for one in self.menu(ANY_ATTACK):
            stance = claim if one.basis is Basis.GLOBAL else one
            named.setdefault(stance.skill, stance)
        menu = list(named.values())
        capped = (one for one in menu if one.level > Level.FAIR and not in_full)
        substitutes = {one: replace(one, basis=Basis.SUBSTITUTE) for one in capped}
        return [substitutes.get(one, one) for one in menu]

    def resolve(self, typed: str, basis: Basis = Basis.LISTED) -> Stance | None:
        """Give a typed skill's stance: the listed one, or else an unlisted one on that `basis`.

        With the default basis, None if a listed name is close or the sheet covers no other skills.
        """
        if found := self.find(typed):
            return found
        covered = (self.sheet.everything_else or not self.listed) and not self.near(typed)
        return self.unlisted(typed, basis) if covered or basis is not Basis.LISTED else None


@dataclass(frozen=True)
class SkillMenu:
    """A character, and the stances that its player is asked to choose from."""

    character: Character
    skills: list[Stance]


def current_sheet(ctx: Context, character: Character) -> Sheet:
    """Load the character's approved sheet, or else its proposed sheet, under its present name."""
    sheet_id = character.sheet_id or character.proposed_sheet_id
    return replace(ctx.store.sheets[sheet_id].body, name=character.name)


def repertoire(ctx: Context, character: Character) -> Repertoire:
    """Give the skills on the character's current sheet."""
    return _repertoire(current_sheet(ctx, character), superior_approved(character))


def repertoire_in_contest(ctx: Context, side: Side) -> Repertoire:
    """Give the side's skills as they were when the contest was declared."""
    return _repertoire(ctx.store.sheets[side.sheet_id].body, side.superior_approved)


def standing_defence(ctx: Context, side: Side, weapon: Weapon | None) -> Stance | None:
    """Give a side's automatic defence, or None if it must be chosen, as for a `manual` character.

    That is its standing orders' skill against a weapon, or “Defence” if it lists no skills. A
    player's character with no orders has none.
    """
    character = ctx.store.characters[side.character_id]
    if character.manual or not (character.npc or character.standing_defence):
        return None
    skills = repertoire_in_contest(ctx, side)
    if weapon and character.standing_defence:
        return skills.resolve(character.standing_defence)
    return None if skills.listed else skills.resolve(ANY_DEFENCE)


def superior_approved(character: Character) -> bool:
    return character.npc or character.superior is Superior.APPROVED


def _repertoire(sheet: Sheet, approved: bool) -> Repertoire:
    return Repertoire(sheet, sheet.stances(superior_approved=approved))
