"""What people do about a scene's turns: switch them, join, pass and move on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal, Way
from bot.core.pending import awaited_in
from bot.core.seats import running_scene, scene_meant, seat
from bot.features.turns.actions import costs, flow
from bot.features.turns.actions.flow import Turn, current, holding
from bot.features.turns.tables import TurnActions
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class TurnOpening:
    """The state of the message that opens half a turn: its entry, the turn, and who holds it up."""

    entry: Entry
    # None once the scene has moved on.
    turn: Turn | None
    holding: Sequence[tuple[str | None, str]] = ()

    @property
    def mark(self) -> str:
        return f"Record {self.entry.number}"


def opening(ctx: Context, entry: Entry) -> TurnOpening:
    """Load the state of the message that the entry's half of a turn opens with."""
    scene = ctx.store.scenes[entry.scene_id]
    if scene.turn_id != entry.id:
        return TurnOpening(entry, None)
    turn = current(ctx, scene)
    return TurnOpening(entry, turn, holding(turn, awaited_in(ctx, scene)))


def opening_for(ctx: Context, entry: Entry, player_id: int) -> TurnOpening:
    """Load a turn's opening for one player's DM. It counts as over once the player has acted."""
    seen = opening(ctx, entry)
    awaited = seen.turn and any(task.player_id == player_id for task in seen.turn.awaited)
    return seen if awaited else TurnOpening(entry, None)


def switch(ctx: Context, on: bool) -> None:
    """Switch turns on or off in this channel's scene, for a Navigator."""
    ctx.require_navigator()
    scene = running_scene(ctx)
    if on == bool(scene.turn):
        raise Refusal(f"Turns are already {'on' if on else 'off'}.", Way.BOARD)
    (flow.begin_next if on else flow.stop)(ctx, scene)


def _in_turn(scene: Scene, number: int | None) -> Scene:
    if not scene.turn:
        raise Refusal("That scene has no turns now, so act when you like.", Way.ACT)
    if number not in (None, scene.turn):
        raise Refusal(f"Turn {number} is over, so nothing changed. It is now turn {scene.turn}.")
    return scene


def move_on(
    ctx: Context,
    scene_id: int | None = None,
    number: int | None = None,
    for_npcs: bool | None = None,
) -> Turn:
    """End this half of the turn now, for a Navigator, and return the half that begins.

    A button gives the turn's `number` and its half, `for_npcs`, and is refused if those are over.
    """
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id) if scene_id else scene_meant(ctx)
    scene = _in_turn(scene or running_scene(ctx), number)
    turn = current(ctx, scene)
    if for_npcs not in (None, turn.for_npcs):
        raise Refusal(f"The players' half of turn {scene.turn} is over, so nothing changed.")
    scene.idle_turns = 0
    flow.end_half(ctx, turn)
    return current(ctx, scene)


def join(ctx: Context, scene_id: int) -> tuple[Character, bool]:
    """Seat the actor's character in a scene with turns. Return it, and whether it may still act."""
    scene, character = _in_turn(ctx.find(ctx.store.scenes, scene_id), None), lookup.own(ctx, None)
    lookup.require_standing(character)
    may_act = costs.has_action(ctx, scene, character)
    if character.id in ctx.store.scenes.cast(scene_id):
        advice = "Act, or press Pass." if may_act else "You are pinged when the next turn begins."
        raise Refusal(f"{character.name} is already in this scene. {advice}")
    seat(ctx, scene, character)
    return character, may_act


def pass_turn(ctx: Context, scene_id: int, number: int) -> list[Character] | Turn:
    """Pass in turn `number` for each of the actor's characters yet to act, and return those.

    A Navigator with none gets the turn instead, from which to choose for whom to pass.
    """
    scene = _in_turn(ctx.find(ctx.store.scenes, scene_id), number)
    turn = current(ctx, scene)
    mine = [c for c in (*turn.players, *turn.unseen) if c.owner_id == ctx.actor.user_id]
    if not mine and ctx.navigates and (turn.players or turn.npcs):
        return turn
    if not mine:
        character = lookup.own(ctx, None)
        lookup.require_standing(character)
        costs.require_action(ctx, scene, character)
        raise Refusal(f"{character.name} is not in this scene. Press Join to enter it.")
    for character in mine:
        costs.charge(ctx, scene, character)
    return mine


def pass_for(ctx: Context, scene_id: int, number: int, ids: Collection[int]) -> list[Character]:
    """Pass for the chosen characters who have yet to act, for a Navigator, and tell the players."""
    ctx.require_navigator()
    scene = _in_turn(ctx.find(ctx.store.scenes, scene_id), number)
    turn = current(ctx, scene)
    chosen = [character for character in (*turn.players, *turn.npcs) if character.id in ids]
    if not chosen:
        raise Refusal("They have acted since, so nothing changed.", Way.BOARD)
    told = Announcement(ctx, chosen=[scene.id])
    for character in chosen:
        entry = told.add(Kind.PASSED_FOR, character) if character.player_id else None
        costs.charge(ctx, scene, character, entry_id=entry.id if entry else None)
    return chosen


def too_late_to_undo(ctx: Context, passed: Entry) -> str | None:
    """Say why a Navigator's pass cannot be undone, if its turn is over. None if it still can be."""
    actions = ctx.store[TurnActions].of(passed.scene_id or 0)
    counts = any(action.entry_id == passed.id for action in actions)
    return None if counts else "cannot be undone, because its turn is over"
