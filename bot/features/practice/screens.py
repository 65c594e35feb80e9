"""A practice bout, a drill's question, and the odds of a contest."""

from collections.abc import Callable

from bot.display.message import PRIMARY, Button, Line, Message, Panel, Pings, Row
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, short, wounds
from bot.features.contests.screens.wording import HOW_TO_WIN, versus, why
from bot.features.practice.actions import drills
from bot.features.practice.actions.bouts import BoutView, condition_of, finished, levels_of
from bot.features.practice.actions.drills import DrillView
from bot.features.practice.tables import Bout, BoutState, Question, Sparring
from bot.rules.chain import assisted
from bot.rules.contest import Mode, Role, mode, odds, winner
from bot.rules.levels import Levels
from bot.rules.wounds import WOUND_POINTS
from bot.ui import hands
from bot.ui.hands import throw_rows

# A drill gives the rule until this many answers have been right.
_LEARNT = 6
# Fifteen assistants take No Skill against SUPERIOR to SUPERIOR against No Skill.
_LONGEST_CHAIN = 15


def bout(view: BoutView) -> Message:
    state = view.state
    fighters = [
        f"{bold(f.name)} · {f.level.label}\n{wounds(condition_of(f))}" for f in state.fighters
    ]
    if finished(state):
        victor = next(f for f in state.fighters if condition_of(f).conscious)
        turn = f"🏆 {bold(victor.name)} wins the bout."
        rows: list[Row] = [[Button("Rematch", Press.REMATCH(view.id, state.exchange), PRIMARY)]]
    else:
        turn = f"{bold(state.fighters[state.attacker].name)} attacks. Throw 0 to 5 fingers."
        thrown = [
            f for f, done in zip(state.fighters, view.thrown, strict=True) if done and f.user_id
        ]
        turn += "".join(f"\n✅ {escape(fighter.name)} has thrown" for fighter in thrown)
        rows = throw_rows(lambda fingers: Press.SPAR(view.id, state.exchange, fingers))
    description = lines(*fighters, last_exchange(state), "", turn)
    pings = Pings.of(state.fighters[1].user_id)
    panel = Panel(description, "**Practice**", f"{state.weapon.title()} hits · no real wounds")
    invited = f"🤺 {bold(state.fighters[0].name)} spars with you, {pings}." if pings else ""
    message = Message(invited, rows, panel, pings)
    return message.as_text() if pings else message


def line(waiting: Bout, user_id: int) -> Line:
    """Write a bout's line in /pending, with a link to the message that both players watch."""
    other = next(one for one in waiting.state.fighters if one.user_id != user_id)
    link = f"https://discord.com/channels/{waiting.guild_id}/{waiting.channel_id}"
    where = f"{link}/{waiting.message_id}" if waiting.message_id else f"<#{waiting.channel_id}>"
    return Line(f"🤺 Practice with {short(other.name)}: your throw, at {where}")


def last_exchange(state: BoutState) -> str | None:
    if state.last is None:
        return None
    attacker, defender = state.fighters[1 - state.attacker], state.fighters[state.attacker]
    levels = levels_of(state, 1 - state.attacker)
    hit = winner(levels, state.last) is Role.INITIATOR
    tell = f"What gave you away: {state.gave_away}." if state.gave_away else "No habit to read yet."
    mine, theirs = (
        hands.throw(n, wins=wins) for n, wins in zip(state.last, (hit, not hit), strict=True)
    )
    return lines(
        f"\n{'💥' if hit else '🛡️'} {escape(attacker.name)} threw {mine} against {theirs} "
        f"and {'hits' if hit else 'misses'} {escape(defender.name)}.",
        f"{why(levels, state.last)}.",
        f"🔎 {tell}" if state.bot is Sparring.READER else None,
    )


def _hand(fingers: int, thumb: bool) -> str:
    thumb = thumb and 1 < fingers < 5
    told = counted(fingers, "finger") if fingers else "thumb alone"
    if thumb or fingers == 5:
        told = f"thumb and {counted(fingers - 1, 'finger')}"
    return " ".join(filter(None, (told, hands.emoji(fingers, thumb=thumb))))


def _answer(question: Question, option: int) -> str:
    return f"{option}/{WOUND_POINTS}" if question.weapon else list(Role)[option].title()


def _marking(question: Question, right: bool) -> str:
    if right:
        return "✅ Right."
    return f"❌ No: **{_answer(question, drills.solution(question))}**. {_why(question)}"


def correction(question: Question, choice: int) -> str:
    """Explain a wrong answer in a race: the choice made, the right answer and why."""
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
    marked = _marking(*view.marked) if view.marked else None
    rule = HOW_TO_WIN if state.right < _LEARNT else None
    panel = Panel(asking(state.question), "**Drill**", score)
    return Message(lines(marked, rule), [buttons], panel)


def _percent(levels: Levels) -> str:
    return f"{float(odds(levels)) * 100:.1f}".removesuffix(".0") + "%"


def chances(base: Levels, assistants: int) -> Message:
    levels = assisted(base, assistants)
    played = mode(levels)
    how = "no throw" if played is Mode.AUTOMATIC else f"{odds(levels) * 36} of 36 throws"
    steps = ((more, assisted(base, assistants + more)) for more in range(1, _LONGEST_CHAIN + 1))
    better = next(((more, then) for more, then in steps if odds(then) != odds(levels)), None)
    outlook = "More assistants cannot improve on that."
    if better:
        more, then = better
        outlook = f"With {more} more assisting: {_percent(then)}, {versus(then)}."
    content = lines(
        f"The initiator wins **{_percent(levels)}** of the time.",
        f"{versus(levels)}{' after the chain' if assistants else ''}: {played.name}, {how}.",
        outlook,
    )
    return Message(content)
