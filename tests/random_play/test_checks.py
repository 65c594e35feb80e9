"""Each check can fail: the bot is broken on purpose, and a short scripted game finds it."""

from dataclasses import replace

import discord
import pytest

from bot.core import ledger, lookup
from bot.core.context import Refusal
from bot.display.presses import Press
from bot.features.contests.actions import declaring, responding, tasks
from bot.features.privacy import actions as privacy
from bot.features.rulings import screens as ruling_screens
from bot.features.rulings.actions import rulings
from bot.features.rulings.actions.rehearsal import Effects
from bot.features.scenes.actions import ending
from bot.features.story.actions import reading
from bot.features.turns.actions import costs, flow
from bot.store.database import Database
from bot.ui import views
from bot.ui.delivery.access import Members
from tests.game.state_machine.removed_fixes import let_anything_reopen, move_reopened_wounds
from tests.random_play.checks.twins import make_room
from tests.random_play.runner import MIRRORED, TWIN, play
from tests.support.sheets import sheet
from tests.support.table import MINUTE


async def findings(script, seed=2):
    async def opening(game):
        for person, name in ((game.table.ada, "Ada"), (game.table.bob, "Bob")):
            await game.run(person, "dossier import", file=("sheet.txt", sheet(name).encode()))
        await script(game, game.table.ada, game.table.nav)

    return "\n".join((await play(seed, 0, opening)).findings)


async def press(game, label):
    """Press a button on the answer to the last step."""
    await game.press(game.last.person, next(c for c in game.last.offered if c.label == label))


async def attack(game, ada, _):
    await game.run(ada, "attack", target="Bob", skill="Saber", weapon="deadly")


async def attack_and_throw(game, ada, nav):
    await attack(game, ada, nav)
    await press(game, "2")


async def erase(game, ada, _):
    await game.run(ada, "privacy delete")
    await press(game, "Delete my data")


async def undo_after_an_erasure(game, ada, nav):
    await attack(game, ada, nav)
    await erase(game, ada, nav)
    (void,) = game.column("SELECT -id FROM ledger WHERE ruling = 'void'")
    if not (await game.run(nav, "navigator undo", record=void)).refusal:
        await press(game, "Undo")


async def hit_again_after_a_heal(game, ada, nav):
    await game.run(nav, "npc add", name="Rat", level="fair")
    await game.run(ada, "attack", target="Rat", skill="Saber", weapon="deadly")
    await game.run(nav, "navigator heal", character="Rat")
    (contest,) = game.column("SELECT number FROM contests")
    await game.run(nav, "navigator rule", contest=contest, ruling="initiator_down")
    await press(game, "Confirm")
    await game.run(nav, "navigator undo")
    await press(game, "Undo")


@pytest.mark.parametrize(
    "script", [attack_and_throw, erase, undo_after_an_erasure, hit_again_after_a_heal]
)
async def test_the_scripts_find_nothing_in_the_bot_as_it_is(script):
    assert not await findings(script, MIRRORED)


async def test_a_contest_that_reopens_for_an_erased_player(monkeypatch, caplog):
    let_anything_reopen(monkeypatch)
    assert "an open contest has an erased side" in await findings(undo_after_an_erasure)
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
        (discord.AllowedMentions.none(), "the player is not told of a defence or throw"),
        (discord.AllowedMentions.all(), "a request breaks Discord's limits"),
    ],
)
async def test_pinging_nobody_or_anybody(monkeypatch, mentions, expected):
    keywords, pinging = views.for_editing, {"allowed_mentions": mentions}
    monkeypatch.setattr(views, "for_editing", lambda message: keywords(message) | pinging)
    assert expected in await findings(attack)


