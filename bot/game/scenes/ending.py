"""Ending a scene: its open contests, its wounds and its NPCs."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntFlag

from bot.game.characters import removal
from bot.game.contests.challenges import shut
from bot.game.contests.life import Life
from bot.game.contests.loaded import LoadedContest
from bot.game.core.conditions import affect
from bot.game.core.context import Context, Refusal
from bot.game.core.intents import end_intent
from bot.game.core.ledger import announce, note
from bot.game.core.outbox import redraw
from bot.game.core.skills import current_sheet
from bot.game.scenes import scenes
from bot.game.scenes.scenes import Board
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import IntentState, Scene


class Ending(IntFlag):
    THROW = 1
    HEAL = 2
    # The NPCs who have no sheet of their own.
    CLEAR = 4


@dataclass(frozen=True)
class EndingPlan:
    board: Board
    ending: Ending
    # NPCs who are in no other running scene: without a sheet of their own, and with one.
    extras: list[Character]
    with_sheets: list[Character]
    removed: list[Character]
    draft_id: int | None


def _endable(ctx: Context, scene_id: int | None) -> Scene:
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id) if scene_id else scenes.running(ctx)
    if scene.ended_at:
        raise Refusal("That scene has already ended. /scene transcript gives its record.")
    return scene


def propose(
    ctx: Context, scene_id: int | None, ending: Ending, npc_ids: Collection[int] = ()
) -> EndingPlan:
    board = scenes.board(ctx, _endable(ctx, scene_id))
    featuring = ctx.store.scenes.featuring
    npcs = [c for c in board.cast if c.npc and len(featuring(c.guild_id, c.id)) == 1]
    with_sheets = [npc for npc in npcs if current_sheet(ctx, npc).skills]
    extras = [npc for npc in npcs if npc not in with_sheets]
    removed = [npc for npc in with_sheets if npc.id in npc_ids]
    removed += extras if Ending.CLEAR in ending else []
    draft_id = removal.keep_named(ctx, removed) if removed else None
    return EndingPlan(board, ending, extras, with_sheets, removed, draft_id)


def end(ctx: Context, scene_id: int, ending: Ending, draft_id: int | None = None) -> None:
    """It removes only the NPCs that the draft names."""
    scene = _endable(ctx, scene_id)
    store, place = ctx.store, scenes.place_of(scene)
    removed = removal.take_named(ctx, draft_id) if draft_id else []
    if Ending.THROW in ending:
        for contest in scenes.unsettled(ctx, scene):
            if (loaded := LoadedContest(ctx, contest)).levels:
                Life(loaded).throw_for_absent()
    entry = announce(ctx, note(ctx, place, Kind.SCENE_ENDED, note=scene.name))
    for intent in store.intents.open(scene.guild_id):
        if intent.scene_id == scene.id:
            end_intent(ctx, intent, IntentState.LAPSED, entry)
    for contest in scenes.unsettled(ctx, scene):
        Life(LoadedContest(ctx, contest)).void(entry)
    for challenge in store.challenges.in_scene(scene):
        if not challenge.closed:
            shut(ctx, challenge)
    for character in scenes.cast(ctx, scene) if Ending.HEAL in ending else []:
        if character.points < character.max_points and not (character.dead or character in removed):
            affect(ctx, place, Kind.HEAL, character, entry, amount=character.max_points)
    if removed:
        removal.clear(ctx, place, removed, entry)
    scene.ended_at = ctx.now
    store.scenes.save(scene)
    redraw(ctx, scene.id, PostKind.BOARD)
