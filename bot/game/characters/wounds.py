"""A Navigator's direct hand on a character's life."""

from bot.game.core import lookup
from bot.game.core.context import Refusal, Turn
from bot.game.core.ledger import affect, announce
from bot.game.core.outbox import involve
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


def _living(turn: Turn, typed: str) -> Character:
    turn.require_navigator()
    character = lookup.anyone(turn, typed)
    if character.dead:
        raise Refusal(f"{character.name} is dead. /navigator revive brings them back.")
    return character


def _apply(turn: Turn, kind: Kind, character: Character, amount: int = 0) -> Entry:
    involve(turn, turn.here, character.id)
    return announce(turn, affect(turn, turn.here, kind, character, amount=amount))


def heal(turn: Turn, typed: str, points: int | None = None) -> Entry:
    character = _living(turn, typed)
    if character.points == character.max_points:
        raise Refusal(f"{character.name} is not wounded, so there is nothing to heal.")
    return _apply(turn, Kind.HEAL, character, points or character.max_points)


def wound(turn: Turn, typed: str, points: int) -> Entry:
    character = _living(turn, typed)
    if not character.condition.conscious:
        raise Refusal(f"{character.name} is already unconscious. /navigator slay kills.")
    return _apply(turn, Kind.WOUND, character, points)


def slay(turn: Turn, typed: str) -> Entry:
    return _apply(turn, Kind.DEATH, _living(turn, typed))


def revive(turn: Turn, typed: str, points: int | None = None) -> Entry:
    turn.require_navigator()
    character = lookup.anyone(turn, typed)
    if not character.dead:
        raise Refusal(f"{character.name} is not dead. /navigator heal wakes the unconscious.")
    return _apply(turn, Kind.REVIVAL, character, points or character.max_points)
