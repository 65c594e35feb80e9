"""Handing a person their data, and erasing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.core import personal
from bot.core.context import Context
from bot.core.withdrawal import withdraw
from bot.features.characters.tables import Portrait, Portraits
from bot.features.club.actions.ownership import close_claim
from bot.features.club.tables import Claims
from bot.features.tourneys.actions import playing


@dataclass(frozen=True)
class Export:
    user_id: int
    # Read as they are wanted, so only within the action.
    records: Iterator[tuple[str, Iterator[dict[str, Any]]]]
    portraits: list[Portrait]


def export(ctx: Context) -> Export:
    store, user_id = ctx.store, ctx.actor.user_id
    return Export(user_id, store.people.export(user_id), store[Portraits].owned(user_id))


def erase(ctx: Context) -> bool:
    """In every server. Open contests are voided first, so that nobody is left waiting.

    True if a long history is left for `erase_more`.
    """
    store, user_id = ctx.store, ctx.actor.user_id
    unsigned = ctx.unsigned()
    mine = store.characters.owned(None, user_id)
    for claim in store[Claims].by(user_id):
        close_claim(unsigned, claim)
    for character in mine:
        for claim in store[Claims].waiting(character.guild_id):
            if claim.character_id == character.id:
                close_claim(unsigned, claim)
        character.name_key = None
        withdraw(unsigned, character)
    playing.forget(unsigned, user_id)
    store.people.erase(user_id)
    more = personal.erase_more(ctx, user_id)
    store.forget_rows()
    return more
