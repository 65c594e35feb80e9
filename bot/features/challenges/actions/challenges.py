"""A challenge once it is set: assisting, attempting and closing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.core.context import Context, Refusal, Way
from bot.core.drafts import fingerprint
from bot.core.outbox import redraw
from bot.core.seats import involve
from bot.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.features.challenges.tables import Challenge, Challenges, minutes_taken
from bot.features.contests.actions.availability import (
    MOST_ASSISTANTS,
    CharacterMenu,
    acting_character,
    can_help,
    require_can_help,
    require_free,
)
from bot.features.contests.actions.declaring import (
    assistant_side,
    new_contest,
    obstacle_side,
    open_contest,
)
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import Prompt, prompt
from bot.features.turns.actions import costs
from bot.features.turns.actions.costs import Spent
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from bot.rules.sheet import Basis, Stance
from bot.store.characters import Character
from bot.store.contests import Contest, Side
from bot.store.ledger import Entry, Voided
from bot.store.posts import PostKind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class Terms:
    """A challenge's name, the story time of an attempt, and whether it allows only one try."""

    name: str
    minutes: int | None = None
    one_try: bool = False


@dataclass(frozen=True)
class ChallengeView:
    challenge: Challenge
    helpers: list[Character]
    # Characters who offered help and cannot give it now.
    unable: list[Character]
    attempts: int
    total_minutes: Fraction
    overcome: bool
    failed: bool
    attempting: list[Character]

    @property
    def mark(self) -> str:
        return f"Challenge {self.challenge.number}"

    @property
    def open(self) -> bool:
        return not (self.overcome or self.failed or self.challenge.closed)


@dataclass(frozen=True)
class AttemptMenu:
    """The skills with which one character can attempt a challenge, and who would assist."""

    challenge: Challenge
    skills: SkillMenu
    helpers: list[Character]
    # Changes with each attempt and with who helps, so what is played is what was shown.
    version: int
    outdated: bool = False


def challenge_view(ctx: Context, challenge: Challenge) -> ChallengeView:
    store = ctx.store
    contests = store.contests.attempts(challenge.id)
    results = [store.ledger[contest.result_id].result for contest in contests if contest.result_id]
    verdicts = [r.verdict for r in results if r and r.verdict.ruling is not Ruling.VOID]
    offered = [store.characters[helper_id] for helper_id in challenge.helper_ids]
    offered = [helper for helper in offered if helper.name_key]
    under_way = [contest for contest in contests if contest.unsettled]
    helpers = [helper for helper in offered if can_help(ctx, challenge, helper)]
    return ChallengeView(
        challenge=challenge,
        helpers=helpers,
        unable=[helper for helper in offered if helper not in helpers],
        attempts=len(verdicts),
        total_minutes=sum((minutes_taken(challenge, v) for v in verdicts), Fraction(0)),
        overcome=any(verdict.winner is Role.INITIATOR for verdict in verdicts),
        failed=challenge.one_try and bool(verdicts),
        attempting=[store.characters[contest.declarer_id] for contest in under_way],
    )


def _still_open(ctx: Context, challenge_id: int) -> ChallengeView:
    view = challenge_view(ctx, ctx.find(ctx.store[Challenges], challenge_id))
    if not view.open:
        raise Refusal("That challenge is over. A Navigator can set another.", Way.ACT)
    if view.challenge.scene_id is None and view.challenge.channel_id == ctx.actor.channel_id:
        # A scene may since have begun above its thread. This is saved with the next change.
        view.challenge.scene_id = ctx.here.scene_id
    return view


def _require_can_assist(ctx: Context, challenge: Challenge, character: Character) -> None:
    if character.id in challenge.helper_ids:
        raise Refusal(f"{character.name} is already assisting. One of you now presses Attempt.")
    require_can_help(ctx, challenge, character)
    costs.require_action(ctx, challenge, character)


def assist(
    ctx: Context, challenge_id: int, character_id: int | None = None
) -> Character | CharacterMenu:
    """Add the actor's character to the helpers of a challenge's next attempt, or ask which one.

    Assisting takes the character's action for the turn.
    """
    challenge = _still_open(ctx, challenge_id).challenge
    if len(challenge.helper_ids) >= MOST_ASSISTANTS:
        raise Refusal(f"A challenge takes at most {MOST_ASSISTANTS} assistants.")
    character = acting_character(ctx, character_id, partial(_require_can_assist, ctx, challenge))
    if isinstance(character, Character):
        challenge.helper_ids.append(character.id)
        involve(ctx, challenge, character.id)
        costs.charge(ctx, challenge, character, challenge_id=challenge.id)
        _save(ctx, challenge)
    return character


def leave(ctx: Context, challenge_id: int) -> Character:
    """Take the actor's latest helper off a challenge, and give its action back."""
    challenge = _still_open(ctx, challenge_id).challenge
    for helper_id in reversed(challenge.helper_ids):
        if ctx.controls(character := ctx.store.characters[helper_id]):
            challenge.helper_ids.remove(helper_id)
            costs.refund(ctx, challenge, helper_id, challenge_id=challenge.id)
            _save(ctx, challenge)
            return character
    raise Refusal("You are not assisting. Press Assist to help.")


def _require_can_attempt(ctx: Context, view: ChallengeView, character: Character) -> None:
    require_free(ctx, view.challenge, character)
    for earlier in _attempts_by(ctx, view.challenge, character):
        if Ruling.NO_RETRY in LoadedContest(ctx, earlier).rulings:
            raise Refusal(f"A Navigator has ruled that {character.name} cannot try this again.")
    if _free_helpers(view, character):
        require_can_help(ctx, view.challenge, character)
    costs.require_action(ctx, view.challenge, character, view.challenge.id)


