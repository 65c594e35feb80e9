"""`aester doctor --live`, against the loopback Discord, with each step made to fail."""

import pytest

from tests.wire import test_first_run
from tests.wire.payloads import TOKEN
from tests.wire.world import ApiError

bot = test_first_run.bot


@pytest.fixture
def place(bot):
    bot.discord.rate_limits = False
    return bot.discord.world.add_place(1)


async def report(bot, channel_id):
    await bot.spawn("doctor", "--live", str(channel_id))
    code = await bot.exit_code()
    assert TOKEN not in bot.log
    assert str(bot.database.parent) not in bot.log
    steps = dict(line.split(": ", 1) for line in bot.log.splitlines()[1:])
    failed = {name: told for name, told in steps.items() if not told.startswith("passed")}
    assert code == bool(failed)
    return failed


async def test_it_passes_and_leaves_nothing_behind(bot, place):
    assert await report(bot, place.id) == {}
    assert (len(place.removed), place.messages) == (3, {})
    assert any("<:hand_3:" in message["content"] for message in place.removed)
    assert not bot.database.exists()
    assert not bot.discord.gateway.up.is_set()


def refusing(route, only=lambda _: True):
    def sabotage(discord, _):
        real = discord._route

        def refuse(method, parts, body, query):
            if f"{method} {parts[0]}" == route and only(body):
                raise ApiError(403, 50013)
            return real(method, parts, body, query)

        discord._route = refuse

    return sabotage


def forget_nonces(discord, _):
    discord.fault = lambda *_: discord.world.nonces.clear()


def lose_replies(discord, _):
    discord.fault = lambda method, path: "lost" if method == "POST" and "channels" in path else None


def ignore_edits(discord, _):
    discord.world.edit = lambda place, message, body: message


@pytest.mark.parametrize(
    ("sabotage", "causes"),
    [
        (refusing("POST applications"), {"Hands": "50013"}),
        (refusing("POST channels"), {"Message with buttons": "its invite asks for"}),
        (lambda _, place: setattr(place, "deleted", True), {"Message with buttons": "its id"}),
        (
            refusing("POST channels", lambda body: body.get("attachments")),
            {"Panel with a picture": "Attach Files", "Upload": "its invite asks for"},
        ),
        (lose_replies, {"Message with buttons": "did not answer"}),
        (forget_nonces, {"Repeated send": "twice"}),
        (refusing("PATCH channels"), {"Edit": "50013"}),
        (ignore_edits, {"Edit": "buttons stayed"}),
        (lambda _, place: setattr(place, "voice", True), {"History": "Read Message History"}),
        (refusing("DELETE channels"), {"Delete": "yourself"}),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
async def test_a_step_that_fails_names_its_cause(bot, place, sabotage, causes):
    sabotage(bot.discord, place)
    failed = await report(bot, place.id)
    assert failed.keys() == causes.keys()
    assert all(cause in failed[step] for step, cause in causes.items())
    assert bool(place.messages) == ("Delete" in causes)


async def test_a_rejected_token_is_not_printed(bot, place):
    bot.environment["DISCORD_TOKEN"] = "stale-secret"
    assert list(await report(bot, place.id)) == ["Discord rejected the token"]
    assert "stale-secret" not in bot.log
