"""Playing every open contest to its end from /pending, with no Void, no Yield and no waiting."""

from bot.display.presses import Press
from bot.rules.rulings import Ruling
from tests.game.state_machine.broken_states import UNSETTLED
from tests.random_play.checks.pending import read_pending
from tests.random_play.offers import take_up

# A group is locked, its defence is named, and each side throws, in whatever order people come.
_ROUNDS = 5
_FROM_PENDING = (Press.OPEN, Press.SHOW_GROUP, Press.RULE_ON, Press.ASK_DEFENCE)
_ONWARD = (
    Press.BRING_TO_CHECK,
    Press.DEFENCE,
    Press.THROW,
    Press.LOCK_IN,
    Press.LOCK_GROUP,
    Press.RULING,
    Press.NAME_DEFENCE,
)


def _unsettled(game):
    return game.column(f"SELECT id FROM contests WHERE {UNSETTLED}")


async def finish_contests(game):
    for person in list(game.away):
        await game.come_back(person)
        await game.run(person, "preferences")
    for _ in range(_ROUNDS):
        # Navigators come early half of the time, so that they get to name overdue defences.
        for person in game.rng.sample(game.people, len(game.people)):
            if not _unsettled(game):
                return
            for control in (await read_pending(game, person)).controls:
                if control.name in _FROM_PENDING and control.subject_id in _unsettled(game):
                    await _carry_on(game, await game.press(person, control))
    for contest_id in _unsettled(game):
        (state,) = game.column("SELECT state FROM contests WHERE id = ?", contest_id)
        game.record.report(f"nobody can finish a contest that is {state}", f"contest {contest_id}")


async def _carry_on(game, step):
    pressed = set()
    while offers := [
        (drawn, control)
        for name in _ONWARD
        for drawn in step.answers
        for control in drawn.controls
        if control.name == name and (name, *control.arguments[:2]) not in pressed
    ]:
        drawn, control = game.rng.choice([o for o in offers if o[1].name == offers[0][1].name])
        pressed.add((control.name, *control.arguments[:2]))
        if control.name != Press.RULING:
            step = await take_up(game, drawn, control)
        elif Ruling.NAME_DEFENCE in (option["value"] for option in control.options):
            step = await game.press(step.person, control, [Ruling.NAME_DEFENCE])
