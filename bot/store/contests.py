"""Contests, their sides, and rounds of attacks by NPCs."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import THEIRS, WINDOW, Policy, Section, name_of
from bot.store.posts import redrawing_contests

_UNSETTLED = "state IN ('gathering', 'open', 'overdue')"
_UNSETTLED_IN = f"INDEXED BY unsettled_contests WHERE {_UNSETTLED} AND guild_id = ?"
IS_CHECK = "(round_id NOT NULL AND challenge_id NOT NULL)"
# For a contest joined with one of its sides.
KEPT_FROM_SIDE = f"(contests.secret AND (role IS 'defender' OR {IS_CHECK}))"
_SIDES = "SELECT 1 FROM sides WHERE contest_id = contests.id"


class State(StrEnum):
    GATHERING = "gathering"
    OPEN = "open"
    # The deadline passed with no defence named.
    OVERDUE = "overdue"
    SETTLED = "settled"
    UNDONE = "undone"


class StandIn(StrEnum):
    """Why the bot throws for a side that has not thrown."""

    NPC = "npc"
    ORDERS = "orders"
    BOTH_SIDES = "both_sides"
    DEADLINE = "deadline"
    RULING = "ruling"
    SECRET = "secret"


@dataclass(frozen=True)
class Edge:
    """The levels that a side's edge adds and its reason, as they were when levels were revealed."""

    id: int
    levels: int
    reason: str | None


class Purpose(Enum):
    """What a contest is for. The feature that begins such contests gives a `PurposeType`."""

    ATTACK = auto()
    CONTEST = auto()
    CHECK = auto()
    CHALLENGE = auto()
    TREATMENT = auto()
    INTERVENTION = auto()


