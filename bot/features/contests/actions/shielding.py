"""Stepping in: a friend becomes the defender, if the target's player or a Navigator agrees."""

from dataclasses import dataclass
from functools import partial

from bot.core import lookup
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import post
from bot.core.seats import involve
from bot.features.contests.actions.availability import CharacterMenu, acting_character
from bot.features.contests.actions.awaiting import redraw_contest, redraw_objections
from bot.features.contests.actions.declaring import side_for
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import Prompt, awaited_prompt
from bot.features.contests.actions.views import ContestView, contest_view
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind

_OFFER_GONE = "That offer is answered or has lapsed. The card shows who defends."


@dataclass(frozen=True)
class Offered:
    """A posted offer to step in, which awaits an answer: the friend who offers, and the target."""

    friend: Character
    target: Character


def _open(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if not loaded.open_to_shielding:
        raise Refusal("It is too late to step in: the defence is named, or the attack is over.")
    return loaded


def _require_can_shield(loaded: LoadedContest, friend: Character) -> None:
    lookup.require_standing(friend)
    if any(side.character_id == friend.id for side in loaded.sides):
        raise Refusal(f"{friend.name} is already in this contest. Step in is for a bystander.")
    if loaded.shares_attacking_player(friend):
        raise Refusal("You are on the attacking side, so you cannot also step in.")


def open_to_actor(loaded: LoadedContest) -> bool:
    """Say whether the attack is open to Step in, has no offer, and the actor has a bystander."""
    if not loaded.open_to_shielding or loaded.shield:
        return False
    try:
        acting_character(loaded.ctx, None, partial(_require_can_shield, loaded))
    except Refusal:
        return False
    return True


def in_round(ctx: Context, card_id: int) -> list[ContestView]:
    """List the attacks on a round's card that the actor could step into."""
    attacks = list(filter(open_to_actor, LoadedContest.find(ctx, card_id).on_same_card()))
    if not attacks:
        raise Refusal(
            "You cannot step in: that takes a standing bystander, and an attack with no defence "
            "named and no offer made."
        )
    return list(map(contest_view, attacks))


def step_in(
    ctx: Context, contest_id: int, character_id: int | None = None
) -> Offered | Prompt | CharacterMenu | None:
    """Offer the actor's bystander as an attack's defender, or ask which character.

    For a Navigator or the target's player it becomes the defender at once, with no offer.
    """
    loaded = _open(ctx, contest_id)
    friend = acting_character(ctx, character_id, partial(_require_can_shield, loaded))
    if isinstance(friend, CharacterMenu):
        return friend
    if ctx.navigates or loaded.controlled(Role.DEFENDER):
        return _swap(loaded, friend)
    if earlier := loaded.shield:
        raise Refusal(f"{earlier.name} has already offered. You can if that offer is declined.")
    loaded.contest.shield_id = friend.id
    ctx.store.contests.save(loaded.contest)
    redraw_contest(ctx, loaded.contest)
    post(ctx, loaded.contest, PostKind.STEP_IN, contest_id)
    return Offered(friend, loaded.member(loaded.defender))


def answer(ctx: Context, contest_id: int, friend_id: int, agreed: bool) -> Prompt | None:
    """Accept or decline an offer to step in, for the target's player or a Navigator."""
    loaded = _open(ctx, contest_id)
    friend, target = loaded.shield, loaded.member(loaded.defender)
    if friend is None or friend.id != friend_id:
        raise Refusal(_OFFER_GONE)
    if not (ctx.navigates or loaded.controlled(Role.DEFENDER)):
        raise Refusal(f"Only {target.name}'s player or a Navigator can answer that offer.")
    if agreed:
        return _swap(loaded, friend)
    loaded.contest.shield_id = None
    ctx.store.contests.save(loaded.contest)
    redraw_contest(ctx, loaded.contest)
    return None


def _swap(loaded: LoadedContest, friend: Character) -> Prompt | None:
    ctx, contest, target = loaded.ctx, loaded.contest, loaded.member(loaded.defender)
    involve(ctx, contest, friend.id)
    entry = write_entry(
        ctx,
        contest,
        Kind.STEPPED_IN,
        contest_id=contest.id,
        character_id=friend.id,
        other_id=target.id,
    )
    post_entry(ctx, entry)
    Referee(loaded).replace_defender(side_for(friend, Role.DEFENDER))
    redraw_objections(ctx, contest)
    return awaited_prompt(loaded)


def open_offer(ctx: Context, contest_id: int) -> ContestView:
    """Load the contest for showing its offer to step in, refusing if the offer is gone."""
    view = contest_view(_open(ctx, contest_id))
    if view.shield is None:
        raise Refusal(_OFFER_GONE)
    return view