@pytest.mark.parametrize(
    ("hint", "expected"),
    [
        (lambda fingers: " " * (fingers % 2), "a message depends on a sealed throw"),
        ("threw **{}**".format, "a message names a throw that no result revealed"),
    ],
)
async def test_a_sealed_throw_that_shows(monkeypatch, hint, expected):
    draw, games = views.for_editing, []

    def with_hint(message):
        sealed = """SELECT throw FROM sides JOIN contests ON contests.id = contest_id
                    WHERE state = 'open' AND throw IS NOT NULL"""
        hints = "".join(map(hint, games[-1].column(sealed)))
        return draw(replace(message, content=hints + message.content))

    async def script(game, ada, nav):
        games.append(game)
        with monkeypatch.context() as patches:
            patches.setattr(views, "for_editing", with_hint)
            await attack_and_throw(game, ada, nav)

    assert await findings(script, MIRRORED) == expected


async def test_erased_data_left_in_the_log(monkeypatch):
    async def scrub(_, any_size):
        return True

    monkeypatch.setattr(Database, "scrub", scrub)
    assert await findings(erase) == "erased data remains in no row"


async def start_turns(game, nav, characters="Ada, Bob"):
    await game.run(nav, "scene start", name="Brawl", turns=True, characters=characters)


async def play_around_secrets(game, ada, nav):
    for _ in range(4):
        await make_room(game)
    await game.run(nav, "navigator wound", character="Ada", points=1)
    await game.run(ada, "treat", target="Ada")


async def act_after_a_refused_treatment(game, ada, nav):
    await start_turns(game, nav)
    await game.run(nav, "navigator wound", character="Bob", points=1)
    await game.run(ada, "treat", target="Bob")
    await game.press(nav, game.newest(Press.REFUSE_TREATMENT))
    await attack(game, ada, nav)


async def act_with_a_second_character(game, ada, nav):
    await start_turns(game, nav)
    await game.press(ada, game.newest(Press.PASS))
    await game.run(ada, "dossier import", file=("sheet.txt", sheet("Zara").encode()))
    await game.run(ada, "contest", target="Bob", skill="Saber", character="Zara")


async def move_on_by_hand(game, _, nav):
    await game.run(nav, "npc add", name="Rat", level="fair")
    await start_turns(game, nav, "Ada, Rat")
    await game.run(nav, "scene next")


async def pass_a_turn(game, ada, nav):
    await start_turns(game, nav)
    await game.wait(MINUTE)
    await game.press(ada, game.newest(Press.PASS))


async def offer_to_step_in(game, ada, nav):
    await game.run(game.table.cy, "dossier import", file=("sheet.txt", sheet("Cy").encode()))
    await attack(game, ada, nav)
    more = await game.press(game.table.cy, game.newest(Press.MORE))
    await game.press(game.table.cy, *more.offered)


async def reverse_a_hit(game, ada, nav):
    await game.run(nav, "npc add", name="Rat", level="fair")
    await game.run(ada, "attack", target="Rat", skill="Saber", weapon="deadly")
    if (await game.run(nav, "navigator rule", ruling="defender_wins")).offered:
        await press(game, "Confirm")


async def undo_a_wound(game, _, nav):
    await game.run(nav, "navigator wound", character="Bob", points=4)
    await game.run(nav, "navigator undo")
    await press(game, "Undo")


async def end_one_of_two_scenes(game, _, nav):
    for stage in game.stages:
        await game.run(nav, "scene start", stage, name="Brawl", characters="Bob")
    await game.run(nav, "navigator wound", character="Bob", points=4)
    menu, *_ = (await game.run(nav, "scene end")).offered
    await game.press(nav, menu, [str(ending.Ending.HEAL.value)])
    await press(game, "End the scene")


async def erase_with_a_preview_open(game, ada, nav):
    file = "club.txt", game.words.club_file(1).encode()
    for _ in range(2):
        preview = await game.run(nav, "dossier import", file=file, club=True)
    await game.press(nav, next(one for one in preview.offered if "save_club" in one.custom_id))
    await game.run(ada, "dossier claim", character=next(iter(game.words.club)))
    await game.press(nav, game.newest(Press.ANSWER_CLAIM))
    await press(game, "Yes, keep the notes")
    await erase(game, ada, nav)


async def read_anothers_whisper(game, ada, nav):
    await game.run(nav, "say", text=game.words.new(99), to="Bob")
    await game.press(ada, game.newest(Press.READ))


