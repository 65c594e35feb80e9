"""Measure aester beside a bare discord.py bot, on Linux: python -m tests.bench"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import act, calls, commands, holds, jobs, memory, play, undo, uploads
from tests.bench.load import RATE
from tests.bench.loopback import Loopback

GROWTH = {
    "jobs": jobs,
    "holds": holds,
    "undo": undo,
    "calls": calls,
    "act": act,
    "memory": memory,
    "commands": commands,
}
PARTS = {"play": play, "uploads": uploads, **GROWTH}


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=[*PARTS, "growth"], default=PARTS, help="growth: jobs onward")
    add("--servers", type=int, default=1000)
    add("--stored", type=int, nargs="+", default=[100_000, 1_000_000])
    add("--interactions", type=int, default=100_000, help="at full speed")
    add("--paced", type=int, default=5000, help=f"a round, at {RATE} a second")
    add("--rounds", type=int, default=5)
    add("--job-rows", type=int, default=100_000, help="of the ledger, for jobs and memory")
    add("--job-seconds", type=float, default=4, help="how long a short job is repeated")
    add("--hold-rows", type=int, default=1_000_000, help="of the ledger, for holds")
    add("--entries", type=int, nargs=2, default=[10_000, 100_000], help="on a character, for undo")
    add("--games", type=int, default=20, help="at each size, for commands")
    return parser.parse_args()


async def main():
    options = read_options()
    for name, part in PARTS.items():
        if name in options.only or (name in GROWTH and "growth" in options.only):
            # Not in /tmp, which is often memory, where a commit would cost nothing.
            with TemporaryDirectory(dir=Path.cwd(), prefix="bench.sqlite3.") as folder:
                async with Loopback().listening() as discord:
                    await part.measure(discord, Path(folder), options)


if __name__ == "__main__":
    asyncio.run(main())
