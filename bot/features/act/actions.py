"""What Act offers one person, found by the checks that would refuse each thing. It only reads."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial

from bot.core import lookup, seats
from bot.core.audience import audience_of, only_visible
from bot.core.context import Context, NotOnRecord, Refusal, Way
from bot.core.skills import ANY_ATTACK, repertoire
from bot.features.care import actions as care
from bot.features.characters.actions.choices import common_skills
from bot.features.club.tables import Claims
from bot.features.contests.actions.availability import can_help, require_unengaged
from bot.features.games.actions.cast import free_parts
from bot.features.games.tables import Parts
from bot.features.killing import actions as killing
from bot.features.npcs.actions import rounds
from bot.features.rulings.actions import undo
from bot.features.story.actions import reading, saying
from bot.features.turns.actions import costs, flow
from bot.features.turns.actions.flow import Turn
from bot.rules.sheet import Stance
from bot.store.characters import Among, Character
from bot.store.scenes import Scene

# As many as a menu holds.
MOST_OPTIONS = 25
# The most players who are taken to play together, and not to be a club.
ONE_TABLE = 6


class Deed(StrEnum):
    """Something that Act starts with a form."""

    ATTACK = auto()
    CONTEST = auto()
    SPEAK = auto()
    TREAT = auto()
    FINISH = auto()
    CHECK = auto()
    CHALLENGE = auto()
    HEAL = auto()
    WOUND = auto()
    EDGE = auto()
    SCENE = auto()


_OF_A_CHARACTER = (Deed.ATTACK, Deed.CONTEST, Deed.SPEAK, Deed.TREAT, Deed.FINISH)
_OF_A_NAVIGATOR = (Deed.SPEAK, *(deed for deed in Deed if deed not in _OF_A_CHARACTER))
_AIMED_AT = dict.fromkeys(Deed, Among.STANDING) | {
    Deed.TREAT: Among.WOUNDED,
    Deed.HEAL: Among.WOUNDED,
    Deed.FINISH: Among.UNCONSCIOUS,
    Deed.CHECK: Among.STANDING_PLAYERS,
}


@dataclass(frozen=True)
class Playing:
    """What the actor can do with one character."""

    character: Character
    deeds: list[Deed]
    # Why the character cannot declare now.
    why_not: str | None
    can_pass: bool
    can_join: bool
    has_brief: bool
    # A prepared scene runs here without the character, and a part is free.
    can_take_part: bool


@dataclass(frozen=True)
class Navigating:
    """What a Navigator can do with no character."""

    deeds: list[Deed]
    has_game: bool
    has_npcs: bool
    # Why no NPC can be sent to attack now.
    why_no_round: str | None
    can_undo: bool


@dataclass(frozen=True)
class Newcomer:
    """What someone with nobody to play is offered, besides a template and the builder."""

    has_free_parts: bool
    # Their own latest character that could come back.
    retired: Character | None
    has_claim_waiting: bool


@dataclass(frozen=True)
class StoryPost:
    """The story post whose Act was pressed."""

    passage_id: int
    speaker_id: int | None
    can_edit: bool
    can_take_back: bool


@dataclass(frozen=True)
class Offer:
    """Everything on one person's Act panel, apart from what waits on them."""

    scene: Scene | None
    turn: Turn | None
    playing: Playing | None
    navigating: Navigating | None
    newcomer: Newcomer | None
    post: StoryPost | None
    # Other characters with which the actor could act.
    others: list[Character]
    # The character was picked from `others`.
    is_chosen: bool
    recap_id: int | None


@dataclass(frozen=True)
class Choices:
    """What the form of a deed offers, and what it has filled in."""

    deed: Deed
    character: Character | None
    # The ids of those who are seated in the scene.
    cast: list[int]
    # Whom it can be aimed at, those in the scene first.
    targets: list[Character]
    chosen_ids: list[int] = field(default_factory=list)
    skills: list[Stance] = field(default_factory=list)
    skill: str | None = None
    can_gather: bool = False
    # For a Navigator: whom they can speak as, and the skills that a check can ask for.
    speakers: list[Character] = field(default_factory=list)
    skill_names: list[str] = field(default_factory=list)
    scene_number: int = 0

    @property
    def character_id(self) -> int | None:
        return self.character.id if self.character else None


