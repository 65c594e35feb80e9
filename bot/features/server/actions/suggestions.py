"""Autocomplete. It offers nothing that the person could not otherwise see."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto

from bot.core import lookup
from bot.core.context import Context, Refusal
from bot.core.lookup import EVERYONE, band_names, npcs_named
from bot.core.skills import ANY_ATTACK, repertoire
from bot.features.characters.actions.choices import common_skills
from bot.features.contests.actions.orders import NO_ORDERS
from bot.features.story.actions.saying import NARRATOR, NAVIGATORS
from bot.names import fold
from bot.store.characters import Character

_MOST = 25
_LONGEST = 100


class Who(Enum):
    ANYONE = auto()
    STANDING = auto()
    FALLEN = auto()
    WOUNDED = auto()
    PLAYABLE = auto()
    # As PLAYABLE, but a Navigator then gets every other character too.
    DECLARING = auto()


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Keep up to 25 names that contain the typed text, exact matches and then prefixes first."""
    key = fold(typed)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    found.sort(key=lambda name: (fold(name) != key, not fold(name).startswith(key)))
    return found[:_MOST]


def characters(ctx: Context, typed: str, who: Who) -> list[str]:
    """Suggest the characters in play that fit `who`, matched by their names or their players'.

    Only a Navigator is offered hidden NPCs.
    """
    user_id = ctx.actor.user_id
    rows = ctx.store.characters.names_in_play(ctx.guild_id, hidden_too=ctx.navigates)
    if who in (Who.PLAYABLE, Who.DECLARING):
        navigates = ctx.navigates
        played = [it for it in rows if it.owner_id == user_id or (it.by_navigators and navigates)]
        rows = [*played, *rows] if navigates and who is Who.DECLARING else played
    elif who is Who.WOUNDED:
        rows = [row for row in rows if row.treatable]
    elif who is not Who.ANYONE:
        rows = [row for row in rows if (row.points > 0) == (who is Who.STANDING)]
        rows.sort(key=lambda row: (row.owner_id == user_id, not (row.npc or row.owner_id)))
    names = [row.name for row in rows]
    by_player = [name for name in _by_player_name(ctx, typed) if name in names]
    return list(dict.fromkeys([*matching(typed, names), *by_player]))[:_MOST]


def _by_player_name(ctx: Context, typed: str) -> list[str]:
    """Name the character now played by each player whose name starts with the typed text."""
    if not (key := lookup.player_key(typed)):
        return []
    names = ctx.store.characters.player_names(ctx.guild_id)
    keys = sorted((lookup.player_key(name), user_id) for user_id, name in names.items())
    players = [user_id for name, user_id in keys if name.startswith(key)][:_MOST]
    return [played.name for user_id in players if (played := lookup.playing(ctx, user_id))]


def own(ctx: Context, typed: str) -> list[str]:
    """Suggest the actor's own characters."""
    mine = ctx.store.characters.owned(ctx.actor.guild_id, ctx.actor.user_id)
    return matching(typed, (character.name for character in mine))


def managed(ctx: Context, typed: str) -> list[str]:
    """Suggest the actor's own characters and, for a Navigator, every player's."""
    players = ctx.store.characters.players(ctx.guild_id) if ctx.navigates else []
    return matching(typed, [*own(ctx, typed), *(character.name for character in players)])


def portrayable(ctx: Context, typed: str) -> list[str]:
    """Suggest the characters and NPCs whose portraits the actor may change."""
    npc_names = npcs(ctx, typed) if ctx.navigates else []
    return matching(typed, [*managed(ctx, typed), *npc_names])


def several(ctx: Context, typed: str, who: Who = Who.ANYONE) -> list[str]:
    """Complete the last name in a comma-separated list of characters."""
    before, comma, last = typed.rpartition(",")
    lead = f"{before}{comma} " if comma else ""
    listed = set(map(fold, before.split(",")))
    names = [*characters(ctx, last, who), *matching(last, [EVERYONE])][:_MOST]
    lists = (lead + name for name in names if fold(name) not in listed)
    return [one for one in lists if len(one) <= _LONGEST]


def speakers(ctx: Context, typed: str) -> list[str]:
    """Suggest the characters as whom the actor can speak and, for a Navigator, the narrator."""
    narrator = matching(typed, [NARRATOR]) if ctx.navigates else []
    return [*narrator, *characters(ctx, typed, Who.PLAYABLE)][:_MOST]


def listeners(ctx: Context, typed: str) -> list[str]:
    """Suggest whom the actor can whisper to. A player has only the Navigators."""
    return several(ctx, typed) if ctx.navigates else [NAVIGATORS]


def hidden_npcs(ctx: Context, typed: str) -> list[str]:
    """Suggest hidden bands and NPCs to a Navigator."""
    ctx.require_navigator()
    hidden = [npc for npc in lookup.npcs(ctx) if npc.hidden]
    return matching(typed, [*band_names(hidden), *(npc.name for npc in hidden)])


def any_skill(ctx: Context, typed: str) -> list[str]:
    """Suggest to a Navigator the common skills, and the skills of the players' characters."""
    ctx.require_navigator()
    players = (c for c in ctx.store.characters.players(ctx.guild_id)[:_MOST] if c.standing)
    listed = (stance.skill for player in players for stance in repertoire(ctx, player).listed)
    return matching(typed, [*common_skills(), *listed])


def claimable(ctx: Context, typed: str) -> list[str]:
    """Suggest the characters that have no player."""
    rows = ctx.store.characters.names_in_play(ctx.guild_id)
    return matching(typed, (row.name for row in rows if row.by_navigators and not row.npc))


def npcs(ctx: Context, typed: str) -> list[str]:
    """Suggest to a Navigator the name of each band, and then of each NPC."""
    ctx.require_navigator()
    everyone = lookup.npcs(ctx)
    return matching(typed, [*band_names(everyone), *(npc.name for npc in everyone)])


def _skills(ctx: Context, character: Character) -> list[str]:
    skills = repertoire(ctx, character)
    own_skills = [stance.skill for stance in skills.menu(ANY_ATTACK)]
    own_skills.sort(key=lambda skill: skill != character.last_skill)
    return own_skills if skills.listed else [*own_skills, *common_skills()]


def skills(ctx: Context, typed: str, character: str | None) -> list[str]:
    """Suggest the skills of the character who would declare a contest."""
    return matching(typed, _skills(ctx, lookup.declaring(ctx, character)))


def practice_skills(ctx: Context, typed: str, character: str | None) -> list[str]:
    """Suggest the skills of the actor's own character for a practice bout, in a DM too."""
    return matching(typed, _skills(ctx, lookup.own_anywhere(ctx, character)))


def defences(ctx: Context, typed: str, character: str | None) -> list[str]:
    """Suggest the skills of one of the actor's characters as a standing defence, or no orders."""
    return matching(typed, [*_skills(ctx, lookup.own(ctx, character)), NO_ORDERS])


def npc_skills(ctx: Context, typed: str, npc_names: str | None) -> list[str]:
    """Suggest to a Navigator the first named NPC's skills, or else the common skills."""
    ctx.require_navigator()
    if npc_names:
        with suppress(Refusal):
            return matching(typed, _skills(ctx, npcs_named(ctx, npc_names)[0]))
    return matching(typed, common_skills())
