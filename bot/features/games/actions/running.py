"""What the Navigator's panel shows of a run, and posting what is prepared for its scenes."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from bot.core import seats
from bot.core.context import Context, Refusal, Way
from bot.core.drafts import fingerprint
from bot.features.challenges.actions import setting
from bot.features.challenges.actions.challenges import Terms
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.availability import free_for_round
from bot.features.games.actions import table
from bot.features.games.actions.cast import unclaimed
from bot.features.games.actions.table import Leaf
from bot.features.games.tables import Part, Parts, Past, PastScenes, Script, Scripts
from bot.features.story.actions import saying
from bot.gamefile.game import PreparedScene, Thing, ThingKind, split_pictures
from bot.names import fold
from bot.rules.levels import Level
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.posts import PostKind
from bot.store.scenes import Posting, Scene

ICONS = {
    ThingKind.CHECK: "🔎",
    ThingKind.CHALLENGE: "🧩",
    ThingKind.CLUE: "🔍",
    ThingKind.HANDOUT: "📜",
}
# Used in place of a thing's index to mean the scene's opening.
OPENING = -1
# The lines of text that fit a phone on a panel's first page, with all its controls, and later ones.
_BRIEFING_LINES, _SCENE_LINES, _LATER_LINES = 7, 6, 14


@dataclass(frozen=True)
class Desk:
    """A server's script, parts and running scenes, and what is posted, for the Navigator's panel.

    A scene's `place` is its index in the script.
    """

    script: Script | None
    parts: list[Part]
    # The parts' characters that are in play, by the parts' names.
    characters: dict[str, Character]
    # The run's running scenes, the main scene first, and the scene to go back to.
    running: list[Scene]
    at_hand: Scene | None
    # How often each scene has been opened, and each thing posted, by title and heading.
    times: Counter[tuple[str, str]]
    # The scene that was last opened where the game is played.
    latest: str | None
    card_posted: bool
    unclaimed: int
    has_past: bool
    # The panel is in the Navigators' channel, and the game has no channel of play yet.
    away: bool

    @property
    def scenes(self) -> tuple[PreparedScene, ...]:
        return self.script.scenes if self.script else ()

    @property
    def version(self) -> int:
        """A digest of the script's titles, which shows if a button's indexes are outdated."""
        return fingerprint([(one.title, [it.title for it in one.things]) for one in self.scenes])

    def place_of(self, title: str | None) -> int | None:
        return next((at for at, one in enumerate(self.scenes) if one.title == title), None)

    def running_at(self, place: int) -> Scene | None:
        return next((one for one in self.running if one.name == self.scenes[place].title), None)

    def played(self, place: int) -> bool:
        return bool(self.times[self.scenes[place].title, ""])

    def next_after(self, title: str | None) -> int | None:
        """Find the index of the first unplayed scene after this title, or from the start.

        After a scene that was opened again it is the very next, which may have been left unplayed.
        """
        after = self.place_of(title)
        later = range(0 if after is None else after + 1, len(self.scenes))
        gone_back = self.times[title or "", ""] > 1
        return next((place for place in later if gone_back or not self.played(place)), None)

    def down(self, place: int) -> list[tuple[str, Character | None]]:
        """List by name the scene's NPCs who are fallen or out of play, unless written as fallen."""
        there = {*self.scenes[place].npcs, *self.scenes[place].reveals}
        people = (part.person for part in self.parts if part.person.name in there)
        found = ((it.name, self.characters.get(it.name)) for it in people if it.wounds < it.maximum)
        return [(name, one) for name, one in found if one is None or not one.standing]


@dataclass(frozen=True)
class SceneView:
    desk: Desk
    place: int
    notes: Leaf
    # The indexes of the things that no player would get.
    for_nobody: set[int]


class Portrayal(NamedTuple):
    """A page of what the script says of one person, and whether they are an NPC free to attack."""

    desk: Desk
    character: Character
    text: Leaf
    can_attack: bool


@dataclass(frozen=True)
class PostQuestion:
    """A request to confirm posting a thing again, or outside its own scene."""

    desk: Desk
    place: int
    index: int
    # The scene in which the thing would be posted.
    scene: Scene
    times: int

    @property
    def answer(self) -> str:
        return str(fingerprint((self.scene.id, self.times)))


