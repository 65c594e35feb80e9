"""The card of a group that is still gathering."""

from dataclasses import replace

from bot.display.message import NOBODY, PRIMARY, Button, Frame, Message, Pings
from bot.display.presses import Press
from bot.display.text import counted, escape, lines, names, relative
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.views import ContestView, GroupView
from bot.features.contests.screens import wording
from bot.features.contests.screens.wording import describe_button, more_button


def card(view: ContestView, frame: Frame) -> Message:
    contest_id = view.contest.id
    leave = [Button("Leave", Press.LEAVE(contest_id))] if view.assistants else []
    join = Button("Join", Press.JOIN(contest_id), PRIMARY)
    pings = frame.pings if view.group and view.group.invited else NOBODY
    buttons = [join, *leave, _lock(view), more_button(contest_id)]
    return Message(told(view, pings), [buttons], pings=pings)


def for_locker(seen: Prompt) -> Message:
    """Draw the group in private, with only what its locker needs."""
    describe = [describe_button(seen.view.contest.id, seen.role)] if seen.may_describe else []
    return Message(told(seen.view), [[_lock(seen.view), *describe]])


def _lock(view: ContestView) -> Button:
    return Button("Lock in", Press.LOCK_GROUP(view.contest.id))


def told(view: ContestView, pings: Pings = NOBODY) -> str:
    """Say who is in the group, and how it is locked."""
    declarer = view.initiator.character
    locks = f"Locks by itself {relative(view.deadline)} · " if view.deadline else ""
    locker = escape(declarer.name) if declarer and declarer.standing else "Any of the group"
    invited = names(one.name for one in view.group.invited) if view.group else ""
    return lines(
        wording.opening(_led(view)),
        wording.action(view),
        *(_lineup(view.group) if view.group else []),
        f"Invited to join again: {invited} {pings}".strip() if invited else None,
        f"-# {locker} or a Navigator presses Lock in when all are in.",
        f"-# {locks}{view.mark}",
    )


def _lineup(group: GroupView) -> list[str | None]:
    assistants, fallen = (names(c.name for c in some) for some in (group.assistants, group.fallen))
    steps = f", and the chain gives {counted(group.steps, 'step')}" if group.steps else ""
    return [
        f"⛓️ {escape(group.leader.name)} leads with {escape(group.skill)}{steps}.",
        f"Assisting: {assistants}" if assistants else "Nobody assists yet. Press Join to help.",
        f"Cannot help now: {fallen}" if fallen else None,
    ]


def _led(view: ContestView) -> ContestView:
    """Leave out the declarer's skill, since the lineup names the one that leads."""
    return replace(view, initiator=replace(view.initiator, stance=None))
