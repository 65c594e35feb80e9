"""Pressing a control that has only just been drawn, which has to work for somebody."""

import re

from bot.display.presses import Press
from bot.features.turns.actions.costs import AlreadyActed
from tests.random_play.presses import any_values, viewers
from tests.random_play.steps import raised_in
from tests.support.sheets import sheet

# Open to anyone with a character, so nobody who is here need be free to use them.
_FOR_ANYONE = (
    Press.JOIN,
    Press.ATTEMPT,
    Press.ASSIST,
    Press.INTERVENE,
    Press.JOIN_SCENE,
)


async def take_up(game, drawn, control):
    """Have each viewer press it until one is not refused, and report it if all are."""
    early, values = _too_early(game, control), any_values(game.rng, control)
    refusals, step = {}, game.last
    for person in viewers(game, drawn, control):
        step = await game.press(person, control, values)
        if early or _are_rivals(step.refusal) or not step.refusal or _works_later(step.refusal):
            return step
        refusals[raised_in(step.refusal)] = str(step.refusal)
    if control.name in _FOR_ANYONE and not drawn.viewer:
        step = await game.press(await _newcomer(game), control, values)
        if not step.refusal:
            return step
        refusals = {raised_in(step.refusal): str(step.refusal)}
    if game.away:
        # It may be for whoever has left.
        return step
    whom = f"{'its viewer' if drawn.viewer else 'everyone'} in {', '.join(sorted(refusals))}"
    label = control.component.get("label", "A menu")
    detail = f"{list(refusals.values())} for {label} on {drawn.message.text!r}"
    game.record.report(f"a fresh {control.name} refuses {whom}", detail)
    return step


def _works_later(refusal):
    """Say whether it only has to wait: for the next turn, or for a contest or group to end."""
    waits = "have moved in this turn|already has .* open in this channel|is in another group here"
    return isinstance(refusal, AlreadyActed) or re.search(waits, str(refusal))


def _are_rivals(refusal):
    """Say whether two claims for one character were ticked, though each works alone."""
    return "Tick only one of them" in str(refusal)


def _too_early(game, control):
    """Say whether it becomes valid by a step on the same message, or by waiting."""
    unanswered = {other.name for other in control.beside if other.nothing_chosen}
    match control.name:
        case Press.LOCK_IN:
            return Press.DEFENCE in unanswered
        case Press.SEND_ROUND:
            return Press.PICK_ROUND in unanswered
        case Press.STRIKE:
            window = "SELECT 1 FROM deadlines WHERE kind = 'kill_window' AND subject_id = ?"
            return bool(game.query(window, control.arguments[0]))
    return False


async def _newcomer(game):
    name = f"Newcomer {len(game.people) + len(game.away)}"
    person = await game.arrive(name)
    await game.run(person, "dossier import", file=("sheet.txt", sheet(name).encode()))
    if any(game.column("SELECT needs_approval FROM guilds")):
        (review,) = (await game.run(game.table.nav, "navigator review", character=name)).answers
        await game.press(
            game.table.nav, next(c for c in review.controls if c.name == Press.APPROVE)
        )
    return person
