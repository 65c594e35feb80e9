"""Tasks: who is awaited, and for what. Boards, calls, reminders and /pending only draw tasks."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.core.audience import EVERYONE, Audience
from bot.core.context import Context, Place
from bot.store.characters import Character


@dataclass(slots=True)
class Task:
    """One thing that a player or a Navigator has to do: what, where, for whom, and who may know."""

    # A member of its feature's own enum.
    need: Enum
    subject_id: int
    place: Place | None = None
    # The character whose move is awaited. None where only a Navigator can move.
    character: Character | None = None
    audience: Audience = EVERYONE
    # /pending offers the task, but nobody waits for it.
    optional: bool = False
    # A turn does not end by itself while the task is open.
    holds_turn: bool = False
    # A feature's tasks with the same subject and topic share a line in /pending.
    topic: str = ""

    @property
    def player_id(self) -> int | None:
        """The player to ping for the task. None where the task falls to the Navigators."""
        return self.character.player_id if self.character else None

    def falls_to(self, ctx: Context) -> bool:
        """Say whether the actor may see the task and plays its character or, if none, navigates."""
        able = ctx.controls(self.character) if self.character else ctx.navigates
        return able and self.audience.includes(ctx)


class Scope(NamedTuple):
    """Where to look for tasks: a whole server, or one of its scenes."""

    guild_id: int
    scene_id: int | None = None

    def covers(self, place: Place) -> bool:
        return self.scene_id in (None, place.scene_id)


def awaited_names(tasks: Sequence[Task]) -> list[str]:
    """Name each character that the tasks await, by id, and “a Navigator” if a task has none."""
    awaited = {task.character.id: task.character.name for task in tasks if task.character}
    navigator = ["a Navigator"] if any(task.character is None for task in tasks) else []
    return [*(awaited[character_id] for character_id in sorted(awaited)), *navigator]


def servers_of(ctx: Context) -> list[int]:
    """List this server's id or, in a DM, the id of each server where the actor plays."""
    if ctx.actor.guild_id:
        return [ctx.actor.guild_id]
    owned = ctx.store.characters.owned(None, ctx.actor.user_id)
    return sorted({one.guild_id for one in owned if not one.absent})
