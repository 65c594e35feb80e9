"""Owed messages on their way out: what each shows now, and whom it calls on."""

from dataclasses import dataclass, replace

from bot.game.contests.challenges import ChallengeView, challenge_view
from bot.game.contests.killing import IntentView, intent_view
from bot.game.contests.loaded import Exchange
from bot.game.contests.prompts import Prompt, best_prompt
from bot.game.contests.views import CardView, EntryView, card_view, entry_view
from bot.game.core.context import Actor, Turn
from bot.game.scenes.scenes import Board, board
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind, PostState

Subject = CardView | Prompt | EntryView | ChallengeView | IntentView | Board | None


@dataclass(frozen=True)
class Navigators:
    """Whom to ping where a Navigator is needed: the role, and whoever started the scene."""

    roles: tuple[int, ...] = ()
    users: tuple[int, ...] = ()


@dataclass(frozen=True)
class Parcel:
    post: Post
    subject: Subject
    navigators: Navigators


def _subject(turn: Turn, post: Post) -> Subject:
    store, subject_id = turn.store, post.subject_id
    match post.kind:
        case PostKind.CARD | PostKind.CALL | PostKind.REMINDER | PostKind.OVERDUE:
            return card_view(turn, subject_id)
        case PostKind.DM_PROMPT:
            theirs = replace(turn, actor=Actor(post.destination))
            return best_prompt([Exchange(theirs, store.contests[subject_id])])
        case PostKind.ENTRY:
            return entry_view(turn, store.ledger[subject_id])
        case PostKind.CHALLENGE:
            return challenge_view(turn, store.challenges[subject_id])
        case PostKind.INTENT | PostKind.BLOW:
            return intent_view(turn, store.intents[subject_id])
        case PostKind.BOARD:
            return board(turn, store.scenes[subject_id])


def _navigators(turn: Turn, post: Post, subject: Subject) -> Navigators:
    scene_id = None
    if isinstance(subject, CardView) and any(
        post.kind is PostKind.OVERDUE or side.owner_id is None
        for view in subject.contests
        for side in view.awaited
        if post.kind is not PostKind.CARD or side is view.defender
    ):
        scene_id = subject.contests[0].contest.scene_id
    elif isinstance(subject, EntryView) and subject.entry.kind is Kind.OBJECTION:
        scene_id = subject.entry.scene_id
    else:
        return Navigators()
    role_id = turn.store.guilds[post.guild_id].navigator_role_id
    user_id = turn.store.scenes[scene_id].started_by if scene_id else None
    return Navigators((role_id,) if role_id else (), (user_id,) if user_id else ())


def _parcel(turn: Turn, post: Post) -> Parcel:
    subject = _subject(turn, post)
    return Parcel(replace(post), subject, _navigators(turn, post, subject))


def reserve(turn: Turn) -> Parcel | None:
    """Hold back the action's first message in this channel, to go out as the answer."""
    for post in turn.followup.posted:
        if post.destination == turn.actor.channel_id:
            post.state, post.tried_at = PostState.RESERVED, turn.now
            turn.store.posts.save(post)
            return _parcel(turn, post)
    return None


def next_parcel(turn: Turn, destination: int) -> Parcel | None:
    """The parcel says whether it was tried before; from now on, the database says that it was."""
    post = turn.store.posts.next_due(destination, turn.now)
    if post is None:
        return None
    parcel = _parcel(turn, post)
    post.tried_at = post.tried_at or turn.now
    turn.store.posts.save(post)
    return parcel