def offer(ctx: Context, passage_id: int | None, character_id: int | None) -> Offer:
    """Find what the actor can do here, with the chosen character or else with their own."""
    scene, own = seats.scene_in_reach(ctx), seats.played_here(ctx, ctx.actor.user_id)
    turn = flow.current(ctx, scene) if scene and scene.turn else None
    character = _find(ctx, character_id) if character_id else next(iter(own), None)
    owned = ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id)
    others = [one for one in owned if one.standing]
    others += _nearest(ctx, Among.STANDING, npcs_first=True) if ctx.navigates else ()
    is_new = not (ctx.navigates or others) and (character is None or character.dead)
    return Offer(
        scene=scene,
        turn=turn,
        playing=_playing(ctx, character, turn, own == [character]) if character else None,
        navigating=_navigating(ctx, scene) if ctx.navigates and not character_id else None,
        newcomer=_newcomer(ctx, owned) if is_new else None,
        post=_story_post(ctx, passage_id),
        others=list({c.id: c for c in others if c is not character}.values())[:MOST_OPTIONS],
        is_chosen=bool(character_id),
        recap_id=scene.id if scene else _last_scene_id(ctx),
    )


def _playing(ctx: Context, character: Character, turn: Turn | None, by_default: bool) -> Playing:
    refusals = {deed: _why_not(partial(_require, ctx, deed, character)) for deed in _OF_A_CHARACTER}
    is_own = character.owner_id == ctx.actor.user_id
    seated = turn and character.id in ctx.store.scenes.cast(turn.scene.id)
    has_brief = is_own and ctx.store[Parts].played_by(character.id) is not None
    partless = ctx.scene and ctx.scene.run_id and not (has_brief or ctx.navigates)
    return Playing(
        character=character,
        deeds=[deed for deed, why_not in refusals.items() if why_not is None],
        why_not=refusals[Deed.ATTACK],
        can_pass=bool(is_own and turn and character in (*turn.players, *turn.unseen)),
        can_join=bool(by_default and turn and character.standing and not seated),
        has_brief=has_brief,
        can_take_part=bool(partless and character.id not in ctx.cast and free_parts(ctx).members),
    )


def _navigating(ctx: Context, scene: Scene | None) -> Navigating:
    # A menu's worth of NPCs shows whether any is free, unless a turn's could all have moved.
    some = ctx.store.characters.some
    npcs = some(ctx.guild_id, Among.STANDING_NPCS, hidden_too=False, limit=MOST_OPTIONS)
    npcs += seats.seated(ctx, scene) if scene else ()
    return Navigating(
        deeds=[d for d in _OF_A_NAVIGATOR if not _why_not(partial(_require, ctx, d, None))],
        has_game=ctx.store.runs.current(ctx.guild_id) is not None,
        has_npcs=bool(some(ctx.guild_id, Among.NPCS, hidden_too=True, limit=1)),
        why_no_round=_why_not(lambda: rounds.by_default(ctx, seats.place_for_all(ctx), npcs)),
        can_undo=bool(undo.candidates(ctx, 1)),
    )


def _newcomer(ctx: Context, owned: list[Character]) -> Newcomer:
    retired = (one for one in reversed(owned) if one.retired and not one.dead)
    any_free, claims = lookup.any_unclaimed(ctx), ctx.store[Claims].waiting(ctx.guild_id)
    return Newcomer(
        has_free_parts=any_free and bool(free_parts(ctx).members),
        retired=next(retired, None),
        has_claim_waiting=any(claim.user_id == ctx.actor.user_id for claim in claims),
    )


def _last_scene_id(ctx: Context) -> int | None:
    """Find this channel's latest scene, unless a Reset has closed its recap to other people."""
    for scene in ctx.store.scenes.in_channel(ctx.guild_id, ctx.actor.channel_id)[:1]:
        if not (scene.run_id and ctx.store.runs[scene.run_id].ended):
            return scene.id
    return None


