"""A contest's line in /pending."""

from enum import Enum

from bot.core.tasks import Task
from bot.display.message import Line
from bot.display.presses import Press
from bot.display.text import relative, short
from bot.features.contests.actions.awaiting import PROMPTED, Need, Request
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording

_LINES: dict[Enum, tuple[str, Press, str]] = {
    **dict.fromkeys(PROMPTED, ("Respond", Press.OPEN, "your turn")),
    Need.LOCK: ("Group", Press.SHOW_GROUP, "your group waits to be locked in"),
    Need.RULE: ("Rule", Press.RULE_ON, "past its deadline"),
    Need.RESCUE: ("Rule", Press.RULE_ON, "its channel has been deleted"),
    Need.READ: ("Outcome", Press.OPEN, "the outcome could not be posted"),
    Need.READ_SECRET: ("Outcome", Press.OPEN, "a secret outcome"),
    Need.REVEAL: ("Secret", Press.RULE_ON, "a secret outcome"),
    Need.CHANGE_THROW: ("Change", Press.OPEN, "you have thrown"),
    Request.OFFER: ("Offer", Press.SHOW_OFFER, "a friend offers to step in"),
    Request.OBJECTION: ("Objection", Press.RULE_ON, "an objection"),
}
_SECRET_DEFENCE = "Defence", Press.ASK_DEFENCE, "secret, and you name the defence"


def line(task: Task, view: ContestView) -> Line:
    secret_defence = task.need is Need.RULE and not task.audience.public
    label, press, why = _SECRET_DEFENCE if secret_defence else _LINES[task.need]
    when = f", deadline {relative(view.deadline)}" if view.deadline else ""
    when = f", {relative(view.outcome.at)}" if view.outcome else when
    sides = f"{short(view.initiator.name)} → {short(view.defender.name)}"
    text = f"{wording.icon(view)} {sides} in <#{view.contest.channel_id}>: {why}{when}"
    return Line(text, label, press(view.contest.id))
