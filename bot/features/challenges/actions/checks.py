"""A check: a challenge that each character meets alone, with all the results on one card."""

from collections.abc import Mapping, Sequence

from bot.core import lookup
from bot.core.audience import is_public
from bot.core.bands import characters_named
from bot.core.context import Context, Refusal
from bot.core.ledger import write_entry
from bot.core.numbering import add_in_order, take_number
from bot.core.outbox import post
from bot.core.seats import place_of_play
from bot.core.skills import repertoire
from bot.features.challenges.actions.challenges import keep_clue
from bot.features.challenges.tables import Challenge, Challenges
from bot.features.contests.actions.availability import MOST_IN_ROUND
from bot.features.contests.actions.opening import new_contest, obstacle_side, open_contest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import CardView, card_view
from bot.rules.levels import Level
from bot.store.characters import Character
from bot.store.contests import Round
from bot.store.ledger import Kind
from bot.store.posts import PostKind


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


def call(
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
