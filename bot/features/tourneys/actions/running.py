"""Starting a tourney, moving it on and ending it."""

from bot.core import outbox
from bot.core.context import Context, Refusal
from bot.features.tourneys.actions import race, rounds
from bot.features.tourneys.actions.standings import ranking
from bot.features.tourneys.actions.views import TourneyView, tourney_view
from bot.features.tourneys.tables import Entrants, Event, Finish, Tourney, Tourneys
from bot.store.posts import PostKind


def start(ctx: Context, event: Event) -> tuple[TourneyView, bool] | None:
    """Open a tourney, or give the one that the channel has and whether the actor may end it."""
    if running := ctx.store[Tourneys].running(ctx.actor.channel_id):
        return tourney_view(ctx, running.id), _manages(ctx, running)
    tourney = Tourney(
        guild_id=ctx.guild_id,
        channel_id=ctx.actor.channel_id,
        number=ctx.store[Tourneys].next_number(ctx.guild_id),
        starter_id=ctx.actor.user_id,
        event=event,
        questions=race.questions(ctx.rng) if event is Event.RACE else [],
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
    """Give what its starter sees before moving on or ending it."""
    return tourney_view(ctx, _managed(ctx, tourney_id, in_round).id)


def changed(ctx: Context, tourney: Tourney) -> None:
    if tourney.round and tourney.event is Event.BOUTS:
        rounds.advance(ctx, tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY)


def begin(ctx: Context, tourney_id: int) -> None:
    tourney = _managed(ctx, tourney_id, in_round=0)
    if len(ctx.store[Entrants].of(tourney_id)) < 2:
        raise Refusal("A tourney needs two players. Wait for more to press Join.")
    (rounds.call if tourney.event is Event.RACE else rounds.advance)(ctx, tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY)


def move_on(ctx: Context, tourney_id: int, in_round: int) -> TourneyView:
    tourney = _managed(ctx, tourney_id, in_round)
    for pairing in rounds.unfinished(ctx, tourney):
        if pairing.bout:
            rounds.stop(ctx, pairing, pairing.bout)
    changed(ctx, tourney)
    return tourney_view(ctx, tourney_id)


def end(ctx: Context, tourney_id: int) -> TourneyView:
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
    for place, entrant in ranking(ctx.store[Entrants].of(tourney.id), tourney.event):
        entrant.place, entrant.answered_at = place, None
        ctx.store[Entrants].save(entrant)
    tourney.ended = True
    ctx.store[Tourneys].save(tourney)
    outbox.redraw(ctx, tourney.id, PostKind.TOURNEY, PostKind.TOURNEY_CALL)
