"""Previewing a game file, and then saving all of it or none."""

import re
from base64 import b64decode
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core import drafts
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.core.outbox import redraw, redraw_board
from bot.features.characters.actions import saving
from bot.features.club.actions import standing
from bot.features.games.actions import ending, people, planning
from bot.features.games.actions.planning import Fate, Plan, Step, Upload, plan
from bot.features.games.tables import Part, Parts, Past, PastScenes, Script, Scripts
from bot.gamefile.game import Game, GameFile, PastScene
from bot.names import fold
from bot.sheets.results import Problem
from bot.store.characters import Character
from bot.store.guilds import Pace
from bot.store.posts import PostKind
from bot.store.scenes import Posting, Run

_UPLOAD = TypeAdapter(Upload)


@dataclass(frozen=True)
class Preview:
    file: GameFile
    plan: Plan
    # The skills of checks and challenges that nobody has.
    rare_skills: list[str]
    # None where there is nothing to load, or no room for it.
    draft_id: int | None = None
    outdated: bool = False


def preview(ctx: Context, upload: Upload) -> Preview | list[Problem]:
    """Show a Navigator what loading would do, or the names in the file that are nobody's."""
    ctx.require_navigator()
    if problems := planning.nobodys_names(ctx, upload.game_file):
        return problems
    upload = _without_absent_players_portraits(upload)
    seen, shown = _preview(ctx, upload), upload.game_file.unmarked_shown
    wanted = seen.plan.does_anything or (shown and plan(ctx, shown, upload.players).does_anything)
    if seen.plan.no_room or not wanted:
        return seen
    return replace(seen, draft_id=drafts.keep_for_a_day(ctx, upload, _UPLOAD))


def _preview(ctx: Context, upload: Upload) -> Preview:
    file = upload.game_file
    rare_skills = planning.skills_nobody_has(ctx, file.game)
    return Preview(file, plan(ctx, file.game, upload.players), rare_skills)


def preview_again(ctx: Context, draft_id: int) -> Preview:
    return replace(_preview(ctx, drafts.peek(ctx, draft_id, _UPLOAD)), draft_id=draft_id)


def _without_absent_players_portraits(upload: Upload) -> Upload:
    """Drop each portrait that may be a photo of somebody who could not have it erased here."""
    file = upload.game_file
    characters = tuple(
        one if one.player_id in (None, *upload.players) else replace(one, portrait="")
        for one in file.game.characters
    )
    shown = file.unmarked_shown and replace(file.unmarked_shown, characters=characters)
    game = replace(file.game, characters=characters)
    return replace(upload, game_file=replace(file, game=game, unmarked_shown=shown))


def load(ctx: Context, draft_id: int, version: int, shows_unmarked: bool) -> Plan | Preview:
    """Load what a Navigator previewed, or preview it afresh if the server has changed since."""
    upload = drafts.peek(ctx, draft_id, _UPLOAD)
    file = upload.game_file
    game = file.unmarked_shown if shows_unmarked and file.unmarked_shown else file.game
    planned = plan(ctx, file.game, upload.players)
    if planned.no_room:
        raise Refusal(planned.no_room)
    if planned.version != version:
        return replace(preview_again(ctx, draft_id), outdated=True)
    planned = planned if game is file.game else plan(ctx, game, upload.players)
    drafts.discard(ctx, draft_id)
    told = people.unposted(ctx, game.title)
    if planned.puts_away:
        ending.end_run(ctx)
    people.remove(ctx, planned.removed, told)
    characters = [_carry_out(ctx, step, told) for step in planned.steps]
    pairs = list(zip(planned.steps, characters, strict=True))
    added = [one for step, one in pairs if one and step.fate is Fate.ADDED]
    saving.call_for_review(people.offstage(ctx), added)
    if planned.changes_script:
        _replace_script(ctx, game, file, pairs)
    for past in planned.new_past:
        _keep_recap(ctx, past, pairs)
    return planned


def _carry_out(ctx: Context, step: Step, told: Announcement) -> Character | None:
    person = step.person
    if step.fate is Fate.REWRITTEN and step.existing:
        people.rewrite(ctx, step.existing, person)
    if step.fate is not Fate.ADDED:
        return step.existing
    character = people.create(ctx, person, told)
    if step.player:
        standing.give(ctx, character, step.player.id, active=person.active)
    standing.set_retired(ctx, character, retired=person.retired)
    return character


def _replace_script(
    ctx: Context, game: Game, file: GameFile, made: list[tuple[Step, Character | None]]
) -> None:
    """Put the file's script in place of the server's. A new run starts with the file's ✓ marks."""
    store, guild_id = ctx.store, ctx.guild_id
    _follow_renamed_scenes(ctx, game)
    ending.delete_script(ctx, keeping_pictures=game.pictures)
    pace = Pace(game.pace) if game.pace else None
    store[Scripts].add(
        Script(id=guild_id, title=game.title, briefing=game.briefing, pace=pace, scenes=game.scenes)
    )
    for step, character in made:
        if step.part:
            character_id = character.id if character else None
            store[Parts].add(Part(guild_id=guild_id, character_id=character_id, person=step.part))
    for digest in game.pictures & file.pictures.keys():
        store.pictures.add(guild_id, digest, b64decode(file.pictures[digest]))
    if store.runs.current(guild_id) is None:
        store.runs.add(Run(guild_id=guild_id, postings=[Posting(*one) for one in game.used]))
    redraw(ctx, guild_id, PostKind.CAST, PostKind.UNCLAIMED)


def _follow_renamed_scenes(ctx: Context, game: Game) -> None:
    """Keep the run's ✓ marks and running scenes where a scene has a new title in the same place."""
    script, run = ctx.store[Scripts].get(ctx.guild_id), ctx.store.runs.current(ctx.guild_id)
    if script is None or run is None:
        return
    old, new = ([one.title for one in scenes] for scenes in (script.scenes, game.scenes))
    renamed = {a: b for a, b in zip(old, new, strict=False) if a not in new and b not in old}
    run.postings = [replace(it, scene=renamed.get(it.scene, it.scene)) for it in run.postings]
    ctx.store.runs.save(run)
    for scene in (one for one in ctx.store.scenes.of_run(run.id) if one.name in renamed):
        scene.name = renamed[scene.name]
        ctx.store.scenes.save(scene)
        redraw_board(ctx, scene.id)


def _keep_recap(ctx: Context, past: PastScene, made: list[tuple[Step, Character | None]]) -> None:
    """Store a recap, tied to the file's characters that it names."""
    text = past.recap.replace("\\", "")

    def is_named(step: Step) -> bool:
        name = step.person.name
        return name in text and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text))

    def came_with_it(step: Step, character: Character) -> bool:
        return step.fate is Fate.ADDED or character.owner_id == step.person.player_id

    ids = [
        it.id
        for step, it in made
        if it and not it.npc and came_with_it(step, it) and is_named(step)
    ]
    ctx.store[PastScenes].add(
        Past(
            guild_id=ctx.guild_id,
            title=past.title,
            began=past.began,
            recap=past.recap,
            character_ids=ids,
        )
    )


def forget_copies(ctx: Context, character: Character) -> None:
    """Delete each previewed game that holds the character as it stood."""
    names = {fold(version.body.name) for version in ctx.store.sheets.of(character.id)}
    for draft in ctx.store.drafts.with_field(character.guild_id, "game_file"):
        held = _UPLOAD.validate_json(draft.body).game_file.game.characters
        if any(fold(person.name) in names for person in held):
            ctx.store.drafts.delete(draft)
