"""A Navigator's direct hand on a character's life."""

from bot.game.contests.departures import void_if_gone
from bot.game.core import lookup
from bot.game.core.conditions import affect
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import announce
from bot.game.core.outbox import involve
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


def _living(ctx: Context, typed: str) -> Character:
    ctx.require_navigator()
    character = lookup.anyone(ctx, typed)
    if character.dead:
        raise Refusal(f"{character.name} is dead. /navigator revive brings them back.")
    return character


def _apply(ctx: Context, kind: Kind, character: Character, amount: int = 0) -> Entry:
    involve(ctx, ctx.here, character.id)
    entry = announce(ctx, affect(ctx, ctx.here, kind, character, amount=amount))
    void_if_gone(ctx, character, entry)
    return entry


def heal(ctx: Context, typed: str, points: int | None = None) -> Entry:
    character = _living(ctx, typed)
    if character.points == character.max_points:
        raise Refusal(f"{character.name} is not wounded, so there is nothing to heal.")
    return _apply(ctx, Kind.HEAL, character, points or character.max_points)


def wound(ctx: Context, typed: str, points: int) -> Entry:
    character = _living(ctx, typed)
    if not character.condition.conscious:
        raise Refusal(f"{character.name} is already unconscious. /navigator slay kills.")
    return _apply(ctx, Kind.WOUND, character, points)


def slay(ctx: Context, typed: str) -> Entry:
    return _apply(ctx, Kind.DEATH, _living(ctx, typed))


def revive(ctx: Context, typed: str, points: int | None = None) -> Entry:
    ctx.require_navigator()
    character = lookup.anyone(ctx, typed)
    if not character.dead:
        raise Refusal(f"{character.name} is not dead. /navigator heal wakes the unconscious.")
    return _apply(ctx, Kind.REVIVAL, character, points or character.max_points)
