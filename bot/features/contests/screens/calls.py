"""Short messages that alert whoever a contest waits on, and go once it does not."""

from bot.core.tasks import awaited_names
from bot.display.message import DANGER, PRIMARY, Button, Frame, Message
from bot.display.presses import Press
from bot.display.text import bold, counted, lines, names
from bot.features.contests.actions.awaiting import Need
from bot.features.contests.actions.calling import SecretCall
from bot.features.contests.actions.views import CardView
from bot.features.contests.screens import wording
from bot.features.contests.screens.cards import deadline, respond_button
from bot.store.contests import State


def call(view: CardView, frame: Frame) -> Message | None:
    """Name and ping whoever the card awaits. None once that is nobody."""
    awaited = view.players_awaited
    if not awaited:
        return None
    if awaited[0].need is Need.LOCK:
        waiting = f"⏳ The group of {bold(awaited_names(awaited)[0])} waits to be locked in."
        button = Button("Lock in", Press.LOCK_GROUP(awaited[0].subject_id), PRIMARY)
    else:
        waiting, button = f"⏳ Waiting on {names(awaited_names(awaited))}.", respond_button(view.id)
    absent = names(
        awaited_names([task for task in awaited if task.character and task.character.absent])
    )
    left = f"The player of {absent} has left the server, so a Navigator responds."
    content = lines(
        f"{_about(view)} {waiting} {frame.pings}".strip(),
        left if absent else None,
        f"-# {deadline(view.unsettled)}{frame.mark}",
    )
    return Message(content, [[button]], pings=frame.pings)


def _about(view: CardView) -> str:
    first, *others = view.contests
    if not others:
        return wording.opening(first)
    if first.contest.is_check:
        return f"{wording.icon(first)} A check of {bold(first.defender.name)}."
    return f"{wording.icon(first)} A round of {counted(len(view.contests), 'attack')}."


def overdue(view: CardView, frame: Frame) -> Message | None:
    """Call a Navigator to settle a defence. None once none is overdue."""
    late = [contest for contest in view.contests if contest.contest.state is State.OVERDUE]
    if not late:
        return None
    absent = names(dict.fromkeys(contest.defender.name for contest in late))
    against = names(dict.fromkeys(contest.initiator.name for contest in late))
    buttons = [Button("Name the defence", Press.RULE(view.id), PRIMARY)]
    if len(late) == 1:
        contest_id = late[0].contest.id
        buttons = [
            Button("Name the defence", Press.ASK_DEFENCE(contest_id), PRIMARY),
            Button("No Skill", Press.NAME_NO_SKILL(contest_id)),
            Button("Void", Press.VOID(contest_id), DANGER),
        ]
    content = lines(
        f"⏰ The deadline passed with no defence from {absent} against {against}. "
        f"It is for {frame.pings or 'a Navigator'} to settle.",
        f"-# {frame.mark}",
    )
    return Message(content, [buttons], pings=frame.pings)


def secret(seen: SecretCall, frame: Frame) -> Message | None:
    """Call a Navigator to a secret, in their own channel."""
    told = lines(f"🤫 A secret waits on a Navigator. {frame.pings}".strip(), f"-# {frame.mark}")
    button = Button("See what waits", Press.PENDING(), PRIMARY)
    return Message(told, [[button]], pings=frame.pings) if seen.tasks else None


def secret_by_dm(seen: SecretCall, frame: Frame) -> Message | None:
    """Send a Navigator to the server, since in a DM they have no powers."""
    told = f"🤫 A secret waits on a Navigator in {bold(frame.server)}. Run `/pending` there."
    return Message(lines(told, f"-# {frame.mark}")) if seen.tasks else None
