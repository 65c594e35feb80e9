"""Characters' portraits, kept apart so that loading a character loads no picture."""

from dataclasses import dataclass, field

from bot.store.base import Row, Table
from bot.store.policy import THEIRS, Policy


@dataclass(kw_only=True)
class Portrait(Row):
    """One character's portrait as a JPEG. The row's id is the character's."""

    jpeg: bytes = field(repr=False)


class Portraits(Table[Portrait]):
    name, row_type = "portraits", Portrait

    def jpeg(self, character_id: int) -> bytes | None:
        portrait = self.get(character_id)
        return portrait.jpeg if portrait else None


# An export has the pictures in a file of their own.
POLICIES = (Policy("portraits", erase_at_once=[f"DELETE FROM portraits WHERE id IN {THEIRS}"]),)
