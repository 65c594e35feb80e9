"""A Navigator's direct hand on a character's life."""

from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.core.seats import seat
from bot.store.characters import Character
from bot.store.ledger import Kind


def _dead(character: Character) -> str | None:
    revive = f"{character.name} is dead. /navigator revive brings them back."
    return revive if character.dead else None


def _unhurt(character: Character) -> str | None:
    if character.points == character.max_points:
        return f"{character.name} is not wounded, so there is nothing to heal."
    return _dead(character)


def _down(character: Character) -> str | None:
    if character.dead or character.condition.conscious:
        return _dead(character)
    return f"{character.name} is already unconscious. /navigator slay kills."


def _alive(character: Character) -> str | None:
    heal_instead = f"{character.name} is not dead. /navigator heal wakes the unconscious."
    return None if character.dead else heal_instead


_OBSTACLES = {Kind.HEAL: _unhurt, Kind.WOUND: _down, Kind.DEATH: _dead, Kind.REVIVAL: _alive}


def affected(kind: Kind, named: list[Character]) -> list[Character]:
    """Keep those whom it would change, and refuse if that is nobody."""
    changed = [character for character in named if not _OBSTACLES[kind](character)]
    if not changed:
        several = "That would change nothing for any of them. " if len(named) > 1 else ""
        raise Refusal(f"{several}{_OBSTACLES[kind](named[0])}")
    return changed


def apply(
    ctx: Context, told: Announcement, kind: Kind, character: Character, points: int | None
) -> None:
    """Heal, wound, slay or revive the character. With no `points`, by all that it has."""
    amount = 0 if kind is Kind.DEATH else points or character.max_points
    seat(ctx, told.add(kind, character, amount=amount), character)
