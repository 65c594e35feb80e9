"""Handing a person their data, and erasing it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core import personal
from bot.core.conditions import forget_copies
from bot.core.context import Actor, Context
from bot.core.withdrawal import withdraw
from bot.features.characters.tables import Portraits
from bot.features.club.actions.ownership import close_claim
from bot.features.club.tables import Claims
from bot.features.tourneys.actions import running
from bot.store.posts import Post


@dataclass(frozen=True)
class Export:
    """A person's records and portraits, from every server."""

    user_id: int
    # Read lazily, so usable only within the action.
    records: Iterator[tuple[str, Iterator[personal.Record]]]
    # By their characters' numbers in the export.
    portraits: dict[int, bytes]


def export(ctx: Context) -> Export:
    """Gather what every server holds about the actor, as far as they may know it."""
    store, user_id = ctx.store, ctx.actor.user_id
    numbered = enumerate(store.characters.owned(None, user_id), 1)
    portraits = {n: jpeg for n, one in numbered if (jpeg := store[Portraits].jpeg(one.id))}
    return Export(user_id, personal.export(ctx), portraits)


def words_by_dm(ctx: Context) -> list[Post]:
    """List the whispers and clues in the actor's DM, which an erasure leaves no record of."""
    return ctx.store.posts.words_sent_to(ctx.actor.user_id)


def erase(ctx: Context) -> bool:
    """Erase the actor in every server, after closing their claims and withdrawing their characters.

    True if a long history is left for `erase_more`.
    """
    store, user_id = ctx.store, ctx.actor.user_id
    unsigned = ctx.unsigned()
    mine = store.characters.owned(None, user_id)
    for claim in store[Claims].by(user_id):
        close_claim(unsigned, claim)
    # A file that is being previewed can still have their notes on a former character.
    for character in store.characters.handed_on_by(user_id):
        forget_copies(ctx, character)
    for character in mine:
        for claim in store[Claims].waiting(character.guild_id):
            if claim.character_id == character.id:
                close_claim(unsigned, claim)
        forget_copies(ctx, character)
        character.name_key = None
        withdraw(unsigned, character)
    running.forget(unsigned, user_id)
    personal.begin_erasure(ctx, user_id)
    more = personal.erase_more(ctx, user_id)
    store.forget_rows()
    return more


def erase_again(ctx: Context) -> None:
    """Erase again everyone whose data a restored backup has brought back."""
    for user_id in ctx.store.erasures.restored():
        erase(replace(ctx, actor=Actor(user_id)))
        ctx.after_commit.deleting = True
