"""Who leads, in one tourney and across a server's nights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.game.core.context import Context
from bot.game.practice.tourneys import race
from bot.store.tourneys import Entrant, Event


class Placed(NamedTuple):
    # Equals share one. None for someone with no result.
    place: int | None
    entrant: Entrant


@dataclass(frozen=True)
class Career:
    name: str
    nights: int
    nights_won: int
    wins: int
    losses: int
    best_race: Entrant | None


def _merit(entrant: Entrant, event: Event) -> tuple[int, ...] | None:
    """The least is the best."""
    if event is Event.RACE:
        return _race_merit(entrant) if race.finished(entrant) else None
    return (-entrant.score, entrant.losses) if entrant.score or entrant.losses else None


def _race_merit(entrant: Entrant) -> tuple[int, int]:
    return -entrant.right, race.tenths(entrant)


def ranking(entrants: Sequence[Entrant], event: Event) -> list[Placed]:
    merits = {e.id: merit for e in entrants if (merit := _merit(e, event))}
    order = sorted(merits.values())
    placed = [
        Placed(order.index(merits[e.id]) + 1 if e.id in merits else None, e) for e in entrants
    ]
    return sorted(placed, key=lambda one: (one.place is None, one.place))


def _career(nights: list[Entrant]) -> Career:
    return Career(
        name=nights[-1].name,
        nights=len(nights),
        nights_won=sum(night.place == 1 for night in nights),
        wins=sum(night.wins for night in nights),
        losses=sum(night.losses for night in nights),
        best_race=min(filter(race.finished, nights), key=_race_merit, default=None),
    )


def careers(ctx: Context) -> list[Career]:
    """By nights won, then bouts won, then the best race."""
    nights = defaultdict(list)
    for entrant in ctx.store.entrants.in_server(ctx.guild_id):
        if entrant.user_id:
            nights[entrant.user_id].append(entrant)

    def merit(career: Career) -> tuple[int, ...]:
        best = _race_merit(career.best_race) if career.best_race else (1,)
        return -career.nights_won, -career.wins, *best, career.losses

    return sorted(map(_career, nights.values()), key=merit)
