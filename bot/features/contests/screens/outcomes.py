"""A contest's outcome, in brief and in full, and the sentences of its other ledger entries."""

from collections.abc import Callable
from typing import TypeVar

from bot.core.feature import EntryView
from bot.display.message import PRIMARY, Button, Message, Panel
from bot.display.presses import Press
from bot.display.text import bold, counted, duration, escape, lines, prose, short, wounds
from bot.features.contests.actions.entries import ContestEntry, Sequel
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.contests.screens.wording import clue_button, more_button, ruling_button
from bot.rules.contest import Role
from bot.rules.rulings import YIELDS, Ruling
from bot.store.contests import Contest, StandIn
from bot.store.ledger import Entry, Kind, Result
from bot.store.passages import Passage
from bot.ui import hands
from bot.ui.notices import aftermath, concerned, knockout_advice

EXPLAINED_RULINGS = 5
_AFTERMATH_ROOM = 600
_AGREED = "Agreed in roleplay, with no throw."
_STOOD_IN = {
    StandIn.ORDERS: " (by standing orders)",
    StandIn.BOTH_SIDES: " (by the bot: one person has both sides)",
    StandIn.DEADLINE: " (by the bot at the deadline)",
    StandIn.RULING: " (by the bot for a Navigator)",
    StandIn.SECRET: " (by the bot, in secret)",
}
T = TypeVar("T")


def _about_contest(tell: Callable[[ContestEntry, ContestView], T]) -> Callable[[EntryView], T]:
    """Adapt a function of an entry and its contest to `EntryType`, which passes only the entry."""

    def told(view: EntryView) -> T:
        if not isinstance(view, ContestEntry):
            raise TypeError(f"entry {view.entry.id} has no contest")
        return tell(view, view.contest)

    return told


@_about_contest
def outcome(view: ContestEntry, contest: ContestView) -> Message:
    """Draw the public message of a result, struck through if the result has been replaced."""
    entry, result = view.entry, view.entry.result
    if result is None:
        raise ValueError(f"entry {entry.id} is no result")
    if contest.contest.result_id != entry.id:
        struck = wording.headline(contest, result.verdict, escape)
        return Message(f"-# No longer stands: ~~{struck}~~ · {view.mark}")
    pings, verdict = concerned(view), result.verdict
    why = f"{_why(contest, result)} · " if verdict.levels else ""
    content = lines(
        f"{_news(view, contest, result)} {pings}".strip(),
        None if (words := contest.initiator.words) and words.on_card else wording.action(contest),
        *described(contest, lambda words: words.with_outcome),
        _both_sides(contest, result) if verdict.levels else None,
        *_circumstances(view, contest, result, wording.SHOWN_RULINGS),
        aftermath(view, _AFTERMATH_ROOM),
        knockout_advice(entry),
        f"-# {why}{view.mark}",
    )
    buttons = [*clue_button(contest), *_buttons(view, contest.contest)]
    return Message(content, [buttons], pings=pings)


def _buttons(view: ContestEntry, contest: Contest) -> list[Button]:
    buttons = {
        Sequel.STRIKE_BACK: Button("Strike back", Press.STRIKE_BACK(contest.id), PRIMARY),
        Sequel.AGAIN: Button("Again", Press.AGAIN(contest.id), PRIMARY),
        Sequel.ATTEMPT: Button("Attempt", Press.ATTEMPT(contest.challenge_id), PRIMARY),
        Sequel.MORE: more_button(contest.id),
    }
    order = list(buttons)
    if view.character and view.character.player_id is None:
        # Striking back for an NPC is a Navigator's move, and the players' comes first.
        order[:2] = Sequel.AGAIN, Sequel.STRIKE_BACK
    return [buttons[sequel] for sequel in order if sequel in view.sequels]


def panel(view: EntryView, contest: ContestView, result: Result) -> Panel:
    """Draw a result in full, for a private message."""
    told = lines(
        wording.action(contest),
        _working(view, contest, result),
        aftermath(view, _AFTERMATH_ROOM),
        knockout_advice(view.entry),
        # Last, since what overflows a panel is cut from its end.
        *_story(view, contest),
    )
    return Panel(told, title(view, contest, result), view.mark)


def in_brief(contest: ContestView) -> str:
    """Sum up a contest in a line, with any skills, throws and reason below it in small print."""
    result = contest.outcome.result if contest.outcome else None
    told = f"{wording.summary(contest, short)} · {contest.mark}"
    if result is None or result.verdict.levels is None:
        return told
    return lines(told, f"-# {_both_sides(contest, result)}. {_why(contest, result)}.")


