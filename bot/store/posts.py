"""The messages that the bot owes or keeps current."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.base import Row, Table
from bot.store.policy import WINDOW, Policy

# SQLite uses a partial index only for a query that repeats its condition.
_OWED = "state IN ('reserved', 'due')"
_DUE = f"{_OWED} AND state = 'due'"


class PostKind(StrEnum):
    CARD = "card"
    DM_PROMPT = "dm_prompt"
    CALL = "call"
    REMINDER = "reminder"
    OVERDUE = "overdue"
    ENTRY = "entry"
    CHALLENGE = "challenge"
    INTENT = "intent"
    WINDOW = "window"
    BLOW = "blow"
    BOARD = "board"
    TURN = "turn"
    DM_TURN = "dm_turn"
    TREATMENT = "treatment"
    STEP_IN = "step_in"
    TOURNEY = "tourney"
    # The subject of these two is the server.
    CAST = "cast"
    UNCLAIMED = "unclaimed"
    TOURNEY_CALL = "tourney_call"
    # Speech, a shared clue, or the pointer to a whisper.
    WORDS = "words"
    DM_WORDS = "dm_words"
    # These say only that a secret contest waits for a Navigator.
    SECRET = "secret"
    DM_SECRET = "dm_secret"
    # In the Navigators' channel. Its subject is the post that needs them.
    POINTER = "pointer"


DM_KINDS = (PostKind.DM_PROMPT, PostKind.DM_SECRET, PostKind.DM_TURN, PostKind.DM_WORDS)


class PostState(StrEnum):
    # Being sent as the answer to an interaction, so the sender leaves it alone.
    RESERVED = "reserved"
    DUE = "due"
    SHOWN = "shown"
    LOST = "lost"


@dataclass(kw_only=True)
class Post(Row):
    guild_id: int
    # A channel, or the person who gets a DM.
    destination: int
    kind: PostKind
    subject_id: int
    created_at: int
    due_at: int
    state: PostState = PostState.DUE
    message_id: int | None = None
    # Rises with each change of subject, so a change during delivery is not missed.
    revision: int = 0
    # Set before the first send, which may then arrive without the bot ever hearing so.
    tried_at: int | None = None
    # Discord's ids rise with its own clock, so a search from here needs none of the host's.
    after_id: int = 0
    failures: int = 0
    # Its message is made of layout components, which Discord never turns back into content.
    layout: bool = False

    @property
    def deleted(self) -> bool:
        """Whether the post's message has been deleted, or was never worth sending."""
        return self.state is PostState.SHOWN and not self.message_id

    @property
    def live(self) -> bool:
        """Whether the post's message is in Discord, or on its way."""
        return not (self.deleted or self.state is PostState.LOST)

    @property
    def undrawn(self) -> bool:
        """Whether the post is due and never yet tried, and so will show any change made now."""
        return self.state is PostState.DUE and self.tried_at is None and not self.message_id


class Posts(Table[Post]):
    name, row_type = "posts", Post

    def about(self, subject_id: int, *kinds: PostKind) -> list[Post]:
        if not kinds:
            return []
        clause = f"WHERE subject_id = ? AND kind IN ({', '.join('?' * len(kinds))}) ORDER BY id"
        return self._all(clause, subject_id, *kinds)

    def next_due(self, destination: int, now: int) -> list[Post]:
        """List up to two posts due at the destination: new messages before edits, oldest first.

        New ones go first because a send reopens an archived thread.
        """
        clause = f"""WHERE destination = ? AND {_DUE} AND due_at <= ?
                     ORDER BY message_id IS NOT NULL, id LIMIT 2"""
        return self._all(clause, destination, now)

    def due_destinations(self, now: int) -> list[int]:
        sql = f"SELECT DISTINCT destination FROM posts WHERE {_DUE} AND due_at <= ?"
        return self._column(sql, now)

    def next_due_time(self, now: int) -> int | None:
        (due_at,) = self._column(f"SELECT min(due_at) FROM posts WHERE {_DUE} AND due_at > ?", now)
        return int(due_at) if due_at else None

    def latest_message_id(self, guild_id: int) -> int | None:
        sql = """SELECT message_id FROM posts WHERE guild_id = ? AND message_id NOT NULL
                 ORDER BY id DESC LIMIT 1"""
        return next(iter(self._column(sql, guild_id)), None)

    def words_sent_to(self, user_id: int) -> list[Post]:
        """List the whispers and clues that are in a person's DM."""
        clause = "WHERE destination = ? AND kind = ? AND message_id NOT NULL"
        return self._all(clause, user_id, PostKind.DM_WORDS)

    def bring_forward(self, now: int) -> None:
        self._execute(f"UPDATE posts SET due_at = ?1 WHERE {_DUE} AND due_at > ?1", (now,))

    def release_reserved(self) -> None:
        self._execute(f"UPDATE posts SET state = 'due' WHERE {_OWED} AND state = 'reserved'")


def redrawing(kind: PostKind, subject_ids: str) -> str:
    """Give an erasure's SQL to queue an edit of that kind's posts about the subjects.

    `subject_ids` is a subquery. Servers that are being purged are skipped.
    """
    return f"""UPDATE posts SET revision = revision + 1, failures = 0,
                   state = iif(message_id, 'due', state)
               WHERE subject_id IN ({subject_ids}) AND kind = '{kind}'
                   AND NOT (SELECT purging FROM guilds WHERE id = posts.guild_id)"""


def redrawing_contests(contest_ids: str) -> list[str]:
    """Give the SQL to redraw the cards, DM prompts and outcomes of the contests a query selects."""
    results = f"SELECT result_id FROM contests WHERE id IN ({contest_ids})"
    return [
        redrawing(PostKind.CARD, contest_ids),
        redrawing(PostKind.DM_PROMPT, contest_ids),
        redrawing(PostKind.ENTRY, results),
    ]


POLICIES = (
    # A post has no words of its own, so there is nothing to export.
    Policy(
        "posts",
        erase_in_steps=[f"DELETE FROM posts WHERE {WINDOW} AND destination = :user"],
        purge_at_once=[
            f"DELETE FROM posts INDEXED BY owed_posts WHERE guild_id = :guild AND {_OWED}"
        ],
        purge_in_steps=True,
    ),
)
