import os
import subprocess
import sys
import time
from functools import partial

import pytest

from bot import child
from bot.printing.cards import Card, print_cards
from bot.rules.sheet import Sheet
from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable


async def test_the_work_runs_in_another_process_without_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    assert await child.run(os.getpid) != os.getpid()
    assert await child.run(partial(os.getenv, "DISCORD_TOKEN")) is None


async def test_what_it_raises_comes_back_with_its_traceback():
    with pytest.raises(Unreadable, match="That file is empty") as raised:
        await child.run(partial(read_file, b""))
    assert "in read_file" in raised.value.__notes__[0]


async def test_a_library_that_prints_does_not_spoil_the_result():
    assert await child.run(partial(print, "noise")) is None


async def test_a_process_that_dies_is_an_error_with_its_last_words():
    with pytest.raises(RuntimeError, match="status 1: out of luck"):
        await child.run(partial(sys.exit, "out of luck"))


async def test_one_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(child, "LONGEST_SECONDS", 0.1)
    with pytest.raises(RuntimeError, match="took over"):
        await child.run(partial(time.sleep, 3600))


async def test_cards_are_printed_there():
    printed = await child.run(partial(print_cards, [Card(Sheet("Ada"))]))
    assert printed.pdf.startswith(b"%PDF")


def test_the_bot_itself_loads_no_library_for_files():
    code = "import sys, bot.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "bot.printing.cards" in loaded
    assert not {"bs4", "openpyxl", "pymupdf_fonts", "typst"} & loaded


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
async def test_it_gives_way_to_the_bot_and_misses_the_terminals_ctrl_c():
    assert await child.run(partial(os.nice, 0)) == min(os.nice(0) + child.NICENESS, 19)
    assert await child.run(partial(os.getsid, 0)) == os.getsid(0)
    assert await child.run(os.getpgrp) != os.getpgrp()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is sure to cap memory")
async def test_an_upload_that_needs_too_much_memory_is_stopped():
    greedy = partial(bytearray, (child.MOST_MEGABYTES + 50) << 20)
    with pytest.raises(child.OverCap):
        await child.run(child.Capped(greedy))


async def test_an_upload_that_needs_too_much_time_is_stopped(monkeypatch):
    monkeypatch.setattr(child, "MOST_PROCESSOR_SECONDS", 1)
    with pytest.raises(child.OverCap):
        await child.run(child.Capped(partial(sum, range(10**15))))
