"""Opening a game's scenes, and posting what is prepared for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.core import bands, lookup, seats
from bot.core.audience import only_visible
from bot.core.context import Context, Refusal
from bot.core.fingerprints import fingerprint
from bot.features.challenges.actions import checks, obstacles
from bot.features.challenges.actions.challenges import Terms
from bot.features.games.actions.cast import unclaimed
from bot.features.games.actions.table import (
    at_table,
    cast_of,
    in_play,
    prepared,
    require_table,
    running_scene,
)
from bot.features.games.tables import Games, Part, Past, PastScenes, Prepared
from bot.features.scenes.actions import ending, scenes
from bot.features.story.actions import saying
from bot.features.turns.actions import flow
from bot.gamefile.game import PreparedScene, Thing, ThingKind
from bot.rules.levels import Level
from bot.store.characters import Character
from bot.store.posts import PostKind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Desk:
    """What the Navigator's panel shows."""

    game: Prepared | None
    parts: list[tuple[Part, Character]]
    running: Scene | None
    card_posted: bool
    unclaimed: int
    has_past: bool
    # Nothing can be posted from here, or no scene opened while this other one runs.
    away: bool
    other_scene: Scene | None
    anyone_standing: bool

    def reaches_anyone(self, thing: Thing) -> bool:
        played = {part.as_loaded.name for part, one in self.parts if one.player_id}
        if thing.to:
            return not played.isdisjoint(thing.to)
        return self.anyone_standing or thing.kind is not ThingKind.CHECK

    @property
    def scenes(self) -> tuple[PreparedScene, ...]:
        return self.game.scenes if self.game else ()

    @property
    def open_at(self) -> int | None:
        """The place of the scene that is running."""
        titles = [scene.title for scene in self.scenes]
        return (
            titles.index(self.running.name)
            if self.running and self.running.name in titles
            else None
        )

    @property
    def version(self) -> int:
        return _version(self.scenes)


def _version(prepared_scenes: Iterable[PreparedScene]) -> int:
    """Sum up what a button's places stand for."""
    return fingerprint([(one.title, [it.title for it in one.things]) for one in prepared_scenes])


def desk(ctx: Context, version: int | None = None) -> Desk:
    ctx.require_navigator()
    store, guild_id, table = ctx.store, ctx.guild_id, at_table(ctx)
    there = store.scenes.running(table.actor.channel_id)
    seen = Desk(
        store[Games].get(guild_id),
        in_play(ctx, guild_id),
        running_scene(ctx),
        any(card.live for card in store.posts.about(guild_id, PostKind.CAST)),
        len(unclaimed(ctx, guild_id)),
        store[PastScenes].any_on(guild_id),
        seats.in_office(table),
        None if there is running_scene(ctx) else there,
        bool(there and any(one.standing and not one.npc for one in seats.seated(ctx, there))),
    )
    if version not in (None, seen.version):
        raise Refusal(
            "The game has changed since that panel, so nothing was posted. Use /game run."
        )
    return seen


def past_scenes(ctx: Context) -> list[Past]:
    ctx.require_navigator()
    return ctx.store[PastScenes].of(ctx.guild_id)


def _characters(ctx: Context, names: Iterable[str]) -> list[Character]:
    """Find whom the file calls by those names, as far as they are still in play."""
    by_name = {part.as_loaded.name: one for part, one in in_play(ctx, ctx.guild_id)}
    return [by_name[name] for name in names if name in by_name]


def _replace_scene(ctx: Context, place: int, scene: PreparedScene) -> None:
    game = prepared(ctx)
    game.scenes = (*game.scenes[:place], scene, *game.scenes[place + 1 :])
    ctx.store[Games].save(game)


def open_contests(ctx: Context) -> list[int]:
    """List those that ending the game's scene would cut short."""
    scene = running_scene(ctx)
    return [one.id for one in only_visible(ctx, scenes.unsettled(ctx, scene))] if scene else []


def end_running_scene(ctx: Context) -> None:
    if scene := running_scene(ctx):
        ending.end(ctx, scene.id, ending.Ending.THROW)


def open_scene(
    ctx: Context, version: int, place: int, agreed: int, threads: Mapping[int, list[int]]
) -> Desk | list[int]:
    """End the game's last scene, seat this one's players and NPCs, and post its opening.

    Gives instead the contests that are still open, unless `agreed` is their fingerprint.
    """
    if desk(ctx, version).open_at == place:
        return desk(ctx)
    actor, game = require_table(ctx).actor, prepared(ctx)
    if (cut_short := open_contests(ctx)) and fingerprint(cut_short) != agreed:
        return cut_short
    end_running_scene(ctx)
    table, script = replace(ctx, actor=actor), game.scenes[place]
    cast = [one for _, one in cast_of(ctx, ctx.guild_id)]
    players = [one for one in cast if one.player_id] if cast else bands.everyone(table)
    scene = scenes.start(table, script.title, threads=threads)
    for character in (*players, *_characters(ctx, script.npcs)):
        seats.seat(ctx, scene, character)
    seats.involve(ctx, scene, *(one.id for one in _characters(ctx, script.reveals)))
    if script.opening:
        saying.post_prepared(ctx, scene, script.opening)
    if script.turns:
        flow.begin_next(ctx, scene)
    game.scene_id, game.channel_id = scene.id, scene.channel_id
    _replace_scene(ctx, place, replace(script, used=True))
    return desk(ctx)


def post_thing(
    ctx: Context, version: int, place: int, index: int, again: bool
) -> tuple[Desk, obstacles.Answer | None]:
    """Post a prepared thing in the running scene. A second press posts it only if it says so."""
    seen = desk(ctx, version)
    script, scene = seen.scenes[place], seen.running
    thing = script.things[index]
    if thing.used and not again:
        return seen, None
    if scene is None:
        raise Refusal("No scene of the game is running. Open one first.")
    seats.involve(ctx, scene, *(one.id for one in _characters(ctx, thing.reveals)))
    answer = _post(at_table(ctx), scene, thing)
    things = (*script.things[:index], replace(thing, used=True), *script.things[index + 1 :])
    _replace_scene(ctx, place, replace(script, things=things))
    return desk(ctx), answer


def _post(ctx: Context, scene: Scene, thing: Thing) -> obstacles.Answer | None:
    if thing.kind in (ThingKind.CLUE, ThingKind.HANDOUT):
        listeners = [one for one in _characters(ctx, thing.to) if one.player_id]
        if thing.to and not listeners:
            raise Refusal(f"Nobody plays {', '.join(thing.to)}, so there is nobody to read it.")
        icon = "🔍" if thing.kind is ThingKind.CLUE else "📜"
        saying.post_prepared(ctx, scene, thing.text, f"{icon} **{thing.title}**", listeners)
        return None
    is_check = thing.kind is ThingKind.CHECK
    if is_check and not thing.secret:
        # A check's card names only its skill.
        saying.post_prepared(ctx, scene, f"**{thing.title}**")
    return obstacles.set_prepared(
        ctx,
        obstacles.Obstacle(
            thing.level or Level.NONE,
            thing.skill,
            lookup.typed_prose(thing.text, "clue") if thing.text else None,
            None if is_check else Terms(thing.title, thing.minutes, thing.one_try),
            tuple(one.id for one in checks.members(ctx, None)) if is_check else (),
            thing.secret,
        ),
    )
