"""Short messages that alert whoever a contest waits on."""

from bot.game.contests.views import CardView
from bot.game.delivery.owed import Navigators
from bot.store.contests import State
from bot.ui.core.message import DANGER, PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, lines, mentions, names
from bot.ui.screens.contests.cards import (
    awaited_players,
    deadline,
    navigator_mention,
    respond_button,
)


def call(view: CardView, navigators: Navigators, mark: str) -> Message | None:
    """One line that alerts those awaited. None once there is nobody left to alert."""
    first = next(iter(view.unsettled), None)
    if first is None:
        return None
    footer = f"{deadline(view.unsettled)}{mark}"
    if first.contest.state is State.GATHERING:
        owners = [first.initiator.owner_id] if first.initiator.owner_id else []
        waiting = f"⏳ The group of {bold(first.initiator.name)} waits to be locked in."
        buttons = [Button("Lock in", Press.LOCK_GROUP(view.id), PRIMARY)]
    else:
        owners = awaited_players(view.unsettled)
        awaited = dict.fromkeys(side.name for contest in view.unsettled for side in contest.awaited)
        waiting, buttons = f"⏳ Waiting on {names(awaited)}.", [respond_button(view.id)]
    navigator = navigator_mention(navigators, otherwise="")
    content = lines(f"{waiting} {mentions(owners)} {navigator}".strip(), f"-# {footer}")
    return Message(content, [buttons], None, [*owners, *navigators.users], navigators.roles)


def overdue(view: CardView, navigators: Navigators) -> Message:
    late = [contest for contest in view.unsettled if contest.contest.overdue]
    mark = f"Deadline of contest {view.id}"
    if not late:
        return Message(f"-# Dealt with · {mark}")
    absent = names(dict.fromkeys(contest.defender.name for contest in late))
    buttons = [Button("Name the defence", Press.RULE(view.id), PRIMARY)]
    if len(late) == 1:
        contest_id = late[0].contest.id
        buttons = [
            Button("Name the defence", Press.RULE_ON(contest_id), PRIMARY),
            Button("No Skill", Press.NAME_NO_SKILL(contest_id)),
            Button("Void", Press.VOID(contest_id), DANGER),
        ]
    content = lines(
        f"⏰ The deadline passed with no defence from {absent}. "
        f"It is for {navigator_mention(navigators)} to settle.",
        f"-# {mark}",
    )
    return Message(content, [buttons], pings=navigators.users, role_pings=navigators.roles)
