"""What people do about a scene's turns: switch them, join, pass and move on."""

from dataclasses import dataclass

from bot.core import lookup
from bot.core.context import Context, Refusal
from bot.core.seats import running_scene, seat
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import Turn
from bot.store.characters import Character
from bot.store.ledger import Entry
from bot.store.scenes import Scene


@dataclass(frozen=True)
class TurnOpening:
    entry: Entry
    # None once the scene has moved on.
    turn: Turn | None

    @property
    def mark(self) -> str:
        return f"Record {self.entry.id}"


def opening(ctx: Context, entry: Entry) -> TurnOpening:
    scene = ctx.store.scenes[entry.scene_id]
    return TurnOpening(entry, flow.current(ctx, scene) if scene.turn_id == entry.id else None)


def switch(ctx: Context, on: bool) -> None:
    ctx.require_navigator()
    scene = running_scene(ctx)
    if on == bool(scene.turn):
        raise Refusal(f"Turns are already {'on' if on else 'off'}. /scene status shows the board.")
    (flow.begin_next if on else flow.stop)(ctx, scene)


def _in_turn(scene: Scene, number: int | None) -> Scene:
    if not scene.turn:
        raise Refusal(
            "That scene has no turns now, so act when you like. A Navigator has /scene turns."
        )
    if number not in (None, scene.turn):
        raise Refusal(f"Turn {number} is over, so nothing changed. It is now turn {scene.turn}.")
    return scene


def move_on(ctx: Context, scene_id: int | None = None, number: int | None = None) -> int:
    ctx.require_navigator()
    scene = _in_turn(
        ctx.find(ctx.store.scenes, scene_id) if scene_id else running_scene(ctx), number
    )
    scene.idle_turns = 0
    flow.begin_next(ctx, scene)
    return scene.turn


def join(ctx: Context, scene_id: int) -> tuple[Character, bool]:
    """The character, and whether it has this turn's action."""
    scene, character = _in_turn(ctx.find(ctx.store.scenes, scene_id), None), lookup.own(ctx, None)
    lookup.require_standing(character)
    if character.id in ctx.store.scenes.cast(scene_id):
        raise Refusal(f"{character.name} is already in this scene. Act, or press Pass.")
    may_act = flow.has_action(ctx, scene, character)
    seat(ctx, scene, character)
    if may_act:
        flow.note_played(ctx, scene, character)
    else:
        flow.spend(ctx, scene, character)
    return character, may_act


def pass_turn(ctx: Context, scene_id: int, number: int) -> list[Character]:
    """For each of the actor's characters that has yet to act."""
    scene = _in_turn(ctx.find(ctx.store.scenes, scene_id), number)
    mine = [c for c in flow.current(ctx, scene).players if c.owner_id == ctx.actor.user_id]
    if not mine:
        character = lookup.own(ctx, None)
        lookup.require_standing(character)
        flow.require_action(ctx, scene, character)
        raise Refusal(f"{character.name} is not in this scene. Press Join to enter it.")
    for character in mine:
        flow.spend(ctx, scene, character)
    return mine
