"""A ledger entry in words: for its notice, the undo menu and the transcript."""

from bot.features.club.screens import decisions
from bot.features.contests.actions.entries import EntryView
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.killing.tables import IntentState
from bot.rules.rulings import Ruling
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Entry, Kind
from bot.ui.pings import Pings
from bot.ui.text import band_names, bold, counted, escape, first_lines, names, short, wounds

MOST_PINGED = 25
INTENT_ENDINGS = {
    IntentState.STOPPED: "{killer} is stopped from killing {victim}.",
    IntentState.VICTIM_WOKE: "{victim} wakes before {killer} can strike.",
    IntentState.LAPSED: "The intent of {killer} to kill {victim} lapses.",
    IntentState.WITHDRAWN: "{killer} holds back from killing {victim}.",
    IntentState.REFUSED: "The death of {victim} is refused, so {killer} is stopped.",
    IntentState.KILLED: "{killer} kills {victim}.",
}
_SENTENCES = {
    Kind.WOUND: "{actor} wounds {character} for {amount}.",
    Kind.HEAL: "{actor} heals {character}{gained}.",
    Kind.DEATH: "{actor} slays {character}.",
    Kind.REVIVAL: "{actor} revives {character}.",
    Kind.CHALLENGE: "{actor} sets a challenge: {note}.",
    Kind.INTENT: "{other} states the intent to kill {character}.",
    Kind.SUBMITTED: "{actor} submits {character}{others} for review.",
    Kind.SCENE_ENDED: "{actor} ends the scene: {note}.",
    Kind.TURN: "Turn {amount} begins.",
    Kind.NPC_TURN: "The NPCs move in turn {amount}.",
    Kind.TREATMENT: "{other} asks to treat {character}.",
    Kind.TREATMENT_REFUSED: "{actor} rules that {other} cannot treat {character}.",
    Kind.UNHIDDEN: "{actor} reveals {character}.",
    Kind.NOTE: "{actor} notes: {note}",
    Kind.NPCS_RESTORED: "{actor} restores {removed}.",
    Kind.RENAMED: "{note} is now called {character}.",
    Kind.CHANNEL_DELETED: "A channel was deleted during play, and any scene there has ended.",
    Kind.EDITED: "{actor} edits the dossier of {character}.",
    Kind.EXPORTED: "{actor} exports {dossiers}.",
    Kind.PORTRAIT_REMOVED: "{actor} removes the portrait of {character}.",
    Kind.RETIRED: "{actor} retires {character}.",
    Kind.TRANSFERRED: "{actor} {handed}.",
    Kind.CLAIMED: "{actor} claims {character}.",
    Kind.CLAIM_REFUSED: "{actor} refuses the claim of {note} to {character}.",
    Kind.CLEARED: "{actor} removes {removed}.",
}
_FOR_SEVERAL = (Kind.WOUND, Kind.HEAL, Kind.EDGE, Kind.UNHIDDEN)
_TOLD_AS_CONSEQUENCES = (
    *(Kind.REOPENED, Kind.INTENT_ENDED, Kind.CLEARED, Kind.RENAMED),
    *(Kind.EDITED, Kind.TRANSFERRED, Kind.PORTRAIT_REMOVED, Kind.CLAIM_REFUSED, *decisions.KINDS),
)


def sentence(view: EntryView) -> str:
    entry = view.entry
    if view.undone:
        return f"{wording.who(entry)} undoes this: {sentence(view.undone)}"
    if view.contest:
        return _about_contest(view, view.contest)
    if view.character and entry.kind in decisions.KINDS:
        return decisions.sentence(entry, view.character)
    several = _named_together(view)
    character = bold(view.character.name) if view.character else ""
    character = f"**{names(several)}**" if several else character
    other = bold(view.other.name) if view.other else ""
    if entry.kind is Kind.INTENT_ENDED or (entry.kind is Kind.DEATH and other):
        ending = INTENT_ENDINGS[IntentState(entry.note or IntentState.KILLED)]
        return ending.format(killer=other, victim=character)
    return _template(entry).format(
        actor=escape(entry.actor_name or "The bot"),
        character=character,
        dossiers=f"the dossier of {character}" if character else "every player's dossier",
        handed=f"hands {character} to {escape(entry.note)}"
        if entry.note
        else f"leaves {character} unclaimed",
        other=other,
        amount=entry.amount,
        gained=f" for {gained}" if (gained := _change(entry)) and not several else "",
        others=f" and {entry.amount - 1} more" if entry.amount > 1 else "",
        note=entry.note and escape(entry.note),
        removed=band_names([npc.name for npc in view.removed], 400),
    )