def _story_post(ctx: Context, passage_id: int | None) -> StoryPost | None:
    passage = ctx.store.passages.within(ctx.guild_id, passage_id) if passage_id else None
    if passage is None:
        return None
    return StoryPost(
        passage.id,
        passage.character_id,
        can_edit=not _why_not(partial(reading.to_edit, ctx, passage.id)),
        can_take_back=not _why_not(partial(reading.to_take_back, ctx, passage.id)),
    )


def choices(ctx: Context, deed: Deed, character_id: int | None, likely_id: int | None) -> Choices:
    """Gather the form of the actor's deed, with `likely_id` or else the last target filled in."""
    character = _find(ctx, character_id) if character_id else None
    if character is None:
        ctx.require_navigator()
    _require(ctx, deed, character)
    cast = _cast(ctx)
    form = partial(Choices, deed, character, cast)
    if character and deed in (Deed.ATTACK, Deed.CONTEST):
        last = ctx.store.contests.last_declared(character.id, attack=deed is Deed.ATTACK)
        skill, last_id = last or (None, None)
        last_id = last_id if last_id in cast or not cast else None
        likely = [one for one in (likely_id, last_id) if one]
        targets = _nearest(ctx, Among.STANDING, likely, npcs_first=not character.npc, but=character)
        targets = _in_reach(ctx, character, targets)
        if ctx.scene and ctx.scene.run_id and not ctx.navigates:
            # A prepared game's other people are offstage, and left to the command.
            targets = [one for one in targets if one.id in cast or one.player_id] or targets
        return form(
            targets,
            _likeliest(targets, likely),
            repertoire(ctx, character).menu(ANY_ATTACK),
            character.last_skill if deed is Deed.ATTACK else skill,
            can_gather=can_help(ctx, seats.place_of_play(ctx, [character]), character),
        )
    if deed is Deed.SPEAK:
        own = (one for one in seats.played_here(ctx, ctx.actor.user_id) if one.sheet_id)
        speakers = [] if character else [*own, *_nearest(ctx, Among.NPCS)][: MOST_OPTIONS - 1]
        return form(_nearest(ctx, Among.PLAYED) if ctx.navigates else [], speakers=speakers)
    if deed is Deed.SCENE:
        targets = _nearest(ctx, Among.LIVING, hidden_too=False)
        number = ctx.store.scenes.next_number(ctx.guild_id)
        return form(targets, _one_table(ctx, targets), scene_number=number)
    likely = [likely_id] if likely_id else []
    targets = (
        _lying_here(ctx, deed, character) if character else _nearest(ctx, _AIMED_AT[deed], likely)
    )
    if deed is Deed.CHECK:
        seated = [one.id for one in targets if one.id in cast]
        return form(targets, seated, skill_names=_usual_skills(ctx, targets))
    return form(targets, _likeliest(targets, likely))


def name_of(ctx: Context, character_id: int) -> str:
    """Give the name that the actor would type for the character whose form they submit."""
    return _find(ctx, character_id).name


def _require(ctx: Context, deed: Deed, character: Character | None) -> None:
    """Refuse the deed as its command would whatever was chosen, or if it could have no target."""
    if deed is Deed.SPEAK:
        saying.destination(ctx, character.name if character else saying.NARRATOR, None)
    elif deed is Deed.CHALLENGE:
        seats.place_for_all(ctx)
    elif deed is Deed.SCENE:
        if ctx.scene or seats.in_office(ctx):
            raise Refusal("No scene can be started here now.", Way.ACT)
    elif not (_require_able(ctx, deed, character) if character else _any_targets(ctx, deed)):
        raise Refusal("There is nobody to aim that at yet.")


def _require_able(ctx: Context, deed: Deed, character: Character) -> list[Character]:
    """Refuse a deed that the character cannot do now, and otherwise give some of its targets."""
    place = seats.place_of_play(ctx, [character])
    if deed in (Deed.ATTACK, Deed.CONTEST):
        require_unengaged(ctx, place, character)
        costs.require_action(ctx, place, character)
        if seats.in_office(ctx):
            near = _nearest(ctx, Among.STANDING, npcs_first=not character.npc, but=character)
            return _in_reach(ctx, character, near)
        return [one for one in _any_targets(ctx, deed) if one is not character]
    lookup.require_standing(lookup.acting(ctx, character.name))
    costs.require_action(ctx, place, character)
    if deed is Deed.TREAT:
        care.require_not_treating(ctx, character)
    return _lying_here(ctx, deed, character)


