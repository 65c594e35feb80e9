"""One contest with its sides and its history: what every action on a contest starts from."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bot.core.audience import Audience, audience_of
from bot.core.context import Context, NotOnRecord
from bot.rules.chain import Member, lineup
from bot.rules.contest import Role, Throws
from bot.rules.levels import Levels
from bot.rules.rulings import (
    ABOUT_DEFENDER,
    THROWS_FOR,
    YIELDS,
    Ruling,
    Verdict,
    adjudicate,
    effective_levels,
)
from bot.store.characters import Character
from bot.store.contests import Contest, Side, StandIn, State
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage

# The ruling on an objection's entry says which side made it.
OBJECTS_FOR = {Role.INITIATOR: None, Role.DEFENDER: Ruling.INITIATOR_NO_SKILL}


class Group(NamedTuple):
    """The attacking side if it were locked now: its leader, assistants and members not standing."""

    leader: Side
    assistants: list[Side]
    fallen: list[Side]


class LoadedContest:
    """A contest with its sides and history, for reading. `Referee` makes the changes."""

    def __init__(self, ctx: Context, contest: Contest, sides: list[Side] | None = None) -> None:
        self.ctx = ctx
        self.contest = contest
        self.sides = sides or ctx.store.sides.of(contest.id)

    @classmethod
    def find(cls, ctx: Context, contest_id: int) -> "LoadedContest":
        """Load a contest by an id from a button, refusing unless the actor may know of it."""
        loaded = cls(ctx, ctx.find(ctx.store.contests, contest_id))
        if not loaded.visible:
            raise NotOnRecord
        return loaded

    @classmethod
    def of(cls, ctx: Context, contest_id: int | None) -> "LoadedContest":
        """Load a contest by a trusted id from another row, without checking who may see it."""
        return cls(ctx, ctx.store.contests[contest_id])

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

    @property
    def attackers(self) -> list[Side]:
        """The initiator, and then the assistants."""
        return [self.initiator, *self.assistants]

    def character(self, side: Side) -> Character | None:
        """Give the side's character, or None for an obstacle."""
        return self.member(side) if side.character_id else None

    def member(self, side: Side) -> Character:
        """Give the character of a side that is known to have one."""
        return self.ctx.store.characters[side.character_id]

    @property
    def declarer(self) -> Character:
        return self.ctx.store.characters[self.contest.declarer_id]

    @property
    def group(self) -> Group:
        sides = self.attackers
        leader, assisting = lineup([Member(s.counts_as, self.member(s).standing) for s in sides])
        fallen = [side for place, side in enumerate(sides) if place not in (leader, *assisting)]
        return Group(sides[leader], [sides[place] for place in assisting], fallen)

    @property
    def lost_assistants(self) -> list[Side]:
        """Assistants dead, removed or erased since the lock. Empty once the defence is named."""
        if not self.contest.under_way or self.defender.committed:
            return []
        return [side for side in self.assistants if self.member(side).gone]

    @property
    def departed(self) -> list[Character]:
        """Whichever of the initiator, the defender and a patient is dead, removed or erased."""
        characters = (*(self.character(self.side(role)) for role in Role), self.patient)
        return [character for character in characters if character and character.gone]

    @property
    def open_to_shielding(self) -> bool:
        contest = self.contest
        attack = contest.weapon is not None and not contest.intent_id
        return attack and contest.under_way and not self.defender.committed

    @property
    def shield(self) -> Character | None:
        """The friend who has offered to step in, if standing and no attacker's player owns them.

        None unless this is an attack under way, no intervention, with its defence unnamed.
        """
        shield_id = self.contest.shield_id
        friend = self.ctx.store.characters[shield_id] if shield_id else None
        valid = friend and friend.standing and not self.shares_attacking_player(friend)
        return friend if valid and self.open_to_shielding else None

    def shares_attacking_player(self, character: Character) -> bool:
        attackers = map(self.member, self.attackers)
        return bool(character.owner_id) and character.owner_id in (a.owner_id for a in attackers)

    @property
    def patient(self) -> Character | None:
        patient_id = self.contest.patient_id
        return self.ctx.store.characters[patient_id] if patient_id else None

    @property
    def affected(self) -> Character | None:
        """The character whose wounds the result may change: the patient, or else the defender."""
        return self.patient or self.character(self.defender)

    def amount(self, verdict: Verdict) -> int:
        """Give the Wound Points that the verdict heals or takes."""
        if self.contest.heals and verdict.winner is Role.INITIATOR:
            return self.contest.heals
        return verdict.wound(self.contest.weapon)

    @cached_property
    def audience(self) -> Audience:
        return audience_of(self.ctx, self.contest)

    @property
    def unaware(self) -> Side | None:
        """The side whose player must not learn of the contest."""
        kept_from = self.audience.kept_from
        return next(s for s in self.sides if s.character_id == kept_from) if kept_from else None

    @property
    def visible(self) -> bool:
        return self.audience.includes(self.ctx)

    def controlled(self, role: Role) -> bool:
        """Say whether the actor plays the side in that role, and may know of the contest."""
        side = self.side(role)
        return side is not self.unaware and self.ctx.controls(self.character(side)) and self.visible

    def played_by_bot(self, side: Side) -> StandIn | None:
        """Say why the bot always throws for the side, or None if a person may.

        The secret is kept from its player, or it is an obstacle or an NPC not under manual control.
        """
        character, kept_from = self.character(side), self.audience.excluded_player(self.ctx)
        # A transfer can leave a secret's initiator with the very player whom it is kept from.
        if side is self.unaware or (kept_from and character and character.owner_id == kept_from):
            return StandIn.SECRET
        automatic = character is None or (character.npc and not character.manual)
        return StandIn.NPC if automatic else None

    def words_of(self, role: Role) -> Passage | None:
        """Give the description written for a side, without checking who may see it."""
        by_character = self.ctx.store.passages.of_contest(self.contest.id)
        return by_character.get(self.side(role).character_id or 0)

    def described_by_actor(self, role: Role) -> bool:
        words = self.words_of(role)
        return words is not None and words.writer_id == self.ctx.actor.user_id

    def may_describe(self, role: Role) -> bool:
        """Say whether the actor may write a side's description, in a contest that is not undone.

        Its writer always may. So may the side's player, unless another's words are already shown.
        """
        shown = self.words_of(role) and (role is Role.INITIATOR or self.contest.result_id)
        able = self.described_by_actor(role) or (self.controlled(role) and not shown)
        return able and self.contest.state is not State.UNDONE

    @property
    def defender_out_cold(self) -> bool:
        """Whether a defence is still wanted of someone who is unconscious."""
        defender = self.character(self.defender)
        return bool(defender and not defender.condition.conscious and not self.defender.committed)

    def defender_at(self, entry: Entry) -> int | None:
        """Give the id of the defender when the entry was written, before any later Step in."""
        swaps = (e for e in self.history if e.kind is Kind.STEPPED_IN and e.id > entry.id)
        return next((swap.other_id for swap in swaps), self.defender.character_id)

    def _still_applies(self, entry: Entry) -> bool:
        """Say whether an entry still counts, or was about a defender since replaced by Step in."""
        personal = entry.kind is Kind.OBJECTION or entry.ruling in ABOUT_DEFENDER
        return not personal or self.defender_at(entry) == self.defender.character_id

    @property
    def objections(self) -> list[Entry]:
        return [e for e in self.history if e.kind is Kind.OBJECTION and self._still_applies(e)]

    @property
    def unanswered_objections(self) -> list[Entry]:
        """The objections made since a Navigator last ruled. Empty once the contest is `final`."""
        rulings = (e.id for e in self.ruling_entries if e.ruling not in YIELDS.values())
        ruled = max(rulings, default=0)
        return [] if self.final else [entry for entry in self.objections if entry.id > ruled]

    @property
    def history(self) -> Sequence[Entry]:
        return self.ctx.store.ledger.of_contest(self.contest.id)

    @property
    def first_outcome(self) -> Entry | None:
        return next((entry for entry in self.history if entry.result), None)

    @property
    def revealed(self) -> bool:
        """Whether a result has shown the throws that the sides now hold."""
        for entry in reversed(self.history):
            if entry.kind is Kind.REOPENED:
                break
            if entry.result and entry.result.verdict.throws:
                return True
        return False

    def may_object(self, role: Role) -> bool:
        """Say whether the side may object to the other's skill: once, after that skill is named.

        Never in a secret contest, against an obstacle, or once the contest is `final`.
        """
        defender = self.defender
        if self.final or not self.audience.public or defender.character_id is None:
            return False
        made = any(OBJECTS_FOR[role] is entry.ruling for entry in self.objections)
        return self.side(role.other).committed and not made

    @property
    def ruling_entries(self) -> list[Entry]:
        history = self.history
        made = [e for e in history if e.kind is Kind.RULING and self._still_applies(e)]
        undone = {e.refers_to for e in history if e.kind is Kind.UNDO} if made else ()
        return [entry for entry in made if entry.id not in undone]

    @property
    def rulings(self) -> list[Ruling]:
        return [entry.ruling for entry in self.ruling_entries if entry.ruling]

    @property
    def void(self) -> bool:
        return self.contest.state is State.SETTLED and self.rulings[-1:] == [Ruling.VOID]

    @property
    def final(self) -> bool:
        """Whether no ruling can change the contest: it is undone, or void and cannot be played."""
        if self.void:
            return bool(self.departed) or not self.initiator.committed
        return self.contest.state is State.UNDONE

    @property
    def levels(self) -> Levels | None:
        return self._levels(self.rulings)

    def _levels(self, rulings: Sequence[Ruling]) -> Levels | None:
        if not (self.initiator.committed and self.defender.committed):
            return None
        brought = self.initiator.level if Ruling.IN_FULL in rulings else self.initiator.counts_as
        named = Levels(brought, self.defender.level)
        initiator, defender = (s.edge.levels if s.edge else 0 for s in map(self.side, Role))
        return effective_levels(named, len(self.assistants), rulings, (initiator, defender))

    @property
    def throws(self) -> Throws | None:
        initiator, defender = self.initiator.throw, self.defender.throw
        if initiator is None or defender is None or self.former_players_throws:
            return None
        return Throws(initiator, defender)

    @property
    def former_players_throws(self) -> list[Side]:
        """The sides with an unrevealed throw whose player has changed since the result."""
        result_id, ledger = self.contest.result_id, self.ctx.store.ledger
        if result_id is None or self.revealed:
            return []
        thrown = (side for side in self.sides if side.thrown_by is not None)
        return [side for side in thrown if ledger.transferred_since(side.character_id, result_id)]

    def verdict(self, *further: Ruling) -> Verdict | None:
        """Work out the verdict under the contest's rulings and any `further` ones, storing nothing.

        None if it depends on a defence or a throw that is missing.
        """
        rulings = [*self.rulings, *further]
        return adjudicate(self._levels(rulings), self.throws, rulings)

    def verdict_without(self, withdrawn: Entry) -> Verdict | None:
        """Work out the verdict without one ruling, or any defence or bot's throw that it gave."""
        rulings = [e.ruling for e in self.ruling_entries if e.ruling and e is not withdrawn]
        levels = None if withdrawn.ruling is Ruling.NAME_DEFENCE else self._levels(rulings)
        side = self.stood_in_for(withdrawn)
        return adjudicate(levels, None if side and side.thrown_by is None else self.throws, rulings)

    def stood_in_for(self, entry: Entry) -> Side | None:
        """Give the side for which the entry's ruling has the bot throw, if any."""
        side = self.side(THROWS_FOR[entry.ruling]) if entry.ruling in THROWS_FOR else None
        return side if side and side.stand_in is StandIn.RULING else None

    @property
    def card_id(self) -> int:
        return self.ctx.store.rounds.card_of(self.contest)

    def on_same_card(self) -> list["LoadedContest"]:
        if not self.contest.round_id:
            return [self]
        contests = self.ctx.store.contests.in_round(self.contest.round_id)
        return [LoadedContest(self.ctx, contest) for contest in contests]
