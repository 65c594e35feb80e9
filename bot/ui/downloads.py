"""A text file that may be long, built piece by piece so that it is never whole in memory."""

import gzip
from collections.abc import Iterable
from io import BytesIO

LARGEST_FILE = 8 * 2**20


def download(name: str, pieces: Iterable[str]) -> dict[str, str | bytes]:
    """Write text as a message's attachment, gzipped if it is too large for Discord."""
    packed, size = BytesIO(), 0
    with gzip.GzipFile(mode="wb", compresslevel=6, fileobj=packed) as file:
        for piece in pieces:
            size += file.write(piece.encode())
    if size > LARGEST_FILE:
        return {f"{name}.gz": packed.getvalue()}
    return {name: gzip.decompress(packed.getvalue())}
