"""Handing a person their data, and erasing it."""

from typing import Any

from bot.game.contests.loaded import LoadedContest
from bot.game.contests.rulings import enter_ruling
from bot.game.core.context import THE_BOT, Context
from bot.game.core.ledger import redraw_boards, review_intents
from bot.rules.contest import Role
from bot.rules.rulings import Ruling


def export(ctx: Context) -> dict[str, Any]:
    return {"user_id": ctx.actor.user_id, **ctx.store.people.export(ctx.actor.user_id)}


def erase(ctx: Context) -> None:
    """In every server. Open contests are voided first, so that nobody is left waiting."""
    store, user_id = ctx.store, ctx.actor.user_id
    mine = {character.id: character for character in store.characters.owned(None, user_id)}
    unsigned = Context(store, THE_BOT, ctx.now, ctx.rng, ctx.after_commit)
    for character in mine.values():
        character.retired, character.active, character.name_key = True, False, None
        store.characters.save(character)
        redraw_boards(unsigned, character)
    for guild_id in {character.guild_id for character in mine.values()}:
        review_intents(unsigned, guild_id)
        for contest in store.contests.unsettled(guild_id):
            loaded = LoadedContest(unsigned, contest)
            if any(loaded.side(role).character_id in mine for role in Role):
                enter_ruling(loaded, Ruling.VOID)
    store.people.erase(user_id)
