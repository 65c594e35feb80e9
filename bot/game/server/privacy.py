"""Handing a person their data, and erasing it."""

from typing import Any

from bot.game.contests.loaded import Exchange
from bot.game.contests.rulings import enter_ruling
from bot.game.core.context import THE_BOT, Turn
from bot.game.core.ledger import redraw_boards, review_intents
from bot.rules.contest import Role
from bot.rules.rulings import Ruling


def export(turn: Turn) -> dict[str, Any]:
    return {"user_id": turn.actor.user_id, **turn.store.people.export(turn.actor.user_id)}


def erase(turn: Turn) -> None:
    """In every server. Open contests are voided first, so that nobody is left waiting."""
    store, user_id = turn.store, turn.actor.user_id
    mine = {character.id: character for character in store.characters.owned(None, user_id)}
    unsigned = Turn(store, THE_BOT, turn.now, turn.rng, turn.followup)
    for character in mine.values():
        character.retired, character.active, character.name_key = True, False, None
        store.characters.save(character)
        redraw_boards(unsigned, character)
    for guild_id in {character.guild_id for character in mine.values()}:
        review_intents(unsigned, guild_id)
        for contest in store.contests.unsettled(guild_id):
            exchange = Exchange(unsigned, contest)
            if any(exchange.side(role).character_id in mine for role in Role):
                enter_ruling(exchange, Ruling.VOID)
    store.people.erase(user_id)
