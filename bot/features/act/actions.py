"""What Act offers one person, found by the checks that would refuse each thing. It only reads."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial

from bot.core import lookup, seats
from bot.core.audience import audience_of
from bot.core.context import Context, NotOnRecord, Place, Refusal, Way
from bot.core.skills import ANY_ATTACK, repertoire
from bot.features.care import actions as care
from bot.features.characters.actions.choices import common_skills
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
_OF_A_NAVIGATOR = (Deed.SPEAK, Deed.CHECK, Deed.CHALLENGE, Deed.HEAL, Deed.WOUND, Deed.EDGE)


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


@dataclass(frozen=True)
class Navigating:
    """What a Navigator can do with no character."""

    deeds: list[Deed]
    has_game: bool
    can_send_npcs: bool
    can_undo: bool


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
    post: StoryPost | None
    # Other characters with which the actor could act.
    others: list[Character]
    needs_character: bool
    has_free_parts: bool


@dataclass(frozen=True)
class Choices:
    """What the form of a deed offers, and what it has filled in."""

    deed: Deed
    character: Character | None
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
    navigates = ctx.navigates and not character_id
    others = [c for c in ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id) if c.standing]
    others += _nearest(ctx, Among.STANDING, npcs_first=True) if ctx.navigates else ()
    needs_character = not ctx.navigates and not others and (character is None or character.dead)
    return Offer(
        scene=scene,
        turn=turn,
        playing=_playing(ctx, character, turn, by_default=own == [character])
        if character
        else None,
        navigating=_navigating(ctx, scene) if navigates else None,
        post=_story_post(ctx, passage_id),
        others=list({c.id: c for c in others if c is not character}.values())[:MOST_OPTIONS],
        needs_character=needs_character,
        has_free_parts=needs_character
        and lookup.any_unclaimed(ctx)
        and bool(free_parts(ctx).members),
    )


def _playing(ctx: Context, character: Character, turn: Turn | None, *, by_default: bool) -> Playing:
    refusals = {deed: _why_not(partial(_targets, ctx, deed, character)) for deed in _OF_A_CHARACTER}
    is_own = character.owner_id == ctx.actor.user_id
    seated = turn and character.id in ctx.store.scenes.cast(turn.scene.id)
    return Playing(
        character=character,
        deeds=[deed for deed, why_not in refusals.items() if why_not is None],
        why_not=refusals[Deed.ATTACK],
        can_pass=bool(is_own and turn and character in (*turn.players, *turn.unseen)),
        can_join=bool(by_default and turn and character.standing and not seated),
        has_brief=is_own and ctx.store[Parts].played_by(character.id) is not None,
    )


def _navigating(ctx: Context, scene: Scene | None) -> Navigating:
    deeds = (*_OF_A_NAVIGATOR, Deed.SCENE)
    # Outside turns, one menu's worth shows whether any is free.
    npcs = seats.seated(ctx, scene) if scene and scene.turn else []
    npcs += _nearest(ctx, Among.STANDING_NPCS, hidden_too=False)
    return Navigating(
        deeds=[deed for deed in deeds if not _why_not(partial(_targets, ctx, deed, None))],
        has_game=ctx.store.runs.current(ctx.guild_id) is not None,
        can_send_npcs=not _why_not(lambda: rounds.by_default(ctx, seats.place_of_round(ctx), npcs)),
        can_undo=bool(undo.candidates(ctx, 1)),
    )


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
    if character and deed in (Deed.ATTACK, Deed.CONTEST):
        last = ctx.store.contests.last_declared(character.id, attack=deed is Deed.ATTACK)
        skill, last_id = last or (None, None)
        targets = _targets(ctx, deed, character, likely_id, last_id)
        return Choices(
            deed,
            character,
            targets,
            _likeliest(targets, likely_id, last_id),
            repertoire(ctx, character).menu(ANY_ATTACK),
            character.last_skill if deed is Deed.ATTACK else skill,
            can_gather=can_help(ctx, _place(ctx, character), character),
        )
    targets = _targets(ctx, deed, character, likely_id)
    if deed is Deed.CHECK:
        seated = [one.id for one in targets if one.id in _cast(ctx)]
        return Choices(deed, None, targets, seated, skill_names=_usual_skills(ctx, targets))
    if deed is Deed.SPEAK and character is None:
        own = (one for one in seats.played_here(ctx, ctx.actor.user_id) if one.sheet_id)
        speakers = [*own, *_nearest(ctx, Among.NPCS)]
        return Choices(deed, None, targets, speakers=speakers[: MOST_OPTIONS - 1])
    if deed is Deed.SCENE:
        return Choices(deed, None, targets, scene_number=ctx.store.scenes.next_number(ctx.guild_id))
    chosen = [] if deed is Deed.SPEAK else _likeliest(targets, likely_id)
    return Choices(deed, character, targets, chosen)


def name_of(ctx: Context, character_id: int) -> str:
    """Give the name that the actor would type for the character whose form they submit."""
    return _find(ctx, character_id).name


def _targets(
    ctx: Context, deed: Deed, character: Character | None, *likely_ids: int | None
) -> list[Character]:
    """List whom the deed can be aimed at. Refuse as its command would, whoever the target."""
    nearest = partial(_nearest, ctx, first=likely_ids)
    if deed is Deed.SPEAK:
        saying.destination(ctx, character.name if character else saying.NARRATOR, None)
        return nearest(Among.PLAYED) if ctx.navigates else []
    if character:
        found = _targets_of(ctx, deed, character, nearest)
    elif deed is Deed.CHALLENGE:
        return []
    elif deed is Deed.SCENE:
        if ctx.scene or seats.in_office(ctx):
            raise Refusal("No scene can be started here now.", Way.ACT)
        return nearest(Among.STANDING, hidden_too=False)
    else:
        found = nearest(
            {Deed.CHECK: Among.STANDING_PLAYERS, Deed.HEAL: Among.WOUNDED}.get(deed, Among.STANDING)
        )
    if not found:
        raise Refusal("There is nobody to aim that at yet.")
    return found


def _targets_of(
    ctx: Context, deed: Deed, character: Character, nearest: Callable[..., list[Character]]
) -> list[Character]:
    place = _place(ctx, character)
    if deed in (Deed.ATTACK, Deed.CONTEST):
        require_unengaged(ctx, place, character)
        costs.require_action(ctx, place, character)
        return nearest(Among.STANDING, npcs_first=not character.npc, but=character.id)
    lookup.require_standing(lookup.acting(ctx, character.name))
    costs.require_action(ctx, place, character)
    if deed is Deed.TREAT:
        care.require_not_treating(ctx, character)
    found = nearest(Among.WOUNDED if deed is Deed.TREAT else Among.UNCONSCIOUS)
    doomed = killing.victim_ids(ctx) if deed is Deed.FINISH else ()
    # In a scene, somebody lying in another channel is a rare choice, left to the command.
    cast = _cast(ctx)
    return [one for one in found if one.id not in doomed and (one.id in cast or not cast)]


def _nearest(
    ctx: Context,
    among: Among,
    *,
    first: tuple[int | None, ...] = (),
    npcs_first: bool = False,
    hidden_too: bool = True,
    but: int | None = None,
) -> list[Character]:
    """List one menu of the characters that the actor may see, those in the scene first."""
    found = ctx.store.characters.nearest(
        ctx.guild_id,
        among,
        [*filter(None, first)],
        _cast(ctx),
        npcs_first=npcs_first,
        hidden_too=hidden_too and ctx.navigates,
        limit=MOST_OPTIONS + 1,
    )
    return [one for one in found if one.id != but][:MOST_OPTIONS]


def _likeliest(targets: list[Character], *likely_ids: int | None) -> list[int]:
    """Pick the first likely character that can be a target, or else the only target."""
    ids = [one.id for one in targets]
    return [one for one in likely_ids if one and one in ids][:1] or ([] if ids[1:] else ids)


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
    scene = seats.scene_in_reach(ctx)
    return ctx.store.scenes.cast(scene.id) if scene else []


def _place(ctx: Context, character: Character) -> Place:
    return seats.place_of_play(ctx, [character])


def _why_not(check: Callable[[], object]) -> str | None:
    """Run a check, and give its refusal if it makes one."""
    try:
        check()
    except Refusal as refusal:
        return str(refusal)
    return None
