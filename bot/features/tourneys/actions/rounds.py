"""A tourney's rounds of bouts: pairing players, deciding their bouts, and closing the round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from bot.core import outbox
from bot.core.context import Context, Here
from bot.core.skills import repertoire
from bot.features.practice.tables import BoutState, Fighter
from bot.features.tourneys.tables import (
    Entrant,
    Entrants,
    Finish,
    Pairing,
    Pairings,
    Tourney,
    Tourneys,
)
from bot.rules.levels import Level
from bot.rules.wounds import Weapon
from bot.store.posts import PostKind

_PLAIN_LEVEL = Level.GREAT
# Two hits end a bout, which keeps a round short.
_WEAPON = Weapon.DEADLY
Pair = tuple[Entrant, Entrant]
# How often each two entrants have met, by their ids.
Meetings = Counter[frozenset[int]]
# Proving that a rematch is unavoidable can take very long, and every other action would wait.
_SEARCH_STEPS = 2000


def place_of(tourney: Tourney) -> Here:
    return Here(tourney.guild_id, tourney.channel_id, None)


def current(ctx: Context, tourney: Tourney) -> list[Pairing]:
    return ctx.store[Pairings].of(tourney.id, tourney.round)


def unfinished(ctx: Context, tourney: Tourney) -> list[Pairing]:
    return [pairing for pairing in current(ctx, tourney) if pairing.bout and not pairing.finish]


def call(ctx: Context, tourney: Tourney) -> None:
    """Count the tourney on to its next round, and queue the one message that pings its players."""
    tourney.round += 1
    ctx.store[Tourneys].save(tourney)
    outbox.post_once(ctx, place_of(tourney), PostKind.TOURNEY_CALL, tourney.id)


def redraw_call(ctx: Context, tourney: Tourney) -> None:
    """Redraw the message that pinged the current round. Earlier rounds' calls are deleted."""
    if calls := ctx.store.posts.about(tourney.id, PostKind.TOURNEY_CALL):
        outbox.redraw_post(ctx, calls[-1])


def advance(ctx: Context, tourney: Tourney) -> None:
    """Pair the next round once no bout is left, unless fewer than two players are in."""
    if unfinished(ctx, tourney):
        return
    cancel_unearned_bye(ctx, tourney)
    redraw_call(ctx, tourney)
    playing = [one for one in ctx.store[Entrants].of(tourney.id) if not one.dropped]
    if len(playing) < 2:
        return
    earlier = [pairing for pairing in ctx.store[Pairings].of(tourney.id) if pairing.bout]
    pairs, bye = pair_up(playing, Counter(frozenset(p.entrant_ids) for p in earlier), ctx.rng)
    call(ctx, tourney)
    # The first attack is worth having, so it goes to whoever has led fewer bouts.
    led = Counter(pairing.first_id for pairing in earlier)
    for pair in pairs:
        first, second = sorted(ctx.rng.sample(pair, 2), key=lambda one: led[one.id])
        ctx.store[Pairings].add(_bout(ctx, tourney, (first, second)))
    if bye:
        alone = Pairing(tourney_id=tourney.id, round=tourney.round, first_id=bye.id)
        settle(ctx, ctx.store[Pairings].add(alone), Finish.BYE, bye.id)


def _dossier(ctx: Context, tourney: Tourney, entrant: Entrant) -> tuple[int | None, Level]:
    """Give the id of the entrant's active character and its best level, or None and GREAT."""
    characters = ctx.store.characters
    character = characters.active(tourney.guild_id, entrant.user_id) if entrant.user_id else None
    if character is None or character.sheet_id is None:
        return None, _PLAIN_LEVEL
    listed = repertoire(ctx, character).listed
    return character.id, max((stance.level for stance in listed), default=_PLAIN_LEVEL)


def _bout(ctx: Context, tourney: Tourney, pair: Pair) -> Pairing:
    dossiers = [_dossier(ctx, tourney, entrant) for entrant in pair]
    # Further apart, the rules would decide it without a throw.
    least = max(level for _, level in dossiers).shifted(-1)
    first, second = (Fighter(None, "", max(level, least)) for _, level in dossiers)
    return Pairing(
        tourney_id=tourney.id,
        round=tourney.round,
        first_id=pair[0].id,
        second_id=pair[1].id,
        character_ids=[character_id for character_id, _ in dossiers],
        bout=BoutState((first, second), _WEAPON, None),
    )


def settle(ctx: Context, pairing: Pairing, finish: Finish, winner_id: int | None) -> None:
    """Record how a pairing finished, clear its throws, and score it if it has a winner."""
    pairing.finish, pairing.winner_id = finish, winner_id
    for fighter in pairing.bout.fighters if pairing.bout else ():
        fighter.throw = None
    ctx.store[Pairings].save(pairing)
    if winner_id is None:
        return
    for entrant in (ctx.store[Entrants][one] for one in pairing.entrant_ids):
        if finish is Finish.BYE:
            entrant.byes += 1
        elif entrant.id == winner_id:
            entrant.wins += 1
        else:
            entrant.losses += 1
        ctx.store[Entrants].save(entrant)


