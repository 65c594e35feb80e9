"""A ledger entry in words: for its notice, the undo menu and the transcript."""

from bot.game.contests.views import ContestView, EntryView
from bot.game.delivery.owed import Navigators
from bot.rules.wounds import Condition
from bot.store.ledger import Kind
from bot.store.scenes import IntentState
from bot.ui.core.message import PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, counted, escape, lines, mentions, wounds
from bot.ui.screens.contests import outcomes, wording
from bot.ui.screens.contests.cards import navigator_mention

INTENT_ENDINGS = {
    IntentState.STOPPED: "{killer} is stopped from killing {victim}.",
    IntentState.VICTIM_WOKE: "{victim} wakes before {killer} can strike.",
    IntentState.LAPSED: "The intent of {killer} to kill {victim} lapses.",
    IntentState.WITHDRAWN: "{killer} holds back from killing {victim}.",
    IntentState.KILLED: "{killer} kills {victim}.",
}
_SENTENCES = {
    Kind.WOUND: "{actor} wounds {character} for {amount}.",
    Kind.HEAL: "{actor} heals {character}.",
    Kind.DEATH: "{actor} slays {character}.",
    Kind.REVIVAL: "{actor} revives {character}.",
    Kind.CHALLENGE: "{actor} sets a challenge: {note}.",
    Kind.INTENT: "{killer} states the intent to kill {character}.",
    Kind.APPROVED: "{actor} approves the dossier of {character}.",
    Kind.RETURNED: "{actor} returns the dossier of {character}. `/dossier show` says why.",
    Kind.RELEGATED: "{actor} relegates the SUPERIOR skill of {character} to GREAT.",
    Kind.RESTORED: "{actor} restores the SUPERIOR skill of {character}.",
    Kind.SCENE_ENDED: "{actor} ends the scene: {note}.",
}
_ICONS = {
    Kind.WOUND: "🩸",
    Kind.HEAL: "🩹",
    Kind.DEATH: "💀",
    Kind.REVIVAL: "✨",
    Kind.UNDO: "↩️",
    Kind.RULING: "⚖️",
    Kind.OBJECTION: "✋",
    Kind.SCENE_ENDED: "🎬",
}


def sentence(view: EntryView) -> str:
    entry = view.entry
    if view.undone:
        return f"{wording.who(entry)} undoes record {entry.refers_to}: {sentence(view.undone)}"
    if view.contest:
        return _about_contest(view, view.contest)
    character = bold(view.character.name) if view.character else ""
    killer = bold(view.other.name) if view.other else ""
    if entry.kind is Kind.INTENT_ENDED or (entry.kind is Kind.DEATH and killer):
        ending = INTENT_ENDINGS[IntentState(entry.note or IntentState.KILLED)]
        return ending.format(killer=killer, victim=character)
    return _SENTENCES[entry.kind].format(
        actor=escape(entry.actor_name or "A Navigator"),
        character=character,
        killer=killer,
        amount=entry.amount,
        note=escape(entry.note or ""),
    )


def _about_contest(view: EntryView, contest: ContestView) -> str:
    entry = view.entry
    if entry.result:
        return f"{wording.headline(contest, entry.result.verdict)}."
    match entry.kind:
        case Kind.RULING:
            return wording.ruled(entry, contest)
        case Kind.OBJECTION:
            defence = f"{wording.skill(contest.defender.stance)} as a defence"
            against = f"against {wording.skill(contest.initiator.stance)}"
            return f"{bold(contest.initiator.name)} objects to {defence} {against}."
        case Kind.ROUND:
            return f"{wording.who(entry)} sends a round of {counted(entry.amount, 'attack')}."
        case Kind.REOPENED:
            return f"Contest {entry.contest_id} is open again."
        case _:
            return wording.declared(contest)


def afterwards(view: EntryView) -> str | None:
    character, entry = view.character, view.entry
    if character is None or entry.points is None or entry.kind is Kind.DEATH:
        return None
    maximum = character.max_points
    condition = Condition(min(entry.points, maximum), maximum, character.dead and not entry.points)
    return wounds(condition)


def notice(view: EntryView, navigators: Navigators) -> Message:
    entry = view.entry
    if view.contest and entry.result:
        return outcomes.public(view, view.contest, entry.result)
    owner_id = view.character.owner_id if view.character else None
    pings = [owner_id] if owner_id and owner_id != entry.actor_id else []
    text, buttons = f"{_ICONS.get(entry.kind, '📋')} {sentence(view)} {mentions(pings)}", []
    if entry.kind is Kind.OBJECTION:
        text += f"It is for {navigator_mention(navigators)} to rule."
        buttons = [Button("Rule", Press.RULE_ON(entry.contest_id), PRIMARY)]
    contest = f"Contest {entry.contest_id} · " if entry.contest_id else ""
    content = lines(text.strip(), afterwards(view), f"-# {contest}Record {entry.id}")
    return Message(content, [buttons], None, [*pings, *navigators.users], navigators.roles)
