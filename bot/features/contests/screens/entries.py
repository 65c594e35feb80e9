"""A ledger entry in words: for its notice, the undo menu and the transcript."""

from collections.abc import Callable

from bot.features.contests.actions.entries import EntryView
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.rules.rulings import Ruling
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.ledger import Entry, Kind
from bot.ui.pings import Pings
from bot.ui.text import band_names, bold, counted, escape, first_lines, names, short, wounds

MOST_PINGED = 25
_CALLS_FOLLOW = (Kind.STEPPED_IN, Kind.REOPENED)


def sentence(view: EntryView) -> str:
    """Tell the entry in one sentence, in its feature's words."""
    told = view.type.sentence
    return fill(told, view) if isinstance(told, str) else told(view)


def fill(template: str, view: EntryView) -> str:
    """Put the entry's people and numbers into a template."""
    entry, several = view.entry, _named_together(view)
    character = bold(view.character.name) if view.character else ""
    return template.format(
        actor=escape(entry.actor_name or "The bot"),
        character=f"**{names(several)}**" if several else character,
        patient="their own wounds" if entry.character_id == entry.other_id else character,
        other=bold(view.other.name) if view.other else "",
        amount=entry.amount,
        gained=f" for {gained}" if (gained := _change(entry)) and not several else "",
        note=entry.note and escape(entry.note),
        removed=band_names([npc.name for npc in view.removed], 400),
    )


def about_contest(tell: Callable[[EntryView, ContestView], str]) -> Callable[[EntryView], str]:
    """Adapt the sentence of a kind of entry that always has a contest."""

    def told(view: EntryView) -> str:
        if view.contest is None:
            raise LookupError(f"entry {view.entry.id} has no contest")
        return tell(view, view.contest)

    return told


@about_contest
def result(view: EntryView, contest: ContestView) -> str:
    played = view.entry.result
    return f"{wording.headline(contest, played.verdict)}." if played else wording.declared(contest)


@about_contest
def ruling(view: EntryView, contest: ContestView) -> str:
    return wording.ruled(view.entry, contest)


@about_contest
def objection(view: EntryView, contest: ContestView) -> str:
    entry, initiator = view.entry, contest.initiator
    if entry.ruling:
        skill = escape(entry.note) if entry.note else wording.skill(initiator.stance)
        return f"{bold(contest.defender.name)} objects to {bold(initiator.name)} using {skill}."
    defence = escape(entry.note) if entry.note else wording.skill(contest.defender.stance)
    against = f"against {wording.skill(initiator.stance)}"
    return f"{bold(initiator.name)} objects to {defence} as a defence {against}."


@about_contest
def round_sent(view: EntryView, contest: ContestView) -> str:
    if contest.contest.is_check:
        title = contest.challenge.title if contest.challenge else None
        called = f": {bold(title)}" if title else ""
        return f"{wording.who(view.entry)} calls a check of {bold(contest.defender.name)}{called}."
    return f"{wording.who(view.entry)} sends a round of {counted(view.entry.amount, 'attack')}."


@about_contest
def reopened(_: EntryView, contest: ContestView) -> str:
    return f"{wording.sides(contest, short)} is open again."


def _named_together(view: EntryView) -> list[str]:
    """List everyone whom one command named, if that was more than one."""
    kind = view.entry.kind
    same = [one for one in view.consequences if one.entry.kind is kind and view.type.names_several]
    return [one.character.name for one in (view, *same) if one.character and same]


def _change(entry: Entry) -> int | None:
    """Give the change in Wound Points, which an entry of format 1 does not hold."""
    before, after = entry.points_before, entry.points
    return None if before is None or after is None else after - before


def afterwards(view: EntryView) -> str | None:
    """Show the wounds as they were announced, named where the sentence names several."""
    entry = view.entry
    if view.character is None or entry.condition is None:
        return None
    if entry.kind in (Kind.UNDO, Kind.REOPENED) or _named_together(view):
        return _wounds_line(view.character, entry, entry.points_before)
    return None if entry.kind is Kind.DEATH else wounds(entry.condition)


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
    """Tell what the entry brought about, a line each, and then each character's wounds once."""
    told: list[str] = []
    before: dict[int, int | None] = {}
    latest: dict[int, tuple[Character, Entry]] = {}
    for caused in view.consequences:
        entry = caused.entry
        if entry.ruling is Ruling.VOID and caused.contest:
            told.append(f"{wording.sides(caused.contest, short)} is void.")
        elif caused.type.told_by_cause and not _settled_at_once(caused):
            told.append(sentence(caused))
        if caused.character and entry.condition and _change(entry) != 0:
            before.setdefault(caused.character.id, entry.points_before)
            latest[caused.character.id] = caused.character, entry
    changed = (_wounds_line(*latest[key], before[key]) for key in latest)
    return first_lines([*told, *filter(None, changed)], room) or None


def _settled_at_once(view: EntryView) -> bool:
    """Say whether it reopened a contest that needed nobody, and so was never seen open."""
    outcome = view.contest.outcome if view.contest and view.entry.kind is Kind.REOPENED else None
    return outcome is not None and outcome.cause_id == view.entry.cause_id


def concerned(view: EntryView) -> Pings:
    """Ping the players whom the entry or its consequences touch, other than whoever acted."""
    characters: list[Character | None] = []
    for one in (view, *view.consequences):
        characters += (one.character, one.other, one.undone.character if one.undone else None)
        ends_contest = one.entry.result or one.entry.ruling is Ruling.VOID
        if one.contest and (ends_contest or one.contest.contest.state is State.UNDONE):
            characters += (one.contest.initiator.character, one.contest.defender.character)
            if not one.entry.result:
                characters += (side.character for side in one.contest.assistants)
    people = [character.player_id for character in characters if character]
    people += (one.entry.from_user_id for one in (view, *view.consequences))
    # A call follows for whoever is now awaited.
    calls = (one.contest for one in (view, *view.consequences) if one.entry.kind in _CALLS_FOLLOW)
    called = {task.player_id for contest in calls if contest for task in contest.awaited}
    others = (i for i in people if i != view.entry.actor_id and i not in called)
    return Pings(Pings.of(*others).users[:MOST_PINGED])
