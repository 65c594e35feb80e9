"""The cards that offer a game's cast or a club's unclaimed characters, and taking a character."""

from dataclasses import dataclass, replace

from bot.core.context import Context, Refusal
from bot.core.outbox import post, redraw
from bot.core.seats import in_office, running_in, scenes_of, seat
from bot.core.skills import current_sheet
from bot.features.characters.actions import dossiers, saving
from bot.features.characters.actions.dossiers import Dossier, activate
from bot.features.characters.tables import Portraits
from bot.features.club.actions import claims
from bot.features.club.actions.ownership import Consent, Player, Question, hand_to, question_for
from bot.features.club.tables import Claims
from bot.features.games.actions import people, table
from bot.features.games.tables import Part, Parts, Scripts
from bot.store.characters import Character
from bot.store.ledger import Entry
from bot.store.posts import Post, PostKind


@dataclass(frozen=True)
class CastCard:
    # None for a club's unclaimed characters.
    title: str | None
    # Each character with its introduction or, in a club, its vocation.
    members: list[tuple[Character, str]]
    mark: str


@dataclass(frozen=True)
class Briefed:
    """A player's dossier, with one page of their part's private brief."""

    dossier: Dossier
    brief: table.Leaf


def _cast_card(ctx: Context, guild_id: int) -> CastCard:
    script = ctx.store[Scripts].get(guild_id)
    members = [(one, part.person.introduction) for part, one in table.cast_of(ctx, guild_id)]
    return CastCard(script.title if script else "", members, "The cast")


def posted_card(ctx: Context, owed: Post) -> CastCard:
    """Load a posted cast card. The card is empty once a newer card has been posted."""
    card = _cast_card(ctx, owed.guild_id)
    newest = max(one.id for one in (owed, *ctx.store.posts.about(owed.guild_id, PostKind.CAST)))
    return card if owed.id == newest else replace(card, members=[])


def unclaimed(ctx: Context, guild_id: int) -> list[Character]:
    """List the living, approved characters that can be claimed, other than a game's cast."""
    cast = {part.character_id for part in ctx.store[Parts].of(guild_id)}
    free = (one for one in ctx.store.characters.players(guild_id) if one.claimable)
    return [one for one in free if one.sheet_id and not one.dead and one.id not in cast]


def club_card(ctx: Context, guild_id: int) -> CastCard:
    """Load the card of the server's unclaimed characters."""
    members = [(one, current_sheet(ctx, one).vocation) for one in unclaimed(ctx, guild_id)]
    return CastCard(None, members, "Unclaimed characters")


def free_parts(ctx: Context) -> CastCard:
    """Give a card of the characters that the actor can take and has not yet claimed.

    They are a game's free parts or, if it has none or no channel yet, the club's characters.
    """
    card, run = _cast_card(ctx, ctx.guild_id), ctx.store.runs.current(ctx.guild_id)
    is_free = run and run.channel_id and any(it.claimable and not it.dead for it, _ in card.members)
    card = card if is_free else club_card(ctx, ctx.guild_id)
    claimed = {claim.character_id for claim in ctx.store[Claims].by(ctx.actor.user_id)}
    free = [(one, words) for one, words in card.members if one.claimable and not one.dead]
    return replace(card, members=[pair for pair in free if pair[0].id not in claimed])


def post_card(ctx: Context, for_club: bool) -> int:
    """Post the cast card or the club card for a Navigator, and give the id of its channel.

    With none of the run's scenes running, a cast card's channel becomes the run's.
    """
    ctx.require_navigator()
    if not (unclaimed if for_club else table.cast_of)(ctx, ctx.guild_id):
        raise Refusal("There is nobody to put on that card.")
    is_elsewhere = table.scene_at_hand(ctx) or in_office(ctx)
    here = table.require_players_channel(table.at_table(ctx) if is_elsewhere else ctx).here
    if not for_club:
        redraw(ctx, ctx.guild_id, PostKind.CAST)
    post(ctx, here, PostKind.UNCLAIMED if for_club else PostKind.CAST, ctx.guild_id)
    if not (for_club or table.running_scenes(ctx)):
        run = table.loaded(ctx)[1]
        run.channel_id = here.channel_id
        ctx.store.runs.save(run)
    return here.channel_id


