"""A practice bout, in one message."""

from bot.display.message import PRIMARY, Button, Line, Message, Panel, Pings, Row
from bot.display.presses import Press
from bot.display.text import bold, escape, lines, short, wounds
from bot.features.contests.screens.wording import why
from bot.features.practice.actions.bouts import BoutView, condition_of, finished, levels_of
from bot.features.practice.tables import Bout, BoutState, Sparring
from bot.rules.contest import Role, winner
from bot.ui import hands
from bot.ui.hands import throw_rows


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
    """Write a bout's line in /pending. It leads to the one message that both players watch."""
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
