"""A check: a challenge that each character meets alone, with all the results on one card."""

from bot.core import lookup
from bot.core.audience import is_public
from bot.core.bands import characters_named
from bot.core.context import Context, Refusal
from bot.core.ledger import write_entry
from bot.core.numbering import add_in_order, take_number
from bot.core.outbox import post
from bot.core.seats import place_of_play
from bot.core.skills import repertoire
from bot.features.challenges.tables import Challenge, Challenges
from bot.features.contests.actions.availability import MOST_IN_ROUND
from bot.features.contests.actions.opening import new_contest, obstacle_side, open_contest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import CardView, card_view
from bot.rules.levels import Level
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import Round
from bot.store.ledger import Kind
from bot.store.posts import PostKind


def _members(ctx: Context, typed: str | None) -> list[Character]:
    if typed:
        named = characters_named(ctx, typed)
        for character in named:
            lookup.require_standing(character, "Leave them out.")
        return named
    everyone = (ctx.store.characters[character_id] for character_id in ctx.cast)
    return [character for character in everyone if character.standing and not character.npc]


def check(
    ctx: Context, skill: str, level: Level, characters: str | None = None, secret: bool = False
) -> CardView:
    ctx.require_navigator()
    skill, members = lookup.typed_text(skill, "skill", limits.SKILL), _members(ctx, characters)
    store, here = ctx.store, place_of_play(ctx, members)
    if not members:
        raise Refusal("No player's character is standing in a scene here. Name who is to meet it.")
    if len(members) > MOST_IN_ROUND:
        raise Refusal(f"A check takes at most {MOST_IN_ROUND} characters. Name some at a time.")
    if not secret and (hidden := [one for one in members if not is_public(ctx, one)]):
        raise Refusal(
            f"{hidden[0].name} is hidden, and a public check would show them. "
            "Add secret:true, or /npc reveal them first."
        )
    challenge = Challenge(
        **here._asdict(), name=skill, level=level, minutes=None, one_try=True, closed=True
    )
    add_in_order(store[Challenges], challenge, public=not secret)
    ids = [member.id for member in members]
    shared = Round(guild_id=here.guild_id, npc_ids=[], target_ids=ids, skill=skill, weapon=None)
    add_in_order(store.rounds, shared, public=not secret)
    number = None if secret else take_number(ctx, here)
    contests = []
    for member in members:
        contest = new_contest(here, member)
        contest.round_id, contest.challenge_id, contest.secret = shared.id, challenge.id, secret
        contest.number = number
        stance = repertoire(ctx, member).asked_for(skill)
        contests.append(open_contest(ctx, contest, stance, obstacle_side(skill, level)))
    shared.card_id = card_id = contests[0].contest.id
    store.rounds.save(shared)
    if not secret:
        post(ctx, here, PostKind.CARD, card_id)
    for loaded in contests:
        Referee(loaded).lock()
    write_entry(ctx, here, Kind.ROUND, contest_id=card_id, amount=len(contests))
    return card_view(ctx, card_id)
