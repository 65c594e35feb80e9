"""aester as shipped, but quick to purge and to look for a backup, and timing its writer.

With BENCH_HOLDS set it prints `held BEGAN SECONDS` for each transaction and each scrub.
"""

import os
import sys
import time
from importlib import import_module

from tests.wire import launch


def timed(function, holds_writer):
    def run(*arguments, **options):
        began = time.monotonic()
        try:
            return function(*arguments, **options)
        finally:
            if holds_writer(*arguments):
                os.write(1, f"held {began} {time.monotonic() - began}\n".encode())

    return run


def timed_scrub(scrub):
    async def run(*arguments, **options):
        began = time.monotonic()
        done = await scrub(*arguments, **options)
        os.write(1, f"held {began} {time.monotonic() - began}\n".encode())
        return done

    return run


def main(port, *arguments):
    # First, since other modules import it by name.
    import_module("bot.core.pace").PURGE_AFTER = 1
    import_module("bot.host.backups").LOOK_SECONDS = 1
    if "BENCH_HOLDS" in os.environ:
        database = import_module("bot.store.database")
        worker = database._Worker
        worker._run = timed(worker._run, lambda self, *_: "IMMEDIATE" in self._begin)
        database.Database.scrub = timed_scrub(database.Database.scrub)
    return launch.main(port, "aester", *arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
