"""The cast card, and taking a part from it."""

from dataclasses import dataclass

from bot.core.context import Context, Refusal
from bot.core.outbox import post, redraw
from bot.core.seats import seat
from bot.core.skills import current_sheet
from bot.features.characters.actions import dossiers
from bot.features.characters.actions.active import activate
from bot.features.characters.actions.dossiers import Dossier
from bot.features.characters.tables import Portraits
from bot.features.club.actions import claims
from bot.features.club.actions.belongings import Consent, Player, Question, question_for
from bot.features.club.actions.ownership import hand_to
from bot.features.games.actions import people
from bot.features.games.actions.table import cast_of, prepared, require_table, running_scene
from bot.features.games.tables import Games, Parts
from bot.store.characters import Character
from bot.store.ledger import Entry
from bot.store.posts import Post, PostKind


@dataclass(frozen=True)
class CastCard:
    # None for a club's unclaimed characters.
    title: str | None
    # Each with its introduction.
    members: list[tuple[Character, str]]
    mark: str


@dataclass(frozen=True)
class Briefed:
    dossier: Dossier
    brief: str


def cast_card(ctx: Context, owed: Post) -> CastCard:
    game = ctx.store[Games].get(owed.guild_id)
    members = [(one, part.as_loaded.introduction) for part, one in cast_of(ctx, owed.guild_id)]
    return CastCard(game.title if game else "", members, "The cast")


def unclaimed(ctx: Context, guild_id: int) -> list[Character]:
    """List the characters that can be claimed, other than a game's cast."""
    cast = {part.character_id for part in ctx.store[Parts].of(guild_id)}
    free = (one for one in ctx.store.characters.players(guild_id) if one.claimable)
    return [one for one in free if one.sheet_id and not one.dead and one.id not in cast]


def club_card(ctx: Context, owed: Post) -> CastCard:
    members = [(one, current_sheet(ctx, one).vocation) for one in unclaimed(ctx, owed.guild_id)]
    return CastCard(None, members, "Unclaimed characters")


def post_card(ctx: Context, for_club: bool) -> int:
    """Post a card where the game is played, and give that channel."""
    ctx.require_navigator()
    if not (unclaimed if for_club else cast_of)(ctx, ctx.guild_id):
        raise Refusal("There is nobody to put on that card.")
    here = require_table(ctx).here
    post(ctx, here, PostKind.UNCLAIMED if for_club else PostKind.CAST, ctx.guild_id)
    if not for_club:
        game = prepared(ctx)
        game.channel_id = here.channel_id
        ctx.store[Games].save(game)
    return here.channel_id


def redraw_cards(ctx: Context, character: Character, _: Entry | None) -> None:
    if not character.npc:
        redraw(ctx, character.guild_id, PostKind.CAST, PostKind.UNCLAIMED)


def take(ctx: Context, character_id: int) -> Briefed | Character | Question:
    """Take a free part. Any other character, or a second part, is claimed from a Navigator."""
    character, parts = ctx.find(ctx.store.characters, character_id), ctx.store[Parts]
    part, actor = parts.played_by(character.id), ctx.actor
    if part and character.owner_id == actor.user_id:
        return _briefed(ctx, character)
    if character.npc or character.name_key is None or not character.claimable:
        raise Refusal("Somebody has that character already, or it is out of play. Pick another.")
    has_read_a_brief = parts.has_held(ctx.guild_id, actor.user_id) and not ctx.navigates
    if part is None or character.owner_id or has_read_a_brief:
        return claims.claim_character(ctx, character)
    player = Player(actor.user_id, actor.name)
    asked = question_for(ctx, character, player)
    consent = Consent(asked.fingerprint, keeps_notes=True) if asked else None
    hand_to(ctx, character, player, people.unposted(ctx, prepared(ctx).title), consent)
    activate(ctx, character)
    if not ctx.store[Portraits].jpeg(character.id):
        people.set_portrait(ctx, character, part.as_loaded)
    if scene := running_scene(ctx):
        seat(ctx, scene, character)
    return _briefed(ctx, character)


def _briefed(ctx: Context, character: Character) -> Briefed:
    part = ctx.store[Parts].played_by(character.id)
    dossier = dossiers.with_portrait(ctx, dossiers.dossier(ctx, character))
    return Briefed(dossier, part.as_loaded.brief if part else "")


def own_parts(ctx: Context) -> list[Briefed]:
    cast = (one for _, one in cast_of(ctx, ctx.guild_id))
    if not (own := [_briefed(ctx, one) for one in cast if one.owner_id == ctx.actor.user_id]):
        raise Refusal("You have no part yet. Press Take on the cast card.")
    return own
