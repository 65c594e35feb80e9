"""Carrying an erasure or a purge through, a step at a time."""

from bot.core.context import Context


def erase_more(ctx: Context, user_id: int) -> bool:
    return ctx.store.erasures.step(user_id)


def erasures_done(ctx: Context) -> int | None:
    """How many there have been. None while one is under way."""
    erasures = ctx.store.erasures
    return None if erasures.unfinished() else erasures.begun()


def delete_more(ctx: Context) -> bool:
    """One step of any erasure or purge that is unfinished. False if none was."""
    store = ctx.store
    if user_id := store.erasures.unfinished():
        store.erasures.step(user_id)
    elif guild_id := store.purges.unfinished():
        store.purges.step(guild_id)
    else:
        return False
    return True


def begin_purge(ctx: Context, guild_id: int) -> None:
    """Start deleting a server that the bot has left."""
    ctx.store.purges.begin(guild_id)
    ctx.after_commit.deleting = True
