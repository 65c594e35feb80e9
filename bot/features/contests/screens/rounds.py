"""The one card that shows a whole round of NPC attacks."""

from collections import Counter

from bot.display.message import Button, Frame, Message, Panel
from bot.display.presses import Press
from bot.display.text import counted, lines, short
from bot.features.contests.actions.views import CardView, ContestView
from bot.features.contests.screens import wording
from bot.features.contests.screens.cards import deadline, respond_button
from bot.features.contests.screens.wording import more_button
from bot.store.contests import Round, State


def card(view: CardView, sent: Round, frame: Frame) -> Message:
    again = [Button("Again", Press.REPEAT_ROUND(sent.id))] if view.can_repeat else []
    attacks, ending = counted(len(view.contests), "attack"), view.mark
    if not view.unsettled:
        undone = all(contest.contest.state is State.UNDONE for contest in view.contests)
        text = f"-# A round of {attacks} is {'undone' if undone else 'over'} · {ending}"
        return Message(text, [again], spent=view.told and not again)
    (used, _), *others = Counter(
        wording.skill(c.initiator.stance) for c in view.contests
    ).most_common()
    pings, more = frame.pings, " and more" if others else ""
    wanted = f"Press Respond. {pings}" if pings else ""
    return Message(
        f"⚔️ **A round of {attacks}** with {used}{more}, {sent.weapon}. {wanted}".strip(),
        [[respond_button(view.id), *again, more_button(view.id, whole_card=True)]],
        Panel(
            lines(*(_round_line(one) + _number(one, view) for one in view.contests)),
            footer=deadline(view.unsettled) + ending,
        ),
        pings,
    )


def _round_line(view: ContestView) -> str:
    if not view.contest.unsettled:
        return f"{'✅' if view.contest.winner else '➖'} {wording.summary(view, short)}"
    attacker = " (attacker to throw)" if view.initiator.need else ""
    helpers = f" and {len(view.assistants)} more" if view.assistants else ""
    return f"⏳ {short(view.initiator.name)}{helpers} → {short(view.defender.name)}{attacker}"


def _number(one: ContestView, view: CardView) -> str:
    return f" · {one.contest.number}" if len(view.contests) > 1 else ""
