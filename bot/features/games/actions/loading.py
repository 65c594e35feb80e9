"""Loading a game file: planning the changes, previewing them, and saving all or none."""

import re
from base64 import b64decode
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import product

from pydantic import TypeAdapter

from bot.core import drafts, lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal
from bot.core.drafts import fingerprint
from bot.core.outbox import redraw, redraw_board
from bot.core.personal import erased_lately
from bot.core.skills import current_sheet
from bot.features.characters.actions import saving
from bot.features.club.actions import ownership
from bot.features.club.actions.ownership import Player
from bot.features.contests.actions.views import ContestView
from bot.features.games.actions import ending, people
from bot.features.games.actions.table import in_play, running_scenes
from bot.features.games.tables import Part, Parts, Past, PastScenes, Script, Scripts
from bot.gamefile.game import Game, GameFile, PastScene, Person
from bot.names import fold, skill_key
from bot.sheets.results import Problem
from bot.store.characters import Character
from bot.store.guilds import Pace
from bot.store.posts import PostKind
from bot.store.scenes import Posting, Run, Scene


@dataclass(frozen=True)
class Upload:
    game_file: GameFile
    # The names of the file's players who are on this server, by their ids.
    players: dict[int, str] = field(default_factory=dict)
    # How many saved characters were dropped, because their players have erased their data.
    erased: int = 0


_UPLOAD = TypeAdapter(Upload)
# By the name of a file's part: the part as an earlier load had it, and the character made of it.
_Made = dict[str, tuple[Person, Character]]


class Fate(Enum):
    ADDED = auto()
    # An untaken part or an NPC that an earlier load made, which gets the file's sheet.
    REWRITTEN = auto()
    KEPT = auto()
    # Another of the server's characters has the name.
    LEFT_OUT = auto()


@dataclass(frozen=True)
class Step:
    """A game file's character or NPC, and whether loading adds, rewrites, keeps or omits it."""

    fate: Fate
    # The person to make: from a save, or else from the script.
    person: Person
    # The person in the script. None for a character that is no part.
    part: Person | None
    player: Player | None = None
    existing: Character | None = None
    present: Person | None = None
    # Its wounds came from the earlier script and not from play, so they follow the new one.
    takes_wounds: bool = False

    @property
    def is_saved(self) -> bool:
        """Whether the file holds the person's state after play, and not only the script's."""
        return self.part is None or self.person.part is not None


@dataclass(frozen=True)
class Plan:
    """Everything that loading a game file would change on the server."""

    game: Game
    steps: list[Step]
    # The title of the server's script, and whether the file's differs from it in anything.
    earlier: str | None
    changes_script: bool
    # The characters of parts that the script would no longer have.
    dropped: list[Character]
    # What dropping those parts, or putting another game away, would end.
    scenes: list[Scene]
    contests: list[ContestView]
    new_past: list[PastScene]
    # Players' characters that would get a brief, or another one.
    briefed: list[Character]
    no_room: str | None

    @property
    def puts_away(self) -> bool:
        """Whether the file is another game than the server's, and takes its place."""
        return self.changes_script and self.earlier not in (None, self.game.title)

    @property
    def removed(self) -> list[Character]:
        return [one for one in self.dropped if not one.owner_id]

    @property
    def version(self) -> int:
        """A digest of what the load would change or end, to tell whether a preview is outdated."""
        steps = [
            (it.fate, it.existing and it.existing.id, it.fate is Fate.REWRITTEN and it.present)
            for it in self.steps
        ]
        dropped = [(one.id, one.owner_id) for one in self.dropped]
        ended = [one.id for one in self.scenes], [one.contest.id for one in self.contests]
        return fingerprint((steps, self.earlier, dropped, ended))

    @property
    def does_anything(self) -> bool:
        changing = any(step.fate in (Fate.ADDED, Fate.REWRITTEN) for step in self.steps)
        return self.changes_script or changing or bool(self.new_past)


@dataclass(frozen=True)
class Preview:
    file: GameFile
    plan: Plan
    # The skills of checks and challenges that nobody has.
    rare_skills: list[str]
    erased: int
    # None where there is nothing to load, or no room for it.
    draft_id: int | None = None
    outdated: bool = False


