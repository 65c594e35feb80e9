"""Registers the controls and /pending tasks of practice bouts and drills."""

from bot.core.feature import Feature
from bot.features.practice import handlers
from bot.features.practice.actions.bouts import own_tasks
from bot.features.practice.screens import line
from bot.features.practice.tables import POLICIES, Bouts

FEATURE = Feature(
    policies=POLICIES,
    routes=handlers.handles,
    own_tasks=own_tasks,
    task_line=lambda ctx, task: line(ctx.store[Bouts][task.subject_id], ctx.actor.user_id),
)
