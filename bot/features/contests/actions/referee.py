"""A contest's life. Only `Referee` changes a contest's state, or says for whom the bot throws.

Callers check who may. Most public methods end the same way: the contest is judged afresh and
saved, its messages are redrawn, and whoever it now waits on is told.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.conditions import write_effect
from bot.core.context import Context, Refusal
from bot.core.feature import FEATURES
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import redraw
from bot.core.pace import start_clock, stop_clock
from bot.core.seats import involve
from bot.core.tasks import Task
from bot.features.contests.actions.awaiting import awaited, call_newly_awaited, redraw_contest
from bot.features.contests.actions.circumstances import (
    LASTS,
    apply_edges,
    set_edges_used,
    still_deadlocked,
    take_defence,
)
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.transitions import TRANSITIONS, Move, why_not_moved
from bot.features.contests.tables import RevealedThrow, RevealedThrows
from bot.rules.contest import FINGERS, Role, Throws
from bot.rules.rulings import REMARKS, THROWS_FOR, Ruling, Verdict
from bot.rules.sheet import Stance
from bot.store.characters import Character
from bot.store.contests import Side, StandIn, State
from bot.store.ledger import Entry, Kind, Played, Result, Voided
from bot.store.posts import PostKind


class Referee:
    """Makes each move of one contest: locks it, takes defences, throws and rulings, settles it."""

    def __init__(self, loaded: LoadedContest) -> None:
        self.loaded, self.ctx, self.contest = loaded, loaded.ctx, loaded.contest
        # Done here, since a transfer would have to go through all of a character's past contests.
        for side in loaded.former_players_throws:
            self._forget_player(side)

    def gather(self) -> None:
        """Start a new contest's clock and post it unlocked, to await a group or a check's skill."""
        start_clock(self.ctx, self.contest)
        self._publish([], prompted=True)

    def join(self, side: Side) -> None:
        with self._changing():
            side.contest_id = self.contest.id
            self.loaded.sides.append(self.ctx.store.sides.add(side))
            involve(self.ctx, self.contest, side.character_id)

    def leave(self, side: Side) -> None:
        with self._changing():
            self._drop(side)

    def bring(self, side: Side, stance: Stance) -> None:
        """Change the skill that a group's member brings."""
        with self._changing():
            side.take(stance, commit=side.committed)

    def replace_defender(self, friend: Side) -> None:
        """Make a friend the defender, with the full time in which to respond."""
        initiator = self.loaded.character(self.loaded.initiator)
        before = [one for one in awaited(self.loaded) if one.character is initiator]
        self._drop(self.loaded.defender)
        friend.contest_id, self.contest.shield_id = self.contest.id, None
        self.loaded.sides.append(self.ctx.store.sides.add(friend))
        self.ctx.store.contests.save(self.contest)
        if self.contest.state is State.OVERDUE:
            self._move(Move.RESUME)
        self.restart_clock()
        self._follow_orders()
        self._throw_for_second_side()
        self._judge(None)
        self._publish(before, prompted=True)

    def lock(self, *, new: bool = False) -> None:
        """End the gathering: fix who leads and assists, apply standing orders, call the awaited.

        The contest is settled at once if nothing more is needed. In a `new` contest, nobody has
        been called yet.
        """
        before = [] if new else awaited(self.loaded)
        self._judge(self._lock())
        self._publish(before, prompted=True)

    def defend(self, stance: Stance) -> None:
        with self._changing():
            self._defend(stance)

    def throw(self, role: Role, fingers: int, defence: Stance | None) -> None:
        """Seal the actor's throw for a side, naming any `defence` first, and settle if that is all.

        If the actor has now thrown for both sides, the bot throws for the defender instead.
        """
        with self._changing():
            if defence:
                self._defend(defence)
            side = self.loaded.side(role)
            side.throw, side.thrown_by, side.changes = fingers, self.ctx.actor.user_id, 0
            if self.loaded.side(role.other).thrown_by == side.thrown_by:
                _clear_throw(self.loaded.defender)
                self.loaded.defender.stand_in = StandIn.BOTH_SIDES

    def throw_aloud(self, throws: Throws, defence: Stance | None) -> None:
        """Record both throws and any defence, as a Navigator saw them made, and settle."""
        with self._changing():
            if defence:
                self._defend(defence)
            for side, fingers in zip(map(self.loaded.side, Role), throws, strict=True):
                side.throw, side.thrown_by, side.spoken = fingers, self.ctx.actor.user_id, True

    def follow_orders(self) -> None:
        """Apply a change in a side's standing orders, or in an NPC's manual control."""
        with self._changing():
            self._follow_orders()

    def change_hands(self, character: Character) -> None:
        """Drop the unrevealed throw of a character's former player, and call the new player."""
        loaded = self.loaded
        before = [one for one in awaited(loaded) if one.character is not character]
        if self.contest.secret and self.contest.declarer_id == character.id:
            self.ctx.after_commit.handed_on.add(self.contest.id)
            self.ctx.after_commit.took_over |= character.owner_id == self.ctx.actor.user_id
        elif self.contest.secret and character.owner_id:
            # A declarer's player who gets the target may know no more of it.
            declarer = self.ctx.store.characters[self.contest.declarer_id]
            if declarer.owner_id == character.owner_id:
                self.ctx.after_commit.handed_on.add(self.contest.id)
        for side in (s for s in loaded.sides if s.character_id == character.id and s.role):
            if not loaded.revealed:
                self._forget_player(side)
        if self.contest.under_way:
            self._follow_orders()
            self._throw_for_second_side()
            if self.contest.state is State.OVERDUE:
                self._stand_in_for_absent(StandIn.DEADLINE)
            self._judge(None)
        self._publish(before)

    def expire(self) -> None:
        """Act on the deadline. A gathering group is only locked.

        Otherwise standing orders apply, the bot throws for each absent side that has named its
        skill, and a contest with no defence becomes overdue, which calls a Navigator.
        """
        before, group = awaited(self.loaded), self.contest.gathers_group
        stalemate = self._lock() if self.contest.state is State.GATHERING else None
        if not group:
            self._follow_orders(late=True)
            self._stand_in_for_absent(StandIn.DEADLINE)
            if not self.loaded.defender.committed:
                self._move(Move.EXPIRE)
        self._judge(stalemate)
        self._publish(before)

    def throw_for_absent(self) -> None:
        """Have the bot throw for each side that has named its skill and has not thrown."""
        with self._changing():
            self._stand_in_for_absent(StandIn.RULING)

    def restart_clock(self) -> None:
        """Restart the contest's deadline and reminder from now, unless it is overdue."""
        if self.contest.state is not State.OVERDUE:
            stop_clock(self.ctx, self.contest)
            start_clock(self.ctx, self.contest)
            redraw_contest(self.ctx, self.contest)

    def rule(self, ruling: Ruling, defence: Stance | None = None) -> Entry:
        """Record a ruling or a yield, judge the contest again, and return the ruling's entry.

        `defence` is one that the ruling names. The entry is posted unless it causes an outcome.
        """
        before = awaited(self.loaded)
        if ruling in REMARKS:
            self._redraw_result()
            return post_entry(self.ctx, self._note_ruling(ruling, None, None))
        if defence:
            late = self.contest.state is State.OVERDUE
            self._defend(defence)
            if late:
                self._stand_in_for_absent(StandIn.DEADLINE)
        elif ruling in THROWS_FOR:
            self.loaded.side(THROWS_FOR[ruling]).stand_in = StandIn.RULING
        entry = self._note_ruling(ruling, None, defence.skill if defence else None)
        self._judge(entry)
        if not any(caused.result for caused in self.ctx.store.ledger.caused_by(entry.id)):
            post_entry(self.ctx, entry)
        self._publish(before)
        return entry

    def void(self, why: Voided, cause: Entry | None) -> None:
        """Void the contest for the reason `why`. It is posted unless it has a `cause` entry."""
        entry = self._note_ruling(Ruling.VOID, cause, why)
        self._settle(Verdict(None, ruling=Ruling.VOID), entry, announced=cause is None)
        self._publish([])

    def withdraw_ruling(self, ruling: Entry, undo: Entry) -> None:
        """Judge the contest without an undone ruling, clearing any defence or throw it gave."""
        if ruling.ruling in REMARKS:
            self._redraw_result()
            return
        with self._changing(undo):
            if ruling.ruling is Ruling.NAME_DEFENCE:
                side = self.loaded.defender
                side.committed, side.skill = False, None
                _clear_throw(side)
                if side.stand_in is StandIn.DEADLINE:
                    side.stand_in = None
            elif absent := self.loaded.stood_in_for(ruling):
                absent.stand_in = None
                if absent.thrown_by is None:
                    _clear_throw(absent)

    def undo(self, cause: Entry | None = None) -> Entry:
        """Undo the whole contest and its wound or healing. It is posted unless it has a `cause`."""
        entry = _write_retraction(self.loaded, Kind.UNDO, cause)
        if cause is None:
            post_entry(self.ctx, entry)
        self._move(Move.UNDO)
        self._publish([])
        return entry

    @contextmanager
    def _changing(self, cause: Entry | None = None) -> Iterator[None]:
        """Wrap a change, after which the contest is judged afresh and published."""
        before = awaited(self.loaded)
        yield
        self._judge(cause)
        self._publish(before)

    def _move(self, move: Move, result: Entry | None = None) -> None:
        contest, transition = self.contest, TRANSITIONS[move]
        if contest.state not in transition.sources:
            raise ValueError(f"contest {contest.id} cannot {move} while it is {contest.state}")
        if why := why_not_moved(self.loaded, move):
            raise Refusal(f"{contest.title.capitalize()} cannot {move}: {why}.")
        was_unsettled = contest.unsettled
        self._redraw_result()
        contest.state = transition.target
        contest.result_id = result.id if result else None
        contest.winner = result.result.verdict.winner if result and result.result else None
        self.ctx.store.contests.save(contest)
        stop_clock(self.ctx, contest)
        if contest.state in (State.GATHERING, State.OPEN):
            start_clock(self.ctx, contest)
        if was_unsettled and not contest.unsettled:
            self.ctx.after_commit.finished.add(contest.id)
        set_edges_used(self.loaded, used=not (move is Move.UNDO or self.loaded.void))
        if not contest.unsettled and (was_unsettled or result):
            for feature in FEATURES:
                feature.contest_ended(self.ctx, contest, result)

    def _redraw_result(self) -> None:
        if self.contest.result_id:
            redraw(self.ctx, self.contest.result_id, PostKind.ENTRY)

    def _lock(self) -> Entry | None:
        """Lock the sides. Give a stalemate ruling's entry if an earlier stalemate still holds."""
        loaded = self.loaded
        self._move(Move.LOCK)
        declarer, (leader, _, fallen) = loaded.initiator, loaded.group
        if leader is not declarer:
            declarer.role = None
            self.ctx.store.sides.save(declarer)
            leader.role = Role.INITIATOR
        for side in fallen:
            self._drop(side)
        leader.committed = True
        if loaded.defender.committed:
            apply_edges(loaded)
        self._follow_orders()
        self._throw_for_second_side()
        if not still_deadlocked(loaded):
            return None
        return self._note_ruling(Ruling.STALEMATE, None, LASTS)

    def _throw_for_second_side(self) -> None:
        """Have the bot throw for the defender where one person has both sides."""
        loaded = self.loaded
        if loaded.initiator.stand_in or loaded.defender.stand_in or loaded.defender.thrown_by:
            return
        players = {loaded.member(loaded.side(role)).player_id for role in Role}
        if all(map(loaded.controlled, Role)) or (len(players) == 1 and None not in players):
            loaded.defender.stand_in = StandIn.BOTH_SIDES

    def _forget_player(self, side: Side) -> None:
        _clear_throw(side)
        if self.loaded.defender.stand_in is StandIn.BOTH_SIDES:
            self.loaded.defender.stand_in = None

    def _drop(self, side: Side) -> None:
        self.loaded.sides.remove(side)
        self.ctx.store.sides.delete(side)
        self._attacker_changed(side)

    def _attacker_changed(self, side: Side) -> None:
        for feature in FEATURES:
            feature.attacker_changed(self.ctx, self.loaded.member(side))

    def _defend(self, stance: Stance) -> None:
        """Name the defence. A defender who is late gets a fresh deadline in which to throw."""
        for side in self.loaded.lost_assistants:
            self._drop(side)
        self.loaded.defender.take(stance, commit=True)
        apply_edges(self.loaded)
        if self.contest.state is State.OVERDUE:
            self._move(Move.RESUME)

    def _follow_orders(self, *, late: bool = False) -> None:
        """Defend by standing orders where they apply, and settle for whom the bot throws."""
        loaded = self.loaded
        if stance := take_defence(loaded, late=late or self.contest.state is State.OVERDUE):
            self._defend(stance)
            loaded.defender.by_orders = not loaded.member(loaded.defender).npc
        for side in map(loaded.side, Role):
            if why := loaded.played_by_bot(side):
                side.stand_in = why
            elif side.stand_in in (None, StandIn.NPC, StandIn.ORDERS, StandIn.SECRET):
                by_orders = side.by_orders and loaded.member(side).auto_throw
                side.stand_in = StandIn.ORDERS if by_orders else None

    def _stand_in_for_absent(self, why: StandIn) -> None:
        for side in map(self.loaded.side, Role):
            if side.committed and side.throw is None and side.stand_in is None:
                side.stand_in = why

    def _note_ruling(self, ruling: Ruling, cause: Entry | None, said: str | None) -> Entry:
        contest = self.contest
        return write_entry(
            self.ctx, contest, Kind.RULING, cause, contest_id=contest.id, ruling=ruling, note=said
        )

    def _judge(self, cause: Entry | None) -> None:
        """Settle, correct or reopen the contest as needed."""
        verdict = self.loaded.verdict()
        if verdict is None and self.contest.state is State.SETTLED:
            self._reopen(cause)
        if verdict := verdict or self._throw_for_the_rest():
            self._settle(verdict, cause)
        elif self.contest.unsettled and self.loaded.defender_out_cold:
            self.void(Voided.KNOCKED_OUT, None)

    def _throw_for_the_rest(self) -> Verdict | None:
        loaded = self.loaded
        lacking = [side for side in map(loaded.side, Role) if side.throw is None]
        if (verdict := loaded.verdict()) or awaited(loaded):
            return verdict
        # Drawn only now, so a throw of the bot's never exists while it could be learned.
        for side in lacking:
            side.throw = self.ctx.rng.choice(FINGERS)
        return loaded.verdict()

    def _settle(self, verdict: Verdict, cause: Entry | None, *, announced: bool = True) -> None:
        move = Move.VOID if verdict.ruling is Ruling.VOID else Move.SETTLE
        if self.contest.state is State.SETTLED:
            move = Move.CORRECT
        entry = _write_result(self.loaded, verdict, cause)
        # A check's results are told by its one card, unless a ruling or the deadline brought them.
        is_late = self.loaded.initiator.stand_in is StandIn.DEADLINE
        if announced and (cause or is_late or not self.contest.is_check):
            post_entry(self.ctx, entry)
        self._move(move, entry)

    def _reopen(self, cause: Entry | None) -> None:
        loaded, revealed = self.loaded, self.loaded.revealed
        _write_retraction(loaded, Kind.REOPENED, cause)
        self._move(Move.REOPEN if loaded.initiator.committed else Move.REGATHER)
        for side in loaded.sides:
            if revealed:
                # A throw that everyone has seen cannot be played again.
                _clear_throw(side)
            if side.stand_in is StandIn.DEADLINE:
                side.stand_in = None
        if self.contest.under_way:
            self._follow_orders()

    def _publish(self, before: list[Task], *, prompted: bool = False) -> None:
        """Save the sides, redraw the contest's posts, and call whoever was not awaited `before`."""
        loaded = self.loaded
        for side in loaded.sides:
            self.ctx.store.sides.save(side)
        redraw_contest(self.ctx, self.contest)
        if loaded.assistants or not loaded.initiator.committed:
            # Whoever is in a group cannot assist a challenge meanwhile.
            for side in loaded.attackers:
                self._attacker_changed(side)
        call_newly_awaited(loaded, before, prompted=prompted)


