"""Who may kill whom, and when."""

from enum import Enum, auto

from bot.rules.wounds import Condition


class Stage(Enum):
    """What a stated intent to kill waits for."""

    WINDOW = auto()
    INTERVENTION = auto()
    BLOW = auto()
    CONSENT = auto()
    NOTHING = auto()


def may_kill(killer: Condition, victim: Condition) -> bool:
    """Say whether the killer is conscious and the victim unconscious but alive, as a kill needs."""
    return killer.conscious and not victim.conscious and not victim.dead


def stage(
    *, window_open: bool, intervening: bool, struck: bool, victim_is_npc: bool, allowed: bool
) -> Stage:
    """Say what an intent to kill waits for: the window, an intervention, the blow, then consent.

    House rule: a player's character dies only once its player or a Navigator has `allowed` it.
    """
    if window_open:
        return Stage.WINDOW
    if intervening:
        return Stage.INTERVENTION
    if not struck:
        return Stage.BLOW
    return Stage.NOTHING if victim_is_npc or allowed else Stage.CONSENT
