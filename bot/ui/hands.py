"""The six hands that a player can throw, as the application's own emoji and as buttons."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

import discord

from bot import child
from bot.display.message import Button, Row
from bot.rules.contest import FINGERS
from bot.ui.delivery.errors import NETWORK_ERRORS, describe

log = logging.getLogger(__name__)

# The uploaded emoji by name, since their ids differ for every host.
_installed: dict[str, str] = {}


class Hand(NamedTuple):
    fingers: int
    wins: bool = True
    # The thumb is one of two to four that are raised, as a drill may show it.
    thumb: bool = False

    @property
    def name(self) -> str:
        return f"hand_{self.fingers}{'' if self.wins else '_grey'}{'_thumb' * self.thumb}"


HANDS = [*starmap(Hand, product(FINGERS, (True, False))), *(Hand(n, thumb=True) for n in (2, 3, 4))]


def emoji(fingers: int, *, wins: bool = True, thumb: bool = False) -> str | None:
    return _installed.get(Hand(fingers, wins, thumb).name)


def throw(fingers: int, *, wins: bool) -> str:
    """Write a throw as its number, with its hand if that is installed."""
    return " ".join(filter(None, (f"**{fingers}**", emoji(fingers, wins=wins))))


async def install(client: discord.Client) -> None:
    """Upload any missing hand emoji. If that fails, play shows digits alone."""
    try:
        await upload_missing(client)
    except NETWORK_ERRORS as error:
        log.warning("Some hands show as digits until the next start: %s", describe(error))


async def upload_missing(client: discord.Client) -> None:
    _installed.clear()
    _installed.update((one.name, str(one)) for one in await client.fetch_application_emojis())
    missing = [hand for hand in HANDS if hand.name not in _installed]
    drawn = await child.run(partial(pictures, missing)) if missing else {}
    for name, png in drawn.items():
        _installed[name] = str(await client.create_application_emoji(name=name, image=png))


def pictures(wanted: Sequence[Hand] = HANDS) -> dict[str, bytes]:
    """Draw the hands as PNGs, by the names of their emoji."""
    # Pillow is large, and the bot draws these once, in a child process.
    from bot.ui.hand_drawing import draw_hand  # noqa: PLC0415

    return {hand.name: draw_hand(*hand) for hand in wanted}


def throw_rows(custom_id: Callable[[int], str]) -> list[Row]:
    """Lay out the buttons of the six throws in two rows, since a row holds only five."""
    buttons = [Button(str(n), custom_id(n), emoji=emoji(n)) for n in FINGERS]
    return [buttons[:3], buttons[3:]]
