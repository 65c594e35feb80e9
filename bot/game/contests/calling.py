"""Telling whoever a contest has come to wait on."""

from collections.abc import Sequence

from bot.game.contests.awaiting import Awaited, Need, awaited
from bot.game.contests.loaded import LoadedContest
from bot.game.core.outbox import CARD_AND_CALLS, post, post_once
from bot.rules.contest import Role
from bot.store.guilds import Dms
from bot.store.posts import PostKind


def call_newly_awaited(loaded: LoadedContest, before: Sequence[Awaited], *, prompted: bool) -> None:
    """`prompted` says that the actor is about to see their own prompt, and needs no ping."""
    ctx, contest = loaded.ctx, loaded.contest
    told = {_task(one) for one in before}
    fresh = [one for one in awaited(loaded) if _task(one) not in told]
    if not fresh:
        return
    for player_id in {one.player_id for one in fresh if one.role}:
        if player_id and ctx.store.users.dms(player_id) is Dms.ON:
            post(ctx, contest, PostKind.DM_PROMPT, contest.id, to=player_id)
    cards = ctx.store.posts.about(loaded.card_id, PostKind.CARD)
    if not cards:
        post(ctx, contest, PostKind.CARD, loaded.card_id)
    elif any(one.need is Need.RULE for one in fresh):
        post_once(ctx, contest, PostKind.OVERDUE, loaded.card_id)
    elif not (cards[0].undrawn or (prompted and all(one.falls_to(ctx) for one in fresh))):
        # An edit to the card would alert nobody.
        post_once(ctx, contest, PostKind.CALL, loaded.card_id)


def call_again(loaded: LoadedContest) -> None:
    """Because whoever was called has gone."""
    ctx, card_id = loaded.ctx, loaded.card_id
    if not any(owed.undrawn for owed in ctx.store.posts.about(card_id, *CARD_AND_CALLS)):
        overdue = any(one.need is Need.RULE for one in awaited(loaded))
        post(ctx, loaded.contest, PostKind.OVERDUE if overdue else PostKind.CALL, card_id)


def _task(one: Awaited) -> tuple[int | None, Role | Need]:
    """A defence and the throw that follows it are one task, met in one prompt."""
    return one.player_id, one.role or one.need
