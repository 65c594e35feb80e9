"""A scene's story and its cast, as they stand after every correction."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.audience import is_public
from bot.core.conditions import steps
from bot.core.context import Context
from bot.core.entries import named_at
from bot.features.story.actions import visibility
from bot.features.story.actions.moments import Moment, backwards, forwards
from bot.features.story.actions.visibility import Readable
from bot.features.story.tables import Recaps
from bot.rules.wounds import Condition
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Member:
    name: str
    npc: bool
    # At the end, before any healing that came with the ending. In a running scene, now.
    condition: Condition
    knocked_out: bool
    killed: bool
    # The entries that felled it.
    falls: list[int]


@dataclass(frozen=True)
class Recap:
    scene: Scene
    cast: list[Member]
    # Read as they are wanted, so only within the action. Latest first, if there is a `before`.
    moments: Iterator[Moment]
    start: int
    before: int | None
    # The scenes of its run that the reader may see, in order, with itself among them.
    run: list[Scene]


def recap(
    ctx: Context,
    readable: Readable,
    scene_id: int | None = None,
    start: int = 0,
    before: int | None = None,
) -> Recap:
    """Tell the scene from the entry `start`, or back from the one `before`.

    With no scene named, a run is told from its first.
    """
    scene = visibility.chosen(ctx, readable, scene_id)
    run = visibility.in_same_run(ctx, readable, scene)
    scene = scene if scene_id else run[0]
    cast = _cast(ctx, scene)
    falls = {entry_id for member in cast for entry_id in member.falls}
    told = backwards(ctx, scene, falls, before) if before else forwards(ctx, scene, falls, start)
    return Recap(scene, cast, told, start, before, run)


def _shown(ctx: Context, scene: Scene) -> list[tuple[Character, Condition]]:
    store = ctx.store
    if scene.ended_at:
        finals = store[Recaps].finals(scene.id).items()
        cast = [(store.characters[i], final.condition) for i, final in finals if not final.hidden]
    else:
        everyone = (store.characters[i] for i in store.scenes.ever_seated(scene.id))
        cast = [(character, character.condition) for character in everyone]
    return sorted(
        (pair for pair in cast if is_public(ctx, pair[0])), key=lambda p: (p[0].npc, p[0].id)
    )


def _cast(ctx: Context, scene: Scene) -> list[Member]:
    ledger, recaps = ctx.store.ledger, ctx.store[Recaps]
    ending = scene.ending_id
    revised = recaps.revised(scene.id, ending)
    announced: dict[int | None, list[Entry]] = {}
    for entry in (ledger[entry_id] for entry_id in recaps.falls(scene.id)):
        announced.setdefault(entry.character_id, []).append(entry)
    cast = []
    for character, condition in _shown(ctx, scene):
        falls, final = announced.get(character.id, []), condition
        if character.id in revised:
            falls, at_ending = _replayed(ctx, scene, character, ending, condition.maximum)
            final = at_ending if ending else condition
        deaths = [entry.kind is Kind.DEATH for entry in falls if is_public(ctx, entry)]
        name = named_at(ctx, character, ending).name if ending else character.name
        killed = any(deaths)
        knocked_out, ids = bool(deaths) and not killed, [entry.id for entry in falls]
        cast.append(Member(name, character.npc, final, knocked_out, killed, ids))
    return cast


def _replayed(
    ctx: Context, scene: Scene, character: Character, ending: int | None, maximum: int
) -> tuple[list[Entry], Condition]:
    """Work out what really felled it in the scene, and its condition at the ending."""
    falls, final = [], Condition.unhurt(maximum)
    for entry, before, after in steps(ctx.store.ledger.of_character(character.id), final):
        harms = entry.kind in (Kind.OUTCOME, Kind.WOUND, Kind.DEATH)
        if harms and entry.scene_id == scene.id and not after.conscious and after != before:
            falls.append(entry)
        if ending and entry.id < ending:
            final = after
    return falls, final.with_maximum(maximum)
