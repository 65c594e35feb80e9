"""Obstacles that a Navigator sets, and players' attempts on them."""

from dataclasses import dataclass
from fractions import Fraction

from bot.game.contests.declaring import can_help, new_contest, require_free
from bot.game.contests.groups import MOST_ASSISTANTS
from bot.game.contests.opening import launch, open_contest
from bot.game.contests.prompts import Prompt, prompt
from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import note
from bot.game.core.outbox import involve, post, redraw
from bot.game.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.rules.chain import story_minutes
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.rulings import Ruling, Verdict
from bot.rules.sheet import Stance
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import Side, State
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Challenge


@dataclass(frozen=True)
class ChallengeView:
    challenge: Challenge
    helpers: list[Character]
    attempts: int
    minutes_spent: Fraction
    overcome: bool
    spent: bool
    under_way: bool

    @property
    def open(self) -> bool:
        return not (self.overcome or self.spent or self.challenge.closed)


def minutes_taken(challenge: Challenge, verdict: Verdict) -> Fraction:
    if not challenge.minutes or verdict.ruling is Ruling.VOID:
        return Fraction(0)
    effective = verdict.levels.defender if verdict.levels else challenge.level
    return story_minutes(challenge.minutes, challenge.level, effective)


def challenge_view(ctx: Context, challenge: Challenge) -> ChallengeView:
    store = ctx.store
    contests = store.contests.attempts(challenge.id)
    results = [store.ledger[contest.result_id].result for contest in contests if contest.result_id]
    verdicts = [r.verdict for r in results if r and r.verdict.ruling is not Ruling.VOID]
    return ChallengeView(
        challenge=challenge,
        helpers=[store.characters[helper_id] for helper_id in challenge.helper_ids],
        attempts=len(verdicts),
        minutes_spent=sum((minutes_taken(challenge, v) for v in verdicts), Fraction(0)),
        overcome=any(verdict.winner is Role.INITIATOR for verdict in verdicts),
        spent=challenge.one_try and bool(verdicts),
        under_way=any(contest.state is State.OPEN for contest in contests),
    )


def set_challenge(
    ctx: Context, name: str, level: Level, minutes: int | None = None, one_try: bool = False
) -> Challenge:
    ctx.require_navigator()
    name = lookup.typed_text(name, "name", limits.NAME)
    challenge = ctx.store.challenges.add(
        Challenge(**ctx.here._asdict(), name=name, level=level, minutes=minutes, one_try=one_try)
    )
    note(ctx, challenge, Kind.CHALLENGE, note=f"{name} ({level.label})")
    post(ctx, challenge, PostKind.CHALLENGE, challenge.id)
    return challenge


def _still_open(ctx: Context, challenge_id: int) -> ChallengeView:
    view = challenge_view(ctx, ctx.find(ctx.store.challenges, challenge_id))
    if not view.open:
        raise Refusal("That challenge is over. A Navigator can set another with /challenge.")
    return view


def assist(ctx: Context, challenge_id: int, helping: bool) -> Character:
    challenge = _still_open(ctx, challenge_id).challenge
    character = lookup.own(ctx, None)
    if helping == (character.id in challenge.helper_ids):
        if helping:
            raise Refusal(f"{character.name} is already assisting. One of you now presses Attempt.")
        raise Refusal(f"{character.name} is not assisting. Press Assist to help.")
    if helping:
        lookup.require_standing(character)
        if len(challenge.helper_ids) >= MOST_ASSISTANTS:
            raise Refusal(f"A challenge takes at most {MOST_ASSISTANTS} assistants.")
        challenge.helper_ids.append(character.id)
        involve(ctx, challenge, character.id)
    else:
        challenge.helper_ids.remove(character.id)
    _save(ctx, challenge)
    return character


def _attempter(ctx: Context, view: ChallengeView) -> Character:
    character = lookup.own(ctx, None)
    require_free(ctx, view.challenge, character)
    if view.under_way:
        raise Refusal("An attempt is under way. Wait for its outcome.")
    return character


def attempt_menu(ctx: Context, challenge_id: int) -> SkillMenu:
    character = _attempter(ctx, _still_open(ctx, challenge_id))
    skills = repertoire(ctx, character).menu(ANY_ATTACK)
    return SkillMenu(character, skills, len(ctx.store.contests.attempts(challenge_id)))


def attempt(ctx: Context, challenge_id: int, version: int, skill: str) -> Prompt:
    view = _still_open(ctx, challenge_id)
    challenge, character = view.challenge, _attempter(ctx, view)
    stance = repertoire(ctx, character).find(skill)
    if stance is None or version != len(ctx.store.contests.attempts(challenge_id)):
        raise Refusal("That menu is out of date. Press Attempt again.")
    helpers = [h for h in view.helpers if h is not character and can_help(ctx, challenge, h)]
    if helpers and not can_help(ctx, challenge, character):
        raise Refusal(f"{character.name} is already in a group here. Finish that contest first.")
    contest = new_contest(challenge, character)
    contest.challenge_id = challenge_id
    obstacle = Side(role=Role.DEFENDER, character_id=None)
    obstacle.take(Stance(challenge.name, challenge.level), commit=True)
    loaded = open_contest(ctx, contest, stance, obstacle, helpers)
    launch(loaded)
    return prompt(loaded, Role.INITIATOR)


def close(ctx: Context, challenge_id: int) -> None:
    ctx.require_navigator()
    shut(ctx, _still_open(ctx, challenge_id).challenge)


def shut(ctx: Context, challenge: Challenge) -> None:
    challenge.closed = True
    _save(ctx, challenge)


def _save(ctx: Context, challenge: Challenge) -> None:
    ctx.store.challenges.save(challenge)
    redraw(ctx, PostKind.CHALLENGE, challenge.id)
