"""Owed messages on their way out: what each shows now, and whom it calls on."""

from dataclasses import dataclass, replace

from bot.game.contests.challenges import ChallengeView, challenge_view
from bot.game.contests.killing import IntentView, intent_view
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.prompts import Prompt, best_prompt
from bot.game.contests.views import CardView, EntryView, card_view, entry_view
from bot.game.core.context import Actor, Context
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
class Outgoing:
    post: Post
    subject: Subject
    navigators: Navigators


def _subject(ctx: Context, post: Post) -> Subject:
    store, subject_id = ctx.store, post.subject_id
    match post.kind:
        case PostKind.CARD | PostKind.CALL | PostKind.REMINDER | PostKind.OVERDUE:
            return card_view(ctx, subject_id)
        case PostKind.DM_PROMPT:
            theirs = replace(ctx, actor=Actor(post.destination))
            return best_prompt([LoadedContest(theirs, store.contests[subject_id])])
        case PostKind.ENTRY:
            return entry_view(ctx, store.ledger[subject_id])
        case PostKind.CHALLENGE:
            return challenge_view(ctx, store.challenges[subject_id])
        case PostKind.INTENT | PostKind.BLOW:
            return intent_view(ctx, store.intents[subject_id])
        case PostKind.BOARD:
            return board(ctx, store.scenes[subject_id])


def _navigators(ctx: Context, post: Post, subject: Subject) -> Navigators:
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
    role_id = ctx.store.guilds[post.guild_id].navigator_role_id
    user_id = ctx.store.scenes[scene_id].started_by if scene_id else None
    return Navigators((role_id,) if role_id else (), (user_id,) if user_id else ())


def _outgoing(ctx: Context, post: Post) -> Outgoing:
    subject = _subject(ctx, post)
    return Outgoing(replace(post), subject, _navigators(ctx, post, subject))


def reserve(ctx: Context) -> Outgoing | None:
    """Hold back the action's first message in this channel, to go out as the answer."""
    for post in ctx.after_commit.posted:
        if post.destination == ctx.actor.channel_id:
            post.state, post.tried_at = PostState.RESERVED, ctx.now
            ctx.store.posts.save(post)
            return _outgoing(ctx, post)
    return None


def next_outgoing(ctx: Context, destination: int) -> Outgoing | None:
    """The copy says whether it was tried before; from now on, the database says that it was."""
    post = ctx.store.posts.next_due(destination, ctx.now)
    if post is None:
        return None
    outgoing = _outgoing(ctx, post)
    post.tried_at = post.tried_at or ctx.now
    ctx.store.posts.save(post)
    return outgoing
