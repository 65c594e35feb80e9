"""Making and changing NPCs."""

from dataclasses import dataclass, replace
from itertools import count as counting
from itertools import islice

from bot import limits
from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.audience import is_public
from bot.core.bands import npcs_named
from bot.core.conditions import set_maximum
from bot.core.context import Context, Refusal
from bot.core.seats import involve
from bot.core.skills import current_sheet
from bot.features.characters.actions.dossiers import Dossier, dossier
from bot.features.characters.actions.saving import adopt, create, over_limit, propose
from bot.features.contests.actions.orders import catch_up, standing_skill
from bot.names import fold
from bot.rules.levels import Level
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.store.characters import Character
from bot.store.ledger import Kind


@dataclass(frozen=True)
class Changes:
    level: Level | None = None
    defence: str | None = None
    points: int | None = None
    manual: bool | None = None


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
    """Make NPCs from `skills`, which is their level in everything or a sheet to copy."""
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
    holders = ctx.store.characters.called, ctx.store.characters.named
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
    return dossier(ctx, lookup.npc(ctx, typed))


def roster(ctx: Context) -> list[Dossier]:
    ctx.require_navigator()
    return [dossier(ctx, npc) for npc in lookup.npcs(ctx)]


def edit(ctx: Context, typed: str, changes: Changes) -> list[Dossier]:
    npcs = npcs_named(ctx, typed)
    for npc in npcs:
        if changes.level is not None:
            propose(ctx, npc, replace(current_sheet(ctx, npc), everything_else=changes.level))
            adopt(ctx, npc)
        if changes.defence is not None:
            npc.standing_defence = standing_skill(ctx, npc, changes.defence)
        if changes.points is not None:
            set_maximum(ctx, npc, changes.points)
        if changes.manual is not None:
            npc.manual = changes.manual
        ctx.store.characters.save(npc)
        catch_up(ctx, npc)
    return [dossier(ctx, npc) for npc in npcs]


def reveal(ctx: Context, typed: str) -> list[Character]:
    hidden = [npc for npc in npcs_named(ctx, typed) if not is_public(ctx, npc)]
    if not hidden:
        raise Refusal("No such NPC is hidden. /npc list shows those who are.")
    told = Announcement(ctx)
    involve(ctx, ctx.here, *(npc.id for npc in hidden))
    for npc in hidden:
        told.add(Kind.UNHIDDEN, npc)
    return hidden
