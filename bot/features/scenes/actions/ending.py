"""Ending a scene: its open contests, its wounds and its NPCs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntFlag

from bot.core import seats
from bot.core.announcements import Announcement
from bot.core.audience import only_public, only_visible
from bot.core.context import Context, Here, Place, Refusal
from bot.core.drafts import fingerprint
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw_board
from bot.core.skills import current_sheet
from bot.features.challenges.actions.challenges import shut
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.killing.actions import end_intent
from bot.features.killing.tables import Intents, IntentState
from bot.features.npcs.actions import removal
from bot.features.scenes.actions import scenes
from bot.store.characters import Character
from bot.store.ledger import Kind, Voided
from bot.store.scenes import Scene


class Ending(IntFlag):
    THROW = 1
    HEAL = 2
    # Remove the NPCs who have no sheet of their own.
    CLEAR = 4


@dataclass(frozen=True)
class EndingPlan:
    """A scene's cast, open contests and NPCs, with the options chosen so far for ending it."""

    scene: Scene
    # Unlike the public board, these hold the hidden NPCs and the secret contests.
    cast: list[Character]
    contest_ids: list[int]
    ending: Ending
    # The wounded who sit in another running scene too, and so are not healed.
    elsewhere: list[Character]
    # NPCs who are in no other running scene: without a sheet of their own, and with one.
    extras: list[Character]
    with_sheets: list[Character]
    removed: list[Character]
    # Open contests outside the scene, which removing those NPCs voids.
    outside_ids: list[int]
    draft_id: int | None = None
    # Whether a press on an earlier panel led here, instead of ending the scene.
    outdated: bool = False

    @property
    def at_stake(self) -> list[int]:
        """The ids of the contests to be cut short, and of the wounded who would not be healed."""
        unhealed = [one.id for one in self.elsewhere] if Ending.HEAL in self.ending else []
        return self.contest_ids + self.outside_ids + unhealed

    @property
    def version(self) -> int:
        return fingerprint((self.at_stake, [npc.name for npc in self.removed]))


def _scene_to_end(ctx: Context, scene_id: int | None) -> Scene:
    ctx.require_navigator()
    scene = ctx.find(ctx.store.scenes, scene_id) if scene_id else seats.scene_meant(ctx)
    scene = scene or seats.running_scene(ctx)
    if scene.ended_at:
        raise Refusal("That scene has already ended. /scene transcript gives its record.")
    return scene


def endable(ctx: Context) -> list[Scene]:
    """List the running scenes, for a Navigator to choose one to end."""
    ctx.require_navigator()
    return ctx.store.scenes.all_running(ctx.guild_id)


def propose(
    ctx: Context,
    scene_id: int | None,
    ending: Ending,
    npc_ids: Collection[int] = (),
    draft_id: int | None = None,
    offered: Collection[int] = (),
) -> EndingPlan:
    """Plan for a Navigator the ending of a scene, by default this channel's.

    The NPCs to remove are `npc_ids`, and those in the draft that the menu has not `offered` again.
    """
    scene = _scene_to_end(ctx, scene_id)
    earlier = removal.take_named(ctx, draft_id) if draft_id else []
    kept = (npc.id for npc in earlier if npc.id not in offered)
    return _with_draft(ctx, _plan(ctx, scene, ending, {*npc_ids, *kept}))


def _with_draft(ctx: Context, plan: EndingPlan) -> EndingPlan:
    return replace(plan, draft_id=removal.keep_named(ctx, plan.removed)) if plan.removed else plan


def _sits_elsewhere(ctx: Context, scene: Scene, character: Character) -> bool:
    return any(other is not scene for other in seats.scenes_of(ctx, character))


def _plan(ctx: Context, scene: Scene, ending: Ending, npc_ids: Collection[int]) -> EndingPlan:
    cast, contests = (
        seats.seated(ctx, scene, ever=True),
        only_visible(ctx, scenes.unsettled(ctx, scene)),
    )
    shared = [character for character in cast if _sits_elsewhere(ctx, scene, character)]
    npcs = [character for character in cast if character.npc and character not in shared]
    with_sheets = [npc for npc in npcs if current_sheet(ctx, npc).skills]
    extras = [npc for npc in npcs if npc not in with_sheets]
    removed = [npc for npc in with_sheets if npc.id in npc_ids]
    removed += extras if Ending.CLEAR in ending else []
    contest_ids = [contest.id for contest in contests]
    # The last throws may wound someone who is unhurt now.
    thrown = contests if Ending.THROW in ending else []
    at_risk = {side.character_id for one in thrown for side in ctx.store.sides.of(one.id)}
    elsewhere = [one for one in shared if one.treatable or one.id in at_risk]
    outside_ids = [i for i in removal.open_contest_ids(ctx, removed) if i not in contest_ids]
    return EndingPlan(
        scene, cast, contest_ids, ending, elsewhere, extras, with_sheets, removed, outside_ids
    )


