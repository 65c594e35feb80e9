"""The tally of a check, on which each character has a line."""

from dataclasses import replace

from bot.display.message import Frame, Message, Panel
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, lines, short, size
from bot.features.contests.actions.awaiting import Need
from bot.features.contests.actions.edges import describe
from bot.features.contests.actions.views import CardView, ContestView
from bot.features.contests.screens import wording
from bot.features.contests.screens.cards import deadline, respond_button
from bot.features.contests.screens.wording import clue_button, more_button, ruling_button
from bot.rules.contest import Role
from bot.rules.sheet import Basis
from bot.store.contests import State

# What is left of a message beside the longest heading and 25 mentions.
ROOM = 3100


def tally(view: CardView, frame: Frame) -> Message:
    first, ending = view.contests[0], view.mark
    skill, obstacle = first.defender.name, first.defender.stance
    if all(one.contest.state is State.UNDONE for one in view.contests):
        return Message(f"-# A check of {escape(skill)} is undone · {ending}", spent=True)
    pings = frame.pings
    level = f", {obstacle.level.label} to beat" if obstacle else ""
    wanted = f"Press Respond and throw. {pings}" if view.unsettled else ""
    title = first.terms.title
    lead = f"{bold(title)}: a" if title else "A"
    content = lines(
        f"🔎 {lead} check of {bold(skill)}{level}. {wanted}".strip(),
        _secrecy(first),
    )
    buttons = [respond_button(view.id)] if view.unsettled else []
    buttons += clue_button(*view.contests)
    if not first.contest.secret:
        buttons.append(more_button(view.id, whole_card=True))
    elif any(one.rulable for one in view.contests):
        buttons.append(ruling_button(Press.RULE(view.id)))
    # An edge's reason is cut as far as it takes to show every result.
    for room in (60, 20, 0):
        body = lines(*(_line(one, room) for one in view.contests))
        if size(body) <= ROOM:
            break
    results = Panel(body, footer=deadline(view.unsettled) + ending)
    return Message(content, [buttons], results, pings)


def _secrecy(view: ContestView) -> str | None:
    if not view.contest.secret:
        return None
    clue = " Those who succeed get the clue, and no word of the check." if view.clue_id else ""
    return f"🤫 Secret: the bot has thrown, and nobody else is told.{clue}"


def _line(view: ContestView, room: int) -> str:
    name, result = short(view.initiator.name), view.outcome.result if view.outcome else None
    if view.contest.unsettled:
        return f"⏳ {name}{' is choosing a skill' * (view.initiator.need is Need.BRING)}"
    if result is None or result.verdict.winner is None:
        return f"➖ {name}: no result"
    verdict, stance, edge = result.verdict, result.initiator.stance, result.initiator.edge
    details = []
    if stance and (stance.skill != view.defender.name or stance.basis is Basis.GLOBAL):
        brought = replace(stance, skill=clip(stance.skill, room or 8))
        details.append(wording.with_level(brought, verdict.levels and verdict.levels.initiator))
    elif stance and verdict.levels:
        details.append(wording.level(stance, verdict.levels.initiator))
    details += ["entered by a Navigator"] if result.initiator.spoken else []
    reason = clip(edge.reason, room) if edge and edge.reason and room else None
    details += [f"edge {escape(describe(edge.levels, reason))}"] if edge else []
    details += [" + ".join(map(str, verdict.throws))] if verdict.throws else []
    told = f"✅ {name} succeeds" if verdict.winner is Role.INITIATOR else f"❌ {name} fails"
    return lines(told, f"-# {' · '.join(details)}" if details else None)