def _clear_throw(side: Side) -> None:
    side.throw = side.thrown_by = None


def _write_result(loaded: LoadedContest, verdict: Verdict, cause: Entry | None) -> Entry:
    contest, first = loaded.contest, loaded.first_outcome
    if verdict.throws and not loaded.revealed:
        _count_throws(loaded)
    return write_effect(
        loaded.ctx,
        contest,
        Kind.CORRECTION if contest.result_id else Kind.OUTCOME,
        loaded.affected,
        cause,
        contest_id=contest.id,
        refers_to=first.id if first else None,
        amount=loaded.amount(verdict),
        healing=bool(contest.heals),
        result=Result(
            verdict,
            _played(loaded.initiator, verdict),
            _played(loaded.defender, verdict),
            tuple(ruling.id for ruling in loaded.ruling_entries),
        ),
    )


def _write_retraction(loaded: LoadedContest, kind: Kind, cause: Entry | None) -> Entry:
    """Record that the current result is lifted or, with no result, that the declaration is."""
    contest = loaded.contest
    return write_effect(
        loaded.ctx,
        contest,
        kind,
        loaded.affected if contest.result_id else None,
        cause,
        contest_id=contest.id,
        refers_to=contest.result_id or loaded.history[0].id,
    )


def _played(side: Side, verdict: Verdict) -> Played:
    bot_threw = verdict.throws is not None and side.thrown_by is None
    stance = side.stance if side.committed or side.role is Role.INITIATOR else None
    return Played(
        stance, side.by_orders, side.stand_in if bot_threw else None, side.edge, side.spoken
    )


def _count_throws(loaded: LoadedContest) -> None:
    guild_id = loaded.contest.guild_id
    for side in loaded.sides:
        entered = side.spoken and side.thrown_by != loaded.member(side).owner_id
        if side.thrown_by and side.throw is not None and not entered:
            count_throw(loaded.ctx, guild_id, side.thrown_by, side.throw)


def count_throw(
    ctx: Context, guild_id: int | None, user_id: int, fingers: int, won_practice: bool | None = None
) -> None:
    """Add a throw that has been shown to the person's record, for /stats and the practice bot."""
    row = RevealedThrow(
        guild_id=guild_id, user_id=user_id, fingers=fingers, won_practice=won_practice
    )
    ctx.store[RevealedThrows].add(row)
