"""A request to treat someone, and what a Navigator is asked about it."""

from collections.abc import Callable

from bot.core.skills import NO_SKILL
from bot.display.message import CANCEL, NOBODY, Button, Line, Menu, Message, Option, Pings, Row
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, short
from bot.features.care.actions import TreatmentView
from bot.features.care.tables import TreatmentState
from bot.features.contests.screens import wording
from bot.rules.levels import Level

_POINTS = (1, 2, 3, 4, 5, 10, 20, 50)
_ENDINGS = {
    TreatmentState.ALLOWED: "answered",
    TreatmentState.TESTED: "put to the test",
    TreatmentState.REFUSED: "refused",
    TreatmentState.WITHDRAWN: "withdrawn",
    TreatmentState.LAPSED: "lapsed",
}
# Another message tells of each of these endings, so the card is deleted.
_TOLD_ELSEWHERE = (TreatmentState.ALLOWED, TreatmentState.TESTED, TreatmentState.REFUSED)


def card(view: TreatmentView, navigators: Pings = NOBODY, *, privately: bool = False) -> Message:
    treatment, healer = view.treatment, view.healer.name
    if state := _ENDINGS.get(treatment.state):
        return Message(
            f"-# {escape(healer)} treating {_patient(view, escape)}: {state} · {view.mark}",
            obsolete=treatment.state in _TOLD_ELSEWHERE,
        )
    stance = treatment.stance or NO_SKILL
    skill = wording.with_level(stance, stance.level)
    wanted = "" if privately else f" It is for {navigators or 'a Navigator'} to answer."
    content = lines(
        f"🩺 {bold(healer)} asks to treat {_patient(view, bold)} with {skill}.{wanted}",
        f"-# {view.mark}",
    )
    levels = [Option(level.label, level.value) for level in Level]
    refuse = "Refuse" if privately else "Refuse or withdraw"
    rows: list[Row] = [
        Menu("Allow it: how many points?", Press.ALLOW_TREATMENT(treatment.id), _points(view)),
        Menu("Or set a level to beat first", Press.TEST_TREATMENT(treatment.id), levels),
        [Button(refuse, Press.REFUSE_TREATMENT(treatment.id))],
    ]
    return Message(content, rows, pings=navigators)


def points_menu(view: TreatmentView, level: Level) -> Message:
    custom_id = Press.ALLOW_TREATMENT(view.treatment.id, level.value)
    return Message(
        f"If {bold(view.healer.name)} beats {level.label}, what does "
        f"{bold(view.patient.name)} regain?",
        [Menu("How many points?", custom_id, _points(view)), [CANCEL]],
    )


def _points(view: TreatmentView) -> list[Option]:
    most = view.patient.max_points
    some = [Option(counted(points, "Wound Point"), points) for points in _POINTS if points < most]
    return [*some, Option("All of them", most)]


def _patient(view: TreatmentView, name: Callable[[str], str]) -> str:
    return "their own wounds" if view.healer is view.patient else name(view.patient.name)


def line(view: TreatmentView, *, navigates: bool) -> Line:
    text = f"🩺 {short(view.healer.name)} asks to treat {_patient(view, short)}"
    if navigates:
        return Line(text, "Answer", Press.SHOW_TREATMENT(view.treatment.id))
    return Line(text, "Withdraw", Press.REFUSE_TREATMENT(view.treatment.id))
