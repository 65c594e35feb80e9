"""The public card of a challenge, and the private menu that attempts it."""

from bot.features.challenges.actions.challenges import AttemptMenu, ChallengeView
from bot.features.contests.screens.questions import skill_menu
from bot.ui.message import PRIMARY, Button, Message
from bot.ui.presses import Press
from bot.ui.text import bold, counted, duration, escape, lines, names


def card(view: ChallengeView) -> Message:
    challenge, ending = view.challenge, view.mark
    tried = counted(view.attempts, "attempt")
    if challenge.minutes:
        tried += f", {duration(view.minutes_spent)} in all"
    if not view.open:
        state = "overcome" if view.overcome else "failed" if view.spent else "closed"
        return Message(f"-# {escape(challenge.name)}: {state} ({tried}) · {ending}")
    terms = [f"🔧 {bold(challenge.name)}", f"a {challenge.level.label} challenge"]
    terms += [f"needs {escape(challenge.skill)}"] if challenge.skill else []
    terms += [duration(challenge.minutes)] if challenge.minutes else []
    terms += ["one try"] if challenge.one_try else []
    helpers = names(helper.name for helper in view.helpers)
    content = lines(
        " · ".join(terms),
        f"Assisting: {helpers}"
        if helpers
        else "Helpers press Assist; then one of you attempts it.",
        f"So far: {tried}." if view.attempts else None,
        f"Cannot help now: {names(c.name for c in view.unable)}" if view.unable else None,
        f"⏳ Making an attempt: {names(c.name for c in view.attempting)}"
        if view.attempting
        else None,
        f"-# {ending}",
    )
    buttons = [
        Button("Attempt", Press.ATTEMPT(challenge.id), PRIMARY),
        Button("Assist", Press.ASSIST(challenge.id, True)),
        *([Button("Leave", Press.ASSIST(challenge.id, False))] if helpers or view.unable else []),
        Button("Close", Press.CLOSE_CHALLENGE(challenge.id)),
    ]
    return Message(content, [buttons])


def attempt_menu(menu: AttemptMenu) -> Message:
    helpers = names(helper.name for helper in menu.helpers)
    custom_id = Press.ATTEMPT_WITH(menu.challenge.id, menu.version, menu.skills.character.id)
    return skill_menu(
        menu.skills,
        custom_id,
        "That menu was out of date, so nothing is attempted yet." if menu.outdated else None,
        f"Assisting: {helpers}" if helpers else "Nobody assists.",
    )
