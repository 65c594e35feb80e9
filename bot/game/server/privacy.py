"""Handing a person their data, and erasing it."""

from typing import Any

from bot.game.characters.ownership import close_claim
from bot.game.contests.departures import void_if_gone
from bot.game.core.context import THE_BOT, Context
from bot.game.core.withdrawal import withdraw
from bot.game.practice.tourneys import playing


def export(ctx: Context) -> dict[str, Any]:
    return {"user_id": ctx.actor.user_id, **ctx.store.people.export(ctx.actor.user_id)}


def erase(ctx: Context) -> None:
    """In every server. Open contests are voided first, so that nobody is left waiting."""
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
