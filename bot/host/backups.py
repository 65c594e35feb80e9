"""Daily backups while the bot runs."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Thread

from bot.child import NICENESS
from bot.store.copies import Copies
from bot.store.files import OWNER_ONLY, DatabaseProblem

log = logging.getLogger(__name__)

# Looking often, instead of sleeping for a day, suits a machine that sleeps too.
LOOK_SECONDS = 30 * 60
STOP_SECONDS = 2
TELL_AFTER = timedelta(days=2)


@contextmanager
def daily(copies: Copies) -> Iterator[Event]:
    """Make daily backups and delete expired ones, on a thread, until the block ends.

    It gives an event, which is set while backups have been failing for two days.
    """
    stopping, failing = Event(), Event()
    thread = Thread(target=_keep_up, args=(copies, stopping, failing), name="backups", daemon=True)
    thread.start()
    try:
        yield failing
    finally:
        stopping.set()
        # A copy that is cut short is never taken for a backup.
        thread.join(STOP_SECONDS)


def _keep_up(copies: Copies, stopping: Event, failing: Event) -> None:
    if sys.platform == "linux":
        # On Linux, `nice` lowers only this thread. Checking a large copy takes half a core.
        os.nice(NICENESS)
    while True:
        if tend(copies, datetime.now(UTC)):
            failing.clear()
        else:
            failing.set()
        if stopping.wait(LOOK_SECONDS):
            return


def tend(copies: Copies, now: datetime) -> bool:
    """Make the day's backup if it is due, and delete expired copies.

    False once backups have been failing for two days.
    """
    # A file, so that the count outlasts restarts and needs no write lock.
    mark, well = Path(f"{copies.database}.backup-failed"), True
    try:
        if made := copies.back_up_if_due(now):
            log.info("Backed up to %s", made)
        with suppress(OSError):
            mark.unlink()
    except (DatabaseProblem, OSError) as problem:
        log.error("The daily backup failed, and will be tried again: %s", problem)
        well = _failed_only_lately(mark, now)
    for failure in copies.expire(now):
        log.error("An old copy could not be deleted: %s", failure)
    return well


def _failed_only_lately(mark: Path, now: datetime) -> bool:
    try:
        if not mark.exists():
            mark.touch(OWNER_ONLY)
            os.utime(mark, (now.timestamp(), now.timestamp()))
        return now - datetime.fromtimestamp(mark.stat().st_mtime, UTC) < TELL_AFTER
    except OSError:
        # A disk that cannot take an empty file is worth telling of at once.
        return False
