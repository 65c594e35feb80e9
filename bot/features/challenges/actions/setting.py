"""Setting a check or a challenge: what the Navigator is asked first, and how a check begins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.audience import audience_of, is_public
from bot.core.context import Context, Refusal
from bot.core.ledger import write_entry
from bot.core.lookup import characters_named, everyone
from bot.core.numbering import add_in_order, add_revealable, take_number
from bot.core.outbox import post
from bot.core.seats import place_for_all, place_of_play
from bot.core.skills import NO_SKILL, SkillMenu, repertoire
from bot.features.challenges.actions.challenges import Terms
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
from bot.store.passages import Passage
from bot.store.posts import PostKind

_MOST_OFFERED = 25
# The choice that keeps the skill as it was typed.
KEEP = -1


@dataclass(frozen=True)
class Obstacle:
    """A check or challenge yet to be set: its level, skill, clue, and terms or characters."""

    level: Level
    skill: str | None
    clue: str | None
    # A challenge has terms. A check has the characters who meet it.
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
    """The question asked when nobody concerned has the obstacle's skill."""

    draft_id: int
    obstacle: Obstacle
    # How many of the offered skills, from the first, are spelt like the typed one.
    near: int


@dataclass(frozen=True)
class WhatTheyBring:
    """The question of which skill a character brings to a secret check whose skill it lacks."""

    draft_id: int
    obstacle: Obstacle
    menu: SkillMenu
    # How many more characters lack the skill.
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
    """Set a check for the named characters or the scene's players, for a Navigator.

    A question is returned first if none of them has the skill or, in secret, if any lacks it.
    """
    ctx.require_navigator()
    ids = tuple(member.id for member in members(ctx, characters))
    return _ask_or_set(ctx, replace(_typed(level, skill, clue), character_ids=ids, secret=secret))


def challenge(
    ctx: Context, terms: Terms, level: Level, skill: str | None, clue: str | None
) -> Answer:
    """Set a challenge in this channel, for a Navigator, or first ask about a skill nobody has."""
    ctx.require_navigator()
    terms = replace(terms, name=lookup.typed_text(terms.name, "name", limits.NAME))
    return _ask_or_set(ctx, replace(_typed(level, skill, clue), terms=terms))


def set_prepared(ctx: Context, obstacle: Obstacle) -> Answer:
    """Set a game file's check or challenge, for a Navigator, even if nobody has its skill.

    A secret check still asks what each character without the skill brings.
    """
    ctx.require_navigator()
    return _ask_or_set(ctx, replace(obstacle, offered=[]))


def _typed(level: Level, skill: str | None, clue: str | None) -> Obstacle:
    return Obstacle(
        level,
        None if skill is None else lookup.typed_text(skill, "skill", limits.SKILL),
        lookup.typed_prose(clue, "clue") if clue else None,
    )


def use_skill(ctx: Context, draft_id: int, choice: int) -> Answer:
    """Resume setting a drafted check or challenge with the offered skill at index `choice`.

    `KEEP` keeps the skill as it was typed. Only a Navigator may.
    """
    ctx.require_navigator()
    obstacle = drafts.take(ctx, draft_id, _OBSTACLE)
    if choice != KEEP and obstacle.offered:
        obstacle = replace(obstacle, skill=obstacle.offered[choice])
    return _ask_or_set(ctx, obstacle)


def bring(ctx: Context, draft_id: int, character_id: int | None, skill: str | None) -> Answer:
    """Choose the skill that a character brings to a drafted secret check, and resume setting it.

    With no character or skill, all who are undecided bring No Skill. Only a Navigator may.
    """
    ctx.require_navigator()
    obstacle = drafts.take(ctx, draft_id, _OBSTACLE)
    chosen = (
        {character_id: skill}
        if character_id and skill
        else {one.id: NO_SKILL.skill for one in _lacking(ctx, obstacle, _concerned(ctx, obstacle))}
    )
    return _ask_or_set(ctx, replace(obstacle, brought=obstacle.brought | chosen))


def _concerned(ctx: Context, obstacle: Obstacle) -> list[Character]:
    if obstacle.terms is None:
        return [ctx.store.characters[one] for one in obstacle.character_ids]
    in_view = [one for one in everyone(ctx) if one.sheet_id] if ctx.cast else []
    return in_view or [one for one in ctx.store.characters.players(ctx.guild_id) if one.standing]


def _lacking(ctx: Context, obstacle: Obstacle, concerned: list[Character]) -> list[Character]:
    skill = obstacle.skill
    undecided = (one for one in concerned if one.id not in obstacle.brought)
    return [one for one in undecided if skill and not repertoire(ctx, one).resolve(skill)]


