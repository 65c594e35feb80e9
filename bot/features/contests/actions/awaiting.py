"""Who is awaited, and for what. Cards, prompts, pings and /pending all ask here."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.core.context import Context
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.killing.actions.intents import IntentView
from bot.rules.contest import Role
from bot.rules.killing import Stage
from bot.store.characters import Character
from bot.store.contests import State


class Need(Enum):
    LOCK = auto()
    DEFEND = auto()
    DEFEND_AND_THROW = auto()
    THROW = auto()
    # A Navigator settles a defence that missed its deadline, or that must stay secret.
    RULE = auto()
    STRIKE = auto()
    CONSENT = auto()


@dataclass(frozen=True)
class Awaited:
    need: Need
    character: Character
    # Set where the need is met in that side's private prompt.
    role: Role | None = None

    @property
    def player_id(self) -> int | None:
        """None where it falls to the Navigators."""
        return None if self.need is Need.RULE else self.character.player_id

    def falls_to(self, ctx: Context) -> bool:
        return ctx.navigates if self.need is Need.RULE else ctx.controls(self.character)


def awaited(loaded: LoadedContest) -> list[Awaited]:
    state = loaded.contest.state
    if state is State.GATHERING:
        return [Awaited(Need.LOCK, loaded.declarer)]
    found = [
        Awaited(need, loaded.member(loaded.side(role)), role)
        for role in Role
        if (need := need_of(loaded, role))
    ]
    unnamed = loaded.contest.under_way and not loaded.defender.committed
    if state is State.OVERDUE or (unnamed and loaded.unaware):
        found.append(Awaited(Need.RULE, loaded.member(loaded.defender)))
    return found


def need_of(loaded: LoadedContest, role: Role) -> Need | None:
    side = loaded.side(role)
    if not loaded.contest.under_way or side is loaded.unaware:
        return None
    if not side.committed:
        return Need.DEFEND if side.stand_in else Need.DEFEND_AND_THROW
    return Need.THROW if side.throw is None and side.stand_in is None else None


def awaited_by_intent(view: IntentView) -> Awaited | None:
    match view.stage:
        case Stage.BLOW | Stage.NOTHING:
            return Awaited(Need.STRIKE, view.killer)
        case Stage.CONSENT:
            return Awaited(Need.CONSENT, view.victim)
        case _:
            return None