def explanation(view: EntryView, contest: ContestView, result: Result) -> str:
    """Give a result's descriptions and its whole working, for a transcript."""
    return lines(wording.action(contest), *_story(view, contest), _working(view, contest, result))


def title(view: EntryView, contest: ContestView, result: Result) -> str:
    """Head a result with who won, and any knockout."""
    out = view.entry.amount and view.entry.points == 0 and not view.entry.dead
    knockout = ", who is out cold" if out else ""
    if out and result.verdict.ruling in YIELDS.values():
        knockout = ", and is out cold"
    return f"{_headline(view, contest, result)}{knockout}."


def icon(contest: ContestView, result: Result) -> str:
    verdict = result.verdict
    if verdict.winner is None:
        return "⚖️"
    if verdict.ruling in YIELDS.values():
        return "🤝"
    if contest.contest.weapon:
        return "💥" if verdict.winner is Role.INITIATOR else "🛡️"
    return wording.icon(contest)


def described(contest: ContestView, wanted: Callable[[Passage], bool]) -> list[str]:
    """Quote each side's description that passes `wanted`, under the side's name."""
    sides = (contest.initiator, contest.defender)
    return [f"{bold(s.name)}:\n{prose(s.words.text)}" for s in sides if s.words and wanted(s.words)]


def _headline(view: EntryView, contest: ContestView, result: Result) -> str:
    corrected = "Corrected: " if view.entry.kind is Kind.CORRECTION else ""
    return f"{icon(contest, result)} {corrected}{wording.headline(contest, result.verdict)}"


def _news(view: EntryView, contest: ContestView, result: Result) -> str:
    """Write an outcome's first line: who won and, if they changed, the Wound Points left."""
    entry, headline = view.entry, _headline(view, contest, result)
    changed = entry.amount or entry.points != entry.points_before
    if not (view.character and entry.condition and changed):
        return f"{headline}."
    if not entry.amount or result.verdict.ruling in YIELDS.values():
        return f"{headline}. {bold(view.character.name)} is now at {wounds(entry.condition)}."
    state = "since healed to" if _healed_since(entry) else "now at"
    return f"{headline}, {state} {wounds(entry.condition)}."


def _story(view: EntryView, contest: ContestView) -> list[str]:
    return described(contest, lambda _: contest.contest.result_id == view.entry.id)


def _working(view: EntryView, contest: ContestView, result: Result) -> str:
    defence_named = contest.veiled or result.defender.stance is not None
    return lines(
        _side_line(contest, result, Role.INITIATOR),
        _side_line(contest, result, Role.DEFENDER) if defence_named else None,
        *_circumstances(view, contest, result, EXPLAINED_RULINGS),
        f"{_why(contest, result)}." if result.verdict.levels else None,
        _wound_lines(view, contest, result),
    )


def _played(view: ContestView, result: Result, role: Role) -> str:
    """Name the skill and the level that a side played."""
    initiates, levels = role is Role.INITIATOR, result.verdict.levels
    played = result.played(role)
    if view.veiled and not initiates:
        return "kept secret"
    level = levels[0 if initiates else 1] if levels else None
    if played.stance and not view.side(role).character:
        effective = played.stance.level if level is None else level
        return f"{view.purpose.obstacle} {wording.level(played.stance, effective)}"
    return wording.with_level(played.stance, level)


def _threw(result: Result, role: Role, *, with_hand: bool) -> str:
    verdict, initiates = result.verdict, role is Role.INITIATOR
    if not verdict.throws:
        return ""
    fingers = verdict.throws[0 if initiates else 1]
    stand_in = result.played(role).stand_in
    shown = hands.throw(fingers, wins=verdict.winner is role) if with_hand else f"**{fingers}**"
    return f" threw {shown}{_STOOD_IN.get(stand_in, '') if stand_in else ''}"


def _side_line(view: ContestView, result: Result, role: Role) -> str:
    side = view.side(role)
    name = f"{bold(side.name)} · " if side.character else "Against it, "
    played = result.played(role)
    said_with_throw = played.stand_in is StandIn.ORDERS and result.verdict.throws
    orders = " (standing orders)" if played.by_orders and not said_with_throw else ""
    # A transcript is a file, in which an emoji's code would show.
    return f"{name}{_played(view, result, role)}{orders}{_threw(result, role, with_hand=False)}"


def _why(contest: ContestView, result: Result) -> str | None:
    levels, obstacle = result.verdict.levels, contest.defender.character is None
    return levels and wording.why(levels, result.verdict.throws, obstacle=obstacle)


