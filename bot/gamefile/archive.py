"""A game as it is uploaded or downloaded: Markdown alone, or a ZIP that adds portraits."""

import zlib
from collections.abc import Callable, Mapping
from functools import cache
from io import BytesIO
from posixpath import dirname, join, normpath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from bot.gamefile import game
from bot.gamefile.game import Game
from bot.gamefile.reading import Mistakes, read_game
from bot.gamefile.writing import write_game
from bot.sheets.results import Problem, Unreadable


def open_game(data: bytes, shrink: Callable[[bytes], bytes]) -> Game:
    """Read an upload. `shrink` makes a portrait of a picture, or raises ValueError."""
    if len(data) > game.FILE_BYTES:
        raise Unreadable(game.TOO_LARGE)
    files = _unpacked(data) if data.startswith(b"PK\x03\x04") else {"game.md": data}
    # A Mac adds hidden copies of its own.
    found = [name for name in files if name.lower().endswith(".md") and "/." not in f"/{name}"]
    if len(found) != 1:
        raise Unreadable(f"A game's ZIP holds exactly one .md file, and this has {len(found)}.")

    @cache
    def picture(name: str) -> bytes:
        if (path := normpath(join(dirname(found[0]), name))) not in files:
            raise ValueError("the name of a picture that is in a ZIP together with this file")
        return shrink(files[path])

    return read_game(_text(files[found[0]]), picture)


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > game.UNPACKED_BYTES:
                limit = game.UNPACKED_BYTES // 2**20
                raise Unreadable(f"That ZIP unpacks to more than the limit of {limit} MB.")
            return {part.filename: archive.read(part) for part in archive.infolist()}
    except (BadZipFile, RuntimeError, EOFError, OSError, ValueError, zlib.error) as error:
        raise Unreadable(
            "That is not Markdown, and as a ZIP it is damaged or has a password."
        ) from error


def _text(data: bytes) -> str:
    if len(data) > game.MARKDOWN_BYTES or data.count(b"\n") > game.MARKDOWN_LINES:
        size = f"{game.MARKDOWN_BYTES // 2**20} MB and {game.MARKDOWN_LINES:,} lines"
        raise Unreadable(f"A game's Markdown has at most {size}.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistakes([Problem(line, "This is not UTF-8 text. Save it as UTF-8.")]) from error


def pack_game(saved: Game) -> Mapping[str, str | bytes]:
    """Write the file by its name. The same game always gives the same bytes."""
    markdown, portraits = write_game(saved)
    if not portraits:
        return {"game.md": markdown}
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in {"game.md": markdown.encode(), **portraits}.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return {"game.zip": packed.getvalue()}
