"""The card of an intent to kill, and the messages that call on whoever takes its next step."""

from bot.core.feature import EntryView
from bot.display.message import DANGER, PRIMARY, Button, Frame, Line, Message, Pings
from bot.display.presses import Press
from bot.display.text import bold, escape, lines, names, relative, short
from bot.features.killing.actions import Decision, IntentView
from bot.features.killing.tables import IntentState
from bot.rules.killing import Stage
from bot.ui.notices import fill

_ENDINGS = {
    IntentState.STOPPED: "{killer} is stopped from killing {victim}.",
    IntentState.VICTIM_WOKE: "{victim} wakes before {killer} can strike.",
    IntentState.LAPSED: "The intent of {killer} to kill {victim} lapses.",
    IntentState.WITHDRAWN: "{killer} holds back from killing {victim}.",
    IntentState.REFUSED: "The death of {victim} is refused, so {killer} is stopped.",
    IntentState.KILLED: "{killer} kills {victim}.",
}
# The cause of these endings may be told in another channel, so the card keeps a line.
_FROM_OUTSIDE = (IntentState.VICTIM_WOKE, IntentState.LAPSED)


def _strike(view: IntentView) -> Button:
    return Button("Strike the blow", Press.STRIKE(view.intent.id), DANGER)


def _withdraw(view: IntentView) -> Button:
    return Button("Withdraw", Press.WITHDRAW(view.intent.id))


def _consent(view: IntentView) -> list[Button]:
    return [
        Button("Allow the death", Press.ALLOW(view.intent.id), DANGER),
        Button("Refuse", Press.SPARE(view.intent.id)),
    ]


def _stated(view: IntentView) -> str:
    return f"🗡️ {bold(view.killer.name)} means to kill {bold(view.victim.name)}."


def _state(view: IntentView) -> str:
    intervening = names(character.name for character in view.intervening)
    if view.window_ends:
        window = f"The window to intervene closes {relative(view.window_ends)}"
        return lines(
            f"{window}, or when a Navigator closes it.",
            f"Intervening: {intervening}" if intervening else None,
        )
    if view.stage is Stage.INTERVENTION:
        return f"The window has closed, and the blow waits for the contest of {intervening}."
    if view.stage is Stage.CONSENT:
        return "The blow falls if the victim's player or a Navigator allows it."
    return "The window has closed. The blow is not struck yet."


def card(view: IntentView) -> Message:
    intent_id = view.intent.id
    first, last = [_strike(view)], []
    match view.stage:
        case None:
            parties = {"killer": escape(view.killer.name), "victim": escape(view.victim.name)}
            told = _ENDINGS[view.intent.state].format(**parties)
            return Message(
                f"-# {told} · {view.mark}", obsolete=view.intent.state not in _FROM_OUTSIDE
            )
        case Stage.WINDOW:
            first.insert(0, Button("Intervene", Press.INTERVENE(intent_id), PRIMARY))
            last = [Button("Close the window", Press.CLOSE_WINDOW(intent_id))]
        case Stage.INTERVENTION:
            first = []
        case Stage.CONSENT:
            first = _consent(view)
    pings = Pings.of(view.victim.player_id)
    wanted = " Others can still intervene." if view.stage is Stage.WINDOW else ""
    content = lines(f"{_stated(view)}{wanted} {pings}".strip(), _state(view), f"-# {view.mark}")
    return Message(content, [first, [_withdraw(view), *last]], pings=pings)


def decision(seen: Decision) -> Message:
    """Draw an intent in private, with only the buttons that the viewer can use."""
    view, as_killer = seen.view, seen.as_killer
    buttons = [_strike(view)] if as_killer and view.stage in (Stage.BLOW, Stage.NOTHING) else []
    buttons += _consent(view) if seen.may_consent and view.stage is Stage.CONSENT else []
    buttons += [_withdraw(view)] if as_killer else []
    return Message(lines(_stated(view), _state(view)), [buttons])


def window_closed(view: IntentView, frame: Frame) -> Message | None:
    """Draw the call for the killer to strike. None unless the intent waits for the blow."""
    if view.stage not in (Stage.BLOW, Stage.NOTHING):
        return None
    killer, victim = bold(view.killer.name), bold(view.victim.name)
    told = f"🗡️ The window has closed, and {killer} may now strike to kill {victim}."
    content = lines(f"{told} {frame.pings}".strip(), f"-# {frame.mark}")
    return Message(content, [[_strike(view), _withdraw(view)]], pings=frame.pings)


def blow(view: IntentView, frame: Frame) -> Message | None:
    """Draw the call for consent to the death. None unless the intent waits for that."""
    if view.stage is not Stage.CONSENT:
        return None
    pings = frame.pings
    content = lines(
        f"🗡️ {bold(view.killer.name)} strikes to kill {bold(view.victim.name)}. "
        f"Nobody dies unless {f'{pings} or any' if pings else 'a'} Navigator allows it.",
        f"-# {frame.mark}",
    )
    return Message(content, [_consent(view)], pings=pings)


def ended(view: EntryView) -> str:
    """Word the ledger entry that says how an intent ended."""
    told = _ENDINGS[IntentState(view.entry.note or IntentState.KILLED)]
    return fill(told.format(killer="{other}", victim="{character}"), view)


def line(view: IntentView) -> Line:
    text = f"🗡️ {short(view.killer.name)} means to kill {short(view.victim.name)}"
    return Line(text, "Decide", Press.SHOW_INTENT(view.intent.id))
