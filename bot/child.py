"""Calling a function in a process of its own, at a low priority.

A thread would take turns with play for the interpreter, and would keep the large libraries that
it loaded. A pool's workers would outlive a bot that is killed.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")

NICENESS = 15


def call(work: Callable[[], T]) -> T:
    """It blocks. The function, what it returns and what it raises must all pickle."""
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(work),
        stdout=subprocess.PIPE,
        # So that it imports this copy of the bot, and nothing from the host's folder.
        cwd=Path(__file__).parent.parent,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        # Ctrl-C lets the bot finish what is in flight.
        start_new_session=True,
        check=True,
    )
    value, error = pickle.loads(done.stdout)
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
