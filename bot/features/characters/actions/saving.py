"""Creating characters and saving their checked sheets, within the limits on names and numbers."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.core import lookup
from bot.core.audience import is_public
from bot.core.conditions import character_changed, set_maximum
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.lookup import WHOLE_BAND
from bot.core.numbering import add_in_order, add_revealable
from bot.core.seats import seat
from bot.core.skills import repertoire
from bot.core.withdrawal import free_name
from bot.names import fold, name_problem, skill_key
from bot.rules.sheet import Rank, Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.results import Found
from bot.store.characters import Character, SheetVersion, Source, Superior
from bot.store.ledger import Kind

MOST_PER_PLAYER = 50


def over_limit(ctx: Context, arriving: int, *, npc: bool) -> str | None:
    """Say why the actor, or for NPCs the server, has no room for `arriving` more characters.

    None if there is room. Retired characters do not count.
    """
    if npc and arriving and ctx.store.characters.count_npcs(ctx.guild_id) + arriving > limits.NPCS:
        return f"A server holds at most {limits.NPCS} NPCs. Make room with /npc remove."
    if not (npc or has_room(ctx, ctx.actor.user_id, arriving)):
        return (
            f"A player has at most {MOST_PER_PLAYER} characters. Make room with /dossier retire, "
            "or have a Navigator import a club's file with club:true."
        )
    return None


def has_room(ctx: Context, user_id: int, arriving: int) -> bool:
    """Say whether a player may have `arriving` more characters in play."""
    theirs = ctx.store.characters.owned(ctx.guild_id, user_id)
    return sum(not character.retired for character in theirs) + arriving <= MOST_PER_PLAYER


def too_many_unclaimed(ctx: Context, arriving: int) -> str | None:
    """Say why the server has no room for `arriving` more unclaimed characters, if so."""
    unclaimed = ctx.store.characters.count_unclaimed(ctx.guild_id)
    if arriving and unclaimed + arriving > limits.UNCLAIMED:
        return f"A server holds at most {limits.UNCLAIMED} unclaimed characters."
    return None


def create(
    ctx: Context, name: str, *, npc: bool, unclaimed: bool = False, hidden: bool = False
) -> Character:
    """Add a character with no sheet yet: an NPC, an unclaimed character or the actor's own.

    An NPC is seated in the scene here. A hidden NPC who already has the name is renamed.
    """
    if problem := name_problem(name):
        raise Refusal(problem)
    free_name(ctx, name)
    owner_id = None if npc or unclaimed else ctx.actor.user_id
    character = Character(
        guild_id=ctx.guild_id,
        owner_id=owner_id,
        npc=npc,
        name=name,
        name_key=fold(name),
        hidden=hidden,
    )
    add_revealable(ctx, ctx.store.characters, character, public=not hidden)
    if npc:
        seat(ctx, ctx.here, character)
    return character


def save(ctx: Context, character: Character, found: Found, source: Source | None = None) -> None:
    """Put a sheet into play, or only propose it if it is the actor's own and needs approval.

    A sheet equal to the one in play only drops any waiting edit. An NPC's maximum Wound Points and
    standing defence are set from `found` too.
    """
    earlier = character.was_returned_because if character.awaits_review else None
    character.was_returned_because = character.returned_because or earlier
    character.returned_because = None
    if character.npc:
        character.standing_defence = found.defence
        maximum = WOUND_POINTS if found.wound_points is None else found.wound_points
        if maximum != character.max_points:
            set_maximum(ctx, character, maximum)
    old = ctx.store.sheets[character.sheet_id] if character.sheet_id else None
    own = character.owner_id == ctx.actor.user_id
    if old and old.body == found.sheet:
        character.proposed_sheet_id = None
    else:
        propose(ctx, character, found.sheet, source)
        if not (own and ctx.guild.needs_approval):
            adopt(ctx, character)
            if own and old and replace(old.body, notes=found.sheet.notes) != found.sheet:
                _note_for_scenes(ctx, character, old.id)
        elif old is None:
            _rename(ctx, character, found.sheet.name)
    ctx.store.characters.save(character)


def _note_for_scenes(ctx: Context, character: Character, old_sheet_id: int) -> None:
    for scene_id in ctx.store.scenes.featuring(character.guild_id, character.id):
        scene = ctx.store.scenes[scene_id]
        if scene.started_by != ctx.actor.user_id:
            edit = write_entry(
                ctx, scene, Kind.EDITED, character_id=character.id, sheet_id=old_sheet_id
            )
            post_entry(ctx, edit)


def call_for_review(ctx: Context, characters: Sequence[Character]) -> None:
    """Ping the Navigators once, if any of the characters awaits review."""
    if ids := [c.id for c in characters if c.awaits_review]:
        entry = write_entry(ctx, ctx.here, Kind.SUBMITTED, character_id=ids[0], amount=len(ids))
        post_entry(ctx, entry)


def _rename(ctx: Context, character: Character, name: str) -> None:
    # An unchanged name keeps its key: folded by today's rules, it may clash with another's.
    if name != character.name:
        if is_public(ctx, character):
            free_name(ctx, name)
        write_entry(ctx, ctx.here, Kind.RENAMED, character_id=character.id, note=character.name)
        character.name, character.name_key = name, fold(name)


def propose(ctx: Context, character: Character, sheet: Sheet, source: Source | None = None) -> None:
    """Store a sheet as the character's proposed version, which does not play yet."""
    version = SheetVersion(character_id=character.id, body=sheet, source=source)
    add_in_order(ctx.store.sheets, version, public=is_public(ctx, character))
    character.proposed_sheet_id = version.id