def plan(ctx: Context, game: Game, players: dict[int, str]) -> Plan:
    """Work out for a Navigator what loading the game would change.

    `players` holds the names, by user id, of the file's players who are on this server.
    """
    ctx.require_navigator()
    script, playing = ctx.store[Scripts].get(ctx.guild_id), in_play(ctx, ctx.guild_id)
    same = script is not None and script.title == game.title
    made = _made_of(game, playing) if same else {}
    made |= _still_played(ctx, game, made)
    kept = {character.id for _, character in made.values()}
    dropped = [one for _, one in playing if game.has_script and one.id not in kept]
    going = [one for one in dropped if not one.owner_id]
    steps = _Steps(ctx, players, going).of(game, made)
    scenes = running_scenes(ctx) if game.has_script and not same else []
    known = ctx.store[PastScenes].known(ctx.guild_id)
    return Plan(
        game,
        steps,
        script.title if script else None,
        game.has_script and _changes_script(ctx, game, steps),
        dropped,
        scenes,
        ending.cut_short(ctx, scenes, going),
        [scene for scene in game.past if (scene.title, scene.began) not in known],
        _newly_briefed(steps, playing),
        _no_room(ctx, steps, going),
    )


def _newly_briefed(steps: list[Step], playing: list[tuple[Part, Character]]) -> list[Character]:
    briefs = {character.id: part.person.brief for part, character in playing}
    return [
        step.existing
        for step in steps
        if step.part and step.existing and step.existing.owner_id
        if step.part.brief not in ("", briefs.get(step.existing.id))
    ]


def _made_of(game: Game, playing: list[tuple[Part, Character]]) -> _Made:
    """Match the file's parts with those of the server's script."""
    wanted = {(fold(one.name), one.npc): one.name for one in game.parts}
    made: _Made = {}
    for part, character in playing:
        if name := wanted.get((fold(part.person.name), character.npc)):
            made[name] = part.person, character
    for part, character in playing:
        # The file may have followed a change of the character's name.
        name = wanted.get((fold(character.name), character.npc))
        if name and (fold(part.person.name), character.npc) not in wanted:
            made.setdefault(name, (part.person, character))
    matched = {character.id for _, character in made.values()}
    new = [one for one in game.parts if one.name not in made]
    for part, character in (pair for pair in playing if pair[1].id not in matched):
        alike = [one.name for one in new if _is_renamed(part.person, one)]
        if len(alike) == 1:
            made.setdefault(alike[0], (part.person, character))
    return made


def _still_played(ctx: Context, game: Game, made: _Made) -> _Made:
    """Match the file's other parts with characters that players took from an earlier script."""
    found: _Made = {}
    matched = {character.id for _, character in made.values()}
    for part in (one for one in game.parts if not one.npc and one.name not in made):
        held = ctx.store.characters.named(ctx.guild_id, fold(part.name))
        if not (held and held.owner_id) or held.id in matched:
            continue
        if ctx.store[Parts].was_taken(held.id) and _is_renamed(people.as_person(ctx, held), part):
            found[part.name] = part, held
    return found


def _is_renamed(old: Person, new: Person) -> bool:
    """Say whether a file's new name is for a part that it no longer has.

    One of the cast is known by its brief or most of its skills. An NPC must be otherwise alike.
    """
    if old.npc or new.npc:
        return replace(old, sheet=replace(old.sheet, name=new.name)) == new
    shared = set(old.sheet.skills) & set(new.sheet.skills)
    same_brief = bool(old.brief) and old.brief == new.brief
    return same_brief or len(shared) * 4 > len(old.sheet.skills) * 3


class _Steps:
    """Decides whether each person in a file is added, rewritten, kept, or left out for its name."""

    def __init__(self, ctx: Context, players: dict[int, str], going: list[Character]) -> None:
        self._ctx, self._players, gone = ctx, players, {one.id for one in going}
        everyone = (*lookup.npcs(ctx), *ctx.store.characters.players(ctx.guild_id))
        self._holders = {fold(one.name): one for one in everyone if one.id not in gone}
        self._taken = set(self._holders)

    def of(self, game: Game, made: _Made) -> list[Step]:
        parts = {(one.name, one.npc): one for one in game.parts}
        saved = {it.part: it for it in game.characters if (it.part, it.npc) in parts}
        others = [self._other(one) for one in game.characters if saved.get(one.part) is not one]
        return [
            *(self._part(one, saved.get(one.name, one), made.get(one.name)) for one in game.parts),
            *others,
        ]

    def _player(self, person: Person) -> Player | None:
        user_id = person.player_id or 0
        return Player(user_id, self._players[user_id]) if user_id in self._players else None

    def _new(self, person: Person, part: Person | None) -> Step:
        if fold(person.name) in self._taken:
            return Step(Fate.LEFT_OUT, person, part)
        self._taken.add(fold(person.name))
        return Step(Fate.ADDED, person, part, self._player(person))

    def _other(self, person: Person) -> Step:
        holder = self._holders.get(fold(person.name))
        if holder is None or holder.npc != person.npc:
            return self._new(person, None)
        present = people.travelling(people.as_person(self._ctx, holder), None)
        return Step(Fate.KEPT, person, None, self._player(person), holder, present)

    def _part(self, part: Person, person: Person, made: tuple[Person, Character] | None) -> Step:
        person = replace(person, portrait=person.portrait or part.portrait)
        if made is None:
            return self._new(person, part)
        written, character = made
        present = people.as_person(self._ctx, character)
        as_saved = people.travelling(present, written)
        kept = Step(Fate.KEPT, person, part, self._player(person), character, as_saved)
        # A save's sheet for a part that had a player is that player's work.
        source = part if person.player_id else person
        is_free = fold(source.name) not in self._taken or fold(source.name) == fold(present.name)
        sheet = replace(
            source.sheet,
            name=source.name if is_free else present.name,
            notes=people.personal_notes(present, written) | source.sheet.notes,
        )
        wanted = replace(source, sheet=sheet, portrait=source.portrait or present.portrait)
        scripted = _wounds(present) == _wounds(written) != _wounds(part) and not kept.is_saved
        differs = scripted or _written(wanted) != _written(present)
        if character.owner_id or not (wanted.approved and differs):
            return kept
        self._taken.add(fold(wanted.name))
        return replace(
            kept, fate=Fate.REWRITTEN, person=wanted, present=present, takes_wounds=scripted
        )


