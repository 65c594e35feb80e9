"""Setting a check or a challenge: what the Navigator is asked first, and how a check begins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.audience import is_public
from bot.core.context import Context, Refusal
from bot.core.ledger import write_entry
from bot.core.lookup import characters_named, everyone
from bot.core.numbering import add_in_order, take_number
from bot.core.outbox import post
from bot.core.seats import place_of_play
from bot.core.skills import NO_SKILL, SkillMenu, repertoire
from bot.features.challenges.actions import challenges
from bot.features.challenges.actions.challenges import Terms, keep_clue
from bot.features.challenges.tables import Challenge, Challenges
from bot.features.contests.actions.availability import MOST_IN_ROUND
from bot.features.contests.actions.declaring import new_contest, obstacle_side, open_contest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import CardView, card_view
from bot.names import closest
from bot.rules.levels import Level
from bot.store.characters import Character
from bot.store.contests import Round
from bot.store.ledger import Kind
from bot.store.posts import PostKind

MOST_OFFERED = 25
# The choice of the skill as it was typed.
KEEP = -1


@dataclass(frozen=True)
class Obstacle:
    """A check or a challenge that is yet to be set."""

    level: Level
    skill: str | None
    clue: str | None
    # A challenge has terms, and a check those who meet it.
    terms: Terms | None = None
    character_ids: tuple[int, ...] = ()
    secret: bool = False
    # The skills offered in place of one that nobody has. None until that has been asked.
    offered: list[str] | None = None
    # For a secret check: the skill that each character without it brings.
    brought: dict[int, str] = field(default_factory=dict)
    # From a game file: a check's title, and the digests of the clue's pictures.
    title: str | None = None
    pictures: tuple[str, ...] = ()


@dataclass(frozen=True)
class UnknownSkill:
    draft_id: int
    obstacle: Obstacle
    # The first this many of the skills offered are spelt like it.
    near: int


@dataclass(frozen=True)
class WhatTheyBring:
    draft_id: int
    obstacle: Obstacle
    menu: SkillMenu
    others: int


Answer = UnknownSkill | WhatTheyBring | Challenge | CardView
_OBSTACLE = TypeAdapter(Obstacle)


def check(
    ctx: Context,
    skill: str,
    level: Level,
    characters: str | None,
    secret: bool,
    clue: str | None = None,
) -> Answer:
    ctx.require_navigator()
    ids = tuple(member.id for member in members(ctx, characters))
    return _go_on(ctx, replace(_typed(level, skill, clue), character_ids=ids, secret=secret))


def challenge(
    ctx: Context, terms: Terms, level: Level, skill: str | None, clue: str | None
) -> Answer:
    ctx.require_navigator()
    terms = replace(terms, name=lookup.typed_text(terms.name, "name", limits.NAME))
    return _go_on(ctx, replace(_typed(level, skill, clue), terms=terms))


def set_prepared(ctx: Context, obstacle: Obstacle) -> Answer:
    """Set one from a game file, whose skill is spelt as it was meant."""
    ctx.require_navigator()
    return _go_on(ctx, replace(obstacle, offered=[]))


def _typed(level: Level, skill: str | None, clue: str | None) -> Obstacle:
    return Obstacle(
        level,
        None if skill is None else lookup.typed_text(skill, "skill", limits.SKILL),
        lookup.typed_prose(clue, "clue") if clue else None,
    )


def use_skill(ctx: Context, draft_id: int, choice: int) -> Answer:
    """Go on with one of the skills offered or with the skill as typed."""
    ctx.require_navigator()
    obstacle = drafts.take(ctx, draft_id, _OBSTACLE)
    if choice != KEEP and obstacle.offered:
        obstacle = replace(obstacle, skill=obstacle.offered[choice])
    return _go_on(ctx, obstacle)


def bring(ctx: Context, draft_id: int, character_id: int | None, skill: str | None) -> Answer:
    """Choose what one character brings to a secret check or, with none, No Skill for the rest."""
    ctx.require_navigator()
    obstacle = drafts.take(ctx, draft_id, _OBSTACLE)
    chosen = (
        {character_id: skill}
        if character_id and skill
        else {one.id: NO_SKILL.skill for one in _lacking(ctx, obstacle, _concerned(ctx, obstacle))}
    )
    return _go_on(ctx, replace(obstacle, brought=obstacle.brought | chosen))


def _concerned(ctx: Context, obstacle: Obstacle) -> list[Character]:
    if obstacle.terms is None:
        return [ctx.store.characters[one] for one in obstacle.character_ids]
    in_view = [one for one in everyone(ctx) if one.sheet_id] if ctx.cast else []
    return in_view or [one for one in ctx.store.characters.players(ctx.guild_id) if one.standing]


def _lacking(ctx: Context, obstacle: Obstacle, concerned: list[Character]) -> list[Character]:
    undecided = (one for one in concerned if one.id not in obstacle.brought)
    return [
        one
        for one in undecided
        if obstacle.skill and not repertoire(ctx, one).resolve(obstacle.skill)
    ]


def _go_on(ctx: Context, obstacle: Obstacle) -> Answer:
    """Ask the next question or, with none left, set the check or the challenge."""
    skill, level, concerned = obstacle.skill, obstacle.level, _concerned(ctx, obstacle)
    if obstacle.terms is None:
        require_able(ctx, concerned, secret=obstacle.secret)
    lacking = _lacking(ctx, obstacle, concerned)
    if skill and lacking and lacking == concerned and obstacle.offered is None:
        held = Counter(stance.skill for one in concerned for stance in repertoire(ctx, one).listed)
        near = closest(skill, held)
        offered = list(dict.fromkeys([*near, *dict(held.most_common())]))[:MOST_OFFERED]
        obstacle = replace(obstacle, offered=offered)
        return UnknownSkill(drafts.keep(ctx, obstacle, _OBSTACLE), obstacle, len(near))
    if obstacle.terms:
        return challenges.set_challenge(
            ctx, obstacle.terms, level, skill, obstacle.clue, obstacle.pictures
        )
    if skill and lacking and obstacle.secret:
        menu = SkillMenu(lacking[0], repertoire(ctx, lacking[0]).instead_of(skill))
        return WhatTheyBring(
            drafts.keep(ctx, obstacle, _OBSTACLE), obstacle, menu, len(lacking) - 1
        )
    terms = str(skill), level, concerned, obstacle.brought, obstacle.clue
    return begin_check(
        ctx, *terms, secret=obstacle.secret, title=obstacle.title, pictures=obstacle.pictures
    )


def members(ctx: Context, typed: str | None) -> list[Character]:
    """Find who meets a check. Of “everyone”, that is whoever is standing."""
    if typed:
        return characters_named(ctx, typed, standing=True)
    cast = (ctx.store.characters[character_id] for character_id in ctx.cast)
    return [character for character in cast if character.standing and not character.npc]


def require_able(ctx: Context, members: Sequence[Character], *, secret: bool) -> None:
    for character in members:
        lookup.require_standing(character, "Leave them out.")
    if not members:
        raise Refusal("No player's character is standing in a scene here. Name them, or everyone.")
    if len(members) > MOST_IN_ROUND:
        raise Refusal(f"A check takes at most {MOST_IN_ROUND} characters. Name some at a time.")
    if not secret and (hidden := [one for one in members if not is_public(ctx, one)]):
        raise Refusal(
            f"{hidden[0].name} is hidden, and a public check would show them. "
            "Add secret:true, or /npc reveal them first."
        )
    # Refused now, and not after a question about the skill.
    place_of_play(ctx, members)


def begin_check(
    ctx: Context,
    skill: str,
    level: Level,
    members: Sequence[Character],
    brought: Mapping[int, str],
    clue: str | None,
    *,
    secret: bool,
    title: str | None = None,
    pictures: tuple[str, ...] = (),
) -> CardView:
    """Set the check. Whoever lacks its skill, and has `brought` none, is asked for one."""
    store, here = ctx.store, place_of_play(ctx, members)
    challenge = Challenge(
        **here._asdict(),
        name=skill,
        title=title,
        level=level,
        minutes=None,
        one_try=True,
        closed=True,
    )
    add_in_order(store[Challenges], challenge, public=not secret)
    keep_clue(ctx, challenge, clue, pictures, secret=secret)
    ids = [member.id for member in members]
    shared = Round(guild_id=here.guild_id, npc_ids=[], target_ids=ids, skill=skill, weapon=None)
    add_in_order(store.rounds, shared, public=not secret)
    number = None if secret else take_number(ctx, here)
    contests, undecided = [], set()
    for member in members:
        contest = new_contest(here, member)
        contest.round_id, contest.challenge_id, contest.secret = shared.id, challenge.id, secret
        contest.number = number
        skills = repertoire(ctx, member)
        stance = skills.asked_for(brought.get(member.id, skill))
        contests.append(open_contest(ctx, contest, stance, obstacle_side(skill, level)))
        if not (member.id in brought or skills.resolve(skill)):
            undecided.add(contest.id)
    shared.card_id = card_id = contests[0].contest.id
    store.rounds.save(shared)
    if not secret:
        post(ctx, here, PostKind.CARD, card_id)
    for loaded in contests:
        if loaded.contest.id in undecided:
            Referee(loaded).gather()
        else:
            Referee(loaded).lock()
    write_entry(ctx, here, Kind.ROUND, contest_id=card_id, amount=len(contests))
    return card_view(ctx, card_id)
