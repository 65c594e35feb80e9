"""A ledger entry in words, and its notice: the public message that tells of the entry."""

from bot.core.feature import EntryView
from bot.display.message import NOBODY, Frame, Message, Pings
from bot.display.text import (
    band_names,
    bold,
    escape,
    first_lines,
    lines,
    names,
    short,
    size,
    wounds,
)
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

MOST_PINGED = 25
ROOM = 1800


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


def _named_together(view: EntryView) -> list[str]:
    """List the names of all whom one command gave such an entry, if one sentence names several."""
    kind = view.entry.kind
    same = [one for one in view.consequences if one.entry.kind is kind and view.type.names_several]
    return [one.character.name for one in (view, *same) if one.character and same]


def _change(entry: Entry) -> int | None:
    """Give the entry's change in Wound Points, or None if it lacks the points before or after."""
    before, after = entry.points_before, entry.points
    return None if before is None or after is None else after - before


def afterwards(view: EntryView) -> str | None:
    """Draw the character's wound bar after the entry, or None for a death or an entry with none.

    An undo, a reopening or an entry about several adds the name and the points before.
    """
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
    wounded = entry.amount and not entry.healing
    if wounded and entry.points == 0 and entry.points_before != 0 and not entry.dead:
        return "-# A Navigator can heal them. `/act` has **Treat** and **Finish off**."
    return None


def aftermath(view: EntryView, room: int) -> str | None:
    """Tell the entry's consequences, a line each, then each changed character's wounds once.

    The text is cut to about `room` characters, and is None if there is nothing to tell.
    """
    told: list[str | None] = []
    before: dict[int, int | None] = {}
    latest: dict[int, tuple[Character, Entry]] = {}
    for caused in view.consequences:
        entry = caused.entry
        if tell := caused.type.told_by_cause:
            told.append(sentence(caused) if tell is True else tell(caused))
        if caused.character and entry.condition and _change(entry) != 0:
            before.setdefault(caused.character.id, entry.points_before)
            latest[caused.character.id] = caused.character, entry
    changed = (_wounds_line(*latest[key], before[key]) for key in latest)
    return first_lines(list(filter(None, (*told, *changed))), room) or None


def concerned(view: EntryView) -> Pings:
    """Give the pings for the players of the characters that the entry or its consequences name.

    A former player is included. Whoever acted or gets a separate call is not, nor any past 25.
    """
    characters: list[Character | None] = []
    for one in (view, *view.consequences):
        characters += (one.character, one.other, one.undone.character if one.undone else None)
        characters += one.also_concerns
    people = [character.player_id for character in characters if character]
    people += (one.entry.from_user_id for one in (view, *view.consequences))
    called = {i for one in (view, *view.consequences) for i in one.called_apart}
    others = (i for i in people if i != view.entry.actor_id and i not in called)
    return Pings(Pings.of(*others).users[:MOST_PINGED])


def notice(view: EntryView, frame: Frame) -> Message:
    """Draw the public message of a ledger entry, as its `EntryType` words it."""
    entry = view.entry
    if view.type.draw:
        return view.type.draw(view)
    if view.taken_back:
        return Message(f"-# No longer stands: ~~{sentence(view)}~~ · {frame.mark}")
    pings = (NOBODY if entry.only_for_navigators else concerned(view)) | frame.navigators
    told = lines(
        f"{view.type.icon} {sentence(view)} {pings}".strip(),
        view.type.advice(view),
        afterwards(view),
        knockout_advice(entry),
    )
    content = lines(told, aftermath(view, ROOM - size(told)), f"-# {frame.mark}")
    return Message(content, [view.type.buttons(view)], pings=pings)
