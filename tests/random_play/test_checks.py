"""Each check can fail: the bot is broken on purpose, and a short scripted game finds it."""

from dataclasses import replace

import pytest

from bot.core.context import Refusal
from bot.features.contests.actions import responding
from bot.store.database import Database
from bot.ui import layout
from tests.game.state_machine.removed_fixes import let_anything_reopen, move_reopened_wounds
from tests.random_play.runner import MIRRORED, play
from tests.support.sheets import sheet


async def findings(script, seed=2):
    async def opening(game):
        for person, name in ((game.table.ada, "Ada"), (game.table.bob, "Bob")):
            await game.run(person, "dossier import", file=("sheet.txt", sheet(name).encode()))
        await script(game, game.table.ada, game.table.nav)

    return "\n".join((await play(seed, 0, opening)).findings)


async def press(game, label):
    """On the answer to the last step."""
    controls = (control for drawn in game.last.answers for control in drawn.controls)
    await game.press(
        game.last.person, next(c for c in controls if c.component.get("label") == label)
    )


async def attack(game, ada, _):
    await game.run(ada, "attack", target="Bob", skill="Saber", weapon="deadly")


async def attack_and_throw(game, ada, nav):
    await attack(game, ada, nav)
    await press(game, "2")


async def erase(game, ada, _):
    await game.run(ada, "privacy delete")
    await press(game, "Delete my data")


async def undo_after_erasing_a_group(game, ada, nav):
    await game.run(ada, "attack", target="Bob", skill="Saber", weapon="deadly", group=True)
    await erase(game, ada, nav)
    (void,) = game.column("SELECT id FROM ledger WHERE ruling = 'void'")
    if not (await game.run(nav, "navigator undo", record=void)).refusal:
        await press(game, "Undo")


async def hit_again_after_a_heal(game, ada, nav):
    await game.run(nav, "npc add", name="Rat", level="fair")
    await game.run(ada, "attack", target="Rat", skill="Saber", weapon="deadly")
    await game.run(nav, "navigator heal", character="Rat")
    (contest,) = game.column("SELECT id FROM contests")
    await game.run(nav, "navigator rule", contest=contest, ruling="initiator_down")
    await game.run(nav, "navigator undo")
    await press(game, "Undo")


@pytest.mark.parametrize(
    "script", [attack_and_throw, erase, undo_after_erasing_a_group, hit_again_after_a_heal]
)
async def test_the_scripts_find_nothing_in_the_bot_as_it_is(script):
    assert not await findings(script, MIRRORED)


async def test_a_contest_that_reopens_for_an_erased_player(monkeypatch, caplog):
    let_anything_reopen(monkeypatch)
    assert "an open contest has an erased side" in await findings(undo_after_erasing_a_group)
    caplog.clear()


async def test_a_wound_that_moves_past_a_heal(monkeypatch):
    move_reopened_wounds(monkeypatch)
    assert await findings(hit_again_after_a_heal) == "wounds differ from the model"


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (Refusal("No."), ["a fresh throw refuses its viewer", "nobody can finish"]),
        (KeyError(), ["logged error: KeyError", "Something went wrong", "nobody can finish"]),
    ],
)
async def test_a_throw_that_never_works(monkeypatch, caplog, error, expected):
    def throw(*_):
        raise error

    monkeypatch.setattr(responding, "throw", throw)
    found = await findings(attack)
    assert [words for words in expected if words in found] == expected
    caplog.clear()


@pytest.mark.parametrize(
    ("mentions", "expected"),
    [
        ({"parse": []}, "the player is not told of a defence or throw"),
        ({"parse": ["everyone", "users", "roles"]}, "a request breaks Discord's limits"),
    ],
)
async def test_pinging_nobody_or_anybody(monkeypatch, mentions, expected):
    payload, pinging = layout.payload, {"allowed_mentions": mentions}
    monkeypatch.setattr(layout, "payload", lambda *parts: payload(*parts) | pinging)
    assert expected in await findings(attack)


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (lambda fingers: " " * (fingers % 2), "a message depends on a sealed throw"),
        ("threw **{}**".format, "a message names a throw that no result revealed"),
    ],
)
async def test_a_sealed_throw_that_shows(monkeypatch, hint, expected):
    draw, games = layout._components, []

    def with_hint(message, files):
        sealed = """SELECT throw FROM sides JOIN contests ON contests.id = contest_id
                    WHERE state = 'open' AND throw IS NOT NULL"""
        hints = "".join(map(hint, games[-1].column(sealed)))
        return draw(replace(message, content=hints + message.content), files)

    async def script(game, ada, nav):
        games.append(game)
        with monkeypatch.context() as patches:
            patches.setattr(layout, "_components", with_hint)
            await attack_and_throw(game, ada, nav)

    assert await findings(script, MIRRORED) == expected


async def test_erased_data_left_in_the_log(monkeypatch):
    async def scrub(_):
        pass

    monkeypatch.setattr(Database, "scrub", scrub)
    assert await findings(erase) == "erased data remains in no row"
