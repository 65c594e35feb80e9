"""The private answer to More."""

from dataclasses import replace

from bot.display.message import Button, Message, Panel
from bot.display.presses import Press
from bot.display.text import lines
from bot.features.contests.actions.details import Details
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import groups, outcomes, wording
from bot.features.contests.screens.wording import describe_button, ruling_button


def panel(seen: Details) -> Message:
    view, outcome = seen.view, seen.outcome
    if view and outcome and outcome.entry.result:
        told = Message(panel=outcomes.panel(outcome, view, outcome.entry.result))
    elif view:
        told = Message(_so_far(view))
    else:
        told = Message(panel=Panel(lines(*map(outcomes.in_brief, seen.several))))
    buttons = (
        [describe_button(view.contest.id, seen.describes_as)] if view and seen.describes_as else []
    )
    if view and seen.objects_as:
        buttons.append(Button("Object", Press.OBJECT(view.contest.id, seen.objects_as)))
    if seen.can_step_in:
        step_in = Press.STEP_IN_ROUND if seen.several else Press.STEP_IN
        buttons.append(Button("Step in", step_in(seen.id)))
    if seen.can_rule:
        buttons.append(ruling_button((Press.RULE if seen.several else Press.RULE_ON)(seen.id)))
    removals = [
        Button(f"Take back the words of {side.name}", Press.ASK_TAKE_BACK(side.words.id))
        for side in seen.removable
        if side.words
    ]
    return replace(told, rows=[buttons, removals])


def _so_far(view: ContestView) -> str:
    if view.group:
        return groups.told(view)
    if not view.contest.unsettled:
        return f"{wording.summary(view)}.\n-# {view.mark}"
    return lines(
        wording.opening(view),
        wording.assisting(view),
        wording.matchup(view) or wording.HOW_TO_WIN,
        *wording.latest_rulings(view.rulings, view, outcomes.EXPLAINED_RULINGS),
        f"-# {view.mark}",
    )
