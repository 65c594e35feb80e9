"""The public card of a challenge."""

from bot.game.contests.challenges import ChallengeView
from bot.ui.core.message import PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, counted, duration, escape, lines, names


def card(view: ChallengeView) -> Message:
    challenge = view.challenge
    tried = counted(view.attempts, "attempt")
    if challenge.minutes:
        tried += f", {duration(view.minutes_spent)} in all"
    if not view.open:
        ending = "overcome" if view.overcome else "failed" if view.spent else "closed"
        return Message(
            f"-# {escape(challenge.name)}: {ending} ({tried}) · Challenge {challenge.id}"
        )
    terms = [f"🔧 {bold(challenge.name)}", f"a {challenge.level.label} challenge"]
    terms += [duration(challenge.minutes)] if challenge.minutes else []
    terms += ["one try"] if challenge.one_try else []
    helpers = names(helper.name for helper in view.helpers)
    content = lines(
        " · ".join(terms),
        f"Assisting: {helpers}"
        if helpers
        else "Helpers press Assist; then one of you attempts it.",
        f"So far: {tried}." if view.attempts else None,
        f"-# Challenge {challenge.id}",
    )
    buttons = [
        Button("Attempt", Press.ATTEMPT(challenge.id), PRIMARY),
        Button("Assist", Press.ASSIST(challenge.id, True)),
        *([Button("Leave", Press.ASSIST(challenge.id, False))] if helpers else []),
        Button("Close", Press.CLOSE_CHALLENGE(challenge.id)),
    ]
    return Message(content, [buttons])
