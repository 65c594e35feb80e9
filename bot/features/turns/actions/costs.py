"""A character's one action in a turn, charged once, in the turn in which the player presses.

Only characters that have a player are held to one action. Navigators move the others as they like.
"""

from typing import TypedDict, Unpack

from bot.core.audience import is_public
from bot.core.context import Context, Place, Refusal, Way
from bot.core.pending import awaited_in
from bot.core.tasks import awaited_names
from bot.features.turns.actions import flow
from bot.features.turns.actions.flow import counted_against, scene_in_turns
from bot.features.turns.tables import TurnAction, TurnActions
from bot.store.characters import Character


class AlreadyActed(Refusal):
    """The refusal for a character whose action is spent. The same press works next turn."""


class Spent(TypedDict, total=False):
    """The id of the contest, challenge or entry on which a turn's action was spent, for refunds."""

    contest_id: int | None
    challenge_id: int | None
    entry_id: int | None


def has_action(
    ctx: Context, place: Place, character: Character, challenge_id: int | None = None
) -> bool:
    """Say whether the character still has this turn's action. Always so without turns or a player.

    An action that it spent assisting `challenge_id` does not count, so it can still attempt that.
    """
    scene = scene_in_turns(ctx, place)
    if scene is None or character.player_id is None:
        return True
    taken = ctx.store[TurnActions].counting(scene.id)
    return all(
        challenge_id and (action.character_id, action.challenge_id) == (character.id, challenge_id)
        for action in counted_against(scene, character, taken)
    )


def require_action(
    ctx: Context, place: Place, character: Character, challenge_id: int | None = None
) -> None:
    """Refuse if the character has already acted or passed in this turn, as `has_action` judges."""
    if has_action(ctx, place, character, challenge_id):
        return
    scene = ctx.store.scenes[place.scene_id]
    acted = any(a.character_id == character.id for a in ctx.store[TurnActions].of(scene.id))
    if character.player_id != ctx.actor.user_id:
        who = character.name if acted else f"The player of {character.name}"
        raise AlreadyActed(f"{who} has acted or passed in turn {scene.turn}.", Way.ACT)
    tasks = awaited_in(ctx, scene)
    waits = f", which waits for {', '.join(awaited_names(tasks)[:10])}" if tasks else ""
    then = "You are pinged when the next begins, and can defend meanwhile."
    if any(task.player_id == ctx.actor.user_id for task in tasks):
        waits, then = "", "It still waits for an answer of yours."
    raise AlreadyActed(
        f"{character.name if acted else 'Another character of yours'} has acted or passed in "
        f"turn {scene.turn}{waits}. {then}",
        None if waits else Way.PENDING,
    )


def charge(ctx: Context, place: Place, character: Character, **spent: Unpack[Spent]) -> None:
    """Record the character's action for this turn as `spent`, without checking that it has one.

    Outside turns this does nothing. An act by a visible, seated character restarts an idle clock.
    """
    if scene := scene_in_turns(ctx, place):
        action = TurnAction(
            scene_id=scene.id, character_id=character.id, player_id=character.owner_id, **spent
        )
        ctx.store[TurnActions].add(action)
        ctx.touch(scene)
        # A secret can be the act of someone whom the scene does not show.
        if is_public(ctx, character) and character.id in ctx.store.scenes.cast(scene.id):
            flow.wake(ctx, scene)


def _spent_on(ctx: Context, place: Place, character_id: int, spent: Spent) -> list[TurnAction]:
    actions = ctx.store[TurnActions].of(place.scene_id) if place.scene_id else []
    return [
        a for a in actions if a.character_id == character_id and spent.items() <= vars(a).items()
    ]


def refund(ctx: Context, place: Place, character_id: int, **spent: Unpack[Spent]) -> None:
    """Give the character's action back, if it was spent in this turn on the thing named."""
    for action in _spent_on(ctx, place, character_id, spent):
        ctx.store[TurnActions].delete(action)
        ctx.touch(place)


def carry_over(ctx: Context, place: Place, character_id: int, old: Spent, new: Spent) -> bool:
    """Move the character's spent action from `old` to `new`. Return whether there was one."""
    actions = _spent_on(ctx, place, character_id, old)
    for action in actions:
        vars(action).update(dict.fromkeys(old), **new)
        ctx.store[TurnActions].save(action)
    return bool(actions)
