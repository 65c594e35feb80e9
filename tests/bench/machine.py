"""What Linux says about a process and the machine, and which core each side runs on."""

import os
import re
import time
from pathlib import Path
from statistics import median, quantiles

CORES = sorted(os.sched_getaffinity(0))


async def start_pinned(bot):
    """The bot inherits one core, for all its threads, and the load keeps another."""
    os.sched_setaffinity(0, CORES[-1:])
    await bot.start()
    os.sched_setaffinity(0, CORES[:1])


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def forget_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def resident_mb(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def ticks():
    """Processor time that was used, and that a hypervisor gave to others while it was wanted."""
    user, nice, system, _, _, hard, soft, stolen = map(
        int, Path("/proc/stat").read_text().split()[1:9]
    )
    return user + nice + system + hard + soft, stolen


def stolen_since(before):
    used, stolen = (end - start for start, end in zip(before, ticks(), strict=True))
    return f"{stolen / (used + stolen):.0%} of the processor time wanted was stolen"


def fsync_ms(folder):
    """The median and 99th percentile of a small durable write, which every commit waits for."""
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(300):
            began = time.perf_counter()
            file.write(bytes(16384))
            os.fsync(file.fileno())
            times.append((time.perf_counter() - began) * 1000)
    return f"{median(times):.2f} ms median, {quantiles(times, n=100)[98]:.2f} ms p99"
