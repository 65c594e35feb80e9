"""Which running scenes a character is seated in, and so where things happen to the character."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.core.audience import is_public
from bot.core.context import Context, Here, Place, Refusal, Way
from bot.core.outbox import redraw_board, redraw_boards
from bot.store.characters import Character
from bot.store.scenes import Run, Scene

_WHICH = "That could be in more than one scene. Run it in the channel of the one you mean."


def seat(ctx: Context, place: Place, character: Character, *, seated: bool = True) -> None:
    """Seat the character in the place's scene, if there is one, or with `seated` false unseat it.

    A player's character also joins or leaves the run's party, and a new seat takes it out of any
    other scene of a run.
    """
    scene_id = place.scene_id
    if scene_id and _set_seated(ctx, scene_id, character, seated=seated) and not character.npc:
        _keep_party(ctx, ctx.store.scenes[scene_id], character, seated=seated)


def _set_seated(ctx: Context, scene_id: int, character: Character, *, seated: bool) -> bool:
    changed = ctx.store.scenes.set_seated(scene_id, character.id, seated)
    if changed and is_public(ctx, character):
        redraw_board(ctx, scene_id)
    return changed


def _keep_party(ctx: Context, scene: Scene, character: Character, *, seated: bool) -> None:
    """Update the run's party, and take a newly seated character out of a run's other scenes."""
    if scene.run_id:
        run = ctx.store.runs[scene.run_id]
        run.party[character.id] = seated
        ctx.store.runs.save(run)
    for other in scenes_of(ctx, character) if seated else ():
        if other.run_id and other is not scene:
            _set_seated(ctx, other.id, character, seated=False)


def seated(ctx: Context, scene: Scene, *, ever: bool = False) -> list[Character]:
    """List the characters in play that sit in the scene, or `ever` did. NPCs come last."""
    scenes = ctx.store.scenes
    ids = scenes.ever_seated(scene.id) if ever else scenes.cast(scene.id)
    everyone = map(ctx.store.characters.__getitem__, ids)
    return sorted((c for c in everyone if not c.retired), key=lambda c: (c.npc, c.id))


def scenes_of(ctx: Context, character: Character) -> list[Scene]:
    """List the running scenes in which the character sits, the latest first."""
    scenes = ctx.store.scenes
    return [scenes[scene_id] for scene_id in scenes.featuring(character.guild_id, character.id)]


def running_scene(ctx: Context) -> Scene:
    """Give the scene that is running here, or refuse."""
    if ctx.scene is None:
        raise Refusal("No scene is running here. A Navigator can start one.", Way.ACT)
    return ctx.scene


def involve(ctx: Context, place: Place, *character_ids: int | None) -> None:
    """Seat the characters in the place's scene, if any, and reveal any that is a hidden NPC."""
    for character in map(ctx.store.characters.__getitem__, filter(None, character_ids)):
        if character.hidden:
            character.hidden = False
            ctx.store.characters.save(character)
            redraw_boards(ctx, character)
        seat(ctx, place, character)


def running_in(ctx: Context, run: Run) -> list[Scene]:
    """List the run's scenes that are running, the main one first."""
    scenes = (one for one in ctx.store.scenes.all_running(run.guild_id) if one.run_id == run.id)
    return sorted(scenes, key=lambda scene: (scene.channel_id != run.channel_id, scene.id))


def rejoin_party(ctx: Context, ended: Scene) -> None:
    """Seat an ended scene's party members in the current run's main or else oldest running scene.

    Any who already sit in one of the run's running scenes stay there.
    """
    run = ctx.store.runs.current(ended.guild_id)
    running = running_in(ctx, run) if run else []
    for character in seated(ctx, ended) if running else ():
        has_seat = any(scene in running for scene in scenes_of(ctx, character))
        if run and run.party.get(character.id) and not has_seat:
            seat(ctx, running[0], character)


def played_here(ctx: Context, user_id: int) -> list[Character]:
    """List a person's living characters seated in this scene, or else their active character.

    If the active character is among those seated, it alone is listed.
    """
    characters = ctx.store.characters
    ids = ctx.store.scenes.seated_for(ctx.scene.id, user_id) if ctx.scene else []
    if mine := [characters[character_id] for character_id in ids]:
        return [character for character in mine if character.active] or mine
    active = characters.active(ctx.guild_id, user_id)
    return [active] if active else []


