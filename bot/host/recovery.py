"""What a host is told when the game is missing or unreadable, and erasing again after a restore."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.core import personal
from bot.core.context import THE_BOT, Context
from bot.core.engine import Game, perform
from bot.core.timekeeping import extend_deadlines
from bot.features.privacy.actions import erase_again
from bot.features.registry import register_features
from bot.host.installation import Installation, last_database
from bot.host.problems import HostingProblem
from bot.store import files
from bot.store.catching_up import doubt_owed_posts
from bot.store.copies import Copies
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from bot.store.store import Unavailable


def refuse_to_start_empty(installation: Installation) -> None:
    """Raise `HostingProblem` if the database is missing or empty, yet has backups or a past run.

    Otherwise backups of an empty game would displace the real ones.
    """
    database, copies = installation.database, installation.copies
    if not files.is_blank(database):
        return
    last = last_database(installation)
    afresh = f"To start an empty game instead, delete {installation.database_record}."
    if last and last != database and last.exists():
        raise HostingProblem(
            f"There is no game in {database}, and the last run used {last}: "
            f"set AESTER_DATABASE to that. {afresh}"
        )
    if newest := copies.newest():
        record = f" and {installation.database_record}" if last else ""
        raise HostingProblem(
            f'{database} is missing or empty: run `aester restore "{newest.path}"`, '
            f"or delete its backups in {copies.folder}{record} to start afresh."
        )
    if last:
        raise HostingProblem(
            f"The last run used {last}, which is now missing or empty: set AESTER_DATABASE to "
            "where it is now (after an upgrade, look in the old folder), or put a backup in place "
            f"with `aester restore`. {afresh}"
        )


@contextmanager
def advising_restore(copies: Copies) -> Iterator[None]:
    """Turn a damaged database's error into advice on which backup to restore."""
    try:
        yield
    except files.Damaged as damage:
        newest = copies.newest()
        advice = (
            f'To go back to the newest backup, run `aester restore "{newest.path}"`.'
            if newest
            else f"There is no backup in {copies.folder}; `aester restore` takes one of your own."
        )
        raise HostingProblem(f"{damage} {advice}") from damage


def require_backup(file: Path, copies: Copies) -> None:
    if file.is_file():
        return
    daily = copies.folder / file.name
    hint = f'for the daily backup, run `aester restore "{daily}"`'
    if not daily.is_file():
        hint = f"give a file's whole path. Daily backups are in {copies.folder}"
    raise HostingProblem(f"There is no backup at {file.absolute()}: {hint}.")


def _erase(ctx: Context) -> None:
    # First, or a turn that moves on now would be given the outage as well.
    extend_deadlines(ctx)
    perform(ctx, erase_again)
    while personal.delete_more(ctx):
        pass
    # The first erasure has told of the contests that it voided.
    doubt_owed_posts(ctx.store.connection)


async def after_restore(path: Path) -> None:
    """Repeat, in a restored database, the erasures made since its backup, and scrub the file.

    Deadlines are first extended by the time lost. If it is cut short, the next start finishes.
    """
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