def cancel_unearned_bye(ctx: Context, tourney: Tourney) -> None:
    """Take back the byes of a round in which no bout was won, so byes alone cannot win a night."""
    won = [pairing for pairing in current(ctx, tourney) if pairing.winner_id]
    if any(pairing.bout for pairing in won):
        return
    for bye in won:
        settle(ctx, bye, Finish.BYE, None)
        entrant = ctx.store[Entrants][bye.first_id]
        entrant.byes -= 1
        ctx.store[Entrants].save(entrant)


def bout_of(ctx: Context, tourney: Tourney, entrant: Entrant) -> Pairing | None:
    """Find the entrant's unfinished bout."""
    return next((one for one in unfinished(ctx, tourney) if entrant.id in one.entrant_ids), None)


def has_begun(pairing: Pairing) -> bool:
    """Say whether anyone has thrown in the bout."""
    bout = pairing.bout
    return bool(bout and (bout.exchange or any(f.throw is not None for f in bout.fighters)))


def leave_bout(ctx: Context, tourney: Tourney, entrant: Entrant) -> None:
    """Forfeit the entrant's bout or, if nobody has thrown in it, leave the opponent a bye."""
    if pairing := bout_of(ctx, tourney, entrant):
        (other_id,) = set(pairing.entrant_ids) - {entrant.id}
        if has_begun(pairing):
            settle(ctx, pairing, Finish.FORFEIT, other_id)
            return
        # A round starts by itself, so nobody chose to enter this bout.
        pairing.first_id, pairing.second_id = other_id, None
        pairing.bout, pairing.character_ids = None, []
        settle(ctx, pairing, Finish.BYE, other_id)


def never_threw(pairing: Pairing, entrant: Entrant) -> bool:
    """Say whether the bout was stopped in its first exchange, before the entrant threw.

    In a first exchange, only the winner can have thrown.
    """
    stopped = pairing.finish is Finish.STOPPED and pairing.winner_id != entrant.id
    return stopped and pairing.bout is not None and pairing.bout.exchange == 0


def stop(ctx: Context, pairing: Pairing, bout: BoutState) -> None:
    """Stop a bout. More Wound Points win, or else the only sealed throw, or else nobody.

    Whoever never threw in it is dropped from the tourney.
    """
    sides = list(zip(pairing.entrant_ids, bout.fighters, strict=True))
    for entrant_id, fighter in sides:
        if bout.exchange == 0 and fighter.throw is None:
            entrant = ctx.store[Entrants][entrant_id]
            entrant.dropped = True
            ctx.store[Entrants].save(entrant)
    claims = {(f.points, f.throw is not None): entrant_id for entrant_id, f in sides}
    settle(ctx, pairing, Finish.STOPPED, claims[max(claims)] if len(claims) > 1 else None)


def pair_up(
    entrants: Sequence[Entrant], met: Meetings, rng: Random
) -> tuple[list[Pair], Entrant | None]:
    """Pair entrants of like scores, with as few rematches as it can, and say who has the bye.

    `met` counts how often each two have met.
    """
    ranked = sorted(rng.sample(entrants, len(entrants)), key=lambda one: -one.score)
    # Everyone meets once before anyone meets twice, and twice before anyone meets again.
    most_meetings, rematches = min(_meetings(ranked, met), default=0), 0
    while True:
        steps = iter(range(_SEARCH_STEPS))
        for bye in _due_a_bye(ranked):
            playing = [one for one in ranked if one is not bye]
            pairs = _search(playing, met, most_meetings, rematches, steps)
            if pairs is not None:
                return pairs, bye
        rematches += 1
        if rematches > len(ranked) // 2:
            most_meetings, rematches = most_meetings + 1, 0


def _meetings(ranked: list[Entrant], met: Meetings) -> Iterator[int]:
    return (met[frozenset((a.id, b.id))] for a, b in combinations(ranked, 2))


def _due_a_bye(ranked: list[Entrant]) -> Sequence[Entrant | None]:
    """List the entrants with the fewest byes, lowest-ranked first and latecomers last."""
    if len(ranked) % 2 == 0:
        return [None]
    fewest = min(one.byes for one in ranked)
    due = [one for one in reversed(ranked) if one.byes == fewest]
    return sorted(due, key=lambda one: one.wins + one.losses == 0)


def _search(
    ranked: list[Entrant], met: Meetings, most_meetings: int, rematches: int, steps: Iterator[int]
) -> list[Pair] | None:
    """Pair everyone, with at most `rematches` pairs who have met `most_meetings` + 1 times.

    No pair may have met more often. Give None if that cannot be done before `steps` runs out.
    """
    if not ranked:
        return []
    if next(steps, None) is None:
        return None
    first, *others = ranked
    excess = {o.id: max(met[frozenset((first.id, o.id))] - most_meetings, 0) for o in others}
    for other in sorted(others, key=lambda one: excess[one.id]):
        if excess[other.id] > min(rematches, 1):
            break
        rest = [one for one in others if one is not other]
        pairs = _search(rest, met, most_meetings, rematches - excess[other.id], steps)
        if pairs is not None:
            return [(first, other), *pairs]
    return None
