"""A drill's question, and the marking of the last answer."""

from collections.abc import Callable

from bot.display.message import PRIMARY, Button, Message, Panel
from bot.display.presses import Press
from bot.display.text import counted, lines
from bot.features.contests.screens.wording import HOW_TO_WIN, versus, why
from bot.features.practice.actions import drills
from bot.features.practice.actions.drills import DrillView
from bot.features.practice.tables import Question
from bot.rules.contest import Role
from bot.rules.wounds import WOUND_POINTS
from bot.ui import hands

# A drill gives the rule until this many answers have been right.
_LEARNT = 6


def _hand(fingers: int, thumb: bool) -> str:
    thumb = thumb and 1 < fingers < 5
    told = counted(fingers, "finger") if fingers else "thumb alone"
    if thumb or fingers == 5:
        told = f"thumb and {counted(fingers - 1, 'finger')}"
    return " ".join(filter(None, (told, hands.emoji(fingers, thumb=thumb))))


def _answer(question: Question, option: int) -> str:
    return f"{option}/{WOUND_POINTS}" if question.weapon else list(Role)[option].title()


def marking(question: Question, right: bool) -> str:
    if right:
        return "✅ Right."
    return f"❌ No: **{_answer(question, drills.solution(question))}**. {_why(question)}"


def correction(question: Question, choice: int) -> str:
    """Explain a miss in full, since it is read when the answer given is forgotten."""
    given, right = _answer(question, choice), _answer(question, drills.solution(question))
    return f"❌ You said {given}. Right answer: **{right}**. {_why(question)}"


def _why(question: Question) -> str:
    levels = drills.effective(question)
    helped = f"{counted(question.assistants, 'assistant')}: {versus(levels)}."
    weapon = question.weapon
    return lines(
        f"It was {versus(question.levels)}.",
        f"With {helped}" if question.assistants else None,
        "The thumb alone counts as 0." if 0 in question.throws else None,
        f"{why(levels, question.throws)}.",
        f"Only a hit wounds, and {weapon} takes {weapon.damage} from {question.points}."
        if weapon
        else None,
    )


def asking(question: Question) -> str:
    helpers = f" with {counted(question.assistants, 'assistant')}" if question.assistants else ""
    initiator, defender = map(_hand, question.throws, question.thumbs)
    ask = "**Who wins?**"
    if question.weapon:
        ask = (
            f"The weapon is {question.weapon}, and the defender has "
            f"{question.points}/{WOUND_POINTS}. **What is left?**"
        )
    return lines(
        f"Initiator: **{question.levels.initiator.label}**{helpers}\n{initiator}",
        f"Defender: **{question.levels.defender.label}**\n{defender}",
        f"\n{ask}",
    )


def answers(question: Question, custom_id: Callable[[int], str]) -> list[Button]:
    return [Button(_answer(question, n), custom_id(n), PRIMARY) for n in drills.options(question)]


def drill(view: DrillView) -> Message:
    state = view.state
    buttons = answers(state.question, lambda option: Press.DRILL(state.asked, option))
    score = f"{state.right} of {state.asked} right · {state.streak} in a row"
    marked = marking(*view.marked) if view.marked else ""
    rule = HOW_TO_WIN if state.right < _LEARNT else None
    return Message(
        lines(marked or None, rule), [buttons], Panel(asking(state.question), "**Drill**", score)
    )
