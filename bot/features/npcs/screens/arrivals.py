"""What a Navigator is told in private of NPCs who were added or restored."""

from bot.display.message import Message
from bot.display.text import band_names, escape, first_lines, lines, names, points, short
from bot.features.npcs.actions.copying import Added
from bot.features.npcs.actions.restoring import Restoration


def added(result: Added) -> Message:
    first, sheet = result.npcs[0], []
    if result.original:
        sheet.append(f"like {escape(result.original.name)}")
    if result.level is not None:
        sheet.append(f"{result.level.label} in everything{' unlisted' if result.original else ''}")
    added = (
        f"Added {names(npc.name for npc in result.npcs)}, {', '.join(sheet)}. "
        f"{'They are hidden until they act, or `/npc reveal`. ' if first.hidden else ''}"
        f"{'You choose their defences' if first.manual else 'They defend by themselves'}; "
        "`/npc attack` sends them at targets."
    )
    name = escape(first.name)
    band = f"“{name}” now means this one alone. Write “all {name}” for those with numbers."
    return Message(lines(added, band if result.hides_band else None))


def restored(result: Restoration) -> Message:
    hurt = [npc for npc in result.npcs if npc.points < npc.max_points]
    hidden = [npc.name for npc in result.npcs if npc.hidden]
    details = [
        *([f"Still hidden: {band_names(hidden, 300)}."] if hidden else []),
        *(f"{short(old)} is taken, so it returns as {short(new)}." for old, new in result.renamed),
        *(f"{short(npc.name)} · {points(npc.condition)}" for npc in hurt),
    ]
    return Message(
        lines(
            f"Restored {band_names([npc.name for npc in result.npcs], 600)}.",
            first_lines(details, 1000) or None,
            "-# `/navigator undo` takes it back.",
        )
    )
