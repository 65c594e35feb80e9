"""Putting on the record what a Navigator does to people's characters."""

from typing import Unpack

from bot.game.core.context import Context, Here, Place
from bot.game.core.ledger import Details, announce, note
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


class Announcement:
    """One public message for all the entries of an action."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._first: Entry | None = None

    def add(self, kind: Kind, character: Character, **details: Unpack[Details]) -> None:
        details["character_id"] = character.id
        place = self._first or self._where_its_player_is(character)
        entry = note(self._ctx, place, kind, self._first, **details)
        self._first = self._first or announce(self._ctx, entry)

    def _where_its_player_is(self, character: Character) -> Place:
        """Players may be unable to read the Navigators' channel."""
        ctx = self._ctx
        if ctx.actor.channel_id != ctx.guild.navigator_channel_id:
            return ctx.here
        latest = ctx.store.ledger.latest_of_character(character.id, ctx.actor.channel_id)
        return Here(ctx.guild_id, latest.channel_id, None) if latest else ctx.here
