"""The story's words and pictures: speech, whispers, descriptions of contests, and clues."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bot.store.base import AS_JSON, Queries, Row, Table
from bot.store.policy import THEIRS, WINDOW, Policy, Section, name_of
from bot.store.posts import PostKind, redrawing, redrawing_contests


@dataclass(kw_only=True)
class Passage(Row):
    guild_id: int
    text: str
    # None for a clue or a prepared text, which is its server's.
    writer_id: int | None
    # Who speaks, or whose side of the contest it describes.
    character_id: int | None = None
    # The entry whose message carries it, or points to it.
    entry_id: int | None = None
    contest_id: int | None = None
    # The challenge whose clue this is, or is a shared copy of.
    challenge_id: int | None = None
    # A description that comes with the outcome. With no entry either, it is on the card.
    with_outcome: bool = False
    # The yield that it was written for, without which it is not shown.
    yield_id: int | None = None
    # The digests of a prepared text's pictures.
    pictures: tuple[str, ...] = field(default=(), metadata=AS_JSON)

    @property
    def on_card(self) -> bool:
        return not (self.entry_id or self.with_outcome)


class Passages(Table[Passage]):
    name, row_type = "passages", Passage

    def of_entry(self, entry_id: int) -> Passage | None:
        return self._first("WHERE entry_id = ?", entry_id)

    def of_contest(self, contest_id: int) -> dict[int | None, Passage]:
        """Give the contest's descriptions, by the id of the character that each describes."""
        return {one.character_id: one for one in self._kept("WHERE contest_id = ?", contest_id)}

    def clue(self, challenge_id: int | None) -> Passage | None:
        clause = "WHERE challenge_id = ? AND +entry_id IS NULL"
        return self._first(clause, challenge_id) if challenge_id else None

    def shared(self, challenge_id: int | None) -> Passage | None:
        """Find the public copy of a challenge's clue."""
        return self._first("WHERE challenge_id = ? AND +entry_id NOT NULL", challenge_id)


class Pictures(Queries):
    """The pictures in a server's prepared texts, by their digests."""

    def add(self, guild_id: int, digest: str, jpeg: bytes) -> None:
        sql = "INSERT OR IGNORE INTO pictures (guild_id, digest, jpeg) VALUES (?, ?, ?)"
        self._execute(sql, (guild_id, digest, jpeg))

    def jpegs(self, guild_id: int, digests: Iterable[str]) -> dict[str, bytes]:
        sql = "SELECT digest, jpeg FROM pictures WHERE guild_id = ? AND digest = ?"
        return dict(row for digest in digests for row in self._execute(sql, (guild_id, digest)))

    def drop_unused(self, guild_id: int, in_script: Collection[str]) -> None:
        """Delete the server's pictures that no passage shows, except the digests `in_script`."""
        sql = """SELECT digest FROM pictures WHERE guild_id = ?1 EXCEPT
                 SELECT value FROM passages, json_each(passages.pictures)
                 WHERE guild_id = ?1 AND passages.pictures != '[]'"""
        delete = "DELETE FROM pictures WHERE guild_id = ? AND digest = ?"
        for digest in self._column(sql, guild_id):
            if digest not in in_script:
                self._execute(delete, (guild_id, digest))


_WRITTEN = f"FROM passages WHERE {WINDOW} AND writer_id = :user"
POLICIES = (
    Policy("pictures", nothing_personal="They are from a game's file.", purge_in_steps=True),
    Policy(
        "passages",
        export={
            "words_written": Section(
                f"""SELECT (SELECT contest_id FROM characters
                            WHERE id = character_id AND npc) AS _contest,
                        TRUE AS _own_part, guild_id, {name_of("character_id")} AS character, text
                    FROM passages WHERE writer_id = :user ORDER BY id"""
            )
        },
        erase_in_steps=[
            # A Navigator may have spoken for their character, beside its portrait.
            redrawing(
                PostKind.WORDS,
                f"""SELECT entry_id FROM passages
                    WHERE {WINDOW} AND (writer_id = :user OR character_id IN {THEIRS})""",
            ),
            redrawing(PostKind.DM_WORDS, f"SELECT id {_WRITTEN}"),
            *redrawing_contests(f"SELECT contest_id {_WRITTEN}"),
            f"DELETE {_WRITTEN}",
        ],
        purge_in_steps=True,
    ),
)
