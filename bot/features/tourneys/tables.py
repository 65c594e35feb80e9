"""The tables of tourneys, their entrants, and each round's pairings."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.features.practice.tables import BoutState, Question
from bot.store.base import AS_JSON, Row, Table
from bot.store.policy import ERASED_USER, WINDOW, Policy, Section, name_of


class Event(StrEnum):
    BOUTS = "bouts"
    RACE = "race"


class Finish(StrEnum):
    KNOCKOUT = "knockout"
    FORFEIT = "forfeit"
    # The round was closed before the bout was over.
    STOPPED = "stopped"
    BYE = "bye"


@dataclass(kw_only=True)
class Tourney(Row):
    guild_id: int
    channel_id: int
    number: int
    starter_id: int | None
    event: Event
    # 0 until the tourney begins. A race has one round.
    round: int = 0
    ended: bool = False
    questions: list[Question] = field(default_factory=list, metadata=AS_JSON)


@dataclass(frozen=True)
class Answer:
    choice: int
    right: bool
    # None for the first answer, and for an answer that an outage interrupted.
    milliseconds: int | None


@dataclass(kw_only=True)
class Entrant(Row):
    tourney_id: int
    # None once erased.
    user_id: int | None
    name: str
    dropped: bool = False
    wins: int = 0
    losses: int = 0
    byes: int = 0
    answers: list[Answer] = field(default_factory=list, metadata=AS_JSON)
    # In milliseconds by Discord's clock, while the next answer is being timed.
    answered_at: int | None = None
    # Set at the end, for those who played.
    place: int | None = None

    @property
    def score(self) -> int:
        return self.wins + self.byes

    @property
    def right(self) -> int:
        return sum(answer.right for answer in self.answers)


@dataclass(kw_only=True)
class Pairing(Row):
    tourney_id: int
    round: int
    first_id: int
    second_id: int | None = None
    character_ids: list[int | None] = field(default_factory=list, metadata=AS_JSON)
    # None for a bye. Its fighters are nameless, so an erasure leaves nothing behind in it.
    bout: BoutState | None = field(default=None, metadata=AS_JSON)
    finish: Finish | None = None
    winner_id: int | None = None

    @property
    def entrant_ids(self) -> list[int]:
        return [self.first_id, self.second_id] if self.second_id else [self.first_id]


class Tourneys(Table[Tourney]):
    name, row_type = "tourneys", Tourney

    def running(self, channel_id: int) -> Tourney | None:
        return self._first("WHERE channel_id = ? AND NOT ended", channel_id)

    def running_in_server(self, guild_id: int) -> list[Tourney]:
        return self._all("WHERE guild_id = ? AND NOT ended", guild_id)

    def playing(self, guild_id: int | None, user_id: int) -> list[Tourney]:
        """List the running tourneys that a person is still in, on one server or, with None, all."""
        clause = """INDEXED BY one_tourney_a_channel
                    WHERE NOT ended AND round > 0 AND coalesce(guild_id = ?, TRUE) AND EXISTS (
                        SELECT 1 FROM entrants
                        WHERE tourney_id = tourneys.id AND user_id = ? AND NOT dropped)"""
        return self._all(clause, guild_id, user_id)

    def naming(self, user_id: int) -> list[Tourney]:
        """List the tourneys that a person entered, and any unended tourney that they started."""
        clause = """WHERE id IN (
                        SELECT tourney_id FROM entrants WHERE user_id = ?1
                        UNION ALL SELECT id FROM tourneys INDEXED BY one_tourney_a_channel
                        WHERE NOT ended AND starter_id = ?1)"""
        return self._all(clause, user_id)


class Entrants(Table[Entrant]):
    name, row_type = "entrants", Entrant

    def of(self, tourney_id: int) -> list[Entrant]:
        return self._all("WHERE tourney_id = ? ORDER BY id", tourney_id)

    def find(self, tourney_id: int, user_id: int) -> Entrant | None:
        return self._first("WHERE tourney_id = ? AND user_id = ?", tourney_id, user_id)

    def in_server(self, guild_id: int) -> list[Entrant]:
        """List the entrants of each of the server's tourneys that began, oldest first."""
        clause = """WHERE tourney_id IN (SELECT id FROM tourneys WHERE guild_id = ? AND round > 0)
                    ORDER BY id"""
        return self._all(clause, guild_id)

    def of_person(self, guild_id: int | None, user_id: int) -> list[Entrant]:
        """List the person's entrant rows in the server or, with None, in every server."""
        clause = """JOIN tourneys ON tourneys.id = tourney_id
                    WHERE user_id = ? AND coalesce(guild_id = ?, TRUE)"""
        return self._all(clause, user_id, guild_id)

    def stop_clocks(self) -> None:
        self._execute("UPDATE entrants SET answered_at = NULL WHERE answered_at IS NOT NULL")


class Pairings(Table[Pairing]):
    name, row_type = "pairings", Pairing

    def of(self, tourney_id: int, from_round: int = 1) -> list[Pairing]:
        return self._all("WHERE tourney_id = ? AND round >= ? ORDER BY id", tourney_id, from_round)

    def latest(self, entrant: Entrant) -> Pairing | None:
        clause = "WHERE tourney_id = ? AND ? IN (first_id, second_id) ORDER BY round DESC"
        return self._first(clause, entrant.tourney_id, entrant.id)


_ENTRANTS_CHARACTER = "json_extract(character_ids, '$[' || (first_id != entrants.id) || ']')"

POLICIES = (
    Policy(
        "tourneys",
        export={
            "tourneys_started": Section(
                """SELECT number AS tourney, guild_id, channel_id FROM tourneys
                   WHERE starter_id = :user ORDER BY id"""
            )
        },
        erase_in_steps=[
            f"UPDATE tourneys SET starter_id = NULL WHERE {WINDOW} AND starter_id = :user"
        ],
        purge_in_steps=True,
    ),
    Policy(
        "entrants",
        export={
            "tourneys": Section(
                """SELECT number AS tourney, guild_id, event, name, dropped, wins, losses, byes,
                       answers, place
                   FROM entrants JOIN tourneys ON tourneys.id = tourney_id
                   WHERE user_id = :user ORDER BY entrants.id""",
                json_columns=["answers"],
            )
        },
        erase_in_steps=[
            f"""UPDATE entrants SET user_id = NULL, name = '{ERASED_USER}'
                WHERE {WINDOW} AND user_id = :user"""
        ],
    ),
    Policy(
        "pairings",
        export={
            "tourney_bouts": Section(
                f"""SELECT number AS tourney, guild_id, pairings.round, finish,
                        winner_id = entrants.id AS won, {name_of(_ENTRANTS_CHARACTER)} AS character
                    FROM entrants JOIN pairings USING (tourney_id)
                        JOIN tourneys ON tourneys.id = tourney_id
                    WHERE user_id = :user AND entrants.id IN (first_id, second_id)
                    ORDER BY pairings.id"""
            )
        },
        nothing_personal="It names entrants and characters only by their ids.",
    ),
)
