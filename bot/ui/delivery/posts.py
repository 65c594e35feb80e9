"""Which screen draws each owed message, and how a posted one is recognised again."""

import discord

from bot.core.owed import Outgoing
from bot.core.subjects import Pointer, SecretCall
from bot.features.care import screens as care_screens
from bot.features.care.actions import TreatmentView
from bot.features.challenges import screens as challenges_screens
from bot.features.challenges.actions.challenges import ChallengeView
from bot.features.contests.actions.entries import EntryView
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.views import CardView, ContestView
from bot.features.contests.screens import (
    calls,
    cards,
    checks,
    groups,
    notices,
    prompts,
    rounds,
    shielding,
)
from bot.features.killing import screens as killing_screens
from bot.features.killing.actions.intents import IntentView
from bot.features.scenes.actions.scenes import Board
from bot.features.scenes.screens import board
from bot.features.tourneys.actions.views import TourneyCall, TourneyView
from bot.features.tourneys.screens import cards as tourney_cards
from bot.features.turns import screens as turns_screens
from bot.features.turns.actions.moves import TurnOpening
from bot.store.posts import DM_KINDS, Post, PostKind
from bot.ui import pings
from bot.ui.layout import last_words
from bot.ui.marks import mark
from bot.ui.message import Message
from bot.ui.pings import Pings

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
            return challenges_screens.card(subject)
        case IntentView():
            return killing_screens.card(subject)
        case TreatmentView():
            return care_screens.card(subject, navigators)
        case TurnOpening():
            return turns_screens.opening(subject, navigators)
        case TourneyView():
            return tourney_cards.card(subject)
        case TourneyCall():
            return tourney_cards.call(subject, posted=bool(post.message_id))
        case Board():
            return board.board(subject)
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
            return killing_screens.window_closed(subject, navigators, ending)
        case IntentView():
            return killing_screens.blow(subject, navigators, ending)
        case Pointer():
            return calls.pointer(subject, navigators, ending)
        case SecretCall():
            server = guild.name if guild else "a server"
            return calls.secret(subject, navigators, ending, server if kind in DM_KINDS else None)
        case ContestView():
            return shielding.offer(subject, navigators, ending)
        case _:
            return None
