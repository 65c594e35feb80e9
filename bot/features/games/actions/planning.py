"""Working out what loading a game would do. It changes no character that somebody plays."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.core import lookup
from bot.core.context import Context
from bot.core.fingerprints import fingerprint
from bot.core.skills import current_sheet
from bot.features.characters.actions import saving
from bot.features.club.actions.belongings import Player
from bot.features.contests.actions.views import ContestView
from bot.features.games.actions import ending, people
from bot.features.games.actions.table import in_play, running_scenes
from bot.features.games.tables import Part, Parts, PastScenes, Scripts
from bot.gamefile.game import Game, GameFile, PastScene, Person
from bot.names import fold, skill_key
from bot.sheets.results import Problem
from bot.store.characters import Character
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Upload:
    game_file: GameFile
    # The names of the file's players who are on this server, by their ids.
    players: dict[int, str] = field(default_factory=dict)


class Fate(Enum):
    ADDED = auto()
    # An untaken part or an NPC that an earlier load made, which gets the file's sheet.
    REWRITTEN = auto()
    KEPT = auto()
    # One of the server's own has its name.
    LEFT_OUT = auto()


@dataclass(frozen=True)
class Step:
    """What becomes of one person of the file."""

    fate: Fate
    # As it is to be made: as a save has it, or else as the script does.
    person: Person
    # As the script has it.
    part: Person | None
    player: Player | None = None
    existing: Character | None = None
    present: Person | None = None

    @property
    def is_saved(self) -> bool:
        """Whether the file says how it stands after play."""
        return self.part is None or self.person.part is not None


@dataclass(frozen=True)
class Plan:
    game: Game
    steps: list[Step]
    # The title of the server's script, and whether the file's differs from it in anything.
    earlier: str | None
    changes_script: bool
    # The characters of parts that the script would no longer have.
    dropped: list[Character]
    # What that, or putting another game away, would end.
    scenes: list[Scene]
    contests: list[ContestView]
    new_past: list[PastScene]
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
        """A digest of what the preview says would be changed or destroyed."""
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


def plan(ctx: Context, game: Game, players: dict[int, str]) -> Plan:
    ctx.require_navigator()
    script, playing = ctx.store[Scripts].get(ctx.guild_id), in_play(ctx, ctx.guild_id)
    same = script is not None and script.title == game.title
    made = _made_of(game, playing) if same else {}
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
        _no_room(ctx, steps, going),
    )


def _made_of(
    game: Game, playing: list[tuple[Part, Character]]
) -> dict[str, tuple[Part, Character]]:
    """Find, for each of the file's parts, the character that an earlier load made of it."""
    wanted = {(fold(one.name), one.npc): one.name for one in game.parts}
    made: dict[str, tuple[Part, Character]] = {}
    for part, character in playing:
        if name := wanted.get((fold(part.person.name), character.npc)):
            made[name] = part, character
    for part, character in playing:
        # The file may have followed a change of the character's name.
        name = wanted.get((fold(character.name), character.npc))
        if name and (fold(part.person.name), character.npc) not in wanted:
            made.setdefault(name, (part, character))
    return made


class _Steps:
    """Decides each person's fate in turn, so that no two take one name."""

    def __init__(self, ctx: Context, players: dict[int, str], going: list[Character]) -> None:
        self._ctx, self._players, gone = ctx, players, {one.id for one in going}
        everyone = (*lookup.npcs(ctx), *ctx.store.characters.players(ctx.guild_id))
        self._holders = {fold(one.name): one for one in everyone if one.id not in gone}
        self._taken = set(self._holders)

    def of(self, game: Game, made: dict[str, tuple[Part, Character]]) -> list[Step]:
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

    def _part(self, part: Person, person: Person, made: tuple[Part, Character] | None) -> Step:
        person = replace(person, portrait=person.portrait or part.portrait)
        if made is None:
            return self._new(person, part)
        written, character = made[0].person, made[1]
        present = people.as_person(self._ctx, character)
        kept = Step(
            Fate.KEPT,
            person,
            part,
            self._player(person),
            character,
            people.travelling(present, written),
        )
        # A save's sheet for a part that had a player is that player's work.
        source = part if person.player_id else person
        is_free = fold(source.name) not in self._taken or fold(source.name) == fold(present.name)
        sheet = replace(
            source.sheet,
            name=source.name if is_free else present.name,
            notes=people.personal_notes(present, written) | source.sheet.notes,
        )
        wanted = replace(source, sheet=sheet, portrait=source.portrait or present.portrait)
        if character.owner_id or not wanted.approved or _written(wanted) == _written(present):
            return kept
        self._taken.add(fold(wanted.name))
        return replace(kept, fate=Fate.REWRITTEN, person=wanted, present=present)


def _written(one: Person) -> object:
    """Pick what `people.rewrite` changes."""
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


def nobodys_names(ctx: Context, file: GameFile) -> list[Problem]:
    """Find each name after “To:” that neither the file nor the server has."""
    players = ctx.store.characters.players(ctx.guild_id)
    known = {fold(one.name) for one in players} | {fold(it.name) for it in file.game.characters}
    return sorted({problem for name, problem in file.outsiders if fold(name) not in known})


def skills_nobody_has(ctx: Context, game: Game) -> list[str]:
    """List the skills of checks and challenges that the cast lacks or, with none, the server."""
    sheets = [one.sheet for one in game.parts if not one.npc] or [
        current_sheet(ctx, one)
        for one in ctx.store.characters.players(ctx.guild_id)
        if one.sheet_id
    ]
    held = {skill_key(skill.name) for sheet in sheets for skill in sheet.skills}
    asked = (thing.skill for scene in game.scenes for thing in scene.things if thing.skill)
    return list(dict.fromkeys(one for one in asked if sheets and skill_key(one) not in held))
