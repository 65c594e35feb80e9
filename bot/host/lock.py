"""One process at a time on a database."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.problems import HostingProblem
from bot.store.files import OWNER_ONLY, match_owner


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database's lock file for the block. Raises `HostingProblem` if another has it."""
    database = database.resolve()
    lock = Path(f"{database}.lock")
    with ExitStack() as held:
        try:
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(FileLock(lock, blocking=False, mode=OWNER_ONLY))
            match_owner(lock, database)
        except Timeout as error:
            raise HostingProblem(f"Another aester is using {database}: stop it first.") from error
        except OSError as error:
            raise HostingProblem(f"Cannot use {database}: {error.strerror}.") from error
        yield
