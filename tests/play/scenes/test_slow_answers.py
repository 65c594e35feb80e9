"""What people see when reading the record takes longer than Discord waits."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.ui import responder


@pytest.fixture
async def slow(table, monkeypatch):
    """Patience runs out before any work is done."""
    await table.nav.run("scene start", name="Mutiny")
    await table.nav.run("npc add", name="Thug", level="fair")
    loop = asyncio.get_running_loop()
    hasty = SimpleNamespace(time=loop.time, call_at=lambda _, *call: loop.call_soon(*call))
    impatient = SimpleNamespace(**vars(asyncio) | {"get_running_loop": lambda: hasty})
    monkeypatch.setattr(responder, "asyncio", impatient)


def first_answer(table):
    """The words with which the latest interaction was first answered, which outlast a crash."""
    answers = [r.json for r in table.env.http_requests if r.path.endswith("/callback")]
    return answers[-1]["data"]["content"]


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("scene recap", {}, "NPCs: Thug"),
        ("scene list", {}, "1 scene"),
        ("dossier export", {"everyone": True}, "3 characters"),
        ("dossier print", {"character": "Ada"}, "1 pocket card"),
        ("npc export", {}, "1 NPC"),
    ],
)
async def test_a_slow_command_says_it_is_working(table, slow, command, options, words):
    answer = await table.nav.run(command, **options)
    assert first_answer(table) == responder.WORKING
    assert words in answer
    assert answer.ephemeral


async def test_a_slow_transcript_says_it_is_working_and_is_still_public(table, slow):
    assert "Posted below" in await table.nav.run("scene transcript")
    assert first_answer(table) == responder.WORKING
    assert (await table.last.file()).startswith("# Mutiny")


async def test_a_slow_recap_from_the_menu_arrives(table, slow):
    assert "NPCs: Thug" in await table.ada.pick(await table.ada.run("scene list"), "Mutiny")


async def test_a_slow_press_says_so_too(table, slow):
    listing = await table.ada.run("scene list")
    recap = await table.ada.pick(listing, "Mutiny")
    assert first_answer(table) == responder.WORKING
    assert "Mutiny" in recap
