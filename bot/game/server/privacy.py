"""Handing a person their data, and erasing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.game.characters.ownership import close_claim
from bot.game.contests.departures import void_if_gone
from bot.game.core.context import THE_BOT, Context
from bot.game.core.withdrawal import withdraw
from bot.game.practice.tourneys import playing
from bot.store.portraits import Portrait


@dataclass(frozen=True)
class Export:
    user_id: int
    # Read as they are wanted, so only within the action.
    records: Iterator[tuple[str, Iterator[dict[str, Any]]]]
    portraits: list[Portrait]


def export(ctx: Context) -> Export:
    store, user_id = ctx.store, ctx.actor.user_id
    return Export(user_id, store.people.export(user_id), store.portraits.owned(user_id))


def erase(ctx: Context) -> bool:
    """In every server. Open contests are voided first, so that nobody is left waiting.

    True if a long history is left for `erase_more`.
    """
    store, user_id = ctx.store, ctx.actor.user_id
    unsigned = Context(store, THE_BOT, ctx.now, ctx.rng, ctx.after_commit)
    mine = store.characters.owned(None, user_id)
    for claim in store.claims.by(user_id):
        close_claim(unsigned, claim)
    for character in mine:
        for claim in store.claims.waiting(character.guild_id):
            if claim.character_id == character.id:
                close_claim(unsigned, claim)
        character.name_key = None
        withdraw(unsigned, character)
        void_if_gone(unsigned, character, None)
    playing.forget(unsigned, user_id)
    store.people.erase(user_id)
    more = erase_more(ctx, user_id)
    store.forget_rows()
    return more


def erase_more(ctx: Context, user_id: int) -> bool:
    return ctx.store.erasures.step(user_id)


def erasures_done(ctx: Context) -> int | None:
    """How many there have been. None while one is under way."""
    erasures = ctx.store.erasures
    return None if erasures.unfinished() else erasures.begun()


def delete_more(ctx: Context) -> bool:
    """One step of any erasure or purge that is unfinished. False if none was."""
    store = ctx.store
    if user_id := store.erasures.unfinished():
        store.erasures.step(user_id)
    elif guild_id := store.purges.unfinished():
        store.purges.step(guild_id)
    else:
        return False
    return True
