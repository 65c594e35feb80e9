"""Working out what loading a game would add, change and skip."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.core import lookup
from bot.core.context import Context
from bot.core.fingerprints import fingerprint
from bot.features.characters.actions import saving
from bot.features.club.actions.belongings import Player, Question, question_for
from bot.features.games.actions.people import as_person, condition_of, travelling
from bot.features.games.actions.table import in_play
from bot.features.games.tables import Games, Parts, PastScenes, Prepared
from bot.gamefile.game import UNTITLED, Game, PastScene, Person, PreparedScene
from bot.sheets.names import fold
from bot.store.characters import Character


@dataclass(frozen=True)
class Upload:
    game: Game
    # The names of the file's players who are on this server, by their ids.
    players: dict[int, str] = field(default_factory=dict)


class Change(Enum):
    SHEET = auto()
    PORTRAIT = auto()
    WOUNDS = auto()
    RETIREMENT = auto()
    PLAYER = auto()


@dataclass(frozen=True)
class Step:
    """What becomes of one person of the file."""

    person: Person
    player: Player | None
    existing: Character | None = None
    present: Person | None = None
    changes: tuple[Change, ...] = ()
    # What a change of player would destroy.
    loses: Question | None = None

    @property
    def clashes(self) -> bool:
        """Whether an NPC has a character's name, or the other way round."""
        return self.existing is not None and self.existing.npc != self.person.npc

    @property
    def needs_asking(self) -> bool:
        return bool(self.changes and self.existing and self.existing.owner_id)


@dataclass(frozen=True)
class Plan:
    game: Game
    steps: list[Step]
    # What is prepared now, and whether the file's takes its place.
    present: Prepared | None
    prepares: bool
    new_past: list[PastScene]
    no_room: str | None
    # Those of the present game whom the file no longer has.
    dropped: list[str]

    @property
    def version(self) -> int:
        """A digest that changes with anything that the preview says."""
        steps = [
            (s.existing and s.existing.id, s.changes and s.present, s.loses) for s in self.steps
        ]
        return fingerprint((steps, self.prepares, self.present and self.present.title))

    @property
    def does_anything(self) -> bool:
        changing = any(step.changes or not step.existing for step in self.steps)
        return self.prepares or changing or bool(self.new_past)


def plan(ctx: Context, upload: Upload) -> Plan:
    ctx.require_navigator()
    game, store = upload.game, ctx.store
    everyone = (*lookup.npcs(ctx), *store.characters.players(ctx.guild_id))
    present, parts = store[Games].get(ctx.guild_id), store[Parts].of(ctx.guild_id)
    # A part is still itself when its player has renamed it.
    played = ((part.as_loaded.name, store.characters[part.character_id]) for part in parts)
    by_name = {
        fold(name): one
        for name, one in played
        if one.name_key and present and present.title == game.title
    }
    by_name |= {fold(one.name): one for one in everyone}
    steps = [_step(ctx, one, by_name.get(fold(one.name)), upload.players) for one in game.people]
    known = store[PastScenes].known(ctx.guild_id)
    past = [scene for scene in game.past if (scene.title, scene.began) not in known]
    kept = [step.existing for step in steps]
    dropped = [one.name for _, one in in_play(ctx, ctx.guild_id) if one not in kept]
    prepares = _prepares(ctx, game, steps)
    return Plan(game, steps, present, prepares, past, _no_room(ctx, steps), dropped)


def _step(
    ctx: Context, person: Person, existing: Character | None, players: dict[int, str]
) -> Step:
    player_id = person.player_id
    player = Player(player_id, players[player_id]) if player_id and player_id in players else None
    if existing is None or existing.npc != person.npc:
        return Step(person, player, existing)
    present = as_person(ctx, existing)
    changes = tuple(_changes(person, present, player))
    loses = question_for(ctx, existing, player) if Change.PLAYER in changes else None
    return Step(person, player, existing, present, changes, loses)


def _changes(person: Person, present: Person, player: Player | None) -> Iterator[Change]:
    """List what differs. What the file does not mention, such as a wound, stays as it is."""

    def sheets(one: Person) -> object:
        both = (sheet and travelling(sheet, npc=one.npc) for sheet in (one.sheet, one.edit))
        return *both, one.maximum, one.defence, one.superior, one.returned_because

    if sheets(person) != sheets(present) or person.approved > present.approved:
        yield Change.SHEET
    if person.portrait not in ("", present.portrait):
        yield Change.PORTRAIT
    if person.wounds and condition_of(person) != condition_of(present):
        yield Change.WOUNDS
    if player and player.id != present.player_id:
        yield Change.PLAYER
    if person.retired != present.retired and (person.retired or not present.player_id):
        yield Change.RETIREMENT


def _prepares(ctx: Context, game: Game, steps: list[Step]) -> bool:
    """Say whether the file has something prepared that the server has not."""
    present, parts = ctx.store[Games].get(ctx.guild_id), ctx.store[Parts].of(ctx.guild_id)
    if not (game.briefing or game.scenes or game.parts):
        return present is None and game.title != UNTITLED
    if present is None:
        return True
    clashing = {step.person.name for step in steps if step.clashes}
    ours = {
        _texts(part.as_loaded) for part in parts if ctx.store.characters[part.character_id].name_key
    }
    theirs = {_texts(one) for one in game.parts if one.name not in clashing}
    scenes = with_marks(game.scenes, present.scenes)
    return (game.title, game.briefing, scenes, theirs) != (
        present.title,
        present.briefing,
        present.scenes,
        ours,
    )


def _texts(person: Person) -> tuple[str, ...]:
    return person.name, person.introduction, person.brief


def with_marks(
    scenes: tuple[PreparedScene, ...], earlier: tuple[PreparedScene, ...]
) -> tuple[PreparedScene, ...]:
    """Mark as used whatever was so in an earlier version of the game."""
    used = {(scene.title, "") for scene in earlier if scene.used}
    used |= {(scene.title, one.title) for scene in earlier for one in scene.things if one.used}
    return tuple(
        replace(
            scene,
            used=scene.used or (scene.title, "") in used,
            things=tuple(
                replace(one, used=one.used or (scene.title, one.title) in used)
                for one in scene.things
            ),
        )
        for scene in scenes
    )


def _no_room(ctx: Context, steps: list[Step]) -> str | None:
    new = [step for step in steps if not (step.existing or step.person.retired)]
    if full := saving.over_limit(ctx, sum(step.person.npc for step in new), npc=True):
        return full
    handed = (step for step in steps if Change.PLAYER in step.changes)
    arriving = Counter(step.player for step in (*new, *handed) if not step.person.npc)
    for player, count in arriving.items():
        if player and not saving.has_room(ctx, player.id, count):
            return f"{player.name} would have more than {saving.MOST_PER_PLAYER} characters."
    return saving.too_many_unclaimed(ctx, arriving[None])
