"""A Navigator's heal, wound, death, revival or edge, each told in the right scene."""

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
    kind: Kind
    typed: str
    # Wound Points, or an edge's levels.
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
    draft_id: int
    character: Character
    scenes: list[Scene]


@dataclass(frozen=True)
class Doomed:
    """Those who die once the Navigator confirms it."""

    draft_id: int
    characters: list[Character]


@dataclass(frozen=True)
class Done:
    # Those of whom nothing is posted, and the entries that are posted in another channel.
    hidden: list[Character]
    elsewhere: list[Entry]
    # What became of their edge, if the order was about that.
    edge: str | None


_ORDER = TypeAdapter(Order)


def carry_out(ctx: Context, order: Order) -> Done | WhichScene | Doomed:
    """Apply the order to everyone whom it names, or first ask to be sure, or in which scene."""
    ctx.require_navigator()
    kind, levels = order.kind, order.amount or 0
    named = _named(ctx, order)
    if kind is Kind.EDGE:
        reason = checked_reason(ctx, named, levels, order.reason, order.once)
    else:
        named = affected(kind, named)
    # By id, since a name must go when its player is erased.
    kept = replace(order, typed="", character_ids=tuple(one.id for one in named))
    if kind is Kind.DEATH and not order.confirmed:
        return Doomed(drafts.keep(ctx, replace(kept, confirmed=True), _ORDER), named)
    for character in named:
        scene_ids = [place.scene_id for place in places_for(ctx, character)]
        if len(scene_ids) > 1 and set(scene_ids).isdisjoint(order.scene_ids):
            return WhichScene(
                drafts.keep(ctx, kept, _ORDER),
                character,
                [ctx.store.scenes[one] for one in scene_ids],
            )
    told = Announcement(ctx, chosen=order.scene_ids)
    for character in named:
        if kind is Kind.EDGE:
            set_edge(ctx, told, character, levels, reason, order.once)
        else:
            apply(ctx, told, kind, character, order.amount)
    return Done(
        [character for character in named if not is_public(ctx, character)],
        [
            entry
            for entry in told.entries
            if entry.number and entry.channel_id != ctx.actor.channel_id
        ],
        f"edge {told.entries[0].note or 'cleared'}" if kind is Kind.EDGE else None,
    )


def _named(ctx: Context, order: Order) -> list[Character]:
    if not order.character_ids:
        return characters_named(ctx, order.typed)
    named = [ctx.store.characters[one] for one in order.character_ids]
    if any(character.retired for character in named):
        raise Refusal("Someone whom that names has left play since. Run the command again.")
    return named


def in_scene(ctx: Context, draft_id: int, scene_id: int) -> Done | WhichScene | Doomed:
    """Go on with an order, now that a scene is chosen for it."""
    order = drafts.take(ctx, draft_id, _ORDER)
    return carry_out(ctx, replace(order, scene_ids=(*order.scene_ids, scene_id)))


def confirm(ctx: Context, draft_id: int) -> Done | WhichScene | Doomed:
    return carry_out(ctx, drafts.take(ctx, draft_id, _ORDER))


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


_OBSTACLES = {Kind.HEAL: _unhurt, Kind.WOUND: _down, Kind.DEATH: _dead, Kind.REVIVAL: _alive}


def affected(kind: Kind, named: list[Character]) -> list[Character]:
    """Keep those whom it would change, and refuse if that is nobody."""
    changed = [character for character in named if not _OBSTACLES[kind](character)]
    if not changed:
        several = "That would change nothing for any of them. " if len(named) > 1 else ""
        raise Refusal(f"{several}{_OBSTACLES[kind](named[0])}")
    return changed


def apply(
    ctx: Context, told: Announcement, kind: Kind, character: Character, points: int | None
) -> None:
    """Heal, wound, slay or revive the character. With no `points`, by all that it has."""
    amount = 0 if kind is Kind.DEATH else points or character.max_points
    seat(ctx, told.add(kind, character, amount=amount), character)


def checked_reason(
    ctx: Context, named: list[Character], levels: int, reason: str | None, once: bool
) -> str | None:
    """Refuse an edge that makes no sense, and give its reason as it is stored."""
    if not levels and (reason or once):
        raise Refusal("levels:0 clears an edge, so it takes no reason and no once.")
    if not (levels or any(_has_edge(ctx, character) for character in named)):
        raise Refusal(f"{named[0].name} has no edge to clear. Give levels from -2 to 2 to set one.")
    return lookup.typed_text(reason, "reason", REASON_LENGTH) if reason else None


def _has_edge(ctx: Context, character: Character) -> bool:
    scenes = (None, *ctx.store.scenes.featuring(character.guild_id, character.id))
    return any(ctx.store[Edges].current(character.guild_id, i, character.id) for i in scenes)
