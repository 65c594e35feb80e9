"""Scenes, who sits in each, and the runs of a prepared game that they belong to."""

from dataclasses import dataclass, field

from bot.store.base import AS_JSON, Row, Table
from bot.store.guilds import Pace
from bot.store.policy import WINDOW, Policy, Section


@dataclass(kw_only=True)
class Scene(Row):
    guild_id: int
    channel_id: int
    # The channel above a public thread.
    parent_id: int | None = None
    name: str
    pace: Pace | None = None
    started_by: int | None
    started_at: int
    ended_at: int | None = None
    # 0 without turns.
    turn: int = 0
    # The entry that opened the turn, or that handed it to the NPCs.
    turn_id: int | None = None
    idle_turns: int = 0
    # Who was seated as the turn began.
    roll: list[int] = field(default_factory=list, metadata=AS_JSON)
    # Fingerprints of whom the board and the turn's message last named.
    told: tuple[int, int] = field(default=(0, 0), metadata=AS_JSON)
    # The first entry of its ending.
    ending_id: int | None = None
    number: int = 0
    run_id: int | None = None

    @property
    def scene_id(self) -> int:
        """The scene's own id, which makes a scene a `Place`."""
        return self.id


class Scenes(Table[Scene]):
    name, row_type = "scenes", Scene

    def running(self, channel_id: int) -> Scene | None:
        return self._first("WHERE channel_id = ? AND ended_at IS NULL", channel_id)

    def all_running(self, guild_id: int) -> list[Scene]:
        return self._all("WHERE guild_id = ? AND ended_at IS NULL ORDER BY id DESC", guild_id)

    def latest_first(self, guild_id: int) -> list[Scene]:
        return self._all("WHERE guild_id = ? ORDER BY id DESC", guild_id)

    def in_channel(self, guild_id: int, channel_id: int) -> list[Scene]:
        clause = "WHERE guild_id = ? AND channel_id = ? ORDER BY id DESC"
        return self._all(clause, guild_id, channel_id)

    def in_deleted_channels(self, guild_id: int) -> list[Scene]:
        clause = "WHERE guild_id = ? AND channel_id IN (SELECT id FROM deleted_channels)"
        return self._all(clause, guild_id)

    def of_run(self, run_id: int) -> list[Scene]:
        return self._all("WHERE run_id = ? ORDER BY id", run_id)

    def numbered(self, guild_id: int, number: int) -> Scene | None:
        return self._first("WHERE guild_id = ? AND number = ?", guild_id, number)

    def featuring(self, guild_id: int, character_id: int) -> list[int]:
        """List the ids of the running scenes in which the character sits, the latest first."""
        sql = """SELECT id FROM scenes JOIN scene_cast ON scene_id = id WHERE guild_id = ?
                 AND ended_at IS NULL AND character_id = ? AND seated ORDER BY id DESC"""
        return self._column(sql, guild_id, character_id)

    def ever_featuring(self, guild_id: int, character_id: int) -> list[Scene]:
        clause = "JOIN scene_cast ON scene_id = id WHERE guild_id = ? AND character_id = ?"
        return self._all(clause, guild_id, character_id)

    def cast(self, scene_id: int) -> list[int]:
        """List the ids of the characters seated in the scene."""
        sql = "SELECT character_id FROM scene_cast WHERE scene_id = ? AND seated"
        return self._column(sql, scene_id)

    def keep_finals(self, scene_id: int) -> None:
        """Record the condition of each of the cast as the scene ends, for its recap."""
        sql = """UPDATE scene_cast SET final_points = points, final_maximum = max_points,
                     final_dead = dead, final_hidden = characters.hidden
                 FROM characters WHERE scene_id = ? AND characters.id = character_id"""
        self._execute(sql, (scene_id,))

    def ever_seated(self, scene_id: int) -> list[int]:
        return self._column("SELECT character_id FROM scene_cast WHERE scene_id = ?", scene_id)

    def seated_for(self, scene_id: int, owner_id: int) -> list[int]:
        """List the ids of a person's characters seated in the scene, unless dead or retired."""
        sql = """SELECT id FROM scene_cast JOIN characters ON id = character_id
                 WHERE scene_id = ? AND seated AND owner_id = ? AND NOT (retired OR dead)
                 ORDER BY id"""
        return self._column(sql, scene_id, owner_id)

    def set_seated(self, scene_id: int, character_id: int, seated: bool) -> bool:
        """Seat or unseat the character, and say whether that changed anything."""
        sql = """INSERT INTO scene_cast (scene_id, character_id, seated) VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET seated = excluded.seated
                 WHERE seated != excluded.seated"""
        return self._execute(sql, (scene_id, character_id, seated)).rowcount > 0


@dataclass(frozen=True)
class Posting:
    """A record that a run has opened a prepared scene, or posted one of the scene's things."""

    scene: str
    thing: str = ""
    # Where it was posted and, for a handout or a clue, its entry. Neither for a ✓ from a file.
    scene_id: int | None = None
    entry_id: int | None = None


@dataclass(kw_only=True)
class Run(Row):
    """One group's playing of a prepared game: its channel, its party and what has been posted."""

    guild_id: int
    # Where its cast card or its main scene is. None until it has been set out.
    channel_id: int | None = None
    # Each player's character that has sat in one of its scenes, and whether it is still in.
    party: dict[int, bool] = field(default_factory=dict, metadata=AS_JSON)
    postings: list[Posting] = field(default_factory=list, metadata=AS_JSON)
    ended: bool = False


class Runs(Table[Run]):
    name, row_type = "runs", Run

    def current(self, guild_id: int) -> Run | None:
        return self._first("WHERE guild_id = ? AND ended = 0", guild_id)

    def keep_players(self, run_id: int) -> None:
        """Record the players whose characters sat in one of the run's scenes."""
        sql = """INSERT OR IGNORE INTO run_players SELECT run_id, owner_id FROM scenes
                 JOIN scene_cast ON scene_id = scenes.id
                 JOIN characters ON characters.id = character_id
                 WHERE run_id = ? AND owner_id NOT NULL"""
        self._execute(sql, (run_id,))

    def had_player(self, run_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM run_players WHERE run_id = ? AND user_id = ?"
        return bool(self._column(sql, run_id, user_id))


POLICIES = (
    Policy("runs", nothing_personal="It names characters only by their ids."),
    Policy(
        "run_players",
        export={
            "prepared_games_played": Section(
                """SELECT guild_id, channel_id FROM run_players JOIN runs ON id = run_id
                   WHERE user_id = :user ORDER BY id"""
            )
        },
        erase_at_once=["DELETE FROM run_players WHERE user_id = :user"],
    ),
    Policy(
        "scenes",
        export={
            "scenes_started": Section(
                """SELECT guild_id, channel_id, name, pace, started_at, ended_at FROM scenes
                   WHERE started_by = :user ORDER BY id"""
            )
        },
        erase_in_steps=[
            f"UPDATE scenes SET started_by = NULL WHERE {WINDOW} AND started_by = :user"
        ],
        purge_in_steps=True,
    ),
    Policy("scene_cast", nothing_personal="It names characters only by their ids."),
)