def places_for(ctx: Context, character: Character) -> Sequence[Place]:
    """List where an action on the character could be posted: here, and perhaps its other scenes.

    From the Navigators' channel, which players may be unable to read, its scenes or the channel
    where it was last seen take the place of here.
    """
    if character.id in ctx.cast:
        return [ctx.here]
    if in_office(ctx):
        return scenes_of(ctx, character) or [_last_seen(ctx, character)]
    return [ctx.here, *(scenes_of(ctx, character) if ctx.scene else ())]


def place_of_play(ctx: Context, characters: Sequence[Character], *, private: bool = False) -> Here:
    """Give this place or, from the Navigators' channel, the scene that the characters share.

    There, the seated must share exactly one scene. With none seated, a player's character is met
    in `place_for_all`, unless the thing is `private` and so needs no channel that they can read.
    """
    if ctx.scene or not in_office(ctx):
        return ctx.here
    seats = [found for character in characters if (found := scenes_of(ctx, character))]
    if not seats:
        played = not private and any(character.player_id for character in characters)
        return place_for_all(ctx) if played else ctx.here
    shared = [scene for scene in seats[0] if all(scene in theirs for theirs in seats)]
    if len(shared) != 1:
        raise Refusal(_WHICH)
    return Here(ctx.guild_id, shared[0].channel_id, shared[0].id)


def left_behind(ctx: Context, earlier: Place, characters: Iterable[Character]) -> list[Character]:
    """Pick the characters who are not in the scene that has followed `earlier`'s in its channel."""
    scene = ctx.store.scenes.running(earlier.channel_id) if earlier.scene_id else None
    if scene is None or scene.id == earlier.scene_id:
        return []
    cast = ctx.store.scenes.cast(scene.id)
    return [one for one in characters if one.id not in cast]


def require_still_there(ctx: Context, earlier: Place, characters: Iterable[Character]) -> None:
    """Refuse to follow up an earlier scene's contest with someone who is not in the present one."""
    if gone := left_behind(ctx, earlier, characters):
        raise Refusal(f"That was an earlier scene, and {gone[0].name} is not in this one.", Way.ACT)


def scene_meant(ctx: Context) -> Scene | None:
    """Find the scene here or, from the Navigators' channel, the running one. Refuse if several."""
    scenes = [] if ctx.scene or not in_office(ctx) else ctx.store.scenes.all_running(ctx.guild_id)
    if scenes[1:]:
        raise Refusal(_WHICH)
    return scenes[0] if scenes else ctx.scene


def scene_in_reach(ctx: Context) -> Scene | None:
    """Find what `scene_meant` does, but give None where that would have to ask which."""
    with suppress(Refusal):
        return scene_meant(ctx)
    return None


def place_of_round(ctx: Context, targets: Sequence[Character] = ()) -> Here:
    """Find where NPCs attack: here or, from the Navigators' channel, in a running scene.

    That is the targets' scene, or else the only one. Refuse if there are several.
    """
    place = place_of_play(ctx, targets)
    scene = None if place.scene_id else scene_meant(ctx)
    return Here(ctx.guild_id, scene.channel_id, scene.id) if scene else place


def place_for_all(ctx: Context, characters: Sequence[Character] = ()) -> Here:
    """Find a place that the players can read, as `place_of_round` does, or else refuse."""
    place = place_of_round(ctx, characters)
    if in_office(ctx) and place.scene_id is None:
        raise Refusal("No scene is running, so do that in the channel where you play.")
    return place


def in_office(ctx: Context) -> bool:
    """Say whether the actor is a Navigator in the Navigators' channel, which reaches any scene."""
    return ctx.actor.channel_id == ctx.guild.navigator_channel_id and ctx.navigates


def _last_seen(ctx: Context, character: Character) -> Place:
    """Find the channel of the character's last public entry elsewhere, or else give this place."""
    ledger, channel_id = ctx.store.ledger, ctx.actor.channel_id
    entry = ledger.latest_elsewhere(character.id, channel_id, ledger.last_id() + 1)
    while entry and not is_public(ctx, entry):
        entry = ledger.latest_elsewhere(character.id, channel_id, entry.id)
    return Here(ctx.guild_id, entry.channel_id, None) if entry else ctx.here