@dataclass(kw_only=True)
class Contest(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None = None
    # The character who declared it, who need not be the one who leads a group.
    declarer_id: int
    weapon: Weapon | None = None
    action: str = ""
    state: State = State.GATHERING
    round_id: int | None = None
    challenge_id: int | None = None
    intent_id: int | None = None
    follows_id: int | None = None
    # The ledger entry of the result that stands.
    result_id: int | None = None
    winner: Role | None = None
    secret: bool = False
    patient_id: int | None = None
    heals: int = 0
    # A friend who has offered to step in.
    shield_id: int | None = None
    # None until a secret is revealed. The contests of one check share theirs.
    number: int | None = None

    @property
    def title(self) -> str:
        """The contest's name within a sentence: “contest 12”, or “the secret contest”."""
        return f"contest {self.number}" if self.number else "the secret contest"

    @property
    def unsettled(self) -> bool:
        return self.state is State.GATHERING or self.under_way

    @property
    def purpose(self) -> Purpose:
        if self.patient_id:
            return Purpose.TREATMENT
        if self.challenge_id:
            return Purpose.CHECK if self.is_check else Purpose.CHALLENGE
        if self.intent_id:
            return Purpose.INTERVENTION
        return Purpose.ATTACK if self.weapon else Purpose.CONTEST

    @property
    def is_check(self) -> bool:
        """Whether the contest is part of a check, which is a round of attempts at one challenge."""
        return bool(self.round_id and self.challenge_id)

    @property
    def gathers_group(self) -> bool:
        """Whether others may still join. A check that is gathering waits only for a skill."""
        return self.state is State.GATHERING and not self.is_check

    @property
    def under_way(self) -> bool:
        """Whether the contest is open or overdue: its sides are locked, and it has no result."""
        return self.state in (State.OPEN, State.OVERDUE)


@dataclass(kw_only=True)
class Side(Row):
    contest_id: int = 0
    # None for an assistant.
    role: Role | None
    character_id: int | None
    sheet_id: int | None = None
    superior_approved: bool = False
    # Private to the defender until `committed`.
    skill: str | None = None
    level: Level = Level.NONE
    basis: Basis = Basis.LISTED
    committed: bool = False
    by_orders: bool = False
    stand_in: StandIn | None = None
    throw: int | None = field(default=None, repr=False)
    thrown_by: int | None = None
    # How often the sealed throw was replaced, which only its owner is told.
    changes: int = 0
    # A Navigator declared, defended or threw for its player, who spoke aloud.
    spoken: bool = False
    edge: Edge | None = field(default=None, metadata=AS_JSON)

    @property
    def stance(self) -> Stance | None:
        return None if self.skill is None else Stance(self.skill, self.level, self.basis)

    @property
    def counts_as(self) -> Level:
        return self.stance.counts_as if self.stance else self.level

    @property
    def named_skill(self) -> str:
        if self.skill is None:
            raise LookupError(f"side {self.id} has named no skill")
        return self.skill

    def take(self, stance: Stance, *, commit: bool) -> None:
        self.skill, self.level, self.basis = stance.skill, stance.level, stance.basis
        self.committed = commit


@dataclass(kw_only=True)
class Round(Row):
    guild_id: int
    npc_ids: list[int] = field(metadata=AS_JSON)
    target_ids: list[int] = field(metadata=AS_JSON)
    skill: str | None
    # Skills chosen for single NPCs, which go before `skill`.
    skills: dict[int, str] = field(default_factory=dict, metadata=AS_JSON)
    # None for a check, which the targets meet.
    weapon: Weapon | None
    grouped: bool = False
    # The round's first contest, whose card shows them all. None until the round is sent.
    card_id: int | None = None
    repeated_by: int | None = None

    @property
    def attacker_ids(self) -> list[int]:
        """The NPCs who attack, which leaves out any who is also a target."""
        return [npc_id for npc_id in self.npc_ids if npc_id not in self.target_ids]


class Contests(Table[Contest]):
    name, row_type = "contests", Contest

    def unsettled(self, guild_id: int) -> list[Contest]:
        return self._all(f"{_UNSETTLED_IN} ORDER BY id", guild_id)

    def numbered(self, guild_id: int, number: int) -> list[Contest]:
        return self._all("WHERE guild_id = ? AND number = ? ORDER BY id", guild_id, number)

    def declared_by(self, guild_id: int, channel_id: int, character_id: int) -> list[Contest]:
        """List the unsettled contests, not checks, that the character declared in the channel."""
        clause = f"{_UNSETTLED_IN} AND channel_id = ? AND declarer_id = ? AND NOT {IS_CHECK}"
        return self._all(clause, guild_id, channel_id, character_id)

    def helped_by(self, guild_id: int, channel_id: int, character_id: int) -> Contest | None:
        """Find the channel's unsettled contest, not a check, that the character leads or assists.

        It must still be gathering, or have an assistant.
        """
        clause = f"""{_UNSETTLED_IN} AND channel_id = ? AND NOT {IS_CHECK}
            AND EXISTS ({_SIDES} AND +character_id = ? AND role IS NOT 'defender')
            AND (state = 'gathering' OR EXISTS ({_SIDES} AND role IS NULL))"""
        return self._first(clause, guild_id, channel_id, character_id)

    def involving(self, guild_id: int, character_id: int) -> list[Contest]:
        """List the unsettled contests in which the character is a side, patient or shield."""
        clause = f"""{_UNSETTLED_IN} AND (? IN (patient_id, shield_id)
            OR EXISTS ({_SIDES} AND +character_id = ?)) ORDER BY id"""
        return self._all(clause, guild_id, character_id, character_id)

    def unposted(self, guild_id: int, player_id: int | None, since: int) -> list[tuple[int, int]]:
        """List (result id, contest id) of each outcome since a time that has no public message.

        Those are lost posts, and secret contests other than checks. A `player_id` keeps only those
        with a side of that player's.
        """
        sql = f"""SELECT result_id, id FROM contests WHERE result_id NOT NULL AND id IN (
                SELECT contest_id FROM posts JOIN ledger ON ledger.id = subject_id
                WHERE posts.state = 'lost' AND posts.guild_id = ?1 AND created_at >= ?3
                    AND posts.kind = 'entry' AND message_id IS NULL
                    AND subject_id = (SELECT result_id FROM contests WHERE id = contest_id)
                UNION SELECT id FROM contests INDEXED BY secret_contests
                WHERE guild_id = ?1 AND secret AND NOT {IS_CHECK}
                    AND (SELECT at FROM ledger WHERE id = result_id) >= ?3)
            AND (?2 IS NULL OR EXISTS ({_SIDES}
                AND (SELECT owner_id FROM characters WHERE id = character_id) = ?2))"""
        return self._execute(sql, (guild_id, player_id, since)).fetchall()

    def settled_secrets(self, guild_id: int, name_key: str, limit: int) -> list[int]:
        """List the ids of the latest settled secret contests, not checks, with a side of that name.

        `name_key` may be any part of the folded name. A removed NPC's plain name is searched.
        """
        sql = f"""SELECT id FROM contests INDEXED BY secret_contests
                  WHERE guild_id = ? AND secret AND NOT {IS_CHECK} AND state = 'settled'
                      AND EXISTS ({_SIDES} AND instr((SELECT coalesce(name_key, lower(name))
                          FROM characters WHERE id = character_id), ?))
                  ORDER BY result_id DESC LIMIT ?"""
        return self._column(sql, guild_id, name_key, limit)

    def latest_result(self, character_id: int) -> int | None:
        sql = """SELECT result_id FROM sides JOIN contests ON contests.id = contest_id
                 WHERE character_id = ? AND result_id NOT NULL AND NOT secret
                 ORDER BY sides.id DESC LIMIT 1"""
        return next(iter(self._column(sql, character_id)), None)

    def last_declared(self, character_id: int, *, attack: bool) -> tuple[str, int] | None:
        """Give the skill and the target's id of the character's last public attack, or contest."""
        sql = """SELECT own.skill, target.character_id
                 FROM sides AS own JOIN contests ON contests.id = own.contest_id
                 JOIN sides AS target ON target.contest_id = contests.id
                     AND target.role = 'defender'
                 WHERE own.character_id = ? AND own.role = 'initiator' AND NOT secret
                     AND (weapon NOT NULL) = ? AND target.character_id NOT NULL
                 ORDER BY own.id DESC LIMIT 1"""
        return next(iter(self._execute(sql, (character_id, attack)).fetchall()), None)

    def latest_round(self, npc_id: int) -> Contest | None:
        """Find the NPC's latest attack in a round."""
        clause = """JOIN sides ON contest_id = contests.id
                    WHERE character_id = ? AND round_id NOT NULL AND weapon NOT NULL
                    ORDER BY sides.id DESC"""
        return self._first(clause, npc_id)

    def in_round(self, round_id: int) -> list[Contest]:
        return self._all("WHERE round_id = ? ORDER BY id", round_id)

    def attempts(self, challenge_id: int) -> list[Contest]:
        return self._all("WHERE challenge_id = ? ORDER BY id", challenge_id)

    def interventions(self, intent_id: int) -> list[Contest]:
        return self._all("WHERE intent_id = ? AND state != 'undone' ORDER BY id", intent_id)

    def following(self, contest_id: int) -> list[Contest]:
        return self._kept("WHERE follows_id = ? AND state != 'undone'", contest_id)

    def record(self, character_id: int) -> tuple[int, int]:
        """Count the settled contests that the character has won and lost, as initiator or defender.

        Secret contests that are kept from its player are left out.
        """
        sql = f"""SELECT count(*) FILTER (WHERE winner = role),
                        count(*) FILTER (WHERE winner != role)
                 FROM sides JOIN contests ON contests.id = contest_id
                 WHERE character_id = ? AND state = 'settled' AND NOT {KEPT_FROM_SIDE}"""
        won, lost = self._execute(sql, (character_id,)).fetchone()
        return won, lost


class Sides(Table[Side]):
    name, row_type = "sides", Side

    def of(self, contest_id: int) -> list[Side]:
        return self._kept("WHERE contest_id = ? ORDER BY id", contest_id)


class Rounds(Table[Round]):
    name, row_type = "rounds", Round

    def card_of(self, contest: Contest) -> int:
        """Give the id of the contest whose card shows this one: its round's first, or its own."""
        return (contest.round_id and self[contest.round_id].card_id) or contest.id


# What a person declared for a character that they have handed on since is still their words.
_DECLARED_BY_THEM = "SELECT contest_id FROM ledger WHERE actor_id = :user AND kind = 'declared'"


def erasing_actions(condition: str) -> list[str]:
    """Give the SQL that blanks the matching contests' action text, and redraws their posts."""
    return [
        *redrawing_contests(f"SELECT id FROM contests WHERE {condition} AND action != ''"),
        f"UPDATE contests SET action = '' WHERE {condition}",
    ]


POLICIES = (
    Policy(
        "contests",
        export={
            "actions": Section(
                f"""SELECT iif(id IN ({_DECLARED_BY_THEM}), NULL, id) AS _contest, guild_id,
                        channel_id, number, {name_of("declarer_id")} AS character, action
                    FROM contests
                    WHERE action != '' AND (
                        guild_id IN (SELECT guild_id FROM characters WHERE owner_id = :user)
                            AND declarer_id IN {THEIRS}
                        OR id IN ({_DECLARED_BY_THEM})
                            AND NOT (SELECT npc FROM characters WHERE id = declarer_id))
                    ORDER BY id"""
            )
        },
        erase_in_steps=erasing_actions(f"{WINDOW} AND declarer_id IN {THEIRS}"),
        purge_at_once=[
            f"""DELETE FROM contests INDEXED BY unsettled_contests
                WHERE guild_id = :guild AND {_UNSETTLED}"""
        ],
        purge_in_steps=True,
    ),
    Policy(
        "sides",
        export={
            # With no throw, which may still be sealed.
            "contests": Section(
                f"""SELECT contest_id AS _contest, TRUE AS _own_part, guild_id, channel_id, number,
                        {name_of("character_id")} AS character, role, skill, level, weapon, state,
                        winner
                    FROM sides JOIN contests ON contests.id = contest_id
                    WHERE character_id IN {THEIRS} ORDER BY sides.id"""
            )
        },
        erase_in_steps=[
            f"""UPDATE sides SET skill = NULL, level = 0
                WHERE {WINDOW} AND character_id IN {THEIRS} AND NOT committed""",
            f"UPDATE sides SET thrown_by = 0 WHERE {WINDOW} AND thrown_by = :user",
        ],
    ),
    Policy("rounds", nothing_personal="It says what NPCs do.", purge_in_steps=True),
)
