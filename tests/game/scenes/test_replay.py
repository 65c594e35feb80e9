"""A replay ends at the wounds that play has kept, and goes no further back than it must."""

from contextlib import closing
from random import Random

import pytest

from bot.core.conditions import replay
from bot.features.npcs.actions import npcs
from bot.features.rulings.actions import undo
from bot.features.scenes.actions import scenes
from bot.features.story.actions.recap import recap
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.wounds import Condition
from bot.store.store import Store
from tests.game.state_machine.actions import NPCS, Actions
from tests.support import by_order
from tests.support.game import CHANNEL, GUILD, NAVIGATOR, PLAYERS, Bare


def random_moves(play, rng):
    name, other = rng.sample([*PLAYERS, *NPCS], 2)
    person, pick, coin = rng.choice(list(PLAYERS.values())), rng.randrange(50), rng.random() < 0.5
    direct = rng.choice(
        [by_order.heal, by_order.heal, by_order.wound, by_order.revive, by_order.slay]
    )
    return [
        lambda: play.whole_exchange(name, other, "Saber", ruled=coin, undone=pick < 10),
        lambda: play.navigate(name, rng.randint(1, 10), direct),
        lambda: play.navigate(name, None, by_order.heal),
        lambda: play.make_ruling(pick, rng.randrange(50), 0),
        lambda: play.reopen_a_hit(rng.choice(list(PLAYERS)), pick % 10),
        lambda: play.take_back(pick % 5),
        lambda: play.treat(person, name, rng.randint(1, 5), rng.choice([None, *NPCS.values()])),
        lambda: play.shield(person, name, rng.choice(list(PLAYERS)), agreed=True),
        lambda: play.throw(pick, set(Role), pick % 6, 1),
        lambda: play.edit_npc(rng.choice(list(NPCS)), rng.randint(3, 15), manual=False),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_the_last_step_is_the_present_condition(seed):
    game, rng = Bare(seed), Random(seed)
    with closing(game.connection):
        play = Actions(game)
        for _ in range(60):
            rng.choice(random_moves(play, rng))()
            store = Store(game.connection)
            for character in store.characters.in_play(GUILD):
                start = Condition.unhurt(character.max_points)
                last = replay(store.ledger.of_character(character.id), start)
                assert last.with_maximum(character.max_points) == character.condition


def test_a_recap_applies_each_wound_once(monkeypatch):
    game, applied, after = Bare(), [], Condition.after
    with closing(game.connection):
        game.play(NAVIGATOR, scenes.start, "Mutiny")
        for _ in range(20):
            game.play(NAVIGATOR, by_order.wound, "Bob", 1)
            game.play(NAVIGATOR, by_order.heal, "Bob", 1)
        game.play(NAVIGATOR, undo.undo, *game.query("SELECT max(id) FROM ledger")[0])
        monkeypatch.setattr(Condition, "after", lambda *a: applied.append(a) or after(*a))
        game.play(NAVIGATOR, recap, {CHANNEL: True})
    assert len(applied) == 39


@pytest.fixture
def veteran():
    """An NPC that has been wounded and healed in full 20 times, and has then lost 3 points."""
    game = Bare()
    with closing(game.connection):
        game.play(NAVIGATOR, npcs.add, "Boss", Level.GOOD)
        for _ in range(20):
            game.play(NAVIGATOR, by_order.wound, "Boss", 4)
            game.play(NAVIGATOR, by_order.heal, "Boss")
        game.play(NAVIGATOR, by_order.wound, "Boss", 3)
        yield game


def undo_latest(game, kind):
    ((latest,),) = game.query("SELECT max(id) FROM ledger WHERE kind = ?", kind)
    game.play(NAVIGATOR, undo.undo, latest)


def test_neither_new_wound_points_nor_a_later_undo_replay_the_past(veteran, monkeypatch):
    applied, after = [], Condition.after
    monkeypatch.setattr(Condition, "after", lambda *a: applied.append(a) or after(*a))
    veteran.play(NAVIGATOR, npcs.edit, "Boss", npcs.Changes(points=20))
    assert veteran.query("SELECT points FROM characters WHERE npc") == [(17,)]
    undo_latest(veteran, "wound")
    assert veteran.query("SELECT points FROM characters WHERE npc") == [(20,)]
    assert applied == []


@pytest.mark.parametrize("undone_first", [False, True])
def test_new_wound_points_and_an_undo_come_to_the_same_in_either_order(veteran, undone_first):
    moves = [
        lambda: veteran.play(NAVIGATOR, npcs.edit, "Boss", npcs.Changes(points=20)),
        lambda: undo_latest(veteran, "heal"),
    ]
    for move in reversed(moves) if undone_first else moves:
        move()
    assert veteran.query("SELECT points FROM characters WHERE npc") == [(13,)]


@pytest.fixture
def ogre():
    """In a scene, at 32 of 40 Wound Points after being down to 10."""
    game = Bare()
    with closing(game.connection):
        game.play(NAVIGATOR, scenes.start, "Cave")
        game.play(NAVIGATOR, npcs.add, "Ogre", Level.GOOD, 1, 40)
        for action, points in ((by_order.wound, 30), (by_order.heal, 25), (by_order.wound, 3)):
            game.play(NAVIGATOR, action, "Ogre", points)
        yield game


def test_wounds_stay_through_any_edits_of_wound_points(ogre):
    for maximum, left in ((20, 12), (4, 0), (40, 32)):
        ogre.play(NAVIGATOR, npcs.edit, "Ogre", npcs.Changes(points=maximum))
        assert ogre.query("SELECT points FROM characters WHERE npc") == [(left,)]


def test_fewer_wound_points_do_not_make_an_earlier_wound_a_knockout(ogre):
    ogre.play(NAVIGATOR, npcs.edit, "Ogre", npcs.Changes(points=20))
    undo_latest(ogre, "wound")
    (told,) = ogre.play(NAVIGATOR, recap, {CHANNEL: True}).cast
    assert (told.condition, told.knocked_out) == (Condition(15, 20), False)