def _ask_or_set(ctx: Context, obstacle: Obstacle) -> Answer:
    """Ask the next question or, with none left, set the check or the challenge."""
    skill, concerned = obstacle.skill, _concerned(ctx, obstacle)
    if obstacle.terms is None:
        require_able(ctx, concerned, secret=obstacle.secret)
    else:
        # Refused now, and not after a question about the skill.
        place_for_all(ctx)
    lacking = _lacking(ctx, obstacle, concerned)
    if skill and lacking and lacking == concerned and obstacle.offered is None:
        held = Counter(stance.skill for one in concerned for stance in repertoire(ctx, one).listed)
        near = closest(skill, held)
        offered = list(dict.fromkeys([*near, *dict(held.most_common())]))[:_MOST_OFFERED]
        obstacle = replace(obstacle, offered=offered)
        return UnknownSkill(drafts.keep(ctx, obstacle, _OBSTACLE), obstacle, len(near))
    if obstacle.terms:
        return set_challenge(ctx, obstacle, obstacle.terms)
    if skill and lacking and obstacle.secret:
        menu = SkillMenu(lacking[0], repertoire(ctx, lacking[0]).instead_of(skill))
        draft_id = drafts.keep(ctx, obstacle, _OBSTACLE)
        return WhatTheyBring(draft_id, obstacle, menu, len(lacking) - 1)
    return begin_check(ctx, obstacle, concerned)


def members(ctx: Context, typed: str | None) -> list[Character]:
    """Find the characters who meet a check: those named, or else the scene's standing players."""
    if typed:
        return characters_named(ctx, typed, standing=True)
    cast = (ctx.store.characters[character_id] for character_id in ctx.cast)
    return [character for character in cast if character.standing and not character.npc]


def require_able(ctx: Context, members: Sequence[Character], *, secret: bool) -> None:
    """Refuse a check unless it has 1 to 25 characters, all standing, with one place of play.

    A hidden character can meet only a `secret` check, which must be of somebody else's too.
    """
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
    if secret and all(one.owner_id == ctx.actor.user_id and not one.npc for one in members):
        raise Refusal(
            "A secret check is kept from its player, so you could not see your own. "
            "Call it openly, or ask another Navigator."
        )
    # Refused now, and not after a question about the skill.
    place_of_play(ctx, members, private=secret)


def set_challenge(ctx: Context, obstacle: Obstacle, terms: Terms) -> Challenge:
    """Store a Navigator's challenge with its clue, and post its card."""
    ctx.require_navigator()
    place = place_for_all(ctx)
    challenge = Challenge(
        **place._asdict(),
        **asdict(terms),
        level=obstacle.level,
        number=take_number(ctx, place),
        skill=obstacle.skill,
    )
    add_in_order(ctx.store[Challenges], challenge, public=True)
    _keep_clue(ctx, challenge, obstacle, secret=False)
    write_entry(ctx, challenge, Kind.CHALLENGE, note=f"{terms.name} ({obstacle.level.label})")
    post(ctx, challenge, PostKind.CHALLENGE, challenge.id)
    return challenge


def begin_check(ctx: Context, obstacle: Obstacle, members: Sequence[Character]) -> CardView:
    """Store a check, open a contest for each member, and post their one card unless it is secret.

    A member who lacks the skill, and has none chosen, is asked for one. The others are locked in.
    """
    store, here = ctx.store, place_of_play(ctx, members, private=obstacle.secret)
    skill, level = str(obstacle.skill), obstacle.level
    secret, brought = obstacle.secret, obstacle.brought
    challenge = Challenge(
        **here._asdict(),
        name=skill,
        title=obstacle.title,
        level=level,
        minutes=None,
        one_try=True,
        closed=True,
    )
    add_in_order(store[Challenges], challenge, public=not secret)
    _keep_clue(ctx, challenge, obstacle, secret=secret)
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
            Referee(loaded).lock(new=True)
    write_entry(ctx, here, Kind.ROUND, contest_id=card_id, amount=len(contests))
    card = card_view(ctx, card_id)
    # A Navigator's own character meets a secret check like any other: unseen by its player.
    seen = [one for one in card.contests if audience_of(ctx, one.contest).includes(ctx)]
    return replace(card, contests=seen)


def _keep_clue(ctx: Context, challenge: Challenge, obstacle: Obstacle, *, secret: bool) -> None:
    """Store the obstacle's clue, if it has one, for whoever succeeds to read."""
    if obstacle.clue or obstacle.pictures:
        clue = Passage(
            guild_id=challenge.guild_id,
            text=obstacle.clue or "",
            writer_id=None,
            challenge_id=challenge.id,
            pictures=obstacle.pictures,
        )
        add_revealable(ctx, ctx.store.passages, clue, public=not secret)
