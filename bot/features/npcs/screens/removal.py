"""Removing NPCs: who would go, and who went."""

from bot.display.message import CANCEL, DANGER, Button, Message
from bot.display.presses import Press
from bot.display.text import band_names, counted, lines
from bot.features.npcs.actions.removal import Removal, RemovalQuestion

ROOM = 1600


def removal(result: Removal | RemovalQuestion) -> Message:
    everyone = [npc.name for npc in result.npcs]
    who = band_names(everyone, ROOM)
    if isinstance(result, Removal):
        return Message(f"Removed {who}. `/navigator undo` takes it back.")
    voided = f"That voids {counted(len(result.contest_ids), 'open contest')}."
    content = lines(
        f"Remove {counted(len(result.npcs), 'NPC')}? {who}",
        voided if result.contest_ids else None,
    )
    remove = Press.REMOVE_NPCS(result.draft_id, result.version)
    buttons = [Button("Remove", remove, DANGER), CANCEL]
    cut_short = who != band_names(everyone, 2 * ROOM)
    return Message(content, [buttons], files={"npcs.txt": lines(*everyone)} if cut_short else {})
