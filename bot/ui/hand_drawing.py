"""Drawing the picture of a thrown hand, brass for a winner and grey for a loser."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

SIDE = 128
# A hand is drawn on a grid of 100, large, and shrunk to smooth its edges.
_SCALE = 4
# Both read on a light and on a dark theme.
_WINNER, _OTHER, _LINE = "#E2B455", "#A3A9B3", "#3B2F1E"
# From the index finger: its left edge, and its top when raised.
_FINGERS = ((30, 9), (43, 3), (56, 8), (69, 19))


@cache
def draw_hand(fingers: int, wins: bool, thumb: bool) -> bytes:
    """Draw a hand showing `fingers` as a PNG, brass if it `wins` and otherwise grey.

    With `thumb`, the thumb is one of those raised.
    """
    data = BytesIO()
    _draw(fingers, _WINNER if wins else _OTHER, thumb=thumb).resize(
        (SIDE, SIDE), Image.Resampling.LANCZOS
    ).save(data, "PNG")
    return data.getvalue()


def _draw(shown: int, skin: str, *, thumb: bool) -> Image.Image:
    thumb = thumb or shown > len(_FINGERS)
    fingers = shown - thumb
    image = Image.new("RGBA", (100 * _SCALE, 100 * _SCALE))
    draw = ImageDraw.Draw(image)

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
