"""What a tourney shows to the channel and to each player. No view holds a sealed throw."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.tasks import Task
from bot.features.practice.actions import bouts
from bot.features.practice.actions.bouts import BoutView
from bot.features.tourneys.actions import rounds
from bot.features.tourneys.actions.standings import Placed, finished, ranking
from bot.features.tourneys.tables import (
    Entrant,
    Entrants,
    Event,
    Finish,
    Pairing,
    Pairings,
    Tourney,
    Tourneys,
)


@dataclass(frozen=True)
class Match:
    # A bye has only one entrant.
    entrants: list[Entrant]
    bout: BoutView | None
    finish: Finish | None
    winner_id: int | None


@dataclass(frozen=True)
class TourneyView:
    tourney: Tourney
    standings: list[Placed]
    matches: list[Match]

    @property
    def mark(self) -> str:
        return f"Tourney {self.tourney.number}"

    @property
    def unfinished(self) -> list[Match]:
        return [match for match in self.matches if match.bout and not match.finish]


@dataclass(frozen=True)
class PlayerView:
    tourney: Tourney
    entrant: Entrant | None
    # In this round, and in the one before.
    match: Match | None
    previous: Match | None
    # For someone who is out: the round of their last bout, if they never threw in it.
    missed_round: int | None


def _match(ctx: Context, pairing: Pairing) -> Match:
    entrants = [ctx.store[Entrants][entrant_id] for entrant_id in pairing.entrant_ids]
    bout = bouts.sealed(pairing.id, pairing.bout) if pairing.bout else None
    if bout:
        for fighter, entrant, character_id in zip(
            bout.state.fighters, entrants, pairing.character_ids, strict=True
        ):
            named = ctx.store.characters[character_id] if character_id else entrant
            fighter.name = named.name
    return Match(entrants, bout, pairing.finish, pairing.winner_id)


def tourney_view(ctx: Context, tourney_id: int) -> TourneyView:
    """Gather the tourney's public standings and its current round."""
    tourney = ctx.store[Tourneys][tourney_id]
    standings = ranking(ctx.store[Entrants].of(tourney_id), tourney.event)
    matches = [_match(ctx, pairing) for pairing in rounds.current(ctx, tourney)]
    return TourneyView(replace(tourney), standings, matches)


def player_views(ctx: Context, tourney_id: int, user_ids: Iterable[int]) -> dict[int, PlayerView]:
    """Gather each person's private view of the tourney, by user id."""
    tourney = ctx.store[Tourneys].get(tourney_id)
    if tourney is None:
        return {}
    entrants = {entrant.user_id: entrant for entrant in ctx.store[Entrants].of(tourney_id)}
    recent = ctx.store[Pairings].of(tourney_id, tourney.round - 1)
    pairings = {(p.round, entrant_id): p for p in recent for entrant_id in p.entrant_ids}

    def missed_round(one: Entrant | None) -> int | None:
        last = ctx.store[Pairings].latest(one) if one and one.dropped else None
        return last.round if one and last and rounds.never_threw(last, one) else None

    def match(entrant: Entrant | None, number: int) -> Match | None:
        pairing = pairings.get((number, entrant.id)) if entrant else None
        return _match(ctx, pairing) if pairing else None

    def view(one: Entrant | None) -> PlayerView:
        now, before = match(one, tourney.round), match(one, tourney.round - 1)
        return PlayerView(tourney, one, now, before, missed_round(one))

    return {user_id: view(entrants.get(user_id)) for user_id in user_ids}


def player_view(ctx: Context, tourney_id: int) -> PlayerView:
    """Gather the actor's private view of the tourney."""
    tourney = ctx.find(ctx.store[Tourneys], tourney_id)
    return player_views(ctx, tourney.id, [ctx.actor.user_id])[ctx.actor.user_id]


def own_tasks(ctx: Context) -> list[Task]:
    """List the tourneys in which the actor has a throw to make, or a race to finish."""
    playing = ctx.store[Tourneys].playing(ctx.actor.guild_id, ctx.actor.user_id)
    return [Task(one.event, one.id) for one in playing if _awaits_actor(ctx, one)]


def _awaits_actor(ctx: Context, tourney: Tourney) -> bool:
    entrant = ctx.store[Entrants].find(tourney.id, ctx.actor.user_id)
    if entrant is None:
        return False
    if tourney.event is Event.RACE:
        return not finished(entrant)
    pairing = ctx.store[Pairings].latest(entrant)
    if pairing is None or pairing.bout is None or pairing.finish:
        return False
    return pairing.bout.fighters[pairing.entrant_ids.index(entrant.id)].throw is None


def own_tourney_ids(ctx: Context) -> list[int]:
    """List the ids of the actor's tourneys on any server: entered, or started and unended."""
    return [tourney.id for tourney in ctx.store[Tourneys].naming(ctx.actor.user_id)]
