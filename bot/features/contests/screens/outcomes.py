"""The explained outcome of a contest."""

from bot.features.challenges.tables import minutes_taken
from bot.features.contests.actions.entries import EntryView, Sequel
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import entries, wording
from bot.rules.contest import Role
from bot.rules.rulings import Ruling
from bot.store.contests import Contest, StandIn
from bot.store.ledger import Kind, Result
from bot.ui import hands
from bot.ui.message import PRIMARY, Button, Message, Panel
from bot.ui.pings import NOBODY, Pings
from bot.ui.presses import Press
from bot.ui.text import bold, duration, escape, lines, wounds

SHOWN_RULINGS = 5
AFTERMATH_ROOM = 600
_STOOD_IN = {
    StandIn.ORDERS: " (by standing orders)",
    StandIn.BOTH_SIDES: " (by the bot: one person has both sides)",
    StandIn.DEADLINE: " (by the bot at the deadline)",
    StandIn.RULING: " (by the bot for a Navigator)",
    StandIn.SECRET: " (by the bot, in secret)",
}


def _part(view: ContestView, role: Role) -> str:
    if role is Role.INITIATOR:
        return "Attack" if view.contest.weapon else "Action"
    return "Defence" if view.defender.character else "Challenge"


def _side(view: ContestView, result: Result, role: Role, *, named: bool) -> str:
    is_the_check = view.contest.is_check and role is Role.DEFENDER
    lead = (
        f"{bold(view.side(role).name)} ·" if named and not is_the_check else f"{_part(view, role)}:"
    )
    initiates, verdict = role is Role.INITIATOR, result.verdict
    played = result.initiator if initiates else result.defender
    level = verdict.levels[0 if initiates else 1] if verdict.levels else None
    if view.veiled and not initiates:
        return f"{lead} kept secret"
    used = wording.with_level(played.stance, level)
    # A challenge has no skill, and a plain NPC's is called after its part.
    bare = played.stance and not named and played.stance.skill == _part(view, role)
    if played.stance and (bare or not view.side(role).character):
        used = wording.level(played.stance, played.stance.level if level is None else level)
    orders = " (standing orders)" if played.by_orders else ""
    if not verdict.throws:
        return f"{lead} {used}{orders}"
    stood_in = _STOOD_IN.get(played.stand_in, "") if played.stand_in else ""
    fingers = verdict.throws[0 if initiates else 1]
    # A transcript is a file, in which an emoji's code would show.
    threw = f"**{fingers}**" if named else hands.throw(fingers, wins=verdict.winner is role)
    return f"{lead} {used}{orders} · threw {threw}{stood_in}"


def _consequence(view: EntryView, contest: ContestView, result: Result) -> str | None:
    entry, defender = view.entry, view.character
    if contest.challenge and contest.challenge.minutes:
        return f"Time taken: **{duration(minutes_taken(contest.challenge, result.verdict))}**"
    if contest.patient and entry.condition and entry.points != entry.points_before:
        return f"{escape(contest.patient.name)}\n{wounds(entry.condition)}"
    if not (contest.contest.weapon and defender and entry.condition):
        return None
    if result.verdict.ruling is Ruling.VOID and entry.points == entry.points_before:
        return None
    if not entry.amount and entry.points == entry.points_before:
        return "No wound."
    harm = f"Takes **{entry.amount}** ({contest.contest.weapon})" if entry.amount else "No wound"
    healed = entry.condition.points > max(entry.condition.maximum - entry.amount, 0)
    since = ", and has been healed since" if healed else ""
    return f"{harm}{since}\n{escape(defender.name)} {wounds(entry.condition)}"


def explanation(
    view: EntryView, contest: ContestView, result: Result, *, named: bool = False
) -> str:
    """Explain the result.

    A side goes by its part, unless `named`: on a phone, a name and a skill overrun a line.
    """
    verdict, earlier = result.verdict, len(view.rulings) - SHOWN_RULINGS
    small = "" if named else "-# "
    return lines(
        wording.action(contest),
        *(_side(contest, result, role, named=named) for role in Role),
        wording.assisting(contest),
        wording.edges(contest, result.initiator.edge, result.defender.edge),
        f"⚖️ {earlier} earlier rulings, and:" if earlier > 0 else None,
        *(f"⚖️ {wording.ruled(entry, contest)}" for entry in view.rulings[-SHOWN_RULINGS:]),
        f"{small}{wording.reason(verdict.levels, verdict.throws)}" if verdict.levels else None,
        _consequence(view, contest, result),
    )


def title(view: EntryView, contest: ContestView, result: Result) -> str:
    won = result.verdict.winner is Role.INITIATOR
    icon = "⚖️" if result.verdict.winner is None else wording.icon(contest)
    if contest.contest.weapon and result.verdict.winner:
        icon = "💥" if won else "🛡️"
    corrected = "Corrected: " if view.entry.kind is Kind.CORRECTION else ""
    out = view.entry.amount and view.entry.points == 0 and not view.entry.dead
    knockout = ", who is out cold" if out else ""
    return f"{icon} {corrected}{wording.headline(contest, result.verdict)}{knockout}."


def panel(view: EntryView, contest: ContestView, result: Result, pings: Pings = NOBODY) -> Panel:
    told = lines(
        explanation(view, contest, result),
        entries.aftermath(view, AFTERMATH_ROOM),
        entries.knockout_advice(view.entry),
    )
    return Panel(told, f"{title(view, contest, result)} {pings}".strip(), view.mark)


def public(view: EntryView, contest: ContestView, result: Result) -> Message:
    entry = view.entry
    if contest.contest.result_id != entry.id:
        struck = wording.headline(contest, result.verdict, escape)
        return Message(f"-# No longer stands: ~~{struck}~~ · {view.mark}")
    pings = entries.concerned(view)
    return Message(
        "", [_buttons(view, contest.contest)], panel(view, contest, result, pings), pings
    )


def _buttons(view: EntryView, contest: Contest) -> list[Button]:
    buttons = {
        Sequel.STRIKE_BACK: Button("Strike back", Press.STRIKE_BACK(contest.id), PRIMARY),
        Sequel.AGAIN: Button("Again", Press.AGAIN(contest.id), PRIMARY),
        Sequel.ATTEMPT: Button("Attempt", Press.ATTEMPT(contest.challenge_id), PRIMARY),
        Sequel.OBJECT: Button("Object", Press.OBJECT(contest.id)),
        Sequel.OBJECT_TO_ATTACK: Button("Object", Press.OBJECT(contest.id, Role.DEFENDER)),
        Sequel.RULE: Button("Rule", Press.RULE_ON(contest.id)),
    }
    return [button for sequel, button in buttons.items() if sequel in view.sequels]
