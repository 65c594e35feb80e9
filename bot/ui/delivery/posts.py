"""Which screen draws each owed message, and how a posted one is recognised again."""

import discord

from bot.game.contests.challenges import ChallengeView
from bot.game.contests.entries import EntryView
from bot.game.contests.prompts import Prompt
from bot.game.contests.views import CardView
from bot.game.core.intents import IntentView
from bot.game.delivery.owed import Outgoing, Pointer
from bot.game.scenes.scenes import Board
from bot.store.posts import Post, PostKind
from bot.ui.core import pings
from bot.ui.core.marks import mark
from bot.ui.core.message import Message
from bot.ui.core.pings import Pings
from bot.ui.screens.contests import (
    calls,
    cards,
    challenges,
    groups,
    killing,
    notices,
    prompts,
    rounds,
)
from bot.ui.screens.scenes import scenes

# These only alert someone. Once nobody needs alerting they are dropped, or shrunk if already sent.
_CALLS = (PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE, PostKind.WINDOW, PostKind.BLOW)


def is_post(message: discord.Message, post: Post) -> bool:
    footers = [panel.footer.text for panel in message.embeds if panel.footer.text]
    return (footers[0] if footers else message.content).endswith(mark(post.kind, post.subject_id))


def draw(outgoing: Outgoing, guild: discord.Guild | None = None) -> Message | None:
    """None where the message is no longer worth sending."""
    post, subject = outgoing.post, outgoing.subject
    navigators = pings.navigators(outgoing.on_call, guild)
    match subject:
        case CardView() | IntentView() if post.kind in _CALLS:
            return _call(post, subject, navigators)
        case Pointer():
            ending = mark(post.kind, post.subject_id)
            shrunk = calls.dealt_with(ending) if post.message_id else None
            return calls.pointer(subject, navigators, ending) or shrunk
        case CardView():
            return _card(subject, navigators)
        case Prompt() if post.message_id or subject.view.contest.unsettled:
            return prompts.prompt(subject)
        case EntryView():
            return notices.notice(subject, navigators)
        case ChallengeView():
            return challenges.card(subject)
        case IntentView():
            return killing.card(subject)
        case Board():
            return scenes.board(subject)
        case _:
            return None


def _card(view: CardView, navigators: Pings) -> Message:
    if view.round:
        return rounds.card(view, view.round, navigators)
    if view.contests[0].group:
        return groups.card(view.contests[0])
    return cards.card(view, navigators)


def _call(post: Post, view: CardView | IntentView, navigators: Pings) -> Message | None:
    ending = mark(post.kind, post.subject_id)
    if isinstance(view, CardView):
        screen = calls.overdue if post.kind is PostKind.OVERDUE else calls.call
        message = screen(view, navigators, ending)
    elif post.kind is PostKind.WINDOW:
        message = killing.window_closed(view, navigators, ending)
    else:
        message = killing.blow(view, navigators, ending)
    return message or (calls.dealt_with(ending) if post.message_id else None)