def _template(entry: Entry) -> str:
    if entry.kind is Kind.EDGE:
        given = "{actor} gives {character} an edge of {note}."
        return given if entry.note else "{actor} clears any edge of {character}."
    if entry.kind is Kind.HEAL and entry.other_id:
        return "{other} treats {character}{gained}, as {actor} allows."
    return _SENTENCES[entry.kind]


def _named_together(view: EntryView) -> list[str]:
    """Everyone whom one command named, if that was more than one."""
    kind = view.entry.kind
    same = [one for one in view.consequences if one.entry.kind is kind and kind in _FOR_SEVERAL]
    return [one.character.name for one in (view, *same) if one.character and same]


def _change(entry: Entry) -> int | None:
    """Unknown for an entry of database format 1."""
    before, after = entry.points_before, entry.points
    return None if before is None or after is None else after - before


def _about_contest(view: EntryView, contest: ContestView) -> str:
    entry = view.entry
    if entry.result:
        return f"{wording.headline(contest, entry.result.verdict)}."
    match entry.kind:
        case Kind.RULING:
            return wording.ruled(entry, contest)
        case Kind.OBJECTION if entry.ruling:
            skill = escape(entry.note) if entry.note else wording.skill(contest.initiator.stance)
            attacker = bold(contest.initiator.name)
            return f"{bold(contest.defender.name)} objects to {attacker} using {skill}."
        case Kind.STEPPED_IN if view.character and view.other:
            return f"{bold(view.character.name)} steps in for {bold(view.other.name)}."
        case Kind.ROUND if contest.contest.is_check:
            return f"{wording.who(entry)} calls a check of {bold(contest.defender.name)}."
        case Kind.OBJECTION:
            defence = escape(entry.note) if entry.note else wording.skill(contest.defender.stance)
            against = f"against {wording.skill(contest.initiator.stance)}"
            return f"{bold(contest.initiator.name)} objects to {defence} as a defence {against}."
        case Kind.ROUND:
            return f"{wording.who(entry)} sends a round of {counted(entry.amount, 'attack')}."
        case Kind.REOPENED:
            return f"{wording.sides(contest, short)} is open again."
        case _:
            return wording.declared(contest)


def afterwards(view: EntryView) -> str | None:
    """The wounds as they were announced, named where the sentence names several."""
    entry = view.entry
    if view.character is None or entry.condition is None or entry.kind is Kind.DEATH:
        return None
    if entry.kind in (Kind.UNDO, Kind.REOPENED) or _named_together(view):
        return _wounds_line(view.character, entry, entry.points_before)
    return wounds(entry.condition)


def _wounds_line(character: Character, entry: Entry, before: int | None) -> str | None:
    if entry.condition is None:
        return None
    was = f" (was {before})" if before not in (None, entry.points) else ""
    return f"{short(character.name)} {wounds(entry.condition)}{was}"


def knockout_advice(entry: Entry) -> str | None:
    fell = (
        entry.amount
        and not entry.healing
        and entry.points == 0
        and entry.points_before != 0
        and not entry.dead
    )
    return (
        "-# `/treat` or a Navigator can heal them. `/finish` states the intent to kill."
        if fell
        else None
    )


def aftermath(view: EntryView, room: int) -> str | None:
    """What the entry brought about: each in a line, and then each character's wounds once."""
    told: list[str] = []
    before: dict[int, int | None] = {}
    latest: dict[int, tuple[Character, Entry]] = {}
    for caused in view.consequences:
        entry = caused.entry
        if entry.ruling is Ruling.VOID and caused.contest:
            told.append(f"{wording.sides(caused.contest, short)} is void.")
        elif entry.kind in _TOLD_AS_CONSEQUENCES:
            told.append(sentence(caused))
        if caused.character and entry.condition and _change(entry) != 0:
            before.setdefault(caused.character.id, entry.points_before)
            latest[caused.character.id] = caused.character, entry
    changed = (_wounds_line(*latest[key], before[key]) for key in latest)
    return first_lines([*told, *filter(None, changed)], room) or None


def concerned(view: EntryView) -> Pings:
    """The players whom the entry or its consequences touch, other than whoever acted."""
    characters: list[Character | None] = []
    for one in (view, *view.consequences):
        characters += (one.character, one.other)
        ends_contest = one.entry.result or one.entry.ruling is Ruling.VOID
        if one.contest and (ends_contest or one.contest.contest.state is State.UNDONE):
            characters += (one.contest.initiator.character, one.contest.defender.character)
            if not one.entry.result:
                characters += (side.character for side in one.contest.assistants)
    people = [character.player_id for character in characters if character]
    people += (one.entry.from_user_id for one in (view, *view.consequences))
    others = (user_id for user_id in people if user_id != view.entry.actor_id)
    return Pings(Pings.of(*others).users[:MOST_PINGED])
