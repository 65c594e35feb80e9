"""A server's settings, and the pointers that call Navigators in their own channel."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.context import Context, Refusal
from bot.core.delivery import outgoing
from bot.core.feature import EntryView
from bot.core.outbox import redraw_board
from bot.core.tasks import Task
from bot.features.characters.actions.saving import adopt
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.turns.actions import flow
from bot.store.guilds import Guild, Pace
from bot.store.posts import Post


@dataclass(frozen=True)
class Choices:
    """/setup's options. None leaves a setting alone, and 0 clears an id or the kill window."""

    navigator_role_id: int | None = None
    kill_window_minutes: int | None = None
    needs_approval: bool | None = None
    pace: Pace | None = None
    navigator_channel_id: int | None = None
    require_traits: bool | None = None


@dataclass(frozen=True)
class Pointer:
    """A message in the Navigators' channel that calls them to a post in another channel.

    It names no character, as their channel may be public.
    """

    mark: str
    # Empty once no Navigator is needed there.
    tasks: list[Task]
    asks: str
    objected_to: int | None


def configure(ctx: Context, choices: Choices) -> Guild:
    """Change the server's settings, for someone with Manage Server.

    Turning approval off admits the waiting sheets, and a new pace restarts its deadlines.
    """
    if not ctx.actor.manages_server:
        raise Refusal("Only someone with the Manage Server permission can use /setup.")
    guild = ctx.guild
    if choices.navigator_role_id is not None:
        guild.navigator_role_id = choices.navigator_role_id or None
    if choices.kill_window_minutes is not None:
        guild.kill_window_minutes = choices.kill_window_minutes or None
    if choices.navigator_channel_id is not None:
        guild.navigator_channel_id = choices.navigator_channel_id or None
    if choices.require_traits is not None:
        guild.require_traits = choices.require_traits
    if choices.needs_approval is not None:
        guild.needs_approval = choices.needs_approval
    if choices.needs_approval is False:
        _admit_waiting(ctx)
    if choices.pace and choices.pace is not guild.pace:
        guild.pace = choices.pace
        _restart_clocks(ctx)
    ctx.store.guilds.save(guild)
    return guild


def _restart_clocks(ctx: Context) -> None:
    """Restart the clock of everything that goes by the server's pace."""
    for contest in ctx.store.contests.unsettled(ctx.guild_id):
        if not (contest.scene_id and ctx.store.scenes[contest.scene_id].pace):
            Referee(LoadedContest(ctx, contest)).restart_clock()
    for scene in ctx.store.scenes.all_running(ctx.guild_id):
        if scene.pace is None:
            flow.restart_clock(ctx, scene)
            redraw_board(ctx, scene.id)


def _admit_waiting(ctx: Context) -> None:
    for character in ctx.store.characters.reviewable(ctx.guild_id):
        if character.proposed_sheet_id and character.returned_because is None:
            # A character whose new name has been taken since stays in the queue.
            with suppress(Refusal):
                adopt(ctx, character)


def pointer(ctx: Context, post: Post) -> Pointer:
    """Load a pointer: the mark of the post that it points to, and its tasks for Navigators."""
    original = outgoing(ctx, ctx.store.posts[post.subject_id])
    tasks, subject = [task for task in original.tasks if task.player_id is None], original.subject
    objected_to = subject.entry.contest_id if isinstance(subject, EntryView) else None
    return Pointer(original.mark, tasks, original.type.asks, objected_to)
