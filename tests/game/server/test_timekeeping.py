from bot.game.characters import wounds
from bot.game.contests import declaring
from bot.game.core.context import THE_BOT
from bot.game.core.pace import FIRST_RETRY
from bot.game.delivery import owed, results
from bot.game.delivery.results import Delivery, DeliveryResult
from bot.game.server import timekeeping
from tests.support.game import CHANNEL, NAVIGATOR, PLAYERS, Bare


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


def test_a_retry_is_not_forgotten_while_its_channel_has_other_posts_due():
    game = Bare()
    for _ in range(2):
        game.play(NAVIGATOR, wounds.wound, "Ada", 1)
    first = game.play(THE_BOT, owed.next_outgoing, CHANNEL)
    game.play(THE_BOT, results.record_delivery, DeliveryResult(first.post, Delivery.FAILED))
    assert game.play(THE_BOT, tick) == ([CHANNEL], game.now + FIRST_RETRY)


def test_the_bot_gives_up_on_a_post_after_about_a_day():
    game = Bare()
    game.play(NAVIGATOR, wounds.wound, "Ada", 1)
    began = game.now
    while outgoing := game.play(THE_BOT, owed.next_outgoing, CHANNEL):
        game.play(THE_BOT, results.record_delivery, DeliveryResult(outgoing.post, Delivery.FAILED))
        game.now = game.play(THE_BOT, tick)[1] or game.now
    assert game.query("SELECT state FROM posts") == [("lost",)]
    assert 23 * 3600 < game.now - began < 25 * 3600
