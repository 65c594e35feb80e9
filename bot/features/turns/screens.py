"""A turn's opening message and DM, its line and buttons on the board, and its line in /pending."""

from collections import defaultdict
from collections.abc import Iterator

from bot.core.tasks import Task
from bot.display.message import ACT, Button, Frame, Line, Menu, Message, Option
from bot.display.paging import MENU_OPTIONS
from bot.display.presses import Press
from bot.display.text import first_lines, lines, names, relative, short
from bot.features.turns.actions.flow import Need, Turn
from bot.features.turns.actions.moves import TurnOpening
from bot.store.ledger import Kind
from bot.store.scenes import Scene

# What someone is awaited for, by the name of the contest's need. Any other need is a throw.
_NEEDS = {
    "LOCK": "lock in a group",
    "DEFEND": "defend",
    "DEFEND_AND_THROW": "defend",
    "RULE": "settle a defence",
}


def opening(seen: TurnOpening, frame: Frame) -> Message:
    """Draw the message that opens half a turn, and pings whoever is to move."""
    entry, turn = seen.entry, seen.turn
    if turn is None:
        part = ", the NPCs" if entry.kind is Kind.NPC_TURN else ""
        return Message(f"-# Turn {entry.amount}{part} · {frame.mark}", obsolete=True)
    buttons = [ACT] if turn.for_npcs else [ACT, *pass_button(turn), join_button(turn)]
    told = f"{'🧭' if turn.for_npcs else '🔔'} **Turn {turn.scene.turn}:** {_wanted(turn)}"
    content = lines(
        f"{told} {frame.pings}".strip(),
        first_lines(list(_waits(seen)), 900) or None,
        f"-# {_moves_on(turn)}{frame.mark}",
    )
    onward = Button("Next turn", Press.NEXT_TURN(turn.scene.id, turn.scene.turn, turn.for_npcs))
    return Message(content, [[*buttons, onward]], pings=frame.pings)


def _waits(seen: TurnOpening) -> Iterator[str]:
    whom = defaultdict[str, list[str]](list)
    for name, need in seen.holding:
        whom[_NEEDS.get(need, "throw")].append(name or "a Navigator")
    return (f"⏳ Waiting on {names(some, 200)} to {verb}." for verb, some in whom.items())


def by_dm(seen: TurnOpening, frame: Frame) -> Message | None:
    """Draw the DM that calls a player to a turn. None once they have acted or their half ends."""
    if (turn := seen.turn) is None:
        return None
    where = f"🔔 **Turn {turn.scene.turn}** in <#{turn.scene.channel_id}>: act once there, or pass."
    return Message(lines(where, f"-# {_moves_on(turn)}{frame.mark}"), [pass_button(turn)])


def _moves_on(turn: Turn) -> str:
    if turn.paused:
        return "Paused until someone acts or passes · "
    return f"Moves on by itself {relative(turn.deadline)} · " if turn.deadline else ""


def _wanted(turn: Turn) -> str:
    if not turn.for_npcs:
        done = turn.anyone_acted and not turn.players
        return "everyone has acted, and the contests play out." if done else "act once, or pass."
    if not turn.npcs:
        return "the NPCs have moved, and the contests play out."
    told = ["the NPCs move."] if any(c.npc for c in turn.npcs) else []
    if unplayed := names(character.name for character in turn.npcs if not character.npc):
        told.append(
            f"{unplayed} has no player on the server, so a Navigator acts or passes for them."
        )
    return " ".join(told)


def heading(turn: Turn) -> str:
    """Word the turn's number for the board, noting the NPCs' half or that no player is standing."""
    empty = not (turn.for_npcs or turn.players or turn.anyone_acted)
    half = ", the NPCs" if turn.for_npcs else ""
    return f"**Turn {turn.scene.turn}**{half}{' · no player is standing here' if empty else ''}"


def pass_for_menu(turn: Turn) -> Menu:
    waiting = [*turn.npcs, *turn.players] if turn.for_npcs else [*turn.players, *turn.npcs]
    options = [Option(character.name, character.id) for character in waiting[:MENU_OPTIONS]]
    custom_id = Press.PASS_FOR(turn.scene.id, turn.scene.turn)
    return Menu("Pass for…", custom_id, options, between=(1, len(options)))


def pass_button(turn: Turn) -> list[Button]:
    button = Button("Pass", Press.PASS(turn.scene.id, turn.scene.turn))
    return [button] if turn.players and not turn.for_npcs else []


def join_button(turn: Turn) -> Button:
    return Button("Join", Press.JOIN_SCENE(turn.scene.id))


def line(task: Task, scene: Scene, *, navigates: bool, at_hand: bool) -> Line:
    where, ids = f"🔔 Turn {scene.turn} in <#{scene.channel_id}>", (scene.id, scene.turn)
    # A player who is back has their character's move, though the bot has yet to notice them.
    if task.need is Need.MOVE and task.character and navigates:
        whom = (
            "the NPCs are"
            if task.character.npc
            else f"{short(task.character.name)}, who has no player, is"
        )
        if at_hand:
            return Line(f"{where}: {whom} to move", "Act", Press.ACT())
        told = f"{where}: {whom} to move. Press Act there, or skip that"
        return Line(told, "Next turn", Press.NEXT_TURN(*ids, True))
    wanted = "you may still act" if task.optional else "you have yet to act"
    return Line(f"{where}: {wanted}", "Pass", Press.PASS(*ids))