def take(ctx: Context, character_id: int) -> Briefed | Character | Question:
    """Give the actor a free part with its brief, or else ask a Navigator for the character.

    Only a claim gets a character that is no part, a part with notes that are not the script's,
    or a part for someone who may have read another's brief.
    """
    character = ctx.find(ctx.store.characters, character_id)
    part, actor = ctx.store[Parts].played_by(character.id), ctx.actor
    if part and character.owner_id == actor.user_id:
        return _briefed(ctx, part, character)
    if character.npc or character.name_key is None or not character.claimable:
        raise Refusal("Somebody has that character already, or it is out of play. Pick another.")
    if not part or character.owner_id or _may_know_more(ctx) or _is_signed_up(ctx, part, character):
        return claims.claim_character(ctx, character)
    player, sheet = Player(actor.user_id, actor.name), current_sheet(ctx, character)
    asked = question_for(ctx, character, player)
    # What an earlier sheet said of a person goes, and the script's own notes are put back.
    consent = Consent(asked.fingerprint) if asked else None
    hand_to(ctx, character, player, people.unposted(ctx, table.loaded(ctx)[0].title), consent)
    if current_sheet(ctx, character).notes != part.person.sheet.notes:
        saving.propose(ctx, character, replace(sheet, notes=part.person.sheet.notes))
        saving.adopt(ctx, character)
    if not ctx.store[Portraits].jpeg(character.id):
        people.set_portrait(ctx, character, part.person)
    claimed(ctx, character)
    return _briefed(ctx, part, character)


def _may_know_more(ctx: Context) -> bool:
    """Say whether a player has had a part, or may have had one that is no longer on record.

    The record goes with an erasure, and does not come with a game that began on another server.
    """
    store, user_id, run = ctx.store, ctx.actor.user_id, table.loaded(ctx)[1]
    has_moved = any(one.scene_id is None for one in run.postings)
    has_held = store[Parts].has_held(ctx.guild_id, user_id)
    return not ctx.navigates and (has_held or has_moved or store.erasures.remembers(user_id))


def _is_signed_up(ctx: Context, part: Part, character: Character) -> bool:
    """Say whether the part has notes that are not the script's, and so may be about a person."""
    present = people.as_person(ctx, character)
    sheets = filter(None, (present.sheet, present.edit))
    return not all(sheet.notes.items() <= part.person.sheet.notes.items() for sheet in sheets)


def claimed(ctx: Context, part: Character) -> None:
    """Activate a part that a player has taken, and take their other characters out of the party.

    The player then answers each check once. Nothing happens for a character that is no part.
    """
    if part.dead or not (part.owner_id and ctx.store[Parts].played_by(part.id)):
        return
    activate(ctx, part)
    run = table.loaded(ctx)[1]
    for other in ctx.store.characters.owned(part.guild_id, part.owner_id):
        is_part = ctx.store[Parts].played_by(other.id) is not None
        if other is not part and run.party.get(other.id, is_part):
            for scene in (one for one in scenes_of(ctx, other) if one.run_id == run.id):
                seat(ctx, scene, other, seated=False)
            run.party[other.id] = False
    ctx.store.runs.save(run)


def _briefed(ctx: Context, part: Part, character: Character, page: int = 0) -> Briefed:
    dossier = dossiers.with_portrait(ctx, dossiers.dossier(ctx, character))
    return Briefed(dossier, table.leaf(ctx, part.person.brief, page))


def own_parts(ctx: Context, character_id: int | None, page: int) -> list[Briefed]:
    """Give a player one page of the brief of the named part, their active one, or else each."""
    cast = (pair for pair in table.cast_of(ctx, ctx.guild_id) if character_id in (None, pair[1].id))
    own = [pair for pair in cast if pair[1].owner_id == ctx.actor.user_id]
    if not own:
        raise Refusal("You have no part in play. Take a free one on the cast card.")
    active = [pair for pair in own if pair[1].active]
    return [_briefed(ctx, *pair, page) for pair in active or own]


def character_changed(ctx: Context, character: Character, _: Entry | None) -> None:
    """Redraw the cast and club cards. Seat a newly taken part in a running scene of the run.

    A part that has lost its player leaves the run's scenes and its party.
    """
    if character.npc:
        return
    redraw(ctx, character.guild_id, PostKind.CAST, PostKind.UNCLAIMED)
    run = ctx.store.runs.current(character.guild_id)
    if run is None or character.retired or not ctx.store[Parts].played_by(character.id):
        return
    if character.owner_id is None:
        for scene in (one for one in scenes_of(ctx, character) if one.run_id == run.id):
            seat(ctx, scene, character, seated=False)
        run.party.pop(character.id, None)
    elif character.id not in run.party and (running := running_in(ctx, run)):
        seat(ctx, ctx.scene if ctx.scene and ctx.scene in running else running[0], character)
    ctx.store.runs.save(run)


def why_not_handed_on(ctx: Context, character: Character) -> str | None:
    """Say why a player cannot hand on a game's part, or give None for any other character."""
    if not ctx.store[Parts].played_by(character.id):
        return None
    return (
        f"{character.name} is a part in a game, with a private brief. "
        "Ask a Navigator to take it back or hand it on, with /dossier transfer."
    )
