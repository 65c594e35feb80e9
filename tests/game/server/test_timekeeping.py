import pytest

from bot.core import delivery, timekeeping
from bot.core.context import THE_BOT
from bot.core.delivery import Delivery, DeliveryResult
from bot.core.engine import Game
from bot.core.pace import DAY, FIRST_RETRY
from bot.features.contests.actions import declaring
from bot.store.database import Database
from tests.support import by_order
from tests.support.game import CHANNEL, NAVIGATOR, PLAYERS, Bare, registration


def tick(ctx):
    return timekeeping.tick(ctx), ctx.after_commit.wake_at


def test_a_host_that_slept_gives_the_time_back():
    game = Bare()
    game.play(THE_BOT, tick)
    game.now += 86400
    game.play(PLAYERS["Ada"], declaring.declare, "Bob", "Saber")
    before = game.query("SELECT due_at FROM deadlines")
    game.now += 900
    game.play(THE_BOT, tick)
    assert game.query("SELECT due_at FROM deadlines") == before
    game.now += 5 * 86400
    game.play(THE_BOT, tick)
    assert game.query("SELECT due_at - 5 * 86400 FROM deadlines") == before


@pytest.mark.parametrize(("gap", "given_back"), [(60, 0), (90, 0), (120, 120), (900, 900)])
def test_a_short_sleep_costs_a_live_table_no_time(gap, given_back):
    game = Bare()
    game.query("UPDATE guilds SET pace = 'live'")
    game.play(THE_BOT, tick)
    game.play(PLAYERS["Ada"], declaring.declare, "Bob", "Saber")
    due_at = game.now + 600
    game.now += gap
    game.play(THE_BOT, tick)
    assert game.query("SELECT due_at FROM deadlines WHERE kind = 'contest'") == [
        (due_at + given_back,)
    ]


def test_a_retry_is_not_forgotten_while_its_channel_has_other_posts_due():
    game = Bare()
    for _ in range(2):
        game.play(NAVIGATOR, by_order.wound, "Ada", 1)
    first = game.play(THE_BOT, delivery.next_outgoing, CHANNEL)
    game.play(THE_BOT, delivery.record_delivery, DeliveryResult(first.post, Delivery.FAILED))
    assert game.play(THE_BOT, tick) == ([CHANNEL], game.now + FIRST_RETRY)


def test_the_bot_gives_up_on_a_post_after_about_a_day():
    game = Bare()
    game.play(NAVIGATOR, by_order.wound, "Ada", 1)
    began = game.now
    while outgoing := game.play(THE_BOT, delivery.next_outgoing, CHANNEL):
        game.play(THE_BOT, delivery.record_delivery, DeliveryResult(outgoing.post, Delivery.FAILED))
        game.now = game.play(THE_BOT, tick)[1] or game.now
    assert game.query("SELECT state FROM posts") == [("lost",)]
    assert 23 * 3600 < game.now - began < 25 * 3600


@pytest.mark.parametrize("jumps", [[-3600], [365 * DAY, -365 * DAY], [-DAY, 600]])
def test_a_deadline_keeps_its_time_when_the_clock_is_set_back(jumps):
    game = Bare()
    game.play(PLAYERS["Ada"], declaring.declare, "Bob", "Saber")
    game.play(THE_BOT, tick)
    for jump in jumps:
        game.now += jump
        game.play(THE_BOT, tick)
    left = game.query("SELECT due_at - ? FROM deadlines WHERE kind = 'contest'", game.now)
    assert left == [(2 * DAY - (600 if 600 in jumps else 0),)]


async def test_a_deadline_set_after_the_clock_went_back_is_not_moved(tmp_path):
    now = 1_800_000_000
    game = Game(Database(tmp_path / "aester.sqlite3"), lambda: now)
    await game.database.open()
    for name, actor in PLAYERS.items():
        await game.write(actor, registration(name))
    for name in ("Ada", "Cy"):
        await game.write(THE_BOT, tick)
        now -= 3600
        await game.write(PLAYERS[name], lambda ctx: declaring.declare(ctx, "Bob", "Saber"))
    await game.write(THE_BOT, tick)
    deadlines = await game.database.read(lambda store: store.deadlines.in_play())
    await game.database.close()
    assert [d.due_at - now for d in deadlines if d.kind == "contest"] == [2 * DAY] * 2
