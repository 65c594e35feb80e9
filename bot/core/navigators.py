"""Whom to call when a Navigator is needed."""

from dataclasses import dataclass

from bot.core.context import Context


@dataclass(frozen=True)
class OnCall:
    role_id: int | None = None
    starter_id: int | None = None
    # Whoever acted as a Navigator last, for where there is neither of those.
    latest_id: int | None = None


def on_call(ctx: Context, guild_id: int, scene_id: int | None) -> OnCall:
    known = ctx.store.navigators.latest_first(guild_id)
    starter_id = ctx.store.scenes[scene_id].started_by if scene_id else None
    return OnCall(
        role_id=ctx.store.guilds[guild_id].navigator_role_id,
        starter_id=starter_id if starter_id in known else None,
        latest_id=next(iter(known), None),
    )
