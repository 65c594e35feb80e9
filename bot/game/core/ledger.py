"""Writing the ledger, and keeping each character's wounds equal to its replay."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.game.core.context import Context, Place
from bot.game.core.outbox import post, redraw
from bot.rules.wounds import Change, Condition, Effect, replay
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind
from bot.store.scenes import Intent, IntentState

EFFECTS = {
    Kind.OUTCOME: Effect.WOUND,
    Kind.WOUND: Effect.WOUND,
    Kind.HEAL: Effect.HEAL,
    Kind.DEATH: Effect.DEATH,
    Kind.REVIVAL: Effect.REVIVAL,
}


def _entry(ctx: Context, place: Place, kind: Kind, **details: Any) -> Entry:
    return Entry(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        scene_id=place.scene_id,
        at=ctx.now,
        kind=kind,
        actor_id=ctx.actor.user_id or None,
        actor_name=ctx.actor.name or None,
        **details,
    )


def note(ctx: Context, place: Place, kind: Kind, **details: Any) -> Entry:
    """An entry that changes nobody's wounds."""
    return ctx.store.ledger.add(_entry(ctx, place, kind, **details))


def announce(ctx: Context, entry: Entry) -> Entry:
    post(ctx, entry, PostKind.ENTRY, entry.id)
    return entry


def affect(
    ctx: Context, place: Place, kind: Kind, character: Character | None, **details: Any
) -> Entry:
    """An entry that may change a character's wounds, or take back one that did."""
    if character is None:
        return note(ctx, place, kind, **details)
    entry = _entry(ctx, place, kind, character_id=character.id, **details)
    if entry.refers_to:
        history = [*ctx.store.ledger.of_character(character.id), entry]
        condition = replay(character.max_points, _standing_changes(history))
    else:
        condition = character.condition.after(Change(EFFECTS[kind], entry.amount))
    entry.points = condition.points
    ctx.store.ledger.add(entry)
    _set_condition(ctx, character, condition)
    return entry


def set_maximum(ctx: Context, character: Character, maximum: int) -> None:
    history = ctx.store.ledger.of_character(character.id)
    _set_condition(ctx, character, replay(maximum, _standing_changes(history)))


def _standing_changes(entries: Sequence[Entry]) -> Iterator[Change]:
    """A corrected outcome keeps its place in history, so a later heal still heals it."""
    gone = {entry.refers_to for entry in entries if entry.kind in (Kind.UNDO, Kind.REOPENED)}
    amounts = {entry.refers_to: entry.amount for entry in entries if entry.kind is Kind.CORRECTION}
    for entry in entries:
        if entry.kind in EFFECTS and entry.id not in gone:
            yield Change(EFFECTS[entry.kind], amounts.get(entry.id, entry.amount))


def _set_condition(ctx: Context, character: Character, condition: Condition) -> None:
    before = character.condition
    if condition == before:
        return
    character.points, character.max_points = condition.points, condition.maximum
    character.dead = condition.dead
    ctx.store.characters.save(character)
    redraw_boards(ctx, character)
    if (before.conscious, before.dead) != (condition.conscious, condition.dead):
        review_intents(ctx, character.guild_id)


def redraw_boards(ctx: Context, character: Character) -> None:
    for scene_id in ctx.store.scenes.featuring(character.guild_id, character.id):
        redraw(ctx, PostKind.BOARD, scene_id)


def review_intents(ctx: Context, guild_id: int) -> None:
    """End each intent to kill whose victim woke or died, or whose killer can no longer act."""
    characters = ctx.store.characters
    for intent in ctx.store.intents.open(guild_id):
        victim = characters[intent.victim_id]
        if victim.condition.conscious:
            end_intent(ctx, intent, IntentState.VICTIM_WOKE)
        elif victim.dead or not victim.name_key or not characters[intent.killer_id].standing:
            end_intent(ctx, intent, IntentState.LAPSED)


def end_intent(ctx: Context, intent: Intent, state: IntentState) -> None:
    intent.state = state
    ctx.store.intents.save(intent)
    ctx.store.deadlines.cancel(Due.KILL_WINDOW, intent.id)
    redraw(ctx, PostKind.INTENT, intent.id)
    redraw(ctx, PostKind.BLOW, intent.id)
    if state is not IntentState.KILLED:
        parties = {"character_id": intent.victim_id, "other_id": intent.killer_id}
        note(ctx, intent, Kind.INTENT_ENDED, note=state, **parties)
