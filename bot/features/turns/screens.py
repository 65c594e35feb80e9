"""The message that opens a turn, and a turn's place on the board."""

from bot.features.turns.actions.flow import Turn
from bot.features.turns.actions.moves import TurnOpening
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.ui.marks import mark
from bot.ui.message import PRIMARY, Button, Message
from bot.ui.pings import Pings
from bot.ui.presses import Press
from bot.ui.text import lines, names, relative

# Their mentions fit one message.
MOST_PINGED = 75


def opening(seen: TurnOpening, navigators: Pings) -> Message:
    entry, turn, ending = seen.entry, seen.turn, mark(PostKind.TURN, seen.entry.id)
    if turn is None:
        part = ", the NPCs" if entry.kind is Kind.NPC_TURN else ""
        return Message(f"-# Turn {entry.amount}{part} · {ending}")
    scene = turn.scene
    onward = Button("Next turn", Press.NEXT_TURN(scene.id, scene.turn))
    if turn.for_npcs:
        pings, buttons = navigators, [onward]
        told = f"🧭 **Turn {scene.turn}:** the NPCs move, with `/npc attack`."
    else:
        pings = Pings(Pings.of(*(c.player_id for c in turn.players)).users[:MOST_PINGED])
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
