"""What is shown of speech, a whisper or a clue, and who may read it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.context import Context, Here
from bot.core.numbering import secret_letters
from bot.core.tasks import Task
from bot.features.challenges.tables import Challenge, Challenges
from bot.features.characters.tables import Portraits
from bot.features.contests.actions.views import ContestView, view_of
from bot.features.story.tables import Reader, Readers
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage
from bot.store.posts import Post


@dataclass(frozen=True)
class Words:
    """A passage, with the speaker, listeners and contest that its message names."""

    passage: Passage
    # None for a clue that has not been shared.
    entry: Entry | None
    # None for a Navigator's own voice.
    speaker: Character | None
    # Whom a whisper is for: their characters, and the readers themselves.
    listeners: list[Character]
    readers: list[Reader]
    # The contest of which the passage describes a side.
    contest: ContestView | None
    # The check or the challenge behind a clue, unless that is secret.
    found_by: Challenge | None

    @property
    def kind(self) -> Kind | None:
        return self.entry.kind if self.entry else None

    @property
    def editable(self) -> bool:
        """Whether the passage is speech that a person wrote, and not a description."""
        passage = self.passage
        return self.kind is Kind.SPEECH and bool(passage.writer_id) and not passage.contest_id

    @property
    def for_navigators(self) -> bool:
        return any(reader.user_id is None for reader in self.readers)


@dataclass(frozen=True)
class Posted:
    """What a channel message or a DM shows of a passage."""

    mark: str
    # None once the passage is taken back or erased, or the DM's reader has lost access.
    words: Words | None
    portrait: bytes | None = None
    tasks: Sequence[Task] = ()
    pictures: Sequence[bytes] = ()


def load(ctx: Context, passage: Passage) -> Words:
    """Load the speaker, listeners and contest that a passage's message names."""
    store = ctx.store
    entry = store.ledger[passage.entry_id] if passage.entry_id else None
    readers = store[Readers].of(passage.id) if entry and entry.kind is Kind.WHISPER else []
    attempts = store.contests.attempts(passage.challenge_id) if passage.challenge_id else []
    openly = attempts and not attempts[0].secret
    contest = view_of(ctx, store.contests[passage.contest_id]) if passage.contest_id else None
    # Whoever gathered a group and came only to assist it has simply spoken.
    helpers = [side.character for side in contest.assistants] if contest else []
    assists = any(one and one.id == passage.character_id for one in helpers)
    return Words(
        found_by=store[Challenges][passage.challenge_id] if openly else None,
        passage=passage,
        entry=entry,
        speaker=store.characters[passage.character_id] if passage.character_id else None,
        listeners=[store.characters[one.character_id] for one in readers if one.character_id],
        readers=readers,
        contest=None if assists else contest,
    )


def of_entry(ctx: Context, entry: Entry) -> Words | None:
    """Load the entry's words, unless they have been taken back or erased."""
    passage = ctx.store.passages.of_entry(entry.id)
    return load(ctx, passage) if passage else None


def holds(ctx: Context, reader: Reader) -> bool:
    """Say whether a reader has access: to a whisper, and to a clue while its win stands.

    What they have not read waits until they are on its server.
    """
    if not reader.read and reader.guild_id in ctx.actor.not_on:
        return False
    return not reader.contest_id or ctx.store.contests[reader.contest_id].winner is Role.INITIATOR


def own_readings(ctx: Context, passage: Passage) -> list[Reader]:
    """List the rows of `readers` that let the actor read the passage."""
    mine = (ctx.actor.user_id, *([None] if ctx.navigates else []))
    readers = ctx.store[Readers].of(passage.id)
    return [one for one in readers if one.user_id in mine and holds(ctx, one)]


def may_read(ctx: Context, passage: Passage) -> bool:
    """Say whether the actor may read a whisper or clue: as Navigator, writer or recipient."""
    wrote = passage.writer_id == ctx.actor.user_id
    return ctx.navigates or wrote or bool(own_readings(ctx, passage))


def pictures_of(ctx: Context, passage: Passage) -> list[bytes]:
    return list(ctx.store.pictures.jpegs(passage.guild_id, passage.pictures).values())


def in_channel(ctx: Context, post: Post) -> Posted:
    """Load the channel's message for a speech, a whisper or a shared clue."""
    entry = ctx.store.ledger[post.subject_id]
    said, mark = of_entry(ctx, entry), f"Record {entry.number}"
    if said is None:
        return Posted(mark, None)
    speaks = entry.kind is Kind.SPEECH and not said.contest
    portrait = ctx.store[Portraits].jpeg(said.speaker.id) if speaks and said.speaker else None
    unread = any(one.user_id is None and not one.read for one in said.readers)
    tasks = [Task(entry.kind, entry.id, entry)] if unread else []
    pictures = [] if entry.kind is Kind.WHISPER else pictures_of(ctx, said.passage)
    return Posted(mark, said, portrait, tasks, pictures)


def by_dm(ctx: Context, post: Post) -> Posted:
    """Load the DM that carries a whisper or a clue, without words if deleted or access is lost."""
    store, mark = ctx.store, f"Note {secret_letters(post.subject_id)}"
    passage = store.passages.get(post.subject_id)
    readers = [one for one in store[Readers].of(post.subject_id) if holds(ctx, one)]
    reached = {reader.user_id for reader in readers}
    navigators = store.navigators.latest_first(post.guild_id) if None in reached else []
    as_navigator = post.destination in navigators
    if passage is None or not (as_navigator or post.destination in reached):
        return Posted(mark, None)
    nowhere = Here(post.guild_id, post.destination, None)
    tasks = [Task(Kind.WHISPER, passage.id, nowhere)] if as_navigator else []
    return Posted(mark, load(ctx, passage), tasks=tasks)