def end(
    ctx: Context,
    scene_id: int,
    ending: Ending,
    draft_id: int | None = None,
    version: int | None = None,
) -> EndingPlan | None:
    """End the scene for a Navigator, or give a fresh plan if it differs from the one confirmed.

    The draft names the NPCs to remove, and `version` is the confirmed plan's.
    """
    scene = _scene_to_end(ctx, scene_id)
    removed = removal.take_named(ctx, draft_id) if draft_id else []
    plan = _plan(ctx, scene, ending, [npc.id for npc in removed])
    # An NPC added since the panel stays, and is no reason to ask again.
    confirmed = replace(plan, removed=removed)
    unseen = version not in (None, confirmed.version)
    needed_elsewhere = any(npc not in plan.removed for npc in removed)
    if unseen or needed_elsewhere or (plan.removed and not draft_id):
        return replace(_with_draft(ctx, plan), outdated=True)
    close(ctx, scene, ending, removed)
    seats.rejoin_party(ctx, scene)
    return None


def close(ctx: Context, scene: Scene, ending: Ending, removed: list[Character]) -> None:
    """End the scene without asking: void its open contests, and close its intents and challenges.

    `ending` says whether the bot first throws what it can, and whether the living are healed.
    The `removed` NPCs leave play.
    """
    store = ctx.store
    scenes.wind_up(ctx, scene)
    if Ending.THROW in ending:
        for contest in scenes.unsettled(ctx, scene):
            # Settling one contest can void another.
            if contest.unsettled and (loaded := LoadedContest(ctx, contest)).levels:
                Referee(loaded).throw_for_absent()
    entry = post_entry(ctx, write_entry(ctx, scene, Kind.SCENE_ENDED, note=scene.name))
    scene.ending_id = entry.id
    store.scenes.keep_finals(scene.id)
    for intent in store[Intents].open(scene.guild_id):
        if intent.scene_id == scene.id:
            end_intent(ctx, intent, IntentState.LAPSED, entry)
    for contest in scenes.unsettled(ctx, scene):
        Referee(LoadedContest(ctx, contest)).void(Voided.SCENE_ENDED, entry)
    for challenge in store[Challenges].in_scene(scene):
        if not challenge.closed:
            shut(ctx, challenge)
    healing = Announcement(ctx, entry, undone_apart=True)
    for character in seats.seated(ctx, scene, ever=True) if Ending.HEAL in ending else []:
        if character.treatable and not (
            character in removed or _sits_elsewhere(ctx, scene, character)
        ):
            healing.add(Kind.HEAL, character, amount=character.max_points)
    if removed:
        removal.clear(ctx, scene, removed, entry)
    scene.ended_at = ctx.now
    store.scenes.save(scene)
    redraw_board(ctx, scene.id)


def lose_channel(ctx: Context, place: Place, tell_in: int | None) -> None:
    """End a deleted channel's scene, with no healing. Its contests go on through /pending.

    If it had a scene or open public contests, post a notice in the channel `tell_in`.
    """
    store, channel_id = ctx.store, place.channel_id
    if scene := store.scenes.running(channel_id):
        scenes.wind_up(ctx, scene)
        for contest in scenes.unsettled(ctx, scene):
            contest.scene_id = None
            store.contests.save(contest)
        scene.ending_id = write_entry(ctx, scene, Kind.SCENE_ENDED, note=scene.name).id
        store.scenes.keep_finals(scene.id)
        scene.ended_at = ctx.now
        store.scenes.save(scene)
        seats.rejoin_party(ctx, scene)
    unsettled = only_public(ctx, store.contests.unsettled(place.guild_id))
    left_open = sum(contest.channel_id == channel_id for contest in unsettled)
    if tell_in and (scene or left_open):
        elsewhere = Here(place.guild_id, tell_in, None)
        post_entry(ctx, write_entry(ctx, elsewhere, Kind.CHANNEL_DELETED, amount=left_open))
