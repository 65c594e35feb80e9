"""Keeping each character's wounds equal to its ledger, and telling features of the changes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

from bot.core.context import Context, Place
from bot.core.feature import FEATURES
from bot.core.ledger import Details, add_entry, draft_entry, write_entry
from bot.core.outbox import redraw_boards
from bot.rules.wounds import Change, Condition, Effect
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind

EFFECTS = {
    Kind.OUTCOME: Effect.WOUND,
    Kind.WOUND: Effect.WOUND,
    Kind.HEAL: Effect.HEAL,
    Kind.DEATH: Effect.DEATH,
    Kind.REVIVAL: Effect.REVIVAL,
}


class Step(NamedTuple):
    """One replayed entry, with the character's condition before and after the entry."""

    entry: Entry
    before: Condition
    after: Condition


def write_effect(
    ctx: Context,
    place: Place,
    kind: Kind,
    character: Character | None,
    cause: Entry | None = None,
    **details: Unpack[Details],
) -> Entry:
    """Write an entry that wounds, heals, kills or revives, or that corrects or undoes one.

    The character's new condition is stored on both. With no character, a plain entry is written.
    """
    if character is None:
        return write_entry(ctx, place, kind, cause, **details)
    details["character_id"] = character.id
    entry = draft_entry(ctx, place, kind, cause, **details)
    if entry.refers_to:
        condition = _condition_after(ctx, character, entry, entry.refers_to)
    else:
        condition = character.condition.after(Change(_effect(entry), entry.amount))
    entry.points_before = character.points
    entry.points, entry.maximum, entry.dead = condition.points, condition.maximum, condition.dead
    add_entry(ctx, entry)
    _set_condition(ctx, character, condition, entry)
    return entry


def _effect(entry: Entry) -> Effect:
    return Effect.HEAL if entry.healing else EFFECTS.get(entry.kind, Effect.WOUND)


def _condition_after(
    ctx: Context, character: Character, revision: Entry, revised_id: int
) -> Condition:
    """Work out the character's condition once a correction or an undo is written."""
    ledger = ctx.store.ledger
    of_life = ledger[revised_id].kind in (Kind.DEATH, Kind.REVIVAL)
    if not of_life and ledger.healed_since(character.id, revised_id):
        return character.condition
    start, since = _since_revised(ctx, character, revision, revised_id)
    return replay([*since, revision], start).with_maximum(character.max_points)


def _since_revised(
    ctx: Context, character: Character, revision: Entry, revised_id: int
) -> tuple[Condition, list[Entry]]:
    """Give the condition from which to replay a correction or an undo, and the entries to replay.

    They start at the revised entry, or at any earlier one that has been revised since.
    """
    ledger = ctx.store.ledger
    history = ledger.of_contest(revision.contest_id) if revision.contest_id else []
    revised = [revised_id, *(entry.id for entry in history if entry.result)]
    since: list[Entry] = []
    while revised:
        earliest = min(revised)
        since = ledger.of_character(character.id, earliest)
        revised = [e.refers_to for e in since if e.refers_to and e.refers_to < earliest]
    first = next((entry for entry in since if entry.maximum), None)
    if first is None or first.maximum is None:
        return character.condition, []
    points = first.points_before
    if points is None or ledger.reopened_in_format_1(character.id):
        return Condition.unhurt(character.max_points), ledger.of_character(character.id)
    earlier = ledger.latest_condition(character.id, before=first.id) if points == 0 else None
    return Condition(points, first.maximum, bool(earlier and earlier.dead)), since


def steps(entries: Sequence[Entry], start: Condition) -> Iterator[Step]:
    """Replay a character's wounds entry by entry, with every correction and undo applied.

    Each step has the Wound Points of its own time. A contest's latest wound falls where its first
    outcome did, before any later heal.
    """
    undone = {entry.refers_to for entry in entries if entry.kind is Kind.UNDO}
    entries = [entry for entry in entries if entry.kind is not Kind.STEPPED_IN]
    wounds = {entry.contest_id: entry.amount for entry in entries if entry.contest_id}
    after = start
    for entry in entries:
        before = after = after.with_maximum(entry.maximum or after.maximum)
        if entry.contest_id in wounds:
            after = before.after(Change(_effect(entry), wounds.pop(entry.contest_id)))
        elif entry.kind in EFFECTS and not entry.contest_id and entry.id not in undone:
            after = before.after(Change(EFFECTS[entry.kind], entry.amount))
        yield Step(entry, before, after)


def replay(entries: Sequence[Entry], start: Condition) -> Condition:
    return [start, *(step.after for step in steps(entries, start))][-1]


def set_maximum(ctx: Context, character: Character, maximum: int) -> None:
    """Change the character's maximum Wound Points, and keep the number that it has lost.

    That number is the ledger's latest, so that putting a mistyped maximum back loses no wounds.
    """
    recorded = ctx.store.ledger.latest_condition(character.id) or character.condition
    _set_condition(ctx, character, recorded.with_maximum(maximum), None)


def _set_condition(
    ctx: Context, character: Character, condition: Condition, cause: Entry | None
) -> None:
    before = character.condition
    if condition == before:
        return
    character.points, character.max_points = condition.points, condition.maximum
    character.dead = condition.dead
    ctx.store.characters.save(character)
    same_state = (before.conscious, before.dead) == (condition.conscious, condition.dead)
    if same_state and condition.points < condition.maximum:
        redraw_boards(ctx, character)
    else:
        character_changed(ctx, character, cause)


def character_changed(ctx: Context, character: Character, cause: Entry | None = None) -> None:
    """Redraw the character's boards, and tell every feature that the character has changed."""
    redraw_boards(ctx, character)
    for feature in FEATURES:
        feature.character_changed(ctx, character, cause)


def review_scenes(ctx: Context) -> None:
    """Call every feature's `scene_changed`, as the bot, for each scene that the action touched."""
    while ctx.after_commit.scenes:
        scene, unsigned = ctx.store.scenes[ctx.after_commit.scenes.pop()], ctx.unsigned()
        for feature in FEATURES:
            feature.scene_changed(unsigned, scene)


def forget_copies(ctx: Context, character: Character) -> None:
    """Have each feature delete copies of the character's sheet from others' previews and drafts."""
    for feature in FEATURES:
        feature.forget_copies(ctx, character)