def adopt(ctx: Context, character: Character) -> None:
    """Put the proposed sheet into play, under its name, or refuse if that name cannot be used.

    A standing defence that the sheet lacks ends. Wounds and open contests stay as they are.
    """
    store = ctx.store
    new = store.sheets[character.proposed_sheet_id].body
    old = store.sheets[character.sheet_id].body if character.sheet_id else None
    if why := why_not_named(ctx, character, new.name):
        raise Refusal(why)
    character.sheet_id, character.proposed_sheet_id = character.proposed_sheet_id, None
    _rename(ctx, character, new.name)
    character.superior = None if character.npc else _superior(ctx, character.superior, old, new)
    defence = character.standing_defence
    if defence and not repertoire(ctx, character).resolve(defence):
        character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    character_changed(ctx, character)


def same_superior(old: Sheet, new: Sheet) -> bool:
    """Say whether both sheets have the same SUPERIOR skill, under whichever trait."""
    before, after = old.first(Rank.SUPERIOR), new.first(Rank.SUPERIOR)
    return bool(before and after and skill_key(before.name) == skill_key(after.name))


def _superior(
    ctx: Context, state: Superior | None, old: Sheet | None, new: Sheet
) -> Superior | None:
    """Give the approval state of the new sheet's SUPERIOR skill.

    A decision is about one skill. An approval also covers the weakness, so a new weakness needs a
    new approval unless a Navigator wrote it.
    """
    if new.first(Rank.SUPERIOR) is None:
        return None
    if old is None or not same_superior(old, new):
        return Superior.PENDING
    still_holds = state is Superior.RELEGATED or old.weakness == new.weakness or ctx.navigates
    return state if still_holds else Superior.PENDING


def rival(ctx: Context, name: str, character: Character | None = None) -> Character | None:
    """Find a character other than `character` who has the name and whom the actor may know of.

    None if `character` is already called exactly that.
    """
    if character and character.name == name:
        return None
    return next((other for other in lookup.holders(ctx, name) if other is not character), None)


def taken(ctx: Context, holder: Character) -> str:
    """Word the refusal that `holder` has the name that the actor wants, with what to do instead."""
    name = holder.name
    if holder.owner_id != ctx.actor.user_id:
        return f"The name {name} is taken on this server. Choose another name."
    if holder.dead:
        advice = f"who is dead. /dossier edit character:{name} can rename them."
    elif holder.retired:
        advice = f"who is retired. {lookup.way_back(holder)}"
    else:
        advice = f"and /dossier edit character:{name} changes that sheet."
    return f"You already have {name}, {advice} Choose another name for a different character."


def why_not_named(ctx: Context, character: Character, name: str) -> str | None:
    """Say why the character cannot take its proposed sheet's `name`: it is invalid or taken."""
    if name != character.name and name_problem(name):
        return "The new name is blank or a mention. Return the dossier."
    if holder := rival(ctx, name, character):
        return f"The name {holder.name} has been taken since. Return the dossier."
    return None


def band_named(typed: str, npcs: Sequence[Character]) -> list[Character]:
    """Pick the NPCs in the band that a typed “Thug” or “all Thug” means."""
    key = fold(typed)
    for band in (key, key.removeprefix(fold(WHOLE_BAND))):
        if members := [npc for npc in npcs if npc.in_band == band]:
            return members
    return []
