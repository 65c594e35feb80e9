"""The long run: python -m tests.random_play --interactions 50000"""

import argparse
import asyncio
import logging
import os
import sys
import time
from collections import Counter
from math import ceil
from multiprocessing import Pool

from bot.display.presses import Press
from tests.random_play.commands import COMMANDS
from tests.random_play.runner import INTERACTIONS_A_GAME, play


def _play(seed):
    # Errors are reported as findings, so Python's own handler need not print them too.
    logging.basicConfig(handlers=[logging.NullHandler()])
    try:
        return asyncio.run(play(seed))
    except Exception as error:
        error.add_note(f"in the game with seed {seed}")
        raise


def _show(finding, length):
    print(f"\n{finding.kind}\n  seed {finding.seed}: {finding.detail[:700]}")
    for number, line in list(enumerate(finding.trail, 1))[-length:]:
        print(f"  {number:>4} {line}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Play random games and report what goes wrong.")
    parser.add_argument("--interactions", type=int, default=5000, help="at least this many")
    parser.add_argument("--seed", type=int, default=1, help="the first game's; the rest follow on")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="games at a time")
    parser.add_argument("--trail", type=int, default=8, help="steps to show before a finding")
    arguments = parser.parse_args()
    most_games = ceil(arguments.interactions / INTERACTIONS_A_GAME)
    started, used, seeds, games = time.monotonic(), Counter(), {}, 0
    compared = twin_steps = 0
    with Pool(arguments.jobs) as pool:
        for record in pool.imap(_play, range(arguments.seed, arguments.seed + most_games)):
            games += 1
            used += record.used
            compared, twin_steps = compared + record.twinned[0], twin_steps + record.twinned[1]
            for kind, finding in record.findings.items():
                if kind not in seeds:
                    _show(finding, arguments.trail)
                seeds.setdefault(kind, []).append(record.seed)
            if used.total() >= arguments.interactions:
                break
    seconds = time.monotonic() - started
    print(f"\n{used.total():,} interactions in {games} games and {seconds:.0f} s")
    print(f"Steps compared between twins: {compared:,} of {twin_steps:,}")
    print("Never pressed:", ", ".join(name for name in Press if not used[name]) or "none")
    print("Never run:", ", ".join(name for name in COMMANDS if not used[f"/{name}"]) or "none")
    print(f"Findings: {len(seeds)}")
    for kind, found_in in sorted(seeds.items()):
        print(f"  {kind} (games: {len(found_in)}; seeds {', '.join(map(str, found_in[:3]))})")
    return 1 if seeds else 0


if __name__ == "__main__":
    sys.exit(main())
