"""Portraits and a game's illustrations in a message, and the limits on an uploaded picture."""

from collections.abc import Iterable

from bot.core.context import Refusal
from bot.display.message import Picture

MOST_MEGABYTES, MOST_MEGAPIXELS = 10, 25
TOO_MANY_PIXELS = (
    f"That picture has over {MOST_MEGAPIXELS} million pixels, which is the limit. "
    "Crop it, or send a screenshot of it."
)


def picture(name: str, jpeg: bytes | None) -> Picture | None:
    return Picture("portrait.jpg", jpeg, f"Portrait of {name}") if jpeg else None


def illustrations(jpegs: Iterable[bytes]) -> list[Picture]:
    """Wrap a game's pictures under neutral names, since their own may give secrets away."""
    return [
        Picture(f"picture-{n}.jpg", it, "A picture from the game") for n, it in enumerate(jpegs)
    ]


def check_size(size: int, width: int | None, height: int | None) -> None:
    """Refuse a picture whose `size` in bytes, or whose number of pixels, is over the limit."""
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(
            f"That file is over {MOST_MEGABYTES} MB, which is the limit. "
            "Send a smaller copy, or a screenshot of it."
        )
    if width and height and width * height > MOST_MEGAPIXELS * 10**6:
        raise Refusal(TOO_MANY_PIXELS)
