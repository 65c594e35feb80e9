"""Short messages that alert whoever a contest waits on, and shrink once it does not."""

from bot.core.subjects import Pointer, SecretCall
from bot.features.contests.actions.awaiting import Need
from bot.features.contests.actions.views import CardView
from bot.features.contests.screens.cards import deadline, respond_button
from bot.store.contests import State
from bot.ui.message import DANGER, PRIMARY, Button, Message
from bot.ui.pings import Pings, pings_for
from bot.ui.presses import Press
from bot.ui.text import bold, lines, names


def dealt_with(mark: str) -> Message:
    return Message(f"-# Dealt with · {mark}")


def call(view: CardView, navigators: Pings, mark: str) -> Message | None:
    """None once nobody is awaited."""
    awaited = [one for one in view.awaited if one.need is not Need.RULE]
    if not awaited:
        return None
    if awaited[0].need is Need.LOCK:
        waiting = f"⏳ The group of {bold(awaited[0].character.name)} waits to be locked in."
        button = Button("Lock in", Press.LOCK_GROUP(view.id), PRIMARY)
    else:
        waiting = f"⏳ Waiting on {names(dict.fromkeys(one.character.name for one in awaited))}."
        button = respond_button(view.id)
    pings = pings_for(awaited, navigators)
    absent = names(dict.fromkeys(one.character.name for one in awaited if one.character.absent))
    left = (
        f"The player of {absent} has left the server, so a Navigator responds." if absent else None
    )
    content = lines(f"{waiting} {pings}".strip(), left, f"-# {deadline(view.unsettled)}{mark}")
    return Message(content, [[button]], pings=pings)


def overdue(view: CardView, navigators: Pings, mark: str) -> Message | None:
    """None once no defence is overdue."""
    late = [contest for contest in view.contests if contest.contest.state is State.OVERDUE]
    if not late:
        return None
    absent = names(dict.fromkeys(contest.defender.name for contest in late))
    buttons = [Button("Name the defence", Press.RULE(view.id), PRIMARY)]
    if len(late) == 1:
        contest_id = late[0].contest.id
        buttons = [
            Button("Name the defence", Press.ASK_DEFENCE(contest_id), PRIMARY),
            Button("No Skill", Press.NAME_NO_SKILL(contest_id)),
            Button("Void", Press.VOID(contest_id), DANGER),
        ]
    content = lines(
        f"⏰ The deadline passed with no defence from {absent}. "
        f"It is for {navigators or 'a Navigator'} to settle.",
        f"-# {mark}",
    )
    return Message(content, [buttons], pings=navigators)


def pointer(seen: Pointer, navigators: Pings, mark: str) -> Message | None:
    """None once no Navigator is needed."""
    if seen.place is None:
        return None
    why, button = "A Navigator is awaited", Button("See what waits", Press.PENDING(), PRIMARY)
    if seen.objected_to:
        why, button = (
            "There is an objection",
            Button("Rule", Press.RULE_ON(seen.objected_to), PRIMARY),
        )
    content = lines(f"🧭 {why} in <#{seen.place.channel_id}>. {navigators}".strip(), f"-# {mark}")
    return Message(content, [[button]], pings=navigators)


def secret(seen: SecretCall, navigators: Pings, mark: str, server: str | None) -> Message | None:
    """It names nobody. `server` is given in a DM, where a Navigator has no powers."""
    if not seen.needed:
        return None
    if server is not None:
        told = f"🤫 A secret waits on a Navigator in {bold(server)}. Run `/pending` there."
        return Message(lines(told, f"-# {mark}"))
    content = lines(f"🤫 A secret waits on a Navigator. {navigators}".strip(), f"-# {mark}")
    button = Button("See what waits", Press.PENDING(), PRIMARY)
    return Message(content, [[button]], pings=navigators)