def posted(ctx: Context) -> list[Posting]:
    """List what has been opened and posted in the run, less what was taken back or undone."""
    run = ctx.store.runs.current(ctx.guild_id)
    return [one for one in run.postings if _still_counts(ctx, one)] if run else []


def _still_counts(ctx: Context, posting: Posting) -> bool:
    store = ctx.store
    if posting.entry_id:
        return store.passages.of_entry(posting.entry_id) is not None
    if not (posting.thing and posting.scene_id):
        return True
    for challenge in store[Challenges].in_scene(store.scenes[posting.scene_id]):
        if posting.thing == f"{ThingKind.CHALLENGE}: {challenge.name}" and challenge.number:
            return True
        if posting.thing == f"{ThingKind.CHECK}: {challenge.title}" and any(
            one.state is not State.UNDONE for one in store.contests.attempts(challenge.id)
        ):
            return True
    return False


def desk(ctx: Context, version: int | None = None) -> Desk:
    """Gather the game's state for a Navigator's panel. Refuse if `version` is outdated."""
    ctx.require_navigator()
    store, guild_id = ctx.store, ctx.guild_id
    run, postings = store.runs.current(guild_id), posted(ctx)
    scenes = store.scenes.of_run(run.id) if run else []
    opened = [one.name for one in scenes if run and one.channel_id == run.channel_id]
    opened = opened or [one.scene for one in postings if not one.thing]
    seen = Desk(
        store[Scripts].get(guild_id),
        store[Parts].of(guild_id),
        {part.person.name: one for part, one in table.in_play(ctx, guild_id)},
        table.running_scenes(ctx),
        table.scene_at_hand(ctx),
        Counter((one.scene, one.thing) for one in postings),
        opened[-1] if opened else None,
        any(card.live for card in store.posts.about(guild_id, PostKind.CAST)),
        len(unclaimed(ctx, guild_id)),
        bool(store[PastScenes].count(guild_id)),
        seats.in_office(table.at_table(ctx)),
    )
    if version not in (None, seen.version):
        raise Refusal("The game has changed since that panel, so nothing was done.", Way.GAME)
    return seen


def briefing(ctx: Context, page: int = 0) -> tuple[Desk, Leaf]:
    """Give a Navigator the panel with one page of the game's briefing."""
    seen = desk(ctx)
    return seen, table.leaf(
        ctx, seen.script.briefing if seen.script else "", page, _LATER_LINES, _BRIEFING_LINES
    )


def scene_view(ctx: Context, version: int | None, place: int, page: int = 0) -> SceneView:
    """Give a Navigator the panel of the script's scene at index `place`, with a page of notes."""
    seen = desk(ctx, version)
    script, scene = seen.scenes[place], seen.running_at(place) or seen.at_hand
    there = table.at_table(ctx, scene)
    for_nobody = {at for at, one in enumerate(script.things) if not _reaches_anyone(there, one)}
    first = max(_SCENE_LINES - len(script.things), 1)
    return SceneView(
        seen, place, table.leaf(ctx, script.notes, page, _LATER_LINES, first), for_nobody
    )


def current(ctx: Context) -> SceneView | tuple[Desk, Leaf]:
    """Give a Navigator the panel of the run's scene here, or else its main one, or the briefing."""
    seen = desk(ctx)
    place = seen.place_of(seen.at_hand.name) if seen.at_hand else None
    return briefing(ctx) if place is None else scene_view(ctx, None, place)


def read_thing(ctx: Context, version: int, place: int, index: int) -> tuple[Desk, Leaf]:
    """Give a Navigator the text of the thing at `index` in scene `place`, or of its `OPENING`."""
    seen = desk(ctx, version)
    scene = seen.scenes[place]
    return seen, table.whole(ctx, scene.opening if index == OPENING else scene.things[index].text)


