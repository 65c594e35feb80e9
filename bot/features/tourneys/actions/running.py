"""What a tourney's starter and players do: start, join, throw, answer, drop out and end it."""

from bot.core import outbox
from bot.core.context import Context, Refusal
from bot.features.practice.actions import bouts
from bot.features.tourneys.actions import rounds, standings
from bot.features.tourneys.actions.views import TourneyView, tourney_view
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
_MOST_ENTRANTS = 50


def start(ctx: Context, event: Event) -> tuple[TourneyView, bool] | None:
    """Open a tourney or, if the channel has one, give that and whether the actor may end it."""
    if running := ctx.store[Tourneys].running(ctx.actor.channel_id):
        return tourney_view(ctx, running.id), _manages(ctx, running)
    tourney = Tourney(
        guild_id=ctx.guild_id,
        channel_id=ctx.actor.channel_id,
        number=ctx.store[Tourneys].next_number(ctx.guild_id),
        starter_id=ctx.actor.user_id,
        event=event,
        questions=standings.questions(ctx.rng) if event is Event.RACE else [],
    )
    ctx.store[Tourneys].add(tourney)
    outbox.post(ctx, rounds.place_of(tourney), PostKind.TOURNEY, tourney.id)
    return None


def _manages(ctx: Context, tourney: Tourney) -> bool:
    return tourney.starter_id == ctx.actor.user_id or ctx.navigates


def _managed(ctx: Context, tourney_id: int, in_round: int | None = None) -> Tourney:
    tourney = ctx.find(ctx.store[Tourneys], tourney_id)
    if tourney.ended:
        raise Refusal("That tourney is over. /tourney start opens another.")
    if not _manages(ctx, tourney):
        raise Refusal("Only whoever started this tourney, or a Navigator, can do that.")
    if in_round not in (None, tourney.round):
        raise Refusal("The tourney has moved on since, so nothing changed.")
    return tourney


def review(ctx: Context, tourney_id: int, in_round: int | None) -> TourneyView:
    """Give the tourney's view to its starter or a Navigator, unless ended or past `in_round`."""
    return tourney_view(ctx, _managed(ctx, tourney_id, in_round).id)


def _changed(ctx: Context, tourney: Tourney) -> None:
    if tourney.round and tourney.event is Event.BOUTS:
        rounds.advance(ctx, tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY)


def begin(ctx: Context, tourney_id: int) -> None:
    """Begin the first round or the race, for the tourney's starter or a Navigator."""
    tourney = _managed(ctx, tourney_id, in_round=0)
    if len(ctx.store[Entrants].of(tourney_id)) < 2:
        raise Refusal("A tourney needs two players. Wait for more to press Join.")
    (rounds.call if tourney.event is Event.RACE else rounds.advance)(ctx, tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY)


def move_on(ctx: Context, tourney_id: int, in_round: int) -> TourneyView:
    """Stop the bouts of round `in_round` and pair the next, for the starter or a Navigator."""
    tourney = _managed(ctx, tourney_id, in_round)
    for pairing in rounds.unfinished(ctx, tourney):
        if pairing.bout:
            rounds.stop(ctx, pairing, pairing.bout)
    _changed(ctx, tourney)
    return tourney_view(ctx, tourney_id)


def end(ctx: Context, tourney_id: int) -> TourneyView:
    """End the tourney for its starter or a Navigator and, if it had begun, announce the winner."""
    tourney = _managed(ctx, tourney_id)
    close(ctx, tourney)
    if tourney.round:
        # An edit to the last call would tell nobody.
        outbox.post_once(ctx, rounds.place_of(tourney), PostKind.TOURNEY_CALL, tourney.id)
    return tourney_view(ctx, tourney_id)


def close(ctx: Context, tourney: Tourney) -> None:
    """End the tourney and award its places. Unfinished bouts and races count for nobody."""
    for pairing in rounds.unfinished(ctx, tourney):
        rounds.settle(ctx, pairing, Finish.STOPPED, None)
    rounds.cancel_unearned_bye(ctx, tourney)
    for place, entrant in standings.ranking(ctx.store[Entrants].of(tourney.id), tourney.event):
        entrant.place, entrant.answered_at = place, None
        ctx.store[Entrants].save(entrant)
    tourney.ended = True
    ctx.store[Tourneys].save(tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY, PostKind.TOURNEY_CALL)


def join(ctx: Context, tourney_id: int) -> None:
    """Enter the actor in the tourney, or bring them back after dropping out."""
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
    elif len(entrants.of(tourney_id)) >= _MOST_ENTRANTS:
        raise Refusal(
            f"A tourney takes {_MOST_ENTRANTS} players. Start another in another channel."
        )
    else:
        entrants.add(Entrant(tourney_id=tourney_id, user_id=actor.user_id, name=actor.name))
    _changed(ctx, tourney)


def _own(ctx: Context, tourney_id: int) -> Entrant:
    entrant = ctx.store[Entrants].find(tourney_id, ctx.actor.user_id)
    if entrant is None:
        raise Refusal("You are not in this tourney. Press Join on its card.")
    return entrant


def drop_out(ctx: Context, tourney_id: int, forfeits_id: int | None = None) -> int | None:
    """Withdraw the actor, unless they have finished a race or the tourney is over.

    If their bout has begun, give its id instead, until they agree by passing it as `forfeits_id`.
    """
    tourney = ctx.find(ctx.store[Tourneys], tourney_id)
    entrant = ctx.store[Entrants].find(tourney_id, ctx.actor.user_id)
    if entrant is None or tourney.ended or standings.finished(entrant):
        return None
    pairing = rounds.bout_of(ctx, tourney, entrant)
    if pairing and rounds.has_begun(pairing) and pairing.id != forfeits_id:
        return pairing.id
    _withdraw(ctx, tourney, entrant)
    return None


def _withdraw(ctx: Context, tourney: Tourney, entrant: Entrant) -> None:
    """Delete an entrant or, once the tourney has begun, mark them out and end their bout."""
    if tourney.round:
        entrant.dropped = True
        ctx.store[Entrants].save(entrant)
        rounds.leave_bout(ctx, tourney, entrant)
    else:
        ctx.store[Entrants].delete(entrant)
    _changed(ctx, tourney)


def forget(ctx: Context, user_id: int) -> None:
    """Take an erased person's name and id off their tourneys, and withdraw them from any open."""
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
    """Seal the actor's throw, play the exchange if both have thrown, and settle a knockout.

    A press for an earlier `exchange` or a finished bout changes nothing.
    """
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
        conscious = [bouts.condition_of(fighter).conscious for fighter in bout.fighters]
        rounds.settle(ctx, pairing, Finish.KNOCKOUT, ids[conscious.index(True)])
        _changed(ctx, tourney)


def answer(ctx: Context, tourney_id: int, asked: int, choice: int) -> None:
    """Record the actor's `choice` in a running race, if `asked` is their question's index."""
    tourney, entrant = ctx.find(ctx.store[Tourneys], tourney_id), _own(ctx, tourney_id)
    racing = tourney.event is Event.RACE and tourney.round and not tourney.ended
    is_current = asked == len(entrant.answers) and not standings.finished(entrant)
    if not (racing and is_current) or entrant.dropped:
        return
    standings.record(ctx, tourney, entrant, choice)
    if standings.finished(entrant):
        _changed(ctx, tourney)
