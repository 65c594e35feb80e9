"""A Navigator's direct hand on a character's life."""

from collections.abc import Callable

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.bands import characters_named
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


def _apply(
    ctx: Context,
    kind: Kind,
    named: list[Character],
    points: int | None,
    obstacle: Callable[[Character], str | None],
) -> list[Character]:
    """To those of them whom it would change. With no `points`, all that they have."""
    changed = [character for character in named if not obstacle(character)]
    if not changed:
        raise Refusal(obstacle(named[0]))
    told = Announcement(ctx)
    for character in changed:
        entry = told.add(kind, character, amount=character.max_points if points is None else points)
        seat(ctx, entry, character)
    return changed


def _one(ctx: Context, typed: str) -> list[Character]:
    ctx.require_navigator()
    return [lookup.anyone(ctx, typed)]


def heal(ctx: Context, typed: str, points: int | None = None) -> list[Character]:
    return _apply(ctx, Kind.HEAL, characters_named(ctx, typed), points, _unhurt)


def wound(ctx: Context, typed: str, points: int) -> list[Character]:
    return _apply(ctx, Kind.WOUND, characters_named(ctx, typed), points, _down)


def slay(ctx: Context, typed: str) -> list[Character]:
    return _apply(ctx, Kind.DEATH, _one(ctx, typed), 0, _dead)


def revive(ctx: Context, typed: str, points: int | None = None) -> list[Character]:
    return _apply(ctx, Kind.REVIVAL, _one(ctx, typed), points, _alive)
