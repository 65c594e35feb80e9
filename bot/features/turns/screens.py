"""The message that opens a turn, and a turn's place on the board."""

from bot.core.tasks import Task
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import Turn
from bot.features.turns.actions.moves import TurnOpening
from bot.store.ledger import Kind
from bot.store.scenes import Scene
from bot.ui.message import PRIMARY, Button, Frame, Line, Message
from bot.ui.presses import Press
from bot.ui.text import lines, names, relative


def opening(seen: TurnOpening, frame: Frame) -> Message:
    entry, turn, ending = seen.entry, seen.turn, seen.mark
    if turn is None:
        part = ", the NPCs" if entry.kind is Kind.NPC_TURN else ""
        return Message(f"-# Turn {entry.amount}{part} · {ending}")
    scene, pings = turn.scene, frame.pings
    onward = Button("Next turn", Press.NEXT_TURN(scene.id, scene.turn))
    if turn.for_npcs:
        buttons = [onward]
        told = f"🧭 **Turn {scene.turn}:** the NPCs move, with `/npc attack`."
    else:
        buttons = [*pass_button(turn), join_button(turn), onward]
        told = f"🔔 **Turn {scene.turn}:** act once, or pass."
    moves_on = f"Moves on by itself {relative(turn.deadline)} · " if turn.deadline else ""
    return Message(
        lines(told, str(pings) or None, f"-# {moves_on}{ending}"), [buttons], pings=pings
    )


def pass_button(turn: Turn) -> list[Button]:
    button = Button("Pass", Press.PASS(turn.scene.id, turn.scene.turn), PRIMARY)
    return [button] if turn.players and not turn.for_npcs else []


def join_button(turn: Turn) -> Button:
    return Button("Join", Press.JOIN_SCENE(turn.scene.id))


def status(turn: Turn, *, publicly: bool) -> str:
    """The public board is not edited when a contest opens, so an action counts once it is over."""
    everyone = turn.unfinished if publicly else turn.players + turn.npcs
    if waiting := names(c.name for c in everyone if bool(c.player_id) != turn.for_npcs):
        told = f"waiting for the action of {waiting}" if publicly else f"yet to act: {waiting}"
    elif turn.anyone_acted or turn.for_npcs:
        told = "everyone has acted, and the turn waits for open contests"
    else:
        told = "no player's character is standing here"
    return f"**Turn {turn.scene.turn}**{', the NPCs' if turn.for_npcs else ''} · {told}"


def line(task: Task, scene: Scene) -> Line:
    where = f"🔔 Turn {scene.turn} in <#{scene.channel_id}>"
    if task.need is flow.Need.MOVE_NPCS:
        return Line(
            f"{where}: the NPCs are to move", "Next turn", Press.NEXT_TURN(scene.id, scene.turn)
        )
    return Line(f"{where}: you have yet to act", "Pass", Press.PASS(scene.id, scene.turn))
