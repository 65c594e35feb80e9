"""The ledger: the append-only record of what happens in play, its kinds of entry and queries."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.contest import Role
from bot.rules.rulings import Ruling, Verdict
from bot.rules.sheet import Stance
from bot.rules.wounds import Condition
from bot.store.base import AS_JSON, Row, Table
from bot.store.contests import Edge, StandIn, erasing_actions
from bot.store.policy import ERASED_USER, THEIRS, WINDOW, Policy, Section, name_of

HIGHEST_ID = 2**63 - 1
# How far back in a channel anything is looked for.
RECENT_ENTRIES = 200


class Kind(StrEnum):
    DECLARED = "declared"
    ROUND = "round"
    OUTCOME = "outcome"
    CORRECTION = "correction"
    REOPENED = "reopened"
    RULING = "ruling"
    OBJECTION = "objection"
    WOUND = "wound"
    HEAL = "heal"
    DEATH = "death"
    REVIVAL = "revival"
    UNDO = "undo"
    CHALLENGE = "challenge"
    INTENT = "intent"
    INTENT_ENDED = "intent_ended"
    APPROVED = "approved"
    RETURNED = "returned"
    RELEGATED = "relegated"
    RESTORED = "restored"
    SCENE_ENDED = "scene_ended"
    SUBMITTED = "submitted"
    TURN = "turn"
    NPC_TURN = "npc_turn"
    PASSED_FOR = "passed_for"
    UNSEATED = "unseated"
    # The character takes the seat of the other, which has the same player.
    SWITCHED = "switched"
    EDGE = "edge"
    TREATMENT = "treatment"
    TREATMENT_REFUSED = "treatment_refused"
    # The character takes the place of the other as defender.
    STEPPED_IN = "stepped_in"
    UNHIDDEN = "unhidden"
    EDITED = "edited"
    PORTRAIT_REMOVED = "portrait_removed"
    EXPORTED = "exported"
    RETIRED = "retired"
    UNRETIRED = "unretired"
    # A club's spreadsheet, which causes the wounds, retirements and transfers that it holds.
    IMPORTED = "imported"
    # A game is set out or put away, or a part is taken. Its note is the game's title.
    GAME = "game"
    # Its note is the new player's name.
    TRANSFERRED = "transferred"
    CLAIMED = "claimed"
    CLAIM_REFUSED = "claim_refused"
    # Its amount is the number of contests left open there.
    CHANNEL_DELETED = "channel_deleted"
    # Its note is the former name.
    RENAMED = "renamed"
    NOTE = "note"
    # The words of these three are a passage's, which can be taken back.
    SPEECH = "speech"
    WHISPER = "whisper"
    CLUE_SHARED = "clue_shared"
    # One restoring of NPCs, which causes a REINSTATED for each.
    NPCS_RESTORED = "npcs_restored"
    REINSTATED = "reinstated"
    # One removal of NPCs, which causes a REMOVED for each.
    CLEARED = "cleared"
    REMOVED = "removed"


class Voided(StrEnum):
    """Why the bot voided a contest without a Navigator's ruling, stored as the entry's note."""

    SIDE_GONE = "side_gone"
    KNOCKED_OUT = "knocked_out"
    SCENE_ENDED = "scene_ended"
    CHALLENGE_OVER = "challenge_over"
    TAKEN_OUT = "taken_out"


@dataclass(frozen=True)
class Played:
    """One side's stance and edge in a result, and whether orders, the bot or a Navigator played it.

    A defence that was never named has no stance.
    """

    stance: Stance | None
    by_orders: bool
    stand_in: StandIn | None
    edge: Edge | None = None
    spoken: bool = False


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    initiator: Played
    defender: Played
    ruling_ids: tuple[int, ...]

    def played(self, role: Role) -> Played:
        return self.initiator if role is Role.INITIATOR else self.defender


@dataclass(kw_only=True)
class Entry(Row):
    guild_id: int
    channel_id: int
    scene_id: int | None = None
    at: int
    kind: Kind
    actor_id: int | None = None
    actor_name: str | None = None
    character_id: int | None = None
    # The killer, the healer, or whoever is shielded.
    other_id: int | None = None
    from_user_id: int | None = None
    to_user_id: int | None = None
    # The sheet that an edit replaced, where a Navigator is to look at the edit. For a transfer,
    # the sheet that was handed over.
    sheet_id: int | None = None
    contest_id: int | None = None
    # The entry that this one corrects or takes back.
    refers_to: int | None = None
    # The entry that brought this one about, in the same action.
    cause_id: int | None = None
    amount: int = 0
    points_before: int | None = None
    # The character's condition afterwards, as it was announced.
    points: int | None = None
    maximum: int | None = None
    dead: bool = False
    # It is about an NPC who was hidden. A secret contest's entries are secret while it is.
    secret: bool = False
    # The result of a treatment, whose amount heals.
    healing: bool = False
    ruling: Ruling | None = None
    note: str | None = None
    result: Result | None = field(default=None, metadata=AS_JSON)
    # Given when it is posted. An entry about a contest goes by the contest's.
    number: int | None = None

    @property
    def only_for_navigators(self) -> bool:
        kinds = (Kind.SUBMITTED, Kind.CLAIMED, Kind.CHANNEL_DELETED)
        return self.kind in kinds or (self.kind is Kind.EDITED and self.sheet_id is not None)

    @property
    def condition(self) -> Condition | None:
        if self.points is None or self.maximum is None:
            return None
        return Condition(self.points, self.maximum, self.dead)


class Ledger(Table[Entry]):
    name, row_type = "ledger", Entry

    def of_character(self, character_id: int, since: int = 0) -> list[Entry]:
        return self._all("WHERE character_id = ? AND id >= ? ORDER BY id", character_id, since)

    def latest_condition(self, character_id: int, before: int = HIGHEST_ID) -> Condition | None:
        clause = "WHERE character_id = ? AND id < ? AND points NOT NULL ORDER BY id DESC"
        latest = self._first(clause, character_id, before)
        return latest.condition if latest else None

    def healed_since(self, character_id: int, entry_id: int) -> bool:
        """Say whether the character has had a full heal since the entry, and not undone."""
        clause = """WHERE character_id = ? AND id > ? AND kind = 'heal' AND amount >= maximum
                    AND NOT EXISTS (SELECT 1 FROM ledger AS undo
                        WHERE refers_to = ledger.id AND kind IN ('undo', 'reopened'))"""
        return self._first(clause, character_id, entry_id) is not None

    def reopened_in_format_1(self, character_id: int) -> bool:
        clause = """INDEXED BY old_reopenings
                    WHERE character_id = ? AND kind = 'reopened' AND points_before IS NULL"""
        return self._first(clause, character_id) is not None

    def of_contest(self, contest_id: int) -> list[Entry]:
        return self._kept("WHERE contest_id = ? ORDER BY id", contest_id)

    def caused_by(self, entry_id: int) -> list[Entry]:
        return self._all("WHERE cause_id = ? ORDER BY id", entry_id)

    def imported_since(self, character_id: int, since: int) -> list[Entry]:
        """List the character's entries from the time `since` that an import, not undone, caused."""
        clause = """WHERE character_id = ? AND at >= ? AND EXISTS (SELECT 1 FROM ledger AS cause
                    WHERE id = ledger.cause_id AND kind = 'imported')"""
        found = self._all(clause, character_id, since)
        return [one for one in found if one.cause_id and not self.taken_back(one.cause_id)]

    def name_at(self, character_id: int, entry_id: int) -> str | None:
        """Give the character's name at that entry, or None if it has not been renamed since."""
        sql = """SELECT note FROM ledger INDEXED BY renamings
                 WHERE kind = 'renamed' AND character_id = ? AND id > ? ORDER BY id LIMIT 1"""
        return next(iter(self._column(sql, character_id, entry_id)), None)

    def of_scene(self, scene_id: int, after: int, limit: int) -> list[Entry]:
        clause = "WHERE scene_id = ? AND id > ? ORDER BY id LIMIT ?"
        return self._all(clause, scene_id, after, limit)

    def of_scene_before(self, scene_id: int, before: int, limit: int) -> list[Entry]:
        """List a scene's entries before the given id, the latest first."""
        clause = "WHERE scene_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
        return self._all(clause, scene_id, before, limit)

    def latest(self, guild_id: int, channel_id: int, limit: int) -> list[Entry]:
        """List a channel's latest entries, newest first, without speech, whispers or shared clues.

        Also left out are single NPCs' removals and returns, and entries caused by an import, a game
        or another entry of their own kind.
        """
        clause = """WHERE guild_id = ? AND channel_id = ?
                    AND kind NOT IN ('removed', 'reinstated', 'speech', 'whisper', 'clue_shared')
                    AND NOT EXISTS (SELECT 1 FROM ledger AS cause WHERE id = ledger.cause_id
                        AND kind IN (ledger.kind, 'imported', 'game'))
                    ORDER BY id DESC LIMIT ?"""
        return self._all(clause, guild_id, channel_id, limit)

    def latest_channels(self, guild_id: int, limit: int) -> list[int]:
        sql = """SELECT channel_id FROM ledger WHERE guild_id = ?
                 GROUP BY channel_id ORDER BY max(id) DESC LIMIT ?"""
        return self._column(sql, guild_id, limit)

    def numbered(self, guild_id: int, number: int) -> Entry | None:
        return self._first("WHERE guild_id = ? AND number = ?", guild_id, number)

    def after(self, entry_id: int) -> list[Entry]:
        return self._all("WHERE id > ? ORDER BY id", entry_id)

    def objections(self, guild_id: int, since: int) -> list[Entry]:
        clause = "INDEXED BY objections WHERE guild_id = ? AND kind = 'objection' AND at >= ?"
        return self._all(clause, guild_id, since)

    def latest_elsewhere(self, character_id: int, channel_id: int, before: int) -> Entry | None:
        """Find the character's last entry before the given id, in another undeleted channel."""
        clause = """WHERE character_id = ? AND channel_id != ? AND id < ?
                    AND channel_id NOT IN (SELECT id FROM deleted_channels) ORDER BY id DESC"""
        return self._first(clause, character_id, channel_id, before)

    def latest_move(self, npc_id: int) -> Entry | None:
        """Find an NPC's latest removal or restoring, if one is on record."""
        clause = "WHERE character_id = ? AND kind IN ('removed', 'reinstated') ORDER BY id DESC"
        return self._first(clause, npc_id)

    def lost_notes(self, character_id: int) -> bool:
        """Say whether a transfer has removed notes about a former player."""
        clause = "WHERE character_id = ? AND kind = 'transferred' AND amount > 0"
        return self._first(clause, character_id) is not None

    def transferred_since(self, character_id: int | None, entry_id: int) -> bool:
        clause = "WHERE character_id = ? AND id > ? AND kind = 'transferred'"
        return self._first(clause, character_id, entry_id) is not None

    def forbidden_retries(self, guild_id: int, channel_id: int) -> list[Entry]:
        clause = """INDEXED BY forbidden_retries
                    WHERE guild_id = ? AND channel_id = ? AND ruling = 'no_retry'"""
        return self._all(clause, guild_id, channel_id)

    def stalemates(self, guild_id: int, since: int) -> list[Entry]:
        """List the server's stalemates from the time `since` that a Navigator ruled directly."""
        clause = """INDEXED BY stalemates
                    WHERE guild_id = ? AND at >= ? AND ruling = 'stalemate' AND note IS NULL"""
        return self._all(clause, guild_id, since)

    def taken_back(self, entry_id: int) -> bool:
        clause = "WHERE refers_to = ? AND kind IN ('undo', 'reopened')"
        return self._first(clause, entry_id) is not None


