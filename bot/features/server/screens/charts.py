"""A bar chart of shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import NamedTuple

# A phone shows the picture at a little under half this size.
_WIDTH, _HEIGHT, _MARGIN, _TEXT_SIZE = 640, 300, 24, 28
# Down from a chart's top: where its tallest bar can reach, and where the bars stand.
_CEILING, _FLOOR = 96, 248
_WIDEST_BAR = 64
# It brings its own background, so it reads alike on a light and on a dark theme.
_BACKGROUND, _TEXT, _BAR, _LINE = "#26282D", "#F2F3F5", "#E2B455", "#A3A9B3"


class Bar(NamedTuple):
    label: str
    share: float


@dataclass(frozen=True)
class Chart:
    title: str
    bars: Sequence[Bar]
    # The share of a bar of full height.
    scale: float
    # A share to compare with, drawn as a dashed line, and its name.
    guide: Bar | None = None


def draw_chart(chart: Chart) -> bytes:
    """Draw the chart as a PNG. It blocks, so call it in a thread."""
    # Pillow is large, and many bots are never asked for a chart.
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415

    image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
    draw, right = ImageDraw.Draw(image), _WIDTH - _MARGIN
    write = partial(draw.text, font=ImageFont.load_default(_TEXT_SIZE), fill=_TEXT)

    def top(share: float) -> float:
        return _FLOOR - (_FLOOR - _CEILING) * share / chart.scale

    def dashes(start: int, end: int, y: float) -> None:
        for x in range(start, end, 16):
            draw.line((x, y, x + 8, y), _LINE, 2)

    write((_MARGIN, 44), chart.title, anchor="ls")
    if chart.guide:
        dashes(_MARGIN, right, top(chart.guide.share))
        dashes(right - 40, right, 35)
        write((right - 52, 44), chart.guide.label, anchor="rs", fill=_LINE)
    step = (right - _MARGIN) / len(chart.bars)
    for place, (label, share) in enumerate(chart.bars):
        x, half = _MARGIN + step * (place + 0.5), _WIDEST_BAR / 2
        draw.rectangle((x - half, top(share), x + half, _FLOOR), _BAR)
        # The outline keeps the guide from running through the number.
        outlined = partial(write, stroke_width=4, stroke_fill=_BACKGROUND)
        outlined((x, top(share) - 10), f"{share:.0%}", anchor="ms")
        write((x, _FLOOR + 34), label, anchor="ms")
    draw.line((_MARGIN, _FLOOR, right, _FLOOR), _LINE, 2)
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
