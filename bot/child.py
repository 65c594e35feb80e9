"""Calling a function in a process of its own, at a low priority.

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
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TypeVar, cast

T = TypeVar("T")

NICENESS = 19
LONGEST_SECONDS = 5 * 60

# Outside the terminal's group, Ctrl-C lets the bot finish what is in flight.
if sys.platform == "win32":
    _APART: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP
        | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    }
else:
    # Not a new session, which Linux gives an equal share of the processor whatever its niceness.
    _APART: dict[str, Any] = {"process_group": 0}


async def call(work: Callable[[], T]) -> T:
    """Run the work in a new process. It, its result and its error must all pickle."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # So that it imports this copy of the bot, and nothing from the host's folder.
        cwd=Path(__file__).parent.parent,
        env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
        **_APART,
    )
    try:
        async with asyncio.timeout(LONGEST_SECONDS):
            output, complaints = await process.communicate(pickle.dumps(work))
    except TimeoutError:
        raise RuntimeError(f"A child process took over {LONGEST_SECONDS} seconds") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        said = complaints.decode(errors="replace")
        raise RuntimeError(f"A child process ended with status {process.returncode}: {said}")
    value, error = pickle.loads(output)
    if error:
        raise error
    return cast("T", value)


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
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
