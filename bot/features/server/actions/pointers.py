"""Pointing the Navigators, in their own channel, to a post that needs them."""

from dataclasses import dataclass

from bot.core.context import Context
from bot.core.tasks import Task
from bot.features.contests.actions.entries import EntryView
from bot.store.posts import Post


@dataclass(frozen=True)
class Pointer:
    """It names no character, since the Navigators' channel may be more public than the play."""

    mark: str
    # Empty once no Navigator is needed there.
    tasks: list[Task]
    objected_to: int | None


def pointer(ctx: Context, post: Post) -> Pointer:
    original = ctx.store.posts[post.subject_id]
    post_type = ctx.features.posts[original.kind]
    subject = post_type.load(ctx, original)
    tasks = [task for task in post_type.calls_on(subject) if task.player_id is None]
    objected_to = subject.entry.contest_id if isinstance(subject, EntryView) else None
    return Pointer(post_type.mark(subject), tasks, objected_to)
