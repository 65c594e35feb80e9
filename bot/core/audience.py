"""Who may see a character, a contest or a ledger entry. Lists, lookups and posts all ask here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.core.context import Context
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.ledger import Entry


@dataclass(frozen=True)
class Audience:
    """Who may see something: everyone, or else the Navigators and some characters' players."""

    public: bool = False
    told: tuple[int, ...] = ()
    # A character whose player is left out, even as a Navigator or as one of `told`.
    kept_from: int | None = None

    def includes(self, ctx: Context) -> bool:
        """Say whether the actor is in the audience."""
        if self.sees_all(ctx):
            return True
        told = (ctx.store.characters[one] for one in self.told)
        return any(map(ctx.controls, told)) and ctx.actor.user_id != self.excluded_player(ctx)

    def sees_all(self, ctx: Context) -> bool:
        """Say whether the actor may see everything, and not only their own character's part."""
        return self.public or (ctx.navigates and ctx.actor.user_id != self.excluded_player(ctx))

    def excluded_player(self, ctx: Context) -> int | None:
        return ctx.store.characters[self.kept_from].owner_id if self.kept_from else None


EVERYONE, NAVIGATORS = Audience(public=True), Audience()

Seen = TypeVar("Seen", Character, Contest, Entry)


def audience_of(ctx: Context, row: Character | Contest | Entry) -> Audience:
    """Work out who may see a character, a contest or a ledger entry."""
    match row:
        case Character():
            return NAVIGATORS if row.hidden else EVERYONE
        case Contest() if row.secret:
            return _of_secret(ctx, row)
        case Entry() if row.secret:
            return NAVIGATORS
        case Entry() if row.contest_id:
            return audience_of(ctx, ctx.store.contests[row.contest_id])
    return EVERYONE


def _of_secret(ctx: Context, contest: Contest) -> Audience:
    """Give a secret contest's audience: the Navigators and, except in a check, its declarer.

    The player who is checked or targeted is left out, even if they are a Navigator.
    """
    if contest.is_check:
        return Audience(kept_from=contest.declarer_id)
    sides = ctx.store.sides.of(contest.id)
    defenders = (ctx.store.characters[s.character_id] for s in sides if s.role is Role.DEFENDER)
    target_id = next((defender.id for defender in defenders if not defender.npc), None)
    return Audience(told=(contest.declarer_id,), kept_from=target_id)


def is_public(ctx: Context, row: Character | Contest | Entry) -> bool:
    """Say whether everyone may see the character, contest or entry."""
    return audience_of(ctx, row).public


def only_public(ctx: Context, rows: Iterable[Seen]) -> list[Seen]:
    """Keep the rows that everyone may see."""
    return [row for row in rows if is_public(ctx, row)]


def only_visible(ctx: Context, rows: Iterable[Seen]) -> list[Seen]:
    """Keep the rows that the actor may see."""
    return [row for row in rows if audience_of(ctx, row).includes(ctx)]