def do_nothing(*_, **__):
    return ()


def number_secrets_too(monkeypatch):
    add = ledger.add_in_order
    monkeypatch.setattr(ledger, "add_in_order", lambda *row, public: add(*row, public=True))


def give_each_character_an_action(monkeypatch):
    def own_only(_, character, actions):
        return [action for action in actions if action.character_id == character.id]

    for module in (costs, flow):
        monkeypatch.setattr(module, "counted_against", own_only)


async def repeat_a_group(game, ada, nav):
    await game.run(nav, "npc add", name="Ogre", level="fair")
    await game.run(ada, "attack", target="Ogre", skill="Saber", weapon="incapacitating", group=True)
    await game.press(game.table.bob, game.newest(Press.JOIN))
    await game.press(ada, game.newest(Press.LOCK_GROUP))
    await game.press(ada, game.newest(Press.AGAIN))


def bring_every_helper(ctx, _, declaration, stance):
    helpers = map(ctx.store.characters.__getitem__, declaration.helper_ids)
    return [declaring.assistant_side(ctx, helper, stance.skill) for helper in helpers]


async def ask_for_a_hidden_npc(game, ada, nav):
    await game.run(nav, "npc add", name="Assassin", level="fair", hidden=True)
    await game.run(ada, "attack", target="Assasin", skill="Saber", weapon="deadly")


def show_all(_, things):
    return list(things)


def replacing(module, name, by=do_nothing):
    return lambda monkeypatch: monkeypatch.setattr(module, name, by)


@pytest.mark.parametrize(
    ("script", "take_fix_out", "expected"),
    [
        (play_around_secrets, number_secrets_too, "a secret changes what a player is shown"),
        (
            act_after_a_refused_treatment,
            replacing(costs, "refund"),
            "/attack is refused to someone who has not acted",
        ),
        (act_with_a_second_character, give_each_character_an_action, "acts twice in a turn"),
        (
            move_on_by_hand,
            replacing(flow, "end_half", lambda ctx, turn: flow.begin_next(ctx, turn.scene)),
            "the NPCs' half is skipped",
        ),
        (pass_a_turn, replacing(flow, "redraw_soon"), "a turn's message names the wrong people"),
        (
            repeat_a_group,
            replacing(declaring, "_helpers", bring_every_helper),
            "acts without its player",
        ),
        (ask_for_a_hidden_npc, replacing(lookup, "only_visible", show_all), "hidden NPC is shown"),
        (
            offer_to_step_in,
            replacing(tasks, "offer_awaited"),
            "/pending leaves out an offer to step in",
        ),
        (
            reverse_a_hit,
            replacing(rulings, "rehearse", lambda *_: Effects()),
            "changes wounds without asking",
        ),
        (undo_a_wound, replacing(ruling_screens, "_aftermath"), "changes wounds without saying so"),
        (end_one_of_two_scenes, replacing(ending, "_sits_elsewhere"), "in another scene"),
        (erase_with_a_preview_open, replacing(privacy, "forget_copies"), "remains in drafts.body"),
        (
            read_anothers_whisper,
            replacing(reading, "may_read", lambda *_: True),
            "kept words are shown",
        ),
    ],
)
async def test_a_script_is_clean_until_its_fix_is_out(monkeypatch, script, take_fix_out, expected):
    seed = TWIN if script is play_around_secrets else 2
    assert not await findings(script, seed)
    take_fix_out(monkeypatch)
    assert expected in await findings(script, seed)


async def test_a_dm_to_a_leaver_is_found(monkeypatch):
    async def whisper(game, ada, nav):
        await game.run(ada, "preferences", dms=True)
        await game.leave(ada)
        await game.wait(11 * MINUTE)
        await game.run(nav, "say", text="Psst", to="Ada")
        await game.come_back(ada)

    async def always(*_, **__):
        return True

    assert not await findings(whisper)
    monkeypatch.setattr(Members, "has", always)
    assert "a leaver gets a DM" in await findings(whisper)
