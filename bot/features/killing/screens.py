"""The card of an intent to kill, and the messages that call on whoever takes its next step."""

from bot.features.contests.actions.awaiting import awaited_by_intent
from bot.features.contests.screens.entries import INTENT_ENDINGS
from bot.features.killing.actions.intents import IntentView
from bot.features.killing.actions.killing import Decision
from bot.rules.killing import Stage
from bot.store.posts import PostKind
from bot.ui.marks import mark
from bot.ui.message import DANGER, PRIMARY, Button, Message
from bot.ui.pings import Pings, pings_for
from bot.ui.presses import Press
from bot.ui.text import bold, escape, lines, names, relative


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
    ending = mark(PostKind.INTENT, intent_id)
    first, last = [_strike(view)], []
    match view.stage:
        case None:
            parties = {"killer": escape(view.killer.name), "victim": escape(view.victim.name)}
            return Message(f"-# {INTENT_ENDINGS[view.intent.state].format(**parties)} · {ending}")
        case Stage.WINDOW:
            first.insert(0, Button("Intervene", Press.INTERVENE(intent_id), PRIMARY))
            last = [Button("Close the window", Press.CLOSE_WINDOW(intent_id))]
        case Stage.INTERVENTION:
            first = []
        case Stage.CONSENT:
            first = _consent(view)
    pings = Pings.of(view.victim.player_id)
    content = lines(f"{_stated(view)} {pings}".strip(), _state(view), f"-# {ending}")
    return Message(content, [first, [_withdraw(view), *last]], pings=pings)


def decision(seen: Decision) -> Message:
    """In private, with only what this person can do."""
    view, as_killer = seen.view, seen.as_killer
    buttons = [_strike(view)] if as_killer and view.stage in (Stage.BLOW, Stage.NOTHING) else []
    buttons += _consent(view) if seen.may_consent and view.stage is Stage.CONSENT else []
    buttons += [_withdraw(view)] if as_killer else []
    return Message(lines(_stated(view), _state(view)), [buttons])


def window_closed(view: IntentView, navigators: Pings, ending: str) -> Message | None:
    """None unless the killer is awaited."""
    awaited = awaited_by_intent(view)
    if awaited is None or awaited.character is not view.killer:
        return None
    pings = pings_for([awaited], navigators)
    killer, victim = bold(view.killer.name), bold(view.victim.name)
    told = f"🗡️ The window has closed, and {killer} may now strike to kill {victim}."
    content = lines(f"{told} {pings}".strip(), f"-# {ending}")
    return Message(content, [[_strike(view), _withdraw(view)]], pings=pings)


def blow(view: IntentView, navigators: Pings, ending: str) -> Message | None:
    """None unless the blow waits for consent."""
    if view.stage is not Stage.CONSENT:
        return None
    pings = Pings.of(view.victim.player_id) or navigators
    content = lines(
        f"🗡️ {bold(view.killer.name)} strikes to kill {bold(view.victim.name)}.",
        f"Nobody dies unless {f'{pings} or any' if pings else 'a'} Navigator allows it.",
        f"-# {ending}",
    )
    return Message(content, [_consent(view)], pings=pings)