def _attempts_by(ctx: Context, challenge: Challenge, character: Character) -> list[Contest]:
    return [c for c in ctx.store.contests.attempts(challenge.id) if c.declarer_id == character.id]


def _free_helpers(view: ChallengeView, attempter: Character) -> list[Character]:
    return [helper for helper in view.helpers if helper is not attempter]


def _skills(ctx: Context, challenge: Challenge, character: Character) -> list[Stance]:
    skills = repertoire(ctx, character)
    if challenge.skill is None:
        return skills.menu(ANY_ATTACK)
    stance = skills.resolve(challenge.skill)
    return [stance] if stance else skills.instead_of(challenge.skill)


def attempt_menu(
    ctx: Context, challenge_id: int, character_id: int | None = None
) -> AttemptMenu | CharacterMenu:
    """List the skills with which the actor's character can attempt, or ask which character."""
    view = _still_open(ctx, challenge_id)
    character = acting_character(ctx, character_id, partial(_require_can_attempt, ctx, view))
    if isinstance(character, CharacterMenu):
        return character
    helpers = _free_helpers(view, character)
    attempts = len(_attempts_by(ctx, view.challenge, character))
    version = attempts + fingerprint("".join(f"{helper.id} " for helper in helpers))
    skills = SkillMenu(character, _skills(ctx, view.challenge, character))
    return AttemptMenu(view.challenge, skills, helpers, version)


def attempt(
    ctx: Context, challenge_id: int, version: int, skill: str, character_id: int | None = None
) -> Prompt | AttemptMenu | CharacterMenu:
    """Open a contest of the actor's character and the helpers against a challenge, with `skill`.

    If the menu's `version` or the skill is out of date, return a fresh menu instead.
    """
    menu = attempt_menu(ctx, challenge_id, character_id)
    if isinstance(menu, CharacterMenu):
        return menu
    challenge, character = menu.challenge, menu.skills.character
    stance = next((offered for offered in menu.skills.skills if offered.skill == skill), None)
    if stance is None or version != menu.version:
        return replace(menu, outdated=True)
    contest = new_contest(challenge, character)
    contest.challenge_id = challenge_id
    obstacle = obstacle_side(challenge.name, challenge.level)
    helpers = [_helping(ctx, challenge, helper, stance.skill) for helper in menu.helpers]
    loaded = open_contest(ctx, contest, stance, obstacle, helpers)
    _use_assists(ctx, challenge, contest, menu.helpers)
    Referee(loaded).lock()
    return prompt(loaded, Role.INITIATOR)


def _helping(ctx: Context, challenge: Challenge, helper: Character, skill: str) -> Side:
    """Make a helper's side. A skill above FAIR that is not the needed one is a substitute."""
    side, skills = assistant_side(ctx, helper, skill), repertoire(ctx, helper)
    needed = challenge.skill
    if needed and side.level > Level.FAIR and skills.resolve(needed) != side.stance:
        side.basis = Basis.SUBSTITUTE
    return side


def _use_assists(
    ctx: Context, challenge: Challenge, attempt: Contest, helpers: Sequence[Character]
) -> None:
    """Move the helpers' spent actions to the attempt, and empty the challenge's list of helpers.

    The declarer is charged an action unless they had already spent one assisting.
    """
    assisted, attempted = Spent(challenge_id=challenge.id), Spent(contest_id=attempt.id)
    for helper in helpers:
        costs.carry_over(ctx, challenge, helper.id, assisted, attempted)
    if not costs.carry_over(ctx, challenge, attempt.declarer_id, assisted, attempted):
        costs.charge(ctx, challenge, ctx.store.characters[attempt.declarer_id], **attempted)
    challenge.helper_ids = []
    _save(ctx, challenge)


def join_scene(ctx: Context, scene: Scene, channel_id: int) -> None:
    """Bring the channel's open challenges, with their helpers, into the scene that has begun."""
    for challenge in ctx.store[Challenges].outside_scenes(scene.guild_id, channel_id):
        challenge.scene_id = scene.id
        ctx.store[Challenges].save(challenge)
        involve(ctx, challenge, *challenge.helper_ids)


def close(ctx: Context, challenge_id: int) -> None:
    """Close an open challenge, for a Navigator."""
    ctx.require_navigator()
    shut(ctx, _still_open(ctx, challenge_id).challenge)


def shut(ctx: Context, challenge: Challenge) -> None:
    """Mark a challenge closed and redraw its card, without checking who asks."""
    challenge.closed = True
    _save(ctx, challenge)


def _save(ctx: Context, challenge: Challenge) -> None:
    ctx.store[Challenges].save(challenge)
    redraw(ctx, challenge.id, PostKind.CHALLENGE)


def void_other_attempts(ctx: Context, contest: Contest, result: Entry | None) -> None:
    """Void a challenge's other open attempts, if this contest has ended the challenge."""
    if not (contest.challenge_id and contest.winner) or contest.is_check:
        return
    if ctx.store[Challenges][contest.challenge_id].one_try or contest.winner is Role.INITIATOR:
        for other in ctx.store.contests.attempts(contest.challenge_id):
            if other.unsettled:
                Referee(LoadedContest(ctx, other)).void(Voided.CHALLENGE_OVER, result)


def redraw_challenges(ctx: Context, character: Character) -> None:
    """Redraw each open challenge that the character assists."""
    for challenge_id in ctx.store[Challenges].assisted_by(character.guild_id, character.id):
        redraw(ctx, challenge_id, PostKind.CHALLENGE)
