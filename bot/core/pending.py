"""Gathering every feature's tasks: those of one person for /pending, and those of a scene."""

from itertools import chain, islice

from bot.core.context import Context
from bot.core.feature import FEATURES, Feature
from bot.core.tasks import Scope, Task, servers_of
from bot.display.message import Line, Message
from bot.store.scenes import Scene


def pending(ctx: Context, most: int) -> list[tuple[Feature, Task]]:
    """List the actor's tasks, each with its feature, optional ones last. A DM covers all servers.

    `most` limits only each feature's `own_tasks`.
    """
    scopes = list(map(Scope, servers_of(ctx)))
    found: dict[object, tuple[Feature, Task]] = {}
    for feature in FEATURES:
        shared = (t for scope in scopes for t in feature.tasks(ctx, scope) if t.falls_to(ctx))
        for task in chain(shared, islice(feature.own_tasks(ctx), most)):
            found.setdefault((id(feature), task.subject_id, task.topic), (feature, task))
    return sorted(found.values(), key=lambda pair: pair[1].optional)


def line_of(ctx: Context, feature: Feature, task: Task) -> Line:
    """Draw a task as a line of /pending, in the words of the feature that listed the task."""
    if feature.task_line is None:
        raise TypeError(f"the feature that lists {task.need} has no task_line")
    return feature.task_line(ctx, task)


def next_line(ctx: Context) -> Line | None:
    """Draw the actor's first task that others wait for, if there is one."""
    awaited = ((feature, task) for feature, task in pending(ctx, 1) if not task.optional)
    return next((line_of(ctx, *found) for found in awaited), None)


def secret_prompt(ctx: Context) -> Message | None:
    """Draw the first prompt of the actor's own characters that no public message may call to."""
    for feature, task in pending(ctx, 1):
        if task.player_id == ctx.actor.user_id and not (task.optional or task.audience.public):
            return feature.task_prompt(ctx, task)
    return None


def awaited_in(ctx: Context, scene: Scene) -> list[Task]:
    """List the scene's tasks that are public and not optional."""
    scope = Scope(scene.guild_id, scene.id)
    found = (task for feature in FEATURES for task in feature.tasks(ctx, scope))
    return [task for task in found if task.audience.public and not task.optional]