def _wounds(one: Person) -> tuple[int, bool]:
    return one.wounds, one.dead


def _written(one: Person) -> object:
    """Pick the fields of a person that `people.rewrite` changes."""
    return one.sheet, one.edit, one.portrait, one.maximum, one.defence, one.in_band, one.manual


def _changes_script(ctx: Context, game: Game, steps: list[Step]) -> bool:
    script, parts = ctx.store[Scripts].get(ctx.guild_id), ctx.store[Parts].of(ctx.guild_id)
    stored = script and (script.title, script.briefing, script.pace, script.scenes)
    return (
        stored != (game.title, game.briefing, game.pace, game.scenes)
        or tuple(part.person for part in parts) != game.parts
        or any(step.part and step.fate is Fate.ADDED for step in steps)
    )


def _no_room(ctx: Context, steps: list[Step], going: list[Character]) -> str | None:
    new = [step for step in steps if step.fate is Fate.ADDED and not step.person.retired]
    npcs = sum(step.person.npc for step in new) - sum(one.npc for one in going)
    if full := saving.over_limit(ctx, max(npcs, 0), npc=True):
        return full
    arriving = Counter(step.player for step in new if not step.person.npc)
    for player, count in arriving.items():
        if player and not saving.has_room(ctx, player.id, count):
            return f"{player.name} would have more than {saving.MOST_PER_PLAYER} characters."
    return saving.too_many_unclaimed(ctx, arriving[None])


def preview(ctx: Context, upload: Upload) -> Preview | list[Problem]:
    """Plan a game file's load for a Navigator, and keep the upload for a day if it can be loaded.

    If a “To:” names someone whom neither the file nor the server has, list those problems instead.
    """
    ctx.require_navigator()
    if problems := _unknown_names(ctx, upload.game_file):
        return problems
    upload = _without_personal_data(ctx, upload)
    seen, shown = _preview(ctx, upload), upload.game_file.unmarked_shown
    wanted = seen.plan.does_anything or (shown and plan(ctx, shown, upload.players).does_anything)
    if seen.plan.no_room or not wanted:
        return seen
    return replace(seen, draft_id=drafts.keep_for_a_day(ctx, upload, _UPLOAD))


def _preview(ctx: Context, upload: Upload) -> Preview:
    file = upload.game_file
    rare_skills = _skills_nobody_has(ctx, file.game)
    return Preview(file, plan(ctx, file.game, upload.players), rare_skills, upload.erased)


def preview_again(ctx: Context, draft_id: int) -> Preview:
    """Show a Navigator a stored upload's preview, against the server as it is now."""
    return replace(_preview(ctx, drafts.peek(ctx, draft_id, _UPLOAD)), draft_id=draft_id)


def _unknown_names(ctx: Context, file: GameFile) -> list[Problem]:
    """List a problem for each name after “To:” that neither the file nor the server has."""
    players = ctx.store.characters.players(ctx.guild_id)
    known = {fold(one.name) for one in players} | {fold(it.name) for it in file.game.characters}
    return sorted({problem for name, problem in file.outsiders if fold(name) not in known})


