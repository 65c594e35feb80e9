"""Which screen draws each owed message, and how a posted one is recognised again."""

import discord

from bot.game.contests.challenges import ChallengeView
from bot.game.contests.entries import EntryView
from bot.game.contests.prompts import Prompt
from bot.game.contests.treating import TreatmentView
from bot.game.contests.views import CardView, ContestView
from bot.game.core.intents import IntentView
from bot.game.delivery.owed import Outgoing
from bot.game.delivery.subjects import Pointer, SecretCall
from bot.game.practice.tourneys.views import TourneyCall, TourneyView
from bot.game.scenes.scenes import Board
from bot.game.scenes.turns import TurnOpening
from bot.store.posts import DM_KINDS, Post, PostKind
from bot.ui.core import pings
from bot.ui.core.layout import last_words
from bot.ui.core.marks import mark
from bot.ui.core.message import Message
from bot.ui.core.pings import Pings
from bot.ui.screens.contests import (
    calls,
    cards,
    challenges,
    checks,
    groups,
    killing,
    notices,
    prompts,
    rounds,
    shielding,
    treatments,
)
from bot.ui.screens.practice import tourney_cards
from bot.ui.screens.scenes import scenes, turns

# These only alert someone. Once nobody needs alerting they are dropped, or shrunk if already sent.
_CALLS = (
    *(PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE, PostKind.WINDOW, PostKind.BLOW),
    *(PostKind.POINTER, PostKind.SECRET, PostKind.DM_SECRET, PostKind.STEP_IN),
)


def is_post(message: discord.Message, post: Post) -> bool:
    return last_words(message).endswith(mark(post.kind, post.subject_id))


def draw(outgoing: Outgoing, guild: discord.Guild | None = None) -> Message | None:
    """None where the message is no longer worth sending."""
    post, subject = outgoing.post, outgoing.subject
    navigators = pings.navigators(outgoing.on_call, guild)
    if post.kind in _CALLS:
        ending = mark(post.kind, post.subject_id)
        shrunk = calls.dealt_with(ending) if post.message_id else None
        return _call(outgoing, navigators, ending, guild) or shrunk
    match subject:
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
        case TreatmentView():
            return treatments.card(subject, navigators)
        case TurnOpening():
            return turns.opening(subject, navigators)
        case TourneyView():
            return tourney_cards.card(subject)
        case TourneyCall():
            return tourney_cards.call(subject, posted=bool(post.message_id))
        case Board():
            return scenes.board(subject)
        case _:
            return None


def _card(view: CardView, navigators: Pings) -> Message:
    if view.contests[0].contest.is_check:
        return checks.tally(view, navigators)
    if view.round:
        return rounds.card(view, view.round, navigators)
    if view.contests[0].group:
        return groups.card(view.contests[0])
    return cards.card(view, navigators)


def _call(
    outgoing: Outgoing, navigators: Pings, ending: str, guild: discord.Guild | None
) -> Message | None:
    kind, subject = outgoing.post.kind, outgoing.subject
    match subject:
        case CardView() if kind is PostKind.OVERDUE:
            return calls.overdue(subject, navigators, ending)
        case CardView():
            return calls.call(subject, navigators, ending)
        case IntentView() if kind is PostKind.WINDOW:
            return killing.window_closed(subject, navigators, ending)
        case IntentView():
            return killing.blow(subject, navigators, ending)
        case Pointer():
            return calls.pointer(subject, navigators, ending)
        case SecretCall():
            server = guild.name if guild else "a server"
            return calls.secret(subject, navigators, ending, server if kind in DM_KINDS else None)
        case ContestView():
            return shielding.offer(subject, navigators, ending)
        case _:
            return None
