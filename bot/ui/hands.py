"""A picture of two throws: the initiator's hand, then the defender's, the winner's in brass."""

from functools import cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw, ImageOps

from bot.rules.contest import FINGERS, Role, Throws
from bot.ui.message import Picture

# Wide and mostly empty, so it stays low where Discord fits it to the message's width.
STRIP = 600, 112
# A hand is drawn on a grid of 100, large, and shrunk to smooth its edges.
_SCALE = 4
# Both read on a light and on a dark theme.
_WINNER, _OTHER, _LINE = "#E2B455", "#A3A9B3", "#3B2F1E"
# From the index finger: its left edge, and its top when raised.
_FINGERS = ((30, 9), (43, 3), (56, 8), (69, 19))


def picture(throws: Throws, winner: Role) -> Picture:
    alt = f"Hands showing {throws.initiator} and {throws.defender}"
    return Picture("hands.png", _pair(throws, winner), alt)


def draw_all() -> None:
    """Called off the event loop at the start, so that no outcome waits for its picture."""
    for initiator, defender, winner in product(FINGERS, FINGERS, Role):
        _pair(Throws(initiator, defender), winner)


@cache
def _pair(throws: Throws, winner: Role) -> bytes:
    left, right = (
        _hand(fingers, role is winner) for fingers, role in zip(throws, Role, strict=True)
    )
    strip, data = Image.new("RGBA", STRIP), BytesIO()
    strip.paste(ImageOps.mirror(left))
    strip.paste(right, (left.width + 16, 0))
    strip.quantize(32).save(data, "PNG")
    return data.getvalue()


@cache
def _hand(fingers: int, wins: bool) -> Image.Image:
    image = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
    draw, skin = ImageDraw.Draw(image), _WINNER if wins else _OTHER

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
        return image.resize((STRIP[1], STRIP[1]), Image.Resampling.LANCZOS)
    for left, top in _FINGERS[:fingers]:
        part(left, top, left + 14, 62)
    if fingers == len(_FINGERS) + 1:
        part(32, 38, 47, 84, turned=42)
    part(30, 46, 83, 90, radius=13)
    for left, _ in _FINGERS[:fingers]:
        draw.rectangle([edge * _SCALE for edge in (left + 2, 42, left + 12, 57)], skin)
    for left, _ in _FINGERS[fingers:]:
        part(left, 40, left + 14, 66)
    if fingers <= len(_FINGERS):
        part(26, 64, 62, 78)
    return image.resize((STRIP[1], STRIP[1]), Image.Resampling.LANCZOS)