def _skills_nobody_has(ctx: Context, game: Game) -> list[str]:
    """List the skills that the game tests and no part (or, with no cast, no player) has."""
    sheets = [one.sheet for one in game.parts if not one.npc] or [
        current_sheet(ctx, one)
        for one in ctx.store.characters.players(ctx.guild_id)
        if one.sheet_id
    ]
    held = {skill_key(skill.name) for sheet in sheets for skill in sheet.skills}
    asked = (thing.skill for scene in game.scenes for thing in scene.things if thing.skill)
    return list(dict.fromkeys(one for one in asked if sheets and skill_key(one) not in held))


def _without_personal_data(ctx: Context, upload: Upload) -> Upload:
    """Drop the characters of players who have erased their data lately, except any made since.

    Of a player who is not on the server, and so could not erase them, also drop the portrait and
    the reason why their dossier was returned.
    """
    file = upload.game_file
    characters = tuple(
        one
        if one.player_id in (None, *upload.players)
        else replace(one, portrait="", returned_because="")
        for one in file.game.characters
        if not erased_lately(ctx, one.player_id, one.name)
    )
    shown = file.unmarked_shown and replace(file.unmarked_shown, characters=characters)
    game = replace(file.game, characters=characters)
    dropped = len(file.game.characters) - len(characters)
    return Upload(replace(file, game=game, unmarked_shown=shown), upload.players, dropped)


def load(ctx: Context, draft_id: int, version: int, shows_unmarked: bool) -> Plan | Preview:
    """Load a previewed game for a Navigator, or preview it afresh if `version` is outdated.

    With `shows_unmarked`, text that the file does not mark for players is shown to them too.
    """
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
        if step.takes_wounds:
            ownership.set_condition(step.existing, people.condition_of(person), told)
    if step.fate is not Fate.ADDED:
        return step.existing
    character = people.create(ctx, person, told)
    if step.player:
        ownership.give(ctx, character, step.player.id, active=person.active)
    ownership.set_retired(ctx, character, retired=person.retired)
    return character


def _replace_script(
    ctx: Context, game: Game, file: GameFile, made: list[tuple[Step, Character | None]]
) -> None:
    """Store the file's script, parts and pictures in place of the server's.

    If the server has no current run, begin one with what the file marks ✓ as already used.
    """
    store, guild_id = ctx.store, ctx.guild_id
    _follow_new_titles(ctx, game)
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


def _follow_new_titles(ctx: Context, game: Game) -> None:
    """Rename the run's scenes and ✓ marks where the file retitles a scene or a thing.

    A scene is known by its index, and a thing by being otherwise the same.
    """
    script, run = ctx.store[Scripts].get(ctx.guild_id), ctx.store.runs.current(ctx.guild_id)
    if script is None or run is None:
        return
    old, new = ([one.title for one in scenes] for scenes in (script.scenes, game.scenes))
    renamed = {a: b for a, b in zip(old, new, strict=False) if a not in new and b not in old}
    things = {one.title: one.things for one in game.scenes}
    retitled = {
        (scene.title, before.heading): after.heading
        for scene in script.scenes
        for before, after in product(
            scene.things, things.get(renamed.get(scene.title, scene.title), ())
        )
        if after not in scene.things and replace(before, title=after.title) == after
    }
    run.postings = [
        replace(
            it,
            scene=renamed.get(it.scene, it.scene),
            thing=retitled.get((it.scene, it.thing), it.thing),
        )
        for it in run.postings
    ]
    ctx.store.runs.save(run)
    for scene in (one for one in ctx.store.scenes.of_run(run.id) if one.name in renamed):
        scene.name = renamed[scene.name]
        ctx.store.scenes.save(scene)
        redraw_board(ctx, scene.id)


def _keep_recap(ctx: Context, past: PastScene, made: list[tuple[Step, Character | None]]) -> None:
    """Store an imported recap, with the ids of the file's players' characters that it names.

    Erasing the player of any of them deletes the recap.
    """
    text = past.recap.replace("\\", "")

    def is_named(step: Step) -> bool:
        name = step.person.name
        return name in text and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text))

    def came_with_it(step: Step, character: Character) -> bool:
        return step.fate is Fate.ADDED or character.owner_id == step.person.player_id

    players = ((step, one) for step, one in made if one and not one.npc)
    ids = [one.id for step, one in players if came_with_it(step, one) and is_named(step)]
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
    """Delete each previewed game file that holds a saved copy of the character."""
    names = {fold(version.body.name) for version in ctx.store.sheets.of(character.id)}
    for draft in ctx.store.drafts.with_field(character.guild_id, "game_file"):
        held = _UPLOAD.validate_json(draft.body).game_file.game.characters
        if any(fold(person.name) in names for person in held):
            ctx.store.drafts.delete(draft)
