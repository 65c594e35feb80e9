"""Pointing the Navigators, in their own channel, to a post that needs them."""

from dataclasses import dataclass

from bot.core.context import Context
from bot.core.feature import EntryView
from bot.core.owed import outgoing
from bot.core.tasks import Task
from bot.store.posts import Post


@dataclass(frozen=True)
class Pointer:
    """It names no character, since the Navigators' channel may be more public than the play."""

    mark: str
    # Empty once no Navigator is needed there.
    tasks: list[Task]
    asks: str
    objected_to: int | None


def pointer(ctx: Context, post: Post) -> Pointer:
    original = outgoing(ctx, ctx.store.posts[post.subject_id])
    tasks, subject = [task for task in original.tasks if task.player_id is None], original.subject
    objected_to = subject.entry.contest_id if isinstance(subject, EntryView) else None
    return Pointer(original.mark, tasks, original.type.asks, objected_to)
