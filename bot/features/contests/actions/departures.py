"""The contests of a character who dies, is removed or is erased."""

from bot.core.context import Context
from bot.core.outbox import redraw
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.redrawing import redraw_contest
from bot.features.contests.actions.referee import Referee
from bot.store.characters import Character
from bot.store.ledger import Entry, Voided
from bot.store.posts import PostKind


def contests_to_void(ctx: Context, character: Character) -> list[LoadedContest]:
    """Those that it leads, defends or is treated in. A group goes on without an assistant."""
    contests = ctx.store.contests.involving(character.guild_id, character.id)
    return [
        loaded
        for loaded in (LoadedContest(ctx, contest) for contest in contests)
        if character.id
        in (loaded.initiator.character_id, loaded.defender.character_id, loaded.contest.patient_id)
    ]


def review_contests(ctx: Context, character: Character, cause: Entry | None) -> None:
    """Redraw the character's open contests, and void those that cannot go on without it."""
    for contest in ctx.store.contests.involving(character.guild_id, character.id):
        redraw_contest(ctx, contest)
    if not character.gone:
        return
    if result_id := ctx.store.contests.latest_result(character.id):
        # It is the outcome whose Again and Strike back people would still reach for.
        redraw(ctx, result_id, PostKind.ENTRY)
    for loaded in contests_to_void(ctx, character):
        Referee(loaded).void(Voided.SIDE_GONE, cause)


def void_if_stranded(ctx: Context, contest_id: int) -> None:
    """A format 1 database can hold open contests with a side who is gone."""
    loaded = LoadedContest.of(ctx, contest_id)
    if loaded.departed:
        Referee(loaded).void(Voided.SIDE_GONE, None)


def void_stranded(ctx: Context) -> None:
    for contest_id in ctx.store.contests.stranded():
        void_if_stranded(ctx, contest_id)
