"""Erasing whoever a restore has brought back, before the bot or a backup can show them."""

import time
from pathlib import Path

from bot.core import personal
from bot.core.clock import extend_deadlines
from bot.core.context import THE_BOT, Context
from bot.core.engine import Game, perform
from bot.features.privacy.actions import erase_again
from bot.features.registry import register_features
from bot.store.catching_up import doubt_owed_posts
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from bot.store.store import Unavailable


def _erase(ctx: Context) -> None:
    # First, or a turn that moves on now would be given the outage as well.
    extend_deadlines(ctx, longer_than=0)
    perform(ctx, erase_again)
    while personal.delete_more(ctx):
        pass
    # The first erasure has told of the contests that it voided.
    doubt_owed_posts(ctx.store.connection)


async def after_restore(path: Path) -> None:
    """Do it at once. If this is cut short, the next start does."""
    register_features()
    game = Game(Database(path), time.time)
    await game.database.open()
    try:
        if await game.database.read(lambda store: store.erasures.restored()):
            await game.write(THE_BOT, _erase)
            await game.database.scrub(any_size=True)
    except Unavailable as error:
        raise DatabaseProblem(
            f"Erasures since the backup wait for the next start: {error}."
        ) from error
    finally:
        await game.database.close()
