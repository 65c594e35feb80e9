"""Unpacking an uploaded ZIP within a bound, whatever sizes it declares."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.sheets.results import Unreadable

ZIP = b"PK\x03\x04"
DAMAGED = "That file is damaged, or has a password. Open it and save it again."


def unpacked(data: bytes, limit: int) -> list[tuple[ZipInfo, bytes]]:
    """Give each file in a ZIP with its content.

    Raises `Unreadable` if it unpacks past `limit` bytes, is damaged, or is packed unusually.
    """
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if not part.is_dir()]
            if sum(part.file_size for part in parts) > limit:
                raise Unreadable(f"That file unpacks to more than the limit of {limit >> 20} MB.")
            # The library bounds no other method's output.
            if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
                raise Unreadable("That ZIP is packed in an unusual way. Pack it with Deflate.")
            # Without a size, `read` would unpack all of a file that understates its own.
            return [(part, archive.open(part).read(part.file_size + 1)) for part in parts]
    except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error) as error:
        raise Unreadable(DAMAGED) from error
