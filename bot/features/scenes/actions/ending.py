"""Ending a scene: its open contests, its wounds and its NPCs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntFlag
from zlib import crc32

from bot.core import seats
from bot.core.announcements import Announcement
from bot.core.audience import only_public
from bot.core.context import Context, Here, Place, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw_board
from bot.core.skills import current_sheet
from bot.features.challenges.actions.challenges import shut
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import contest_view
from bot.features.killing.actions.intents import end_intent
from bot.features.killing.tables import Intents, IntentState
from bot.features.npcs.actions import removal
from bot.features.scenes.actions import scenes
from bot.features.scenes.actions.scenes import Board
from bot.features.story.tables import Recaps
from bot.store.characters import Character
from bot.store.ledger import Kind, Voided
from bot.store.scenes import Scene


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
    draft_id: int | None = None
    # Whether a press on an earlier panel led here, instead of ending the scene.
    outdated: bool = False

    @property
    def version(self) -> int:
        """Changes with the contests that would be cut short."""
        return crc32(repr([view.contest.id for view in self.board.contests]).encode())


def _endable(ctx: Context, scene_id: int | None) -> Scene:
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id) if scene_id else seats.running_scene(ctx)
    if scene.ended_at:
        raise Refusal("That scene has already ended. /scene transcript gives its record.")
    return scene


def endable(ctx: Context) -> list[Scene]:
    ctx.require_navigator()
    return ctx.store.scenes.all_running(ctx.guild_id)


def propose(
    ctx: Context, scene_id: int | None, ending: Ending, npc_ids: Collection[int] = ()
) -> EndingPlan:
    return _kept(ctx, _plan(ctx, _endable(ctx, scene_id), ending, npc_ids))


def _kept(ctx: Context, plan: EndingPlan) -> EndingPlan:
    return replace(plan, draft_id=removal.keep_named(ctx, plan.removed)) if plan.removed else plan


def _plan(ctx: Context, scene: Scene, ending: Ending, npc_ids: Collection[int]) -> EndingPlan:
    # Unlike the public board, it has the hidden NPCs and the secret contests.
    contests = (LoadedContest(ctx, contest) for contest in scenes.unsettled(ctx, scene))
    views = [contest_view(loaded) for loaded in contests if loaded.visible]
    board = replace(scenes.board(ctx, scene), cast=scenes.cast(ctx, scene), contests=views)
    featuring = ctx.store.scenes.featuring
    npcs = [c for c in board.cast if c.npc and len(featuring(c.guild_id, c.id)) == 1]
    with_sheets = [npc for npc in npcs if current_sheet(ctx, npc).skills]
    extras = [npc for npc in npcs if npc not in with_sheets]
    removed = [npc for npc in with_sheets if npc.id in npc_ids]
    removed += extras if Ending.CLEAR in ending else []
    return EndingPlan(board, ending, extras, with_sheets, removed)


def end(
    ctx: Context,
    scene_id: int,
    ending: Ending,
    draft_id: int | None = None,
    version: int | None = None,
) -> EndingPlan | None:
    """A fresh plan instead, if more would go than the confirmed one named."""
    scene = _endable(ctx, scene_id)
    removed = removal.take_named(ctx, draft_id) if draft_id else []
    plan = _plan(ctx, scene, ending, [npc.id for npc in removed])
    unseen_contests = plan.board.contests and version not in (None, plan.version)
    if unseen_contests or (plan.removed and not draft_id):
        return replace(_kept(ctx, plan), outdated=True)
    _end(ctx, scene, ending, removed)
    return None


def _end(ctx: Context, scene: Scene, ending: Ending, removed: list[Character]) -> None:
    store = ctx.store
    scenes.wind_up(ctx, scene)
    if Ending.THROW in ending:
        for contest in scenes.unsettled(ctx, scene):
            if (loaded := LoadedContest(ctx, contest)).levels:
                Referee(loaded).throw_for_absent()
    entry = post_entry(ctx, write_entry(ctx, scene, Kind.SCENE_ENDED, note=scene.name))
    store[Recaps].keep_finals(scene.id)
    for intent in store[Intents].open(scene.guild_id):
        if intent.scene_id == scene.id:
            end_intent(ctx, intent, IntentState.LAPSED, entry)
    for contest in scenes.unsettled(ctx, scene):
        Referee(LoadedContest(ctx, contest)).void(Voided.SCENE_ENDED, entry)
    for challenge in store[Challenges].in_scene(scene):
        if not challenge.closed:
            shut(ctx, challenge)
    healing = Announcement(ctx, entry)
    for character in scenes.cast(ctx, scene) if Ending.HEAL in ending else []:
        if character.points < character.max_points and not (character.dead or character in removed):
            healing.add(Kind.HEAL, character, amount=character.max_points)
    if removed:
        removal.clear(ctx, scene, removed, entry)
    scene.ended_at = ctx.now
    store.scenes.save(scene)
    redraw_board(ctx, scene.id)


def lose_channel(ctx: Context, place: Place, tell_in: int | None) -> None:
    """End a deleted channel's scene as it stands. Its contests go on through /pending."""
    store, channel_id = ctx.store, place.channel_id
    if scene := store.scenes.running(channel_id):
        scenes.wind_up(ctx, scene)
        for contest in scenes.unsettled(ctx, scene):
            contest.scene_id = None
            store.contests.save(contest)
        write_entry(ctx, scene, Kind.SCENE_ENDED, note=scene.name)
        store[Recaps].keep_finals(scene.id)
        scene.ended_at = ctx.now
        store.scenes.save(scene)
    unsettled = only_public(ctx, store.contests.unsettled(place.guild_id))
    left_open = sum(contest.channel_id == channel_id for contest in unsettled)
    if tell_in and (scene or left_open):
        elsewhere = Here(place.guild_id, tell_in, None)
        post_entry(ctx, write_entry(ctx, elsewhere, Kind.CHANNEL_DELETED, amount=left_open))
