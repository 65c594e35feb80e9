"""Who leads, in one tourney and across a server's nights."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.context import Context
from bot.features.tourneys.actions import race
from bot.features.tourneys.tables import Entrant, Entrants, Event, Tourneys


class Placed(NamedTuple):
    # Equals share one. None for someone with no result.
    place: int | None
    entrant: Entrant


@dataclass(frozen=True)
class Career:
    name: str
    # Those that have ended.
    nights: int
    nights_running: int
    nights_won: int
    wins: int
    losses: int
    byes: int
    best_race: Entrant | None


def _merit(entrant: Entrant, event: Event) -> tuple[int, ...] | None:
    """Give a key that sorts the best first, or None for an entrant with no result."""
    if event is Event.RACE:
        return race.merit(entrant) if race.finished(entrant) else None
    return (-entrant.score, entrant.losses) if entrant.score or entrant.losses else None


def ranking(entrants: Sequence[Entrant], event: Event) -> list[Placed]:
    merits = {e.id: merit for e in entrants if (merit := _merit(e, event))}
    order = sorted(merits.values())
    placed = [
        Placed(order.index(merits[e.id]) + 1 if e.id in merits else None, e) for e in entrants
    ]
    return sorted(placed, key=lambda one: (one.place is None, one.place))


def _career(nights: list[Entrant], running_ids: set[int]) -> Career:
    running = sum(night.tourney_id in running_ids for night in nights)
    return Career(
        name=nights[-1].name,
        nights=len(nights) - running,
        nights_running=running,
        nights_won=sum(night.place == 1 for night in nights),
        wins=sum(night.wins for night in nights),
        losses=sum(night.losses for night in nights),
        byes=sum(night.byes for night in nights),
        best_race=race.best(nights),
    )


def careers(ctx: Context) -> list[tuple[int, Career]]:
    """Rank the players by nights won, then bouts won, then the best race. Equals share a place."""
    nights = defaultdict(list)
    for entrant in ctx.store[Entrants].in_server(ctx.guild_id):
        if entrant.user_id:
            nights[entrant.user_id].append(entrant)

    def merit(career: Career) -> tuple[int, ...]:
        best = race.merit(career.best_race) if career.best_race else (1,)
        return -career.nights_won, -career.wins, *best, career.losses

    running_ids = {tourney.id for tourney in ctx.store[Tourneys].running_in_server(ctx.guild_id)}
    ranked = sorted((_career(theirs, running_ids) for theirs in nights.values()), key=merit)
    order = list(map(merit, ranked))
    return [(bisect_left(order, merit(career)) + 1, career) for career in ranked]
