"""Announcing what an action does to characters, where their players can read it."""

from collections.abc import Collection
from typing import Unpack

from bot.core.audience import is_public
from bot.core.conditions import EFFECTS, write_effect
from bot.core.context import Context
from bot.core.ledger import Details, post_entry, write_entry
from bot.core.seats import places_for
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind


class Announcement:
    """Writes an action's ledger entries about characters, with one public message per place."""

    def __init__(
        self,
        ctx: Context,
        cause: Entry | None = None,
        chosen: Collection[int] = (),
        *,
        undone_apart: bool = False,
    ) -> None:
        """Begin an announcement that has no entries yet.

        A `cause`'s message tells of the entries, and undoing it undoes them too, unless they are
        `undone_apart`. Where a character has several scenes, one whose id is `chosen` is used.
        """
        self._ctx, self._cause, self._chosen = ctx, cause, chosen
        self._batched = undone_apart or cause is None
        self._first: dict[tuple[int, int | None, bool], Entry] = {}

    @property
    def entries(self) -> list[Entry]:
        """The first entry written at each place, and the first there about a hidden NPC."""
        return list(self._first.values())

    def add(self, kind: Kind, character: Character, **details: Unpack[Details]) -> Entry:
        """Write an entry about the character, and apply any wound, heal, death or revival.

        Only a place's first entry is posted, and its notice tells of the rest. Nothing is posted
        for a hidden NPC, or where the announcement has a cause.
        """
        ctx = self._ctx
        place = self._cause or min(
            places_for(ctx, character), key=lambda place: place.scene_id not in self._chosen
        )
        batch = place.channel_id, place.scene_id, is_public(ctx, character)
        cause = self._first.get(batch, self._cause) if self._batched else self._cause
        details["character_id"] = character.id
        if kind in EFFECTS:
            entry = write_effect(ctx, place, kind, character, cause, **details)
        else:
            entry = write_entry(ctx, place, kind, cause, **details)
        self._first.setdefault(batch, entry)
        return entry if cause else post_entry(ctx, entry)
