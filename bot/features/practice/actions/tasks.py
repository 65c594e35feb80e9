"""Bouts between friends that wait for a throw."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.core.context import Context
from bot.core.pace import DAY
from bot.core.tasks import Task
from bot.features.practice.actions.bouts import finished
from bot.features.practice.tables import Bouts

# A bout has no deadline and no way to decline, so one that is left alone drops off the list.
LISTED_FOR = 3 * DAY


class Need(Enum):
    THROW = auto()


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List the bouts with a friend in which the actor has yet to throw."""
    user_id = ctx.actor.user_id
    for bout in ctx.store[Bouts].with_friends(ctx.actor.guild_id, user_id, ctx.now - LISTED_FOR):
        mine = next(one for one in bout.state.fighters if one.user_id == user_id)
        if mine.throw is None and not finished(bout.state):
            yield Task(Need.THROW, bout.id)
