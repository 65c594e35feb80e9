"""The panel in which a Navigator enters what a player says aloud."""

from bot.features.contests.actions.spoken import Spoken
from bot.features.contests.screens import wording
from bot.features.contests.screens.questions import defence_options
from bot.ui.message import Menu, Message, Option, Row, throw_rows
from bot.ui.presses import Press
from bot.ui.text import bold, lines


def panel(seen: Spoken) -> Message:
    view, role, selected = seen.view, seen.role, seen.selected
    contest_id, name = view.contest.id, bold(view.side(role).name)
    options = defence_options(seen.skills, selected)
    rows: list[Row] = [Menu("Choose their skill", Press.ENTER(contest_id), options)]
    if selected is not None or not seen.skills:
        rows += throw_rows(lambda fingers: Press.ENTER_THROW(contest_id, role, fingers, selected))
    others = [
        Option(other.side(its_role).name, other.contest.id, other.mark)
        for other, its_role in seen.others
    ]
    content = lines(
        f"🗣️ Enter the {'skill and ' if seen.skills else ''}throw that the player of {name} "
        "says aloud.",
        wording.declared(view),
        "-# The outcome says that a Navigator entered it.",
    )
    return Message(content, [*rows, Menu("Someone else", Press.ENTER(), others)])
