"""Making NPCs, from a sheet, a level or another NPC, and changing them."""

from dataclasses import dataclass, replace
from itertools import count as counting
from itertools import islice

from bot import limits
from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.audience import is_public
from bot.core.conditions import set_maximum
from bot.core.context import Context, Refusal, Way
from bot.core.lookup import npcs_named
from bot.core.seats import involve
from bot.core.skills import current_sheet
from bot.features.characters.actions import portraits
from bot.features.characters.actions.dossiers import Dossier, dossier
from bot.features.characters.actions.saving import adopt, create, over_limit, propose
from bot.features.contests.actions.orders import catch_up, ordered_defence
from bot.names import fold
from bot.rules.levels import Level
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.store.characters import Character
from bot.store.ledger import Kind


@dataclass(frozen=True)
class Changes:
    """The options of /npc edit. None leaves a setting as it is."""

    level: Level | None = None
    defence: str | None = None
    points: int | None = None
    manual: bool | None = None


@dataclass(frozen=True)
class Added:
    """The NPCs just added, and the original or the level that they were made from."""

    npcs: list[Character]
    original: Character | None
    level: Level | None
    # A single new NPC has a band's name, so that name no longer means the band.
    hides_band: bool = False


def add_from(
    ctx: Context,
    name: str,
    level: Level | None,
    count: int,
    points: int | None,
    like: str | None,
    hidden: bool | None = None,
) -> Added:
    """Add `count` NPCs for a Navigator, at one `level` or as unhurt copies of the NPC `like`.

    With neither, copy the NPC or band called `name`. A given level replaces the original's for
    unlisted skills, and `points` its maximum Wound Points.
    """
    ctx.require_navigator()
    if like is None and level is not None:
        points = points or WOUND_POINTS
        added = add(ctx, name, level, count, points, hidden=bool(hidden))
        hides_band = any(npc.in_band == added[0].name_key for npc in lookup.npcs(ctx))
        return Added(added, None, level, hides_band)
    namesake = _namesake(ctx, lookup.typed_text(name, "name", limits.NAME))
    original = namesake if like is None else _original(ctx, like)
    if original is None:
        raise Refusal("No NPC has that name to copy. Give a level, or name an NPC with like.")
    sheet = current_sheet(ctx, original)
    sheet = sheet if level is None else replace(sheet, everything_else=level)
    points = points or original.max_points
    # Unless asked for, a copy in plain sight would give a hidden original away.
    hidden = not is_public(ctx, original) if hidden is None else hidden
    copies = add(ctx, name, sheet, count, points, numbered=namesake is not None, hidden=hidden)
    for copy in copies:
        copy.standing_defence, copy.manual = original.standing_defence, original.manual
        ctx.store.characters.save(copy)
        portraits.copy(ctx, original, copy)
    return Added(copies, original, level)


def _namesake(ctx: Context, name: str) -> Character | None:
    """Find the NPC with exactly that name, or else the first NPC of the band with that name."""
    everyone, key = lookup.npcs(ctx), fold(name)
    named = [npc for npc in everyone if fold(npc.name) == key]
    return next(iter(named or [npc for npc in everyone if npc.in_band == key]), None)


def _original(ctx: Context, typed: str) -> Character:
    first, *others = npcs_named(ctx, typed)
    if any(not first.in_band or other.in_band != first.in_band for other in others):
        raise Refusal("Copies come from one sheet. Name one NPC or one band with like.")
    return first


def add(
    ctx: Context,
    name: str,
    skills: Level | Sheet,
    count: int = 1,
    points: int = WOUND_POINTS,
    *,
    numbered: bool = False,
    hidden: bool = False,
) -> list[Character]:
    """Make NPCs for a Navigator, from one level in everything or from a sheet to copy.

    If several or `numbered`, they form a band and take the first free numbers after `name`.
    `points` is their maximum Wound Points.
    """
    ctx.require_navigator()
    sheet = skills if isinstance(skills, Sheet) else Sheet(name, everything_else=skills)
    numbered = numbered or count > 1
    room_for_number = len(" 999") if numbered else 0
    name = lookup.typed_text(name, "name", limits.NAME - room_for_number)
    if full := over_limit(ctx, count, npc=True):
        raise Refusal(full)
    if (
        numbered
        and not hidden
        and any(c.in_band == fold(name) and not is_public(ctx, c) for c in lookup.npcs(ctx))
    ):
        raise Refusal(
            f"The numbers would give away the hidden NPCs called {name}. "
            "Choose another name, add these hidden too, or /npc reveal the others."
        )
    # Reinforcements take the next free numbers.
    wanted = (f"{name} {number}" for number in counting(1)) if numbered else [name]
    # A stored key may be older than today's folding, so the names in play are compared too.
    holders = ctx.store.characters.all_named, ctx.store.characters.named
    free = (n for n in wanted if not any(find(ctx.guild_id, fold(n)) for find in holders))
    npcs = [create(ctx, one, npc=True, hidden=hidden) for one in list(islice(free, count))]
    if not npcs:
        raise Refusal(f"The name {name} is taken on this server. Choose another name.")
    for npc in npcs:
        npc.band = fold(name) if numbered else None
        npc.max_points = npc.points = points
        propose(ctx, npc, replace(sheet, name=npc.name))
        adopt(ctx, npc)
    return npcs


def one(ctx: Context, typed: str) -> Dossier:
    """Load the named NPC's dossier, for a Navigator."""
    return dossier(ctx, lookup.npc(ctx, typed))


def roster(ctx: Context) -> list[Dossier]:
    """List every NPC's dossier, for a Navigator."""
    ctx.require_navigator()
    return [dossier(ctx, npc) for npc in lookup.npcs(ctx)]


def edit(ctx: Context, typed: str, changes: Changes) -> list[Dossier]:
    """Change the named NPCs for a Navigator, and give their dossiers.

    It sets their level in unlisted skills, standing defence, maximum Wound Points or manual
    control.
    """
    npcs = npcs_named(ctx, typed)
    for npc in npcs:
        if changes.level is not None:
            propose(ctx, npc, replace(current_sheet(ctx, npc), everything_else=changes.level))
            adopt(ctx, npc)
        if changes.defence is not None:
            npc.standing_defence = ordered_defence(ctx, npc, changes.defence)
        if changes.points is not None:
            set_maximum(ctx, npc, changes.points)
        if changes.manual is not None:
            npc.manual = changes.manual
        ctx.store.characters.save(npc)
        catch_up(ctx, npc)
    return [dossier(ctx, npc) for npc in npcs]


def reveal(ctx: Context, typed: str) -> list[Character]:
    """Bring the named hidden NPCs into the open, for a Navigator, and announce them."""
    hidden = [npc for npc in npcs_named(ctx, typed) if not is_public(ctx, npc)]
    if not hidden:
        raise Refusal("No such NPC is hidden.", Way.NPCS)
    told = Announcement(ctx)
    involve(ctx, ctx.here, *(npc.id for npc in hidden))
    for npc in hidden:
        told.add(Kind.UNHIDDEN, npc)
    return hidden
