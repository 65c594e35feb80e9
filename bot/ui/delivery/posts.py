"""Which screen draws each owed message, and how a posted one is recognised again."""

import discord

from bot.game.contests.challenges import ChallengeView
from bot.game.contests.killing import IntentView
from bot.game.contests.prompts import Prompt
from bot.game.contests.views import CardView, EntryView
from bot.game.delivery.owed import Navigators, Outgoing
from bot.game.scenes.scenes import Board
from bot.store.contests import State
from bot.store.posts import Post, PostKind
from bot.ui.core.message import Message
from bot.ui.screens.contests import (
    calls,
    cards,
    challenges,
    entries,
    groups,
    killing,
    prompts,
    rounds,
)
from bot.ui.screens.scenes import scenes

# Each kind of message ends with its mark, where no user's text can stand.
_MARKS = {
    PostKind.CARD: "Contest {}",
    PostKind.DM_PROMPT: "Contest {}",
    PostKind.CALL: "Call to contest {}",
    PostKind.REMINDER: "Reminder for contest {}",
    PostKind.OVERDUE: "Deadline of contest {}",
    PostKind.ENTRY: "Record {}",
    PostKind.CHALLENGE: "Challenge {}",
    PostKind.INTENT: "Intent {}",
    PostKind.BLOW: "Blow of intent {}",
    PostKind.BOARD: "Scene {}",
}


def mark(post: Post) -> str:
    return _MARKS[post.kind].format(post.subject_id)


def is_post(message: discord.Message, post: Post) -> bool:
    footers = [panel.footer.text for panel in message.embeds if panel.footer.text]
    return (footers[0] if footers else message.content).endswith(mark(post))


def _card(view: CardView, navigators: Navigators) -> Message:
    if view.round:
        return rounds.card(view, navigators)
    if view.contests[0].contest.state is State.GATHERING:
        return groups.card(view.contests[0])
    return cards.card(view, navigators)


def draw(outgoing: Outgoing) -> Message | None:
    """None where the message is no longer worth sending."""
    kind, subject, navigators = outgoing.post.kind, outgoing.subject, outgoing.navigators
    match subject:
        case CardView() if kind is PostKind.CARD:
            return _card(subject, navigators)
        case CardView() if kind is PostKind.OVERDUE:
            return calls.overdue(subject, navigators)
        case CardView():
            return calls.call(subject, navigators, mark(outgoing.post))
        case Prompt() if outgoing.post.message_id or subject.view.contest.unsettled:
            return prompts.prompt(subject)
        case EntryView():
            return entries.notice(subject, navigators)
        case ChallengeView():
            return challenges.card(subject)
        case IntentView():
            return killing.card(subject) if kind is PostKind.INTENT else killing.blow(subject)
        case Board():
            return scenes.board(subject)
        case _:
            return None
