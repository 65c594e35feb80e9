"""The demo's table, without a browser."""

import asyncio
import os
import re
import threading
from functools import partial
from importlib.resources import files
from unittest.mock import AsyncMock

import pytest
import simcord
from simcord.preview import Preview

from bot import child, demo


async def test_it_starts_with_no_child_process_for_a_busy_machine_to_starve(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "run", call := AsyncMock())
    async with demo.table(tmp_path) as preview:
        assert preview.url
    call.assert_not_called()


async def test_its_child_processes_keep_its_own_priority(monkeypatch):
    monkeypatch.setattr(child, "NICENESS", child.NICENESS)
    monkeypatch.setattr(Preview, "wait_closed", AsyncMock())
    await demo.serve(None)
    assert await child.run(partial(os.nice, 0)) == os.nice(0)


async def test_a_typed_command_outlasts_simcords_timeout(tmp_path):
    async with demo.table(tmp_path) as preview:
        preview.env.settle_timeout = 0.01
        answer = await preview.viewers[-1].send(preview.channel, "/game load")
        preview.env.settle_timeout = 5
        assert "Load" in str(answer.components)


async def test_a_start_that_fails_leaves_no_thread_to_hang_on(tmp_path, monkeypatch):
    start = simcord.Env.start

    async def fail_late(env):
        await start(env)
        raise TimeoutError

    monkeypatch.setattr(simcord.Env, "start", fail_late)
    before = set(threading.enumerate())
    with pytest.raises(TimeoutError):
        async with demo.table(tmp_path):
            pass
    left = [one for one in set(threading.enumerate()) - before if "asyncio" not in one.name]
    for thread in left:
        thread.join(30)
    assert not any(thread.is_alive() for thread in left)


async def test_the_page_reads_times_against_a_clock_that_moves(tmp_path):
    async with demo.table(tmp_path) as preview:
        preview.env.backend.advance_clock(120)
        later = preview.env.now()
        await asyncio.sleep(3 * demo.TICK)
        assert preview.capture_time >= later


def test_the_scenario_teaches_no_command_to_type():
    text = (files("data") / "scenarios/thirteenth-stroke.md").read_text("utf-8")
    assert re.findall(r"(?<![\w/])/[a-z]+", text) == []
