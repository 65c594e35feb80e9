"""Descriptions: a player's own words for what their character does in a contest."""

from dataclasses import dataclass

from bot.core import lookup
from bot.core.context import Context, Place, Refusal, Way
from bot.core.numbering import add_in_order
from bot.core.outbox import redraw
from bot.features.contests.actions import responding
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.responding import Prompt, prompt
from bot.features.story.actions.reading import delete, redraw_described
from bot.features.story.actions.saying import publish
from bot.names import fold
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Kind
from bot.store.passages import Passage
from bot.store.posts import PostKind


@dataclass(frozen=True)
class Describing:
    character: Character
    # What the actor has written so far.
    text: str
    secret: bool
    place: Place


def _own_side(
    ctx: Context, contest_id: int, role: Role, yields: bool
) -> tuple[LoadedContest, Character, Passage | None]:
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.contest.state is State.UNDONE:
        raise Refusal("That contest is undone.", Way.ACT)
    if not loaded.may_describe(role):
        raise Refusal(
            "Someone else has described that, and only they can change it."
            if loaded.controlled(role)
            else "That side of the contest is not yours to describe.",
            Way.ACT,
        )
    if yields and not loaded.contest.under_way:
        raise Refusal("That contest is over, so there is nothing to yield.", Way.ACT)
    return loaded, loaded.member(loaded.side(role)), loaded.words_of(role)


def begin(ctx: Context, contest_id: int, role: Role, yields: bool) -> Describing:
    """Load the form's contents for the actor to describe their side, or refuse if they may not.

    With `yields`, the contest must also be under way.
    """
    loaded, character, earlier = _own_side(ctx, contest_id, role, yields)
    own = earlier and earlier.writer_id == ctx.actor.user_id
    text = earlier.text if earlier and own else ""
    return Describing(character, text, not loaded.audience.public, loaded.contest)


def describe(
    ctx: Context, contest_id: int, role: Role, text: str, *, yields: bool = False
) -> Prompt:
    """Store the actor's description of their side, or remove it if empty. Then yield if asked."""
    loaded, character, earlier = _own_side(ctx, contest_id, role, yields)
    passages = ctx.store.passages
    if not fold(text):
        if earlier and earlier.writer_id == ctx.actor.user_id:
            delete(ctx, earlier)
    elif earlier:
        earlier.text, earlier.writer_id = lookup.typed_prose(text, "text"), ctx.actor.user_id
        earlier.yield_id = None
        passages.save(earlier)
        if earlier.entry_id:
            redraw(ctx, earlier.entry_id, PostKind.WORDS)
    else:
        _add(loaded, role, character, lookup.typed_prose(text, "text"))
    if yields:
        return _yield(ctx, contest_id, role, character)
    redraw_described(loaded, role is Role.INITIATOR)
    return prompt(loaded, role)


def _yield(ctx: Context, contest_id: int, role: Role, character: Character) -> Prompt:
    yielded = responding.give_way(ctx, contest_id, role)
    if words := ctx.store.passages.of_contest(contest_id).get(character.id):
        words.yield_id = LoadedContest.of(ctx, contest_id).ruling_entries[-1].id
        ctx.store.passages.save(words)
    return yielded


def _add(loaded: LoadedContest, role: Role, character: Character, text: str) -> None:
    """Store a new description, to be shown with the outcome if it is a defender's or secret.

    Any other goes on the contest's own open card or, with no such card, is posted as speech.
    """
    ctx, contest = loaded.ctx, loaded.contest
    passage = Passage(
        guild_id=contest.guild_id,
        text=text,
        writer_id=ctx.actor.user_id,
        character_id=character.id,
        contest_id=contest.id,
        with_outcome=role is Role.DEFENDER or not loaded.audience.public,
    )
    cards = ctx.store.posts.about(contest.id, PostKind.CARD)
    # Whoever declares for a group may not be the one who leads it.
    alone = not (contest.round_id or contest.gathers_group)
    has_card = contest.unsettled and alone and any(one.live for one in cards)
    if passage.with_outcome or has_card:
        # No control carries the passage's id, and no later id may show that it was written.
        add_in_order(ctx.store.passages, passage, public=False)
    else:
        publish(ctx, contest, Kind.SPEECH, passage)
