"""One contest with its sides and rulings: what every action on a contest starts from."""

from functools import cached_property

from bot.game.core.context import Context
from bot.game.core.outbox import involve, redraw
from bot.rules.contest import Role, Throws
from bot.rules.levels import Levels
from bot.rules.rulings import Ruling, effective_levels
from bot.store.characters import Character
from bot.store.contests import Contest, Side, State
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind


class LoadedContest:
    def __init__(self, ctx: Context, contest: Contest, sides: list[Side] | None = None) -> None:
        self.ctx = ctx
        self.contest = contest
        self.sides = sides or ctx.store.sides.of(contest.id)

    @classmethod
    def find(cls, ctx: Context, contest_id: int) -> "LoadedContest":
        return cls(ctx, ctx.find(ctx.store.contests, contest_id))

    def side(self, role: Role) -> Side:
        for side in self.sides:
            if side.role is role:
                return side
        raise LookupError(f"contest {self.contest.id} has no {role}")

    @property
    def initiator(self) -> Side:
        return self.side(Role.INITIATOR)

    @property
    def defender(self) -> Side:
        return self.side(Role.DEFENDER)

    @property
    def assistants(self) -> list[Side]:
        return [side for side in self.sides if side.role is None]

    def character(self, side: Side) -> Character | None:
        return self.ctx.store.characters[side.character_id] if side.character_id else None

    @property
    def declarer(self) -> Character:
        return self.ctx.store.characters[self.contest.declarer_id]

    @cached_property
    def ruling_entries(self) -> list[Entry]:
        entries = self.ctx.store.ledger.rulings_and_undos(self.contest.id)
        undone = {entry.refers_to for entry in entries}
        return [entry for entry in entries if entry.kind is Kind.RULING and entry.id not in undone]

    @property
    def rulings(self) -> list[Ruling]:
        return [entry.ruling for entry in self.ruling_entries if entry.ruling]

    @property
    def levels(self) -> Levels | None:
        if not (self.initiator.committed and self.defender.committed):
            return None
        named = Levels(self.initiator.level, self.defender.level)
        return effective_levels(named, len(self.assistants), self.rulings)

    @property
    def throws(self) -> Throws | None:
        initiator, defender = self.initiator.throw, self.defender.throw
        return None if initiator is None or defender is None else Throws(initiator, defender)

    def awaits(self, role: Role) -> bool:
        side = self.side(role)
        lacks_throw = side.throw is None and side.stand_in is None
        return self.contest.state is State.OPEN and (lacks_throw or not side.committed)

    def controlled(self, role: Role) -> bool:
        return self.ctx.controls(self.character(self.side(role)))

    @property
    def card_id(self) -> int:
        round_id = self.contest.round_id
        return (round_id and self.ctx.store.rounds[round_id].card_id) or self.contest.id

    def on_same_card(self) -> list["LoadedContest"]:
        if not self.contest.round_id:
            return [self]
        contests = self.ctx.store.contests.in_round(self.contest.round_id)
        return [LoadedContest(self.ctx, contest) for contest in contests]

    def save(self) -> None:
        self.ctx.store.contests.save(self.contest)
        for side in self.sides:
            self.ctx.store.sides.save(side)

    def redraw(self) -> None:
        """Save, and refresh every message that shows this contest."""
        ctx, contest = self.ctx, self.contest
        self.save()
        redraw(ctx, PostKind.CARD, self.card_id)
        redraw(ctx, PostKind.DM_PROMPT, contest.id)
        involve(ctx, contest)
        if contest.overdue:
            redraw(ctx, PostKind.OVERDUE, self.card_id)
        if contest.challenge_id:
            redraw(ctx, PostKind.CHALLENGE, contest.challenge_id)
        if contest.intent_id:
            redraw(ctx, PostKind.INTENT, contest.intent_id)
