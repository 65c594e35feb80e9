"""Removing NPCs: who would go, and who went."""

from bot.game.characters.removal import Removal, RemovalQuestion
from bot.ui.core.message import CANCEL, DANGER, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, lines, names

ROOM = 1600


def removal(result: Removal | RemovalQuestion) -> Message:
    who = names((npc.name for npc in result.npcs), ROOM)
    if isinstance(result, Removal):
        return Message(f"Removed {who}. `/navigator undo record:{result.entry.id}` takes it back.")
    voided = f"That voids {counted(result.open_contests, 'open contest')}."
    content = lines(
        f"Remove {counted(len(result.npcs), 'NPC')}? {who}",
        voided if result.open_contests else None,
    )
    return Message(
        content, [[Button("Remove", Press.REMOVE_NPCS(result.draft_id), DANGER), CANCEL]]
    )
