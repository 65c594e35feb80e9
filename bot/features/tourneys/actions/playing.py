"""What a tourney's players do. A late press changes nothing, and shows where things stand."""

from bot.core import outbox
from bot.core.context import Context, Refusal
from bot.features.practice.actions import bouts
from bot.features.tourneys.actions import race, rounds
from bot.features.tourneys.actions.running import changed
from bot.features.tourneys.tables import (
    Entrant,
    Entrants,
    Event,
    Finish,
    Pairings,
    Tourney,
    Tourneys,
)
from bot.store.policy import ERASED_USER
from bot.store.posts import PostKind

# A round's one message has room to ping them all.
MOST_ENTRANTS = 50


def join(ctx: Context, tourney_id: int) -> None:
    tourney = ctx.find(ctx.store[Tourneys], tourney_id)
    entrants, actor = ctx.store[Entrants], ctx.actor
    entrant = entrants.find(tourney_id, actor.user_id)
    if tourney.ended or (entrant and not entrant.dropped):
        return
    if entrant:
        entrant.dropped = False
        entrants.save(entrant)
    elif actor.guild_id is None:
        raise Refusal("Press Join on the tourney's card, in its server.")
    elif len(entrants.of(tourney_id)) >= MOST_ENTRANTS:
        raise Refusal(f"A tourney takes {MOST_ENTRANTS} players. Start another in another channel.")
    else:
        entrants.add(Entrant(tourney_id=tourney_id, user_id=actor.user_id, name=actor.name))
    changed(ctx, tourney)


def _own(ctx: Context, tourney_id: int) -> Entrant:
    entrant = ctx.store[Entrants].find(tourney_id, ctx.actor.user_id)
    if entrant is None:
        raise Refusal("You are not in this tourney. Press Join on its card.")
    return entrant


def drop_out(ctx: Context, tourney_id: int, forfeits_id: int | None = None) -> int | None:
    """Withdraw the actor, or give the id of a bout that they must first agree to forfeit."""
    tourney = ctx.find(ctx.store[Tourneys], tourney_id)
    entrant = ctx.store[Entrants].find(tourney_id, ctx.actor.user_id)
    if entrant is None or tourney.ended or race.finished(entrant):
        return None
    pairing = rounds.bout_of(ctx, tourney, entrant)
    if pairing and rounds.has_begun(pairing) and pairing.id != forfeits_id:
        return pairing.id
    _withdraw(ctx, tourney, entrant)
    return None


def _withdraw(ctx: Context, tourney: Tourney, entrant: Entrant) -> None:
    """Take an entrant out. Once it has begun, their results stay, and they may come back."""
    if tourney.round:
        entrant.dropped = True
        ctx.store[Entrants].save(entrant)
        rounds.leave_bout(ctx, tourney, entrant)
    else:
        ctx.store[Entrants].delete(entrant)
    changed(ctx, tourney)


def forget(ctx: Context, user_id: int) -> None:
    """Take a person who is being erased out of their tourneys, and off every card."""
    for tourney in ctx.store[Tourneys].naming(user_id):
        # Now, since the cards are redrawn before a long erasure's steps reach these rows.
        if tourney.starter_id == user_id:
            tourney.starter_id = None
            ctx.store[Tourneys].save(tourney)
        if entrant := ctx.store[Entrants].find(tourney.id, user_id):
            entrant.user_id, entrant.name = None, ERASED_USER
            ctx.store[Entrants].save(entrant)
            if not tourney.ended:
                _withdraw(ctx, tourney, entrant)
        outbox.redraw(ctx, tourney.id, PostKind.TOURNEY)
        rounds.redraw_call(ctx, tourney)


def throw(ctx: Context, tourney_id: int, pairing_id: int, exchange: int, fingers: int) -> None:
    tourney, entrant = ctx.find(ctx.store[Tourneys], tourney_id), _own(ctx, tourney_id)
    pairing = ctx.store[Pairings].get(pairing_id)
    # One of the two dropped out before anyone threw.
    if pairing and pairing.tourney_id == tourney.id and pairing.finish is Finish.BYE:
        return
    if pairing is None or pairing.bout is None or entrant.id not in pairing.entrant_ids:
        raise Refusal("That bout is not yours. Press Play on the tourney's card.")
    bout, ids = pairing.bout, pairing.entrant_ids
    if pairing.finish or exchange != bout.exchange:
        return
    bout.fighters[ids.index(entrant.id)].throw = fingers
    user_ids = [ctx.store[Entrants][entrant_id].user_id for entrant_id in ids]
    bouts.reveal_if_thrown(ctx, tourney.guild_id, bout, user_ids)
    ctx.store[Pairings].save(pairing)
    if bouts.finished(bout):
        standing = [bouts.condition_of(fighter).conscious for fighter in bout.fighters]
        rounds.settle(ctx, pairing, Finish.KNOCKOUT, ids[standing.index(True)])
        changed(ctx, tourney)


def answer(ctx: Context, tourney_id: int, asked: int, choice: int) -> None:
    tourney, entrant = ctx.find(ctx.store[Tourneys], tourney_id), _own(ctx, tourney_id)
    racing = tourney.event is Event.RACE and tourney.round and not tourney.ended
    if not racing or entrant.dropped or asked != len(entrant.answers) or race.finished(entrant):
        return
    race.record(ctx, tourney, entrant, choice)
    if race.finished(entrant):
        changed(ctx, tourney)
