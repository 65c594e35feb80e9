"""Daily backups while the bot runs."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, Thread

from bot.child import NICENESS
from bot.store.copies import Copies
from bot.store.files import DatabaseProblem

log = logging.getLogger(__name__)

# Looking often, instead of sleeping for a day, suits a machine that sleeps too.
LOOK_SECONDS = 30 * 60
STOP_SECONDS = 2


@contextmanager
def daily(copies: Copies) -> Iterator[None]:
    """Keep the daily backup made, on a thread whose own connection only reads."""
    stopping = Event()
    thread = Thread(target=_keep_up, args=(copies, stopping), name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        # A copy that is cut short is never taken for a backup.
        thread.join(STOP_SECONDS)


def _keep_up(copies: Copies, stopping: Event) -> None:
    if sys.platform == "linux":
        # There it lowers this thread alone. Checking a large copy would take half of a core.
        os.nice(NICENESS)
    while True:
        tend(copies, datetime.now(UTC))
        if stopping.wait(LOOK_SECONDS):
            return


def tend(copies: Copies, now: datetime) -> None:
    """Make the day's backup if it is due, and delete expired copies."""
    try:
        if made := copies.back_up_if_due(now):
            log.info("Backed up to %s", made)
    except (DatabaseProblem, OSError) as problem:
        log.error("The daily backup failed, and will be tried again: %s", problem)
    for failure in copies.expire(now):
        log.error("An old copy could not be deleted: %s", failure)
