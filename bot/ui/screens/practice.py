"""Bouts, drills, odds and statistics."""

from bot.game import drills
from bot.game.bouts import BoutView, finished, levels_of
from bot.game.drills import DrillView
from bot.game.stats import Stats
from bot.rules.chain import assisted
from bot.rules.contest import FINGERS, Mode, Role, mode, odds, winner
from bot.rules.levels import Levels
from bot.rules.wounds import WOUND_POINTS, Condition
from bot.store.practice import BoutState, Question, Sparring
from bot.ui.message import PRIMARY, Button, Message, Row, embed, throw_rows
from bot.ui.presses import Press
from bot.ui.screens.wording import reason
from bot.ui.text import bold, counted, escape, lines, mentions, wounds

CHART_WIDTH = 14
# Fifteen take No Skill against SUPERIOR to SUPERIOR against No Skill.
LONGEST_CHAIN = 15


def bout(view: BoutView) -> Message:
    state = view.state
    fighters = [
        f"{bold(f.name)} · {f.level.label}\n{wounds(Condition(f.points, WOUND_POINTS))}"
        for f in state.fighters
    ]
    if finished(state):
        victor = max(state.fighters, key=lambda fighter: fighter.points)
        turn = f"🏆 {bold(victor.name)} wins the bout."
        rows: list[Row] = [[Button("Rematch", Press.REMATCH(view.id, state.exchange), PRIMARY)]]
    else:
        turn = f"{bold(state.fighters[state.attacker].name)} attacks. Throw 0 to 5 fingers."
        thrown = [
            f for f, done in zip(state.fighters, view.thrown, strict=True) if done and f.user_id
        ]
        turn += "".join(f"\n✅ {escape(fighter.name)} has thrown" for fighter in thrown)
        rows = throw_rows(lambda fingers: Press.SPAR(view.id, state.exchange, fingers))
    description = lines(*fighters, _last_exchange(state), "", turn)
    pings = [friend_id] if (friend_id := state.fighters[1].user_id) else []
    panel = embed(description, "Practice", f"{state.weapon.title()} hits · no real wounds")
    return Message(mentions(pings), rows, panel, pings)


def _last_exchange(state: BoutState) -> str | None:
    if state.last is None:
        return None
    attacker, defender = state.fighters[1 - state.attacker], state.fighters[state.attacker]
    levels = levels_of(state, 1 - state.attacker)
    hit = winner(levels, state.last) is Role.INITIATOR
    tell = f"What gave you away: {state.gave_away}." if state.gave_away else "No habit to read yet."
    mine, theirs = state.last
    return lines(
        f"\n{'💥' if hit else '🛡️'} {escape(attacker.name)} threw **{mine}** against **{theirs}** "
        f"and {'hits' if hit else 'misses'} {escape(defender.name)}.",
        reason(levels, state.last),
        f"🔎 {tell}" if state.bot is Sparring.READER else None,
    )


def _hand(fingers: int, thumb: bool) -> str:
    if fingers == 0:
        return "👍 thumb alone"
    if fingers == 5 or (thumb and fingers > 1):
        return f"👍{'☝️' * (fingers - 1)} thumb and {counted(fingers - 1, 'finger')}"
    return f"{'☝️' * fingers} {counted(fingers, 'finger')}"


def _answer(question: Question, option: int) -> str:
    return f"{option}/{WOUND_POINTS}" if question.weapon else list(Role)[option].title()


def _marking(question: Question, right: bool) -> str:
    if right:
        return "✅ Right."
    levels, solution = drills.effective(question), drills.solution(question)
    helped = f"{counted(question.assistants, 'assistant')}: {_versus(levels)}."
    weapon = question.weapon
    return lines(
        f"❌ No: **{_answer(question, solution)}**. It was {_versus(question.levels)}.",
        f"With {helped}" if question.assistants else None,
        "The thumb alone counts as 0." if 0 in question.throws else None,
        reason(levels, question.throws),
        f"Only a hit wounds, and {weapon} takes {weapon.damage} from {question.points}."
        if weapon
        else None,
    )


def _versus(levels: Levels) -> str:
    return f"{levels.initiator.label} against {levels.defender.label}"


def drill(view: DrillView) -> Message:
    state, question = view.state, view.state.question
    helpers = f" with {counted(question.assistants, 'assistant')}" if question.assistants else ""
    initiator, defender = map(_hand, question.throws, question.thumbs)
    ask = "**Who wins?**"
    if question.weapon:
        ask = (
            f"The weapon is {question.weapon}, and the defender has "
            f"{question.points}/{WOUND_POINTS}. **What is left?**"
        )
    description = lines(
        f"Initiator: **{question.levels.initiator.label}**{helpers}\n{initiator}",
        f"Defender: **{question.levels.defender.label}**\n{defender}",
        f"\n{ask}",
    )
    buttons = [
        Button(_answer(question, option), Press.DRILL(state.asked, option), PRIMARY)
        for option in drills.options(question)
    ]
    score = f"{state.right} of {state.asked} right · {state.streak} in a row"
    marking = _marking(*view.marked) if view.marked else ""
    return Message(marking, [buttons], embed(description, "Drill", score))


def _percent(levels: Levels) -> str:
    return f"{float(odds(levels)) * 100:.1f}".removesuffix(".0") + "%"


def chances(base: Levels, assistants: int) -> Message:
    levels = assisted(base, assistants)
    played = mode(levels)
    how = "no throw" if played is Mode.AUTOMATIC else f"{odds(levels) * 36} of 36 throws"
    steps = ((more, assisted(base, assistants + more)) for more in range(1, LONGEST_CHAIN + 1))
    better = next(((more, then) for more, then in steps if odds(then) != odds(levels)), None)
    outlook = "More assistants cannot improve on that."
    if better:
        more, then = better
        outlook = f"With {more} more assisting: {_percent(then)}, {_versus(then)}."
    return Message(
        lines(
            f"The initiator wins **{_percent(levels)}** of the time.",
            f"{_versus(levels)}{' after the chain' if assistants else ''}: {played.name}, {how}.",
            outlook,
        )
    )


def statistics(seen: Stats) -> Message:
    total = sum(seen.spread.values())
    records = (("Contests", seen.contests), ("Practice exchanges", seen.practice))
    record = [f"**{label}:** {won} won, {lost} lost" for label, (won, lost) in records]
    if not total:
        empty = "None of your throws has been revealed yet. `/practice` is the quickest start."
        return Message(embed=embed(lines(*record, empty), "Your record"))
    tallest = max(seen.spread.values())
    counts = [seen.spread.get(fingers, 0) for fingers in FINGERS]
    bars = [("█" * round(CHART_WIDTH * count / tallest)).ljust(CHART_WIDTH) for count in counts]
    chart = [f"{fingers} {bars[fingers]} {counts[fingers] / total:>4.0%}" for fingers in FINGERS]
    readable = "No habit stands out from chance."
    if seen.throws_short:
        readable = f"Too few throws to tell. Come back after {seen.throws_short} more."
    elif seen.habit:
        readable = f"You have a habit: {seen.habit}."
    spread = f"**Your {counted(total, 'throw')}**\n```\n{lines(*chart)}\n```"
    return Message(
        embed=embed(lines(*record, spread, f"**How readable:** {readable}"), "Your record")
    )
