"""The six hands, as the application's own emoji. A winner's is brass, and a loser's grey."""

import asyncio
import logging
from functools import cache
from io import BytesIO
from itertools import product, starmap
from typing import NamedTuple

import discord
from PIL import Image, ImageDraw

from bot.rules.contest import FINGERS
from bot.ui.delivery.errors import NETWORK_ERRORS, describe

log = logging.getLogger(__name__)

SIDE = 128
# A hand is drawn on a grid of 100, large, and shrunk to smooth its edges.
_SCALE = 4
# Both read on a light and on a dark theme.
_WINNER, _OTHER, _LINE = "#E2B455", "#A3A9B3", "#3B2F1E"
# From the index finger: its left edge, and its top when raised.
_FINGERS = ((30, 9), (43, 3), (56, 8), (69, 19))


# By name. Their ids differ for every host.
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
    """Make the emoji ready. Without them, play shows digits alone."""
    try:
        await upload_missing(client)
    except NETWORK_ERRORS as error:
        log.warning("Some hands show as digits until the next start: %s", describe(error))


async def upload_missing(client: discord.Client) -> None:
    _installed.clear()
    _installed.update((one.name, str(one)) for one in await client.fetch_application_emojis())
    for hand in HANDS:
        if (name := hand.name) not in _installed:
            png = await asyncio.to_thread(_png, hand)
            _installed[name] = str(await client.create_application_emoji(name=name, image=png))


def pictures() -> dict[str, bytes]:
    """Draw every emoji, by its name."""
    return {hand.name: _png(hand) for hand in HANDS}


@cache
def _png(hand: Hand) -> bytes:
    data = BytesIO()
    _draw(hand).resize((SIDE, SIDE), Image.Resampling.LANCZOS).save(data, "PNG")
    return data.getvalue()


def _draw(hand: Hand) -> Image.Image:
    thumb = hand.thumb or hand.fingers > len(_FINGERS)
    fingers = hand.fingers - thumb
    image = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
    draw, skin = ImageDraw.Draw(image), _WINNER if hand.wins else _OTHER

    def part(*box: int, radius: int = 7, turned: int = 0) -> None:
        scaled = [edge * _SCALE for edge in box]
        layer = Image.new("RGBA", image.size)
        ImageDraw.Draw(layer).rounded_rectangle(scaled, radius * _SCALE, skin, _LINE, 2 * _SCALE)
        image.alpha_composite(layer.rotate(turned, center=(scaled[0], scaled[3])))

    part(40, 78, 74, 99, radius=3)
    if fingers == 0:
        # A fist on its side, with the thumb alone up.
        part(27, 8, 44, 60, radius=8)
        part(27, 38, 70, 90, radius=13)
        for top in (38, 51, 64, 77):
            part(52, top, 86, top + 14)
        draw.rectangle([edge * _SCALE for edge in (30, 34, 41, 52)], skin)
        return image
    for left, top in _FINGERS[:fingers]:
        part(left, top, left + 14, 62)
    if thumb:
        part(32, 38, 47, 84, turned=42)
    part(30, 46, 83, 90, radius=13)
    for left, _ in _FINGERS[:fingers]:
        draw.rectangle([edge * _SCALE for edge in (left + 2, 42, left + 12, 57)], skin)
    for left, _ in _FINGERS[fingers:]:
        part(left, 40, left + 14, 66)
    if not thumb:
        part(26, 64, 62, 78)
    return image
