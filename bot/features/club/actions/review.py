"""Approving and returning dossiers, and approving SUPERIOR skills."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.context import Context, Refusal, Way
from bot.core.skills import current_sheet
from bot.core.tasks import Task
from bot.features.characters.actions import dossiers, saving
from bot.features.characters.actions.dossiers import Dossier, newest_sheet_id, under_review
from bot.features.club.actions import claims
from bot.features.club.actions.claims import ClaimView
from bot.store.characters import Character, Superior
from bot.store.ledger import Kind

REASON_LENGTH = 300
NOT_IN_PLAY = "That character has been retired or deleted since, so there is nothing to review."


@dataclass(frozen=True)
class Review:
    """The dossiers and claims that await a Navigator, decided SUPERIORs, and the open dossier."""

    dossier: Dossier | None
    waiting: list[Character]
    # Characters whose SUPERIOR skill is decided, and can be relegated or restored at any time.
    superiors: list[Character]
    # Why the chosen dossier is not shown, or cannot be approved.
    why_not: str | None = None
    claims: list[ClaimView] = field(default_factory=list)


class Need(Enum):
    """What a task in /pending asks for: to correct a dossier, review dossiers or answer claims."""

    CORRECT = auto()
    REVIEW = auto()
    ANSWER_CLAIMS = auto()


def queue(ctx: Context, chosen: Character | None = None) -> Review:
    """List the dossiers and claims that await a Navigator, opening `chosen` or else the first."""
    ctx.require_navigator()
    players = ctx.store.characters.reviewable(ctx.guild_id)
    waiting = [character for character in players if character.awaits_review]
    superiors = [c for c in players if c.superior and not c.awaits_review]
    chosen = chosen or next(iter(waiting), None)
    if chosen is None:
        return Review(None, waiting, superiors, claims=claims.waiting(ctx))
    shown = dossiers.with_portrait(ctx, dossiers.dossier(ctx, chosen))
    why_not = saving.why_not_named(ctx, chosen, shown.sheet.name) if shown.sheet else None
    return Review(shown, waiting, superiors, why_not, claims.waiting(ctx))


def by_name(ctx: Context, typed: str | None) -> Review:
    """Open a Navigator's review queue, at the named character if there is one."""
    ctx.require_navigator()
    return queue(ctx, lookup.anyone(ctx, typed) if typed else None)


def by_id(ctx: Context, character_id: int) -> Review:
    """Open a Navigator's review queue at the character, or say there that it has since retired."""
    ctx.require_navigator()
    character = ctx.find(ctx.store.characters, character_id)
    if character.retired:
        return replace(queue(ctx), dossier=None, why_not=NOT_IN_PLAY)
    return queue(ctx, character)


def _as_read(ctx: Context, character_id: int, sheet_id: int) -> Character:
    """Find a character for a Navigator's decision. Refuse if retired, or `sheet_id` is outdated."""
    ctx.require_navigator()
    character = ctx.find(ctx.store.characters, character_id)
    if character.retired:
        raise Refusal(NOT_IN_PLAY, Way.REVIEW)
    if sheet_id != newest_sheet_id(character):
        again = f"/navigator review character:{character.name}"
        raise Refusal(f"{character.name} has changed since you read it. Run {again}.")
    return character


def approve(ctx: Context, character_id: int, sheet_id: int, superior: Superior) -> Review:
    """Approve any waiting sheet and set its SUPERIOR skill to `superior`, for a Navigator.

    Refuse unless `sheet_id` is still the newest sheet. Give the queue that is left.
    """
    _approve(ctx, _as_read(ctx, character_id, sheet_id), superior, Announcement(ctx))
    return queue(ctx)


def approve_several(ctx: Context, chosen: Sequence[tuple[int, int]]) -> Review:
    """Approve every (character id, sheet id) pair, for a Navigator, or none if one fails."""
    told = Announcement(ctx)
    for ids in chosen:
        _approve(ctx, _as_read(ctx, *ids), None, told)
    return queue(ctx)


def _approve(
    ctx: Context, character: Character, superior: Superior | None, told: Announcement
) -> None:
    """Put any proposed sheet into play, set its SUPERIOR skill's state, and announce that.

    With no `superior`, the skill is approved unless it was relegated. Refuse if nothing changes.
    """
    if proposed := under_review(character):
        saving.adopt(ctx, character)
    # Read after adopting, since the new sheet may have a different SUPERIOR skill.
    was = character.superior
    superior = superior or (was if was is Superior.RELEGATED else Superior.APPROVED)
    if not proposed and was in (None, superior):
        raise Refusal(f"That is already done for {character.name}.", Way.REVIEW)
    kind = Kind.APPROVED
    if character.superior:
        character.superior = superior
        if superior is Superior.RELEGATED:
            kind = Kind.RELEGATED
        elif was is Superior.RELEGATED:
            kind = Kind.RESTORED
    character.returned_because = character.was_returned_because = None
    ctx.store.characters.save(character)
    told.add(kind, character, note=proposed)


def returnable(ctx: Context, character_id: int, sheet_id: int) -> Character:
    """Find a character for a Navigator to return. Refuse unless `sheet_id` awaits review."""
    character = _as_read(ctx, character_id, sheet_id)
    if not character.awaits_review:
        raise Refusal(f"{character.name} is not waiting for review.", Way.REVIEW)
    return character


def send_back(ctx: Context, character_id: int, sheet_id: int, reason: str) -> Review:
    """Return a waiting dossier to its player with a Navigator's reason, and give the queue left."""
    character = returnable(ctx, character_id, sheet_id)
    character.returned_because = lookup.typed_text(reason, "reason", REASON_LENGTH)
    ctx.store.characters.save(character)
    Announcement(ctx).add(Kind.RETURNED, character, note=under_review(character))
    return queue(ctx)


def noted_edit(ctx: Context, entry_id: int) -> Dossier:
    """Load a character's present sheet for a Navigator, with the one before an edit as `in_play`.

    `entry_id` is the ledger entry of that edit.
    """
    ctx.require_navigator()
    entry = ctx.find(ctx.store.ledger, entry_id)
    character = ctx.store.characters[entry.character_id]
    if character.name_key is None:
        raise Refusal(NOT_IN_PLAY)
    return Dossier(character, current_sheet(ctx, character), ctx.store.sheets[entry.sheet_id].body)


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List the actor's returned dossiers and, for a Navigator, the queues that are not empty."""
    for character in ctx.store.characters.owned(ctx.actor.guild_id, ctx.actor.user_id):
        if character.returned_because and not character.retired:
            yield Task(Need.CORRECT, character.id, character=character)
    if ctx.navigates and to_review(ctx):
        yield Task(Need.REVIEW, ctx.guild_id)
    if ctx.navigates and claims.waiting(ctx):
        yield Task(Need.ANSWER_CLAIMS, ctx.guild_id, topic="claims")


def to_review(ctx: Context) -> list[Character]:
    """List the server's characters that await review."""
    return [one for one in ctx.store.characters.reviewable(ctx.guild_id) if one.awaits_review]
