"""Everything that waits on one person."""

from itertools import chain, islice
from typing import Any

from bot.core.context import Context
from bot.core.feature import Feature
from bot.core.tasks import Scope, Task, servers_of


def pending(ctx: Context, most: int) -> list[tuple[Feature, Task]]:
    """List the actor's tasks, those that others wait for first. Each feature gives up to `most`."""
    scopes = list(map(Scope, servers_of(ctx)))
    found: dict[object, tuple[Feature, Task]] = {}
    for feature in ctx.features:
        shared = (t for scope in scopes for t in feature.tasks(ctx, scope) if t.falls_to(ctx))
        for task in chain(shared, islice(feature.own_tasks(ctx), most)):
            found.setdefault((id(feature), task.subject_id, task.topic), (feature, task))
    return sorted(found.values(), key=lambda pair: pair[1].optional)


def already_read(ctx: Context, most: int) -> list[tuple[Feature, Task]]:
    """List the first `most` of what the actor has read, and could not find in a recap."""
    found = ((feature, task) for feature in ctx.features for task in feature.already_read(ctx))
    return list(islice(found, most))


def next_line(ctx: Context) -> Any:
    """Give the `Line` of the first task that others wait for, or None."""
    awaited = ((feature, task) for feature, task in pending(ctx, 1) if not task.optional)
    return next((feature.task_line(ctx, task) for feature, task in awaited), None)
