"""The list of what waits on one person."""

from bot.features.club.screens import decisions
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.server.actions.pending import Pending, Task
from bot.features.tourneys.screens.cards import TITLES
from bot.features.tourneys.tables import Event, Tourney
from bot.features.turns.actions.flow import Turn
from bot.ui.message import PRIMARY, Button, Message
from bot.ui.paging import Page
from bot.ui.presses import Press
from bot.ui.text import counted, lines, relative, short

PENDING_PAGE = 6
_TASKS = {
    Task.RESPOND: ("Respond", Press.OPEN, "your turn"),
    Task.LOCK: ("Group", Press.SHOW_GROUP, "your group waits to be locked in"),
    Task.RULE: ("Rule", Press.RULE_ON, "past its deadline"),
    Task.RESCUE: ("Rule", Press.RULE_ON, "its channel has been deleted"),
    Task.READ: ("Outcome", Press.OPEN, "the outcome could not be posted"),
    Task.NAME_DEFENCE: ("Defence", Press.ASK_DEFENCE, "secret, and you name the defence"),
    Task.READ_SECRET: ("Outcome", Press.OPEN, "a secret outcome"),
    Task.REVEAL: ("Secret", Press.RULE_ON, "a secret outcome"),
    Task.WAIT: ("Change", Press.OPEN, "you have thrown"),
}


def _contest(task: Task, view: ContestView) -> tuple[str, str, str]:
    label, press, why = _TASKS[task]
    when = f", deadline {relative(view.deadline)}" if view.deadline else ""
    when = f", {relative(view.outcome.at)}" if view.outcome else when
    sides = f"{short(view.initiator.name)} → {short(view.defender.name)}"
    text = f"{wording.icon(view)} {sides} in <#{view.contest.channel_id}>: {why}{when}"
    return text, label, press(view.contest.id)


def _turn(turn: Turn, moves_npcs: bool) -> tuple[str, str, str]:
    scene = turn.scene
    where = f"🔔 Turn {scene.turn} in <#{scene.channel_id}>"
    if moves_npcs:
        return f"{where}: the NPCs are to move", "Next turn", Press.NEXT_TURN(scene.id, scene.turn)
    return f"{where}: you have yet to act", "Pass", Press.PASS(scene.id, scene.turn)


def _tourney(tourney: Tourney) -> tuple[str, str, str]:
    racing = tourney.event is Event.RACE
    why = "you have calls to answer" if racing else f"your throw in round {tourney.round}"
    text = f"🏆 {TITLES[tourney.event]} in <#{tourney.channel_id}>: {why}"
    return text, "Play", Press.TOURNEY_PLAY(tourney.id)


def outcomes_needed(number: int) -> int:
    """Enough to fill that page, and to tell whether another follows."""
    return (number + 1) * PENDING_PAGE + 1


def listing(waiting: Pending, number: int = 0) -> Message:
    items = [_turn(turn, moves_npcs) for turn, moves_npcs in waiting.turns]
    for asked in waiting.treatments:
        text = f"🩺 {short(asked.healer.name)} asks to treat {short(asked.patient.name)}"
        items.append((text, "Answer", Press.SHOW_TREATMENT(asked.treatment.id)))
    items += (_contest(task, view) for task, view in waiting.contests)
    for view in waiting.intents:
        text = f"🗡️ {short(view.killer.name)} means to kill {short(view.victim.name)}"
        items.append((text, "Decide", Press.SHOW_INTENT(view.intent.id)))
    items += map(_tourney, waiting.tourneys)
    items += (_contest(task, view) for task, view in waiting.outcomes)
    page = Page(list(enumerate(items, 1)), number, PENDING_PAGE)
    notes = [decisions.returned(c) for c in waiting.returned[:5]]
    if waiting.to_review:
        notes.append(f"📋 {counted(waiting.to_review, 'dossier')} to see in `/navigator review`.")
    if waiting.claims:
        notes.append(f"📋 {counted(waiting.claims, 'claim')} to answer in `/navigator review`.")
    if not (items or notes):
        return Message("Nothing waits on you. `/attack` or `/practice` starts something.")
    buttons = [Button(f"{n}. {label}", press, PRIMARY) for n, (_, label, press) in page.items]
    rows = [buttons[:3], buttons[3:], page.buttons(Press.PENDING)]
    listed = (f"**{n}.** {text}" for n, (text, _, _) in page.items)
    uncounted = len(waiting.outcomes) == outcomes_needed(number)
    place = f"Page {page.number + 1}" if uncounted else page.place
    return Message(lines("**Waiting on you**", *listed, *notes, place), rows)
