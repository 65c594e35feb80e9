"""A Navigator's direct heal, wound, death, revival or edge, announced in the right scene."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core import drafts, lookup
from bot.core.announcements import Announcement
from bot.core.audience import is_public
from bot.core.context import Context, Refusal
from bot.core.lookup import characters_named
from bot.core.seats import places_for, seat
from bot.features.contests.actions.circumstances import set_edge
from bot.features.contests.tables import Edges
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.scenes import Scene

REASON_LENGTH = 60


@dataclass(frozen=True)
class Order:
    """A Navigator's command to heal, wound, slay or revive characters, or to set their edge."""

    kind: Kind
    typed: str
    # An edge's levels, or Wound Points, where None means the character's maximum.
    amount: int | None = None
    reason: str | None = None
    once: bool = False
    # The scenes chosen so far, for characters that sit in several.
    scene_ids: tuple[int, ...] = ()
    # Whom `typed` named, once a question has been asked.
    character_ids: tuple[int, ...] = ()
    confirmed: bool = False


@dataclass(frozen=True)
class WhichScene:
    """The question of which scene an order happens in, for a character seated in several."""

    draft_id: int
    character: Character
    scenes: list[Scene]


@dataclass(frozen=True)
class Doomed:
    """The characters who die once the Navigator confirms the order."""

    draft_id: int
    characters: list[Character]


@dataclass(frozen=True)
class Done:
    """The results of an order to tell the Navigator in private: hidden NPCs, posts elsewhere."""

    # Hidden NPCs, of whom nothing is posted, and the entries posted in another channel.
    hidden: list[Character]
    elsewhere: list[Entry]
    # The new edge in words, if the order was about an edge.
    edge: str | None


_ORDER = TypeAdapter(Order)


def carry_out(ctx: Context, order: Order) -> Done | WhichScene | Doomed:
    """Apply a Navigator's order, or first ask them to confirm a death or to choose a scene."""
    ctx.require_navigator()
    kind, levels = order.kind, order.amount or 0
    named = _named(ctx, order)
    if kind is Kind.EDGE:
        reason = _checked_reason(ctx, named, levels, order.reason, order.once)
    else:
        named = _affected(kind, named)
    # The draft keeps ids, since a name must go when its player is erased.
    kept = replace(order, typed="", character_ids=tuple(one.id for one in named))
    if kind is Kind.DEATH and not order.confirmed:
        return Doomed(drafts.keep(ctx, replace(kept, confirmed=True), _ORDER), named)
    for character in named:
        scene_ids = [place.scene_id for place in places_for(ctx, character)]
        if len(scene_ids) > 1 and set(scene_ids).isdisjoint(order.scene_ids):
            scenes = [ctx.store.scenes[one] for one in scene_ids]
            return WhichScene(drafts.keep(ctx, kept, _ORDER), character, scenes)
    told = Announcement(ctx, chosen=order.scene_ids)
    for character in named:
        if kind is Kind.EDGE:
            set_edge(ctx, told, character, levels, reason, order.once)
        else:
            amount = 0 if kind is Kind.DEATH else order.amount or character.max_points
            seat(ctx, told.add(kind, character, amount=amount), character)
    hidden = [character for character in named if not is_public(ctx, character)]
    elsewhere = [e for e in told.entries if e.number and e.channel_id != ctx.actor.channel_id]
    edge = f"edge {told.entries[0].note or 'cleared'}" if kind is Kind.EDGE else None
    return Done(hidden, elsewhere, edge)


def in_scene(ctx: Context, draft_id: int, scene_id: int) -> Done | WhichScene | Doomed:
    """Go on with a Navigator's order, now that they have chosen its scene."""
    order = drafts.take(ctx, draft_id, _ORDER)
    return carry_out(ctx, replace(order, scene_ids=(*order.scene_ids, scene_id)))


def confirm(ctx: Context, draft_id: int) -> Done | WhichScene | Doomed:
    """Go on with a Navigator's order to slay, now that they have confirmed it."""
    return carry_out(ctx, drafts.take(ctx, draft_id, _ORDER))


def _named(ctx: Context, order: Order) -> list[Character]:
    if not order.character_ids:
        return characters_named(ctx, order.typed)
    named = [ctx.store.characters[one] for one in order.character_ids]
    if any(character.retired for character in named):
        raise Refusal("Someone whom that names has left play since. Run the command again.")
    return named


def _dead(character: Character) -> str | None:
    revive = f"{character.name} is dead. /navigator revive brings them back."
    return revive if character.dead else None


def _unhurt(character: Character) -> str | None:
    if character.points == character.max_points:
        return f"{character.name} is not wounded, so there is nothing to heal."
    return _dead(character)


def _down(character: Character) -> str | None:
    if character.dead or character.condition.conscious:
        return _dead(character)
    return f"{character.name} is already unconscious. /navigator slay kills."


def _alive(character: Character) -> str | None:
    heal_instead = f"{character.name} is not dead. /navigator heal wakes the unconscious."
    return None if character.dead else heal_instead


_WHY_NOT = {Kind.HEAL: _unhurt, Kind.WOUND: _down, Kind.DEATH: _dead, Kind.REVIVAL: _alive}


def _affected(kind: Kind, named: list[Character]) -> list[Character]:
    """Keep the characters whom this kind of order would change, and refuse if there are none."""
    changed = [character for character in named if not _WHY_NOT[kind](character)]
    if not changed:
        several = "That would change nothing for any of them. " if len(named) > 1 else ""
        raise Refusal(f"{several}{_WHY_NOT[kind](named[0])}")
    return changed


def _checked_reason(
    ctx: Context, named: list[Character], levels: int, reason: str | None, once: bool
) -> str | None:
    """Give an edge's reason as it is stored, if it has one.

    Refuse to clear an edge (`levels` 0) with a reason or `once`, or when nobody named has one.
    """
    if not levels and (reason or once):
        raise Refusal("levels:0 clears an edge, so it takes no reason and no once.")
    if not (levels or any(_has_edge(ctx, character) for character in named)):
        raise Refusal(f"{named[0].name} has no edge to clear. Give levels from -2 to 2 to set one.")
    return lookup.typed_text(reason, "reason", REASON_LENGTH) if reason else None


def _has_edge(ctx: Context, character: Character) -> bool:
    scenes = (None, *ctx.store.scenes.featuring(character.guild_id, character.id))
    return any(ctx.store[Edges].current(character.guild_id, i, character.id) for i in scenes)
