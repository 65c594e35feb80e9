"""The panel in which a Navigator enters what a player says aloud."""

from functools import partial

from bot.display.message import Menu, Message, Option, Row
from bot.display.presses import Press
from bot.display.text import bold, lines
from bot.features.contests.actions.spoken import OpenSide, Spoken
from bot.features.contests.screens import wording
from bot.features.contests.screens.questions import defence_options
from bot.ui.hands import throw_rows

# Beside the first player's. More would not fit a phone.
MOST_MENUS = 7


def panel(seen: Spoken) -> Message:
    """Draw the numbers for one side or, until a skill is picked, a menu for each player."""
    if seen.both:
        return _both(seen)
    (view, role, skills), selected = seen.first, seen.selected
    name, rows = bold(view.side(role).name), [_skills(seen.first, selected)]
    can_throw = selected is not None or not skills
    if can_throw:
        rows += throw_rows(lambda n: Press.ENTER_THROW(view.contest.id, role, n, selected))
    choosing = [] if can_throw else [one for one in seen.others if one.skills][:MOST_MENUS]
    rest = [
        Option(one.view.side(one.role).name, one.view.contest.id, one.view.mark)
        for one in seen.others
        if one not in choosing
    ]
    speaker = "a player" if choosing else f"the player of {name}"
    content = lines(
        f"🗣️ Enter the {'skill and ' if skills else ''}throw that {speaker} says aloud.",
        None if choosing else wording.declared(view),
        "-# The outcome says that a Navigator entered it.",
    )
    others = [*map(_skills, choosing), Menu("Someone else", Press.ENTER(), rest)]
    return Message(content, [*rows, *others])


def _both(seen: Spoken) -> Message:
    """Draw the defender's skills and numbers, and after those the initiator's numbers."""
    (view, _, skills), selected, thrown = seen.first, seen.selected, seen.defenders_throw
    press = partial(Press.ENTER_BOTH, view.contest.id, selected)
    defender, rows = bold(view.defender.name), list[Row]()
    if thrown is None:
        asked = f"Enter the {'skill and ' if skills else ''}throw of {defender}."
        rows += [_skills(seen.first, selected)]
        rows += throw_rows(press) if selected is not None or not skills else ()
    else:
        asked = f"{defender} showed {thrown}. Enter the throw of {bold(view.initiator.name)}."
        rows += throw_rows(lambda fingers: press(thrown, fingers))
    content = lines(
        f"🗣️ If both players show their hands aloud: {asked}",
        wording.declared(view),
        "-# Nothing counts until both are in. The outcome says that a Navigator entered them.",
    )
    return Message(content, rows)


def _skills(side: OpenSide, selected: int | None = None) -> Row:
    view, met = side.view, side.view.side(side.role.other).stance
    return Menu(
        view.side(side.role).name + (f", against {met.skill}" if met else ""),
        Press.ENTER(view.contest.id),
        defence_options(side.skills, selected),
    )
