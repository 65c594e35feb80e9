"""Announcing what an action does to characters, where their players can read it."""

from typing import Unpack

from bot.core.conditions import EFFECTS, write_effect
from bot.core.context import Context, Here, Place
from bot.core.ledger import Details, post_entry, write_entry
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


class Announcement:
    """One public message for all the entries of an action."""

    def __init__(self, ctx: Context, cause: Entry | None = None) -> None:
        """With a cause, that entry's own message tells of them."""
        self._ctx, self._cause = ctx, cause
        self._first: dict[bool, Entry] = {}

    def add(self, kind: Kind, character: Character, **details: Unpack[Details]) -> Entry:
        """Those about hidden NPCs are kept apart, and are not posted."""
        ctx, cause = self._ctx, self._first.get(character.hidden, self._cause)
        place = cause or self._where_its_player_is(character)
        details["character_id"] = character.id
        if kind in EFFECTS:
            entry = write_effect(ctx, place, kind, character, cause, **details)
        else:
            entry = write_entry(ctx, place, kind, cause, **details)
        self._first.setdefault(character.hidden, entry)
        return entry if cause else post_entry(ctx, entry)

    def _where_its_player_is(self, character: Character) -> Place:
        """Players may be unable to read the Navigators' channel."""
        ctx = self._ctx
        if ctx.actor.channel_id != ctx.guild.navigator_channel_id:
            return ctx.here
        latest = ctx.store.ledger.latest_of_character(character.id, ctx.actor.channel_id)
        if latest is None:
            return ctx.here
        scene = ctx.store.scenes.running(latest.channel_id)
        return Here(ctx.guild_id, latest.channel_id, scene.id if scene else None)
