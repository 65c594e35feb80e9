"""The card of a group that is still gathering."""

from bot.game.contests.views import ContestView
from bot.rules.chain import chain, next_step
from bot.rules.levels import Level
from bot.ui.core.message import PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, escape, lines, relative
from bot.ui.screens.contests import wording
from bot.ui.screens.contests.cards import rule_button, with_footer


def card(view: ContestView) -> Message:
    contest_id = view.contest.id
    content = lines(
        f"{wording.icon(view)} {wording.declared(view)}",
        wording.action(view),
        wording.assisting(view) or "Nobody assists yet. Press Join to help.",
        _chain(view),
        f"-# {escape(view.initiator.name)} or a Navigator presses Lock in when all are in.",
    )
    buttons = [
        Button("Join", Press.JOIN(contest_id), PRIMARY),
        Button("Leave", Press.LEAVE(contest_id)),
        Button("Lock in", Press.LOCK_GROUP(contest_id)),
        rule_button(contest_id),
    ]
    locks = f"Locks by itself {relative(view.deadline)} · " if view.deadline else ""
    return Message(with_footer(content, f"{locks}Contest {contest_id}"), [buttons])


def _chain(view: ContestView) -> str:
    """Told in steps, so that nothing hints at the defender's level."""
    members = [
        (side, side.stance.level) for side in (view.initiator, *view.assistants) if side.stance
    ]
    leader, base = max(members, key=lambda member: member[1])
    assistants = len(view.assistants)
    raised, lowered = chain(base, assistants)
    reached = base.shifted(raised)
    so_far = f"{base.label} → {reached.label}" if raised else base.label
    down = f", and the defence drops {counted(lowered, 'level')}" if lowered else ""
    effect = f"makes it {reached.shifted(1).label}"
    if reached is Level.SUPERIOR:
        effect = "drops the defence a level"
    more = f"{next_step(base, assistants)} more {effect}."
    last = "More would change nothing." if lowered >= Level.SUPERIOR else more
    return f"⛓️ {escape(leader.name)} leads at {so_far}{down}. {last}"