POLICIES = (
    Policy(
        "ledger",
        export={
            # Who else acted on this person's characters is that other person's data.
            "ledger": Section(
                f"""SELECT id AS _entry, kind = 'declared' AS _own_part, guild_id, channel_id, at,
                        number, (SELECT number FROM contests WHERE id = contest_id) AS contest,
                        kind, iif(actor_id = :user, actor_name, NULL) AS your_name,
                        {name_of("character_id")} AS character, {name_of("other_id")} AS other,
                        amount, points_before, points, maximum, dead, healing, ruling, note,
                        json_remove(result, '$.ruling_ids', '$.initiator.edge.id',
                            '$.defender.edge.id') AS result
                    FROM ledger
                    WHERE :user IN (actor_id, from_user_id, to_user_id) OR character_id IN {THEIRS}
                    ORDER BY id""",
                json_columns=["result"],
            )
        },
        erase_at_once=[
            f"UPDATE ledger SET note = NULL WHERE kind = 'renamed' AND character_id IN {THEIRS}"
        ],
        erase_in_steps=[
            # Their words for a character that they have handed on, which only the ledger can find.
            *erasing_actions(f"""id IN (
                    SELECT contest_id FROM ledger
                    WHERE {WINDOW} AND actor_id = :user AND kind = 'declared')
                AND NOT (SELECT npc FROM characters WHERE id = declarer_id)"""),
            f"""UPDATE ledger SET to_user_id = NULL, note = '{ERASED_USER}'
                WHERE {WINDOW} AND to_user_id = :user""",
            f"UPDATE ledger SET from_user_id = NULL WHERE {WINDOW} AND from_user_id = :user",
            f"""UPDATE ledger SET actor_id = NULL, actor_name = '{ERASED_USER}'
                WHERE {WINDOW} AND actor_id = :user""",
        ],
        purge_in_steps=True,
    ),
)
