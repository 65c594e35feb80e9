"""Characters' portraits, kept apart so that loading a character loads no picture."""

from dataclasses import dataclass, field

from bot.store.base import Row, Table


@dataclass(kw_only=True)
class Portrait(Row):
    """Its id is the character's."""

    jpeg: bytes = field(repr=False)


class Portraits(Table[Portrait]):
    name, row_type = "portraits", Portrait

    def jpeg(self, character_id: int) -> bytes | None:
        portrait = self.get(character_id)
        return portrait.jpeg if portrait else None

    def owned(self, user_id: int) -> list[Portrait]:
        """In every server."""
        return self._all("WHERE id IN (SELECT id FROM characters WHERE owner_id = ?)", user_id)