def _time_taken(contest: ContestView, result: Result) -> str | None:
    minutes = contest.terms.minutes
    return f"Time taken: **{duration(minutes(result.verdict))}**" if minutes else None


def _healed_since(entry: Entry) -> bool:
    """Say whether a correction's wound, which counts from the first outcome, has been healed."""
    left = entry.condition
    return bool(left and not entry.healing and left.points > max(left.maximum - entry.amount, 0))


def _wound_lines(view: EntryView, contest: ContestView, result: Result) -> str | None:
    entry, defender = view.entry, view.character
    if contest.patient and entry.condition and entry.points != entry.points_before:
        return f"{escape(contest.patient.name)} {wounds(entry.condition)}"
    if not (contest.contest.weapon and defender and entry.condition):
        return None
    if result.verdict.ruling is Ruling.VOID and entry.points == entry.points_before:
        return None
    if not entry.amount and entry.points == entry.points_before:
        return "No wound."
    harm = f"Takes **{entry.amount}** ({contest.contest.weapon})" if entry.amount else "No wound"
    since = ", and has been healed since" if _healed_since(entry) else ""
    return f"{harm}{since}\n{escape(defender.name)} {wounds(entry.condition)}"


def _circumstances(
    view: EntryView, contest: ContestView, result: Result, rulings: int
) -> list[str | None]:
    # The headline already tells of a yield that decided the contest.
    yielded = result.verdict.ruling in YIELDS.values() and contest.defender.character
    given = view.rulings if isinstance(view, ContestEntry) else []
    made = [one for one in given if not (yielded and one.ruling is result.verdict.ruling)]
    return [
        wording.entered_for(contest, [role for role in Role if result.played(role).spoken]),
        wording.assisting(contest),
        wording.edges(contest, result.initiator.edge, result.defender.edge),
        *wording.latest_rulings(made, contest, rulings),
        _AGREED if len(made) < len(given) else None,
        _time_taken(contest, result),
    ]


def _both_sides(contest: ContestView, result: Result) -> str:
    sides = (_played(contest, result, role) + _threw(result, role, with_hand=True) for role in Role)
    return (", " if result.verdict.throws else " against ").join(sides)


@_about_contest
def result(view: EntryView, contest: ContestView) -> str:
    """Word a result's entry as who won, or a declaration's entry as what was declared."""
    played = view.entry.result
    return f"{wording.headline(contest, played.verdict)}." if played else wording.declared(contest)


@_about_contest
def ruling(view: EntryView, contest: ContestView) -> str:
    return wording.ruled(view.entry, contest)


@_about_contest
def objection(view: EntryView, contest: ContestView) -> str:
    entry, initiator = view.entry, contest.initiator
    if entry.ruling:
        skill = escape(entry.note) if entry.note else wording.skill(initiator.stance)
        return f"{bold(contest.defender.name)} objects to {bold(initiator.name)} using {skill}."
    defence = escape(entry.note) if entry.note else wording.skill(contest.defender.stance)
    against = f"against {wording.skill(initiator.stance)}"
    return f"{bold(initiator.name)} objects to {defence} as a defence {against}."


@_about_contest
def round_sent(view: EntryView, contest: ContestView) -> str:
    if contest.contest.is_check:
        title = contest.terms.title
        titled = f": {bold(title)}" if title else ""
        return f"{wording.who(view.entry)} calls a check of {bold(contest.defender.name)}{titled}."
    return f"{wording.who(view.entry)} sends a round of {counted(view.entry.amount, 'attack')}."


@_about_contest
def reopened(_: EntryView, contest: ContestView) -> str:
    return f"{wording.sides(contest, short)} is open again."


@_about_contest
def reopened_by_cause(view: EntryView, contest: ContestView) -> str | None:
    """Word a reopening for its cause's notice. None if the contest was settled again at once."""
    at_once = contest.outcome and contest.outcome.cause_id == view.entry.cause_id
    return None if at_once else reopened(view)


@_about_contest
def voided_by_cause(view: EntryView, contest: ContestView) -> str | None:
    return f"{wording.sides(contest, short)} is void." if view.entry.ruling is Ruling.VOID else None


@_about_contest
def objection_answer(view: ContestEntry, contest: ContestView) -> str | None:
    if view.answer:
        return f"-# {wording.ruled(view.answer, contest)}"
    return None if view.tasks else "-# It no longer waits for a Navigator."


def objection_buttons(view: EntryView) -> list[Button]:
    contest_id = view.entry.contest_id
    rule = ruling_button(Press.RULE_ON(contest_id))
    return [rule, Button("The skill stands", Press.SKILL_STANDS(contest_id))] if view.tasks else []
