"""The public card of an intent to kill, and the request for consent to a death."""

from bot.game.contests.killing import IntentView
from bot.store.scenes import IntentState
from bot.ui.core.message import DANGER, PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, escape, lines, mentions, names, relative
from bot.ui.screens.contests.entries import INTENT_ENDINGS


def _ended(view: IntentView, mark: str) -> Message:
    parties = {"killer": escape(view.killer.name), "victim": escape(view.victim.name)}
    return Message(f"-# {INTENT_ENDINGS[view.intent.state].format(**parties)} · {mark}")


def _victims_player(view: IntentView) -> list[int]:
    return [view.victim.owner_id] if view.victim.owner_id else []


def _consent_buttons(intent_id: int) -> list[Button]:
    return [
        Button("Allow the death", Press.ALLOW(intent_id), DANGER),
        Button("Refuse", Press.SPARE(intent_id)),
    ]


def card(view: IntentView) -> Message:
    intent_id = view.intent.id
    if view.intent.state is not IntentState.OPEN:
        return _ended(view, f"Intent {intent_id}")
    strike = Button("Strike the blow", Press.STRIKE(intent_id), DANGER)
    if view.window_ends:
        state = f"The window to intervene closes {relative(view.window_ends)}."
        first = [Button("Intervene", Press.INTERVENE(intent_id), PRIMARY), strike]
        last = [Button("Close the window", Press.CLOSE_WINDOW(intent_id))]
    elif view.intent.struck and view.needs_consent:
        state = "The blow falls if the victim's player or a Navigator allows it."
        first, last = _consent_buttons(intent_id), []
    else:
        state, first, last = "The window has closed. The blow is not struck yet.", [strike], []
    pings = _victims_player(view)
    stated = f"🗡️ {bold(view.killer.name)} means to kill {bold(view.victim.name)}."
    content = lines(
        f"{stated} {mentions(pings)}".strip(),
        state,
        f"Intervening: {names(c.name for c in view.intervening)}" if view.intervening else None,
        f"-# Intent {intent_id}",
    )
    rows = [first, [Button("Withdraw", Press.WITHDRAW(intent_id)), *last]]
    return Message(content, rows, pings=pings)


def blow(view: IntentView) -> Message:
    mark = f"Blow of intent {view.intent.id}"
    if view.intent.state is not IntentState.OPEN:
        return _ended(view, mark)
    pings = _victims_player(view)
    content = lines(
        f"🗡️ {bold(view.killer.name)} strikes to kill {bold(view.victim.name)}.",
        f"Nobody dies unless {mentions(pings)} or a Navigator allows it.",
        f"-# {mark}",
    )
    return Message(content, [_consent_buttons(view.intent.id)], pings=pings)