def read_part(ctx: Context, character_id: int, page: int) -> Portrayal:
    """Give a Navigator a page of a part's introduction, brief and notes."""
    seen, part = desk(ctx), ctx.store[Parts].played_by(character_id)
    if part is None or part.guild_id != ctx.guild_id:
        raise Refusal("They are no longer in the game.", Way.GAME)
    person = part.person
    labelled = {"Introduction": person.introduction, "Brief": person.brief}
    told = [f"**{label}**\n{text}" for label, text in labelled.items() if text]
    notes = f"**Only for you**\n{person.notes}" if person.notes and told else person.notes
    text = "\n\n".join([*told, notes])
    character = ctx.store.characters[character_id]
    can_attack = character.npc and seen.at_hand and free_for_round(ctx, seen.at_hand, [character])
    return Portrayal(seen, character, table.leaf(ctx, text, page), bool(can_attack))


def past_scenes(ctx: Context) -> list[Past]:
    """Give a Navigator the recaps that were imported from another server."""
    ctx.require_navigator()
    return ctx.store[PastScenes].of(ctx.guild_id)


def _listeners(ctx: Context, thing: Thing) -> list[Character]:
    """List the characters that a thing's “To:” names, less any retired or without a player."""
    parts = {part.person.name for part in ctx.store[Parts].of(ctx.guild_id)}
    own = (ctx.store.characters.named(ctx.guild_id, fold(it)) for it in thing.to if it not in parts)
    named = (*table.characters_by_name(ctx, thing.to), *filter(None, own))
    return [one for one in named if one.player_id and not one.retired]


def _reaches_anyone(ctx: Context, thing: Thing) -> bool:
    if thing.to:
        return bool(_listeners(ctx, thing))
    return thing.kind is not ThingKind.CHECK or bool(setting.members(ctx, None))


def post_thing(
    ctx: Context, version: int, place: int, index: int, agreed: str | None
) -> PostQuestion | setting.Answer | None:
    """Post the thing at `index` in scene `place`, or its `OPENING`, for a Navigator.

    For a repeat, or a thing of another scene, give a question until `agreed` is its `answer`.
    """
    seen = desk(ctx, version)
    script, scene = seen.scenes[place], seen.running_at(place) or seen.at_hand
    if scene is None:
        raise Refusal("No scene of the game is running. Open one first.")
    thing = None if index == OPENING else script.things[index]
    times = seen.times[script.title, thing.heading if thing else ""]
    question = PostQuestion(seen, place, index, scene, times)
    if (question.times or scene.name != script.title) and agreed != question.answer:
        return question
    there, (_, run) = table.at_table(ctx, scene), table.loaded(ctx)
    if thing is None:
        post_opening(there, scene, script)
        run.postings.append(Posting(script.title, scene_id=scene.id))
        ctx.store.runs.save(run)
        return None
    if not _reaches_anyone(there, thing):
        nobody = (
            f"Nobody plays {', '.join(thing.to)}" if thing.to else "No player is standing there"
        )
        raise Refusal(f"{nobody}, so {thing.title} was not posted.")
    seats.involve(ctx, scene, *(one.id for one in table.characters_by_name(ctx, thing.reveals)))
    answer = _set_obstacle(there, thing) if thing.earned else None
    entry_id = None if thing.earned else _hand_out(there, scene, thing)
    run.postings.append(Posting(script.title, thing.heading, scene.id, entry_id))
    ctx.store.runs.save(run)
    return answer


def post_opening(ctx: Context, scene: Scene, script: PreparedScene) -> None:
    words, pictures = split_pictures(script.opening)
    saying.post_prepared(ctx, scene, table.as_story(words), pictures)


def _hand_out(ctx: Context, scene: Scene, thing: Thing) -> int:
    listeners, (words, pictures) = _listeners(ctx, thing), split_pictures(thing.text)
    text = f"{ICONS[thing.kind]} **{thing.title}**\n{table.as_story(words)}".strip()
    return saying.post_prepared(ctx, scene, text, pictures, listeners).id


def _set_obstacle(ctx: Context, thing: Thing) -> setting.Answer:
    is_check, (words, pictures) = thing.kind is ThingKind.CHECK, split_pictures(thing.text)
    return setting.set_prepared(
        ctx,
        setting.Obstacle(
            thing.level or Level.NONE,
            thing.skill,
            table.as_story(words),
            None if is_check else Terms(thing.title, thing.minutes, thing.one_try),
            tuple(one.id for one in setting.members(ctx, None)) if is_check else (),
            thing.secret,
            title=thing.title,
            pictures=tuple(pictures),
        ),
    )
