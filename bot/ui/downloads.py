"""Making a text attachment from pieces, compressed as they come so that a long one stays small."""

import gzip
from collections.abc import Iterable
from io import BytesIO

LARGEST_FILE = 8 * 2**20


def download(name: str, pieces: Iterable[str]) -> dict[str, str | bytes]:
    """Join the pieces into {file name: bytes}, gzipped as `name`.gz if over `LARGEST_FILE`."""
    packed, size = BytesIO(), 0
    with gzip.GzipFile(mode="wb", compresslevel=6, fileobj=packed) as file:
        for piece in pieces:
            size += file.write(piece.encode())
    if size > LARGEST_FILE:
        return {f"{name}.gz": packed.getvalue()}
    return {name: gzip.decompress(packed.getvalue())}
