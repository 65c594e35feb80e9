"""Running a function in a process of its own, at a low priority.

A thread would take turns with play for the interpreter, and would keep the large libraries that
it loaded. A pool's workers would outlive a bot that is killed.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")

NICENESS = 19
LONGEST_SECONDS = 5 * 60
# For opening an upload. The largest picture takes half a gigabyte to decode.
MOST_MEGABYTES, MOST_PROCESSOR_SECONDS = 600, 10

# Outside the terminal's group, Ctrl-C lets the bot finish what is in flight.
if sys.platform == "win32":
    _APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    # Not a new session, which Linux gives an equal share of the processor whatever its niceness.
    _APART: dict[str, Any] = {"process_group": 0}


@dataclass(frozen=True)
class Capped(Generic[T]):
    """Wraps work on an upload, so that `run` caps its process's memory and processor time."""

    work: Callable[[], T]

    def __call__(self) -> T:
        return self.work()


class OverCap(Exception):
    """`Capped` work ran out of memory or time."""


async def run(work: Callable[[], T]) -> T:
    """Run a function in a new process and give its result, or raise its error. All must pickle.

    The process is killed after five minutes. `Capped` work raises `OverCap` past any limit.
    """
    capped = isinstance(work, Capped)
    # Windows has no such caps, so there the clock stands in for processor time.
    seconds = 3 * MOST_PROCESSOR_SECONDS if capped and sys.platform == "win32" else LONGEST_SECONDS
    caps = (MOST_MEGABYTES, MOST_PROCESSOR_SECONDS) if capped else ()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, *map(str, (NICENESS, *caps))),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # So that it imports this copy of the bot, and nothing from the host's folder.
        cwd=Path(__file__).parent.parent,
        env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
        **_APART,
    )
    try:
        async with asyncio.timeout(seconds):
            output, complaints = await process.communicate(pickle.dumps(work))
    except TimeoutError:
        if capped:
            raise OverCap from None
        raise RuntimeError(f"A child process took over {seconds} seconds") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    # A cap ends the process with a signal, or makes a library abort.
    if capped and (process.returncode or 0) < 0:
        raise OverCap
    if process.returncode:
        said = complaints.decode(errors="replace")
        raise RuntimeError(f"A child process ended with status {process.returncode}: {said}")
    value, error = pickle.loads(output)
    if error:
        raise OverCap if capped and isinstance(error, MemoryError) else error
    return cast("T", value)


def _hold_back(niceness: int, *caps: int) -> None:
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    os.nice(niceness)
    if caps:
        megabytes, seconds = caps
        # With both limits equal, it is killed and leaves no core dump.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        # macOS may refuse this one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)


def _serve() -> None:
    _hold_back(*map(int, sys.argv[1:]))
    value = error = None
    try:
        with redirect_stdout(sys.stderr):
            value = pickle.load(sys.stdin.buffer)()
    except Exception as raised:
        # Pickling drops the traceback.
        raised.add_note(traceback.format_exc())
        error = raised
    pickle.dump((value, error), sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
