"""Registers the posts, ledger entries and controls of notes, speech, whispers and clues."""

from bot.core.feature import EntryType, Feature, PostType, Undo
from bot.features.story import handlers
from bot.features.story.actions import reading, words
from bot.features.story.screens import words as screen
from bot.features.story.tables import POLICIES
from bot.store.ledger import Kind
from bot.store.posts import PostKind

FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.WORDS: PostType(
            words.in_channel,
            screen.in_channel,
            lambda it: it.tasks,
            asks="A player has passed a note",
        ),
        PostKind.DM_WORDS: PostType(words.by_dm, screen.by_dm, lambda it: it.tasks),
    },
    entries={
        Kind.NOTE: EntryType("{actor} notes: {note}", "📝", undo=Undo()),
        Kind.SPEECH: EntryType("{actor} speaks."),
        Kind.WHISPER: EntryType("{actor} passes a note."),
        Kind.CLUE_SHARED: EntryType("{actor} shares a clue."),
    },
    routes=handlers.handles,
    own_tasks=reading.own_tasks,
    task_line=lambda ctx, task: screen.line(words.load(ctx, ctx.store.passages[task.subject_id])),
    contest_ended=reading.give_clue,
)