def _any_targets(ctx: Context, deed: Deed) -> list[Character]:
    """List up to two characters at whom the deed could be aimed."""
    if deed is Deed.CHECK:
        seats.place_for_all(ctx)
    some = ctx.store.characters.some
    return some(ctx.guild_id, _AIMED_AT[deed], hidden_too=ctx.navigates, limit=2)


def _lying_here(ctx: Context, deed: Deed, character: Character) -> list[Character]:
    """List who could be treated or finished off. In a scene, any others are left to the command."""
    cast = _cast(ctx)
    near = [one for one in _nearest(ctx, _AIMED_AT[deed]) if one.id in cast or not cast]
    found = _in_reach(ctx, character, near)
    if deed is Deed.TREAT:
        return found
    doomed = killing.victim_ids(ctx)
    return [one for one in found if one.id not in doomed and not killing.lies_elsewhere(ctx, one)]


def _in_reach(ctx: Context, character: Character, targets: list[Character]) -> list[Character]:
    """From the Navigators' channel, keep the targets in whose one scene the character can act."""

    def require_action(target: Character) -> None:
        costs.require_action(ctx, seats.place_of_play(ctx, [target]), character)

    if not seats.in_office(ctx):
        return targets
    return [one for one in targets if not _why_not(partial(require_action, one))]


def _nearest(
    ctx: Context,
    among: Among,
    likely_ids: Sequence[int] = (),
    *,
    npcs_first: bool = False,
    hidden_too: bool = True,
    but: Character | None = None,
) -> list[Character]:
    """List one menu of the characters that the actor may see: the likely, the seated, the rest."""
    cast, hidden_too = set(_cast(ctx)), hidden_too and ctx.navigates
    found = ctx.store.characters.nearest(
        ctx.guild_id, among, likely_ids, sorted(cast), hidden_too=hidden_too, limit=MOST_OPTIONS
    )
    found.sort(key=lambda c: (c.id not in likely_ids, c.id not in cast, c.npc != npcs_first, c.id))
    return [one for one in found if one is not but]


def _one_table(ctx: Context, offered: list[Character]) -> list[int]:
    """Pick the players' active characters that are in no scene, if they are few enough for one."""
    active = [one for one in offered if one.player_id and one.active]
    free = [one.id for one in active if not seats.scenes_of(ctx, one)]
    return free if len(active) <= ONE_TABLE else []


def _likeliest(targets: list[Character], likely_ids: Sequence[int]) -> list[int]:
    """Pick the first likely character that can be a target, or else the only target."""
    ids = [one.id for one in targets]
    return [one for one in likely_ids if one in ids][:1] or ([] if ids[1:] else ids)


def _usual_skills(ctx: Context, characters: list[Character]) -> list[str]:
    """List the skills that most of the characters have, filled up with common ones."""
    held = Counter(stance.skill for one in characters for stance in repertoire(ctx, one).listed)
    usual = (skill for skill, _ in held.most_common())
    return sorted(list(dict.fromkeys((*usual, *common_skills())))[:MOST_OPTIONS])


def _find(ctx: Context, character_id: int) -> Character:
    """Load a character that the actor plays or, as a Navigator, may declare for."""
    character = ctx.find(ctx.store.characters, character_id)
    if not audience_of(ctx, character).includes(ctx):
        raise NotOnRecord
    if character.name_key is None:
        raise Refusal("That character is no longer in play.", Way.ACT)
    if not (ctx.navigates or ctx.controls(character)):
        raise Refusal(f"{character.name} is no longer yours to play.", Way.ACT)
    return character


def _cast(ctx: Context) -> list[int]:
    """List the ids of those in the scene whom the actor may see."""
    scene = seats.scene_in_reach(ctx)
    return [one.id for one in only_visible(ctx, seats.seated(ctx, scene))] if scene else []


def _why_not(check: Callable[[], object]) -> str | None:
    """Run a check, and give its refusal if it makes one."""
    try:
        check()
    except Refusal as refusal:
        return str(refusal)
    return None
