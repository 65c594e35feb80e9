"""A game as it is uploaded or downloaded: Markdown alone, or a ZIP that adds pictures."""

import binascii
import re
import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from posixpath import basename, dirname, join, normpath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bot.gamefile import game
from bot.gamefile.game import Game, GameFile
from bot.gamefile.outline import EMBEDDED
from bot.gamefile.reading import Mistakes, read_game
from bot.gamefile.writing import write_game
from bot.sheets.archives import ZIP, unpacked
from bot.sheets.results import Problem, Unreadable

# Shrinks a picture to a JPEG, or raises ValueError with what it expected.
Shrink = Callable[[bytes], bytes]

_UTF_8_NAME = 1 << 11
_DATA = re.compile(r"data:image/[\w.+-]+;base64,([A-Za-z0-9+/=]*+)")
_AS_MARKDOWN = (
    "A game is a Markdown file, and that is {}. Google Docs can open it, and gives Markdown under "
    "File, Download. /game run offers a starter file."
)
_DOCUMENTS = {"word/document.xml": "a Word document", "content.xml": "an OpenDocument file"}


def open_game(data: bytes, portrait: Shrink, illustration: Shrink) -> GameFile:
    """Read an uploaded game and shrink its pictures. Raises `Unreadable` or `Mistakes`."""
    if len(data) > game.FILE_BYTES:
        raise Unreadable(game.TOO_LARGE)
    files = _unpacked(data) if data.startswith(ZIP) else {"game.md": data}
    name = _markdown_among(files)

    def embedded(found: re.Match[str]) -> str:
        key = f"{EMBEDDED}{len(files)}"
        with suppress(binascii.Error):
            files[key] = b64decode(found[1])
        return key

    markdown = _DATA.sub(embedded, _text(files[name]))
    if len(markdown.encode()) > game.MARKDOWN_BYTES or markdown.count("\n") > game.MARKDOWN_LINES:
        size = f"{game.MARKDOWN_BYTES // 2**20} MB and {game.MARKDOWN_LINES:,} lines"
        raise Unreadable(f"A game's Markdown has at most {size}.")
    album = _Album(files, dirname(name), portrait, illustration)
    read = read_game(markdown, album)
    if sum(map(len, album.kept.values())) > game.PICTURE_BYTES:
        limit = game.PICTURE_BYTES // 2**20
        raise Unreadable(f"Once shrunk, a game's pictures take at most {limit} MB. Leave some out.")
    return replace(read, pictures={key: _base64(jpeg) for key, jpeg in album.kept.items()})


def _base64(data: bytes) -> str:
    return b64encode(data).decode()


def _key(path: str) -> str:
    """Normalise a path's case, slashes and accents, which differ between systems."""
    return unicodedata.normalize("NFC", normpath(path.replace("\\", "/"))).casefold()


def _name(part: ZipInfo) -> str:
    # Finder writes UTF-8 without saying so.
    with suppress(UnicodeError):
        if not part.flag_bits & _UTF_8_NAME:
            return _key(part.filename.encode("cp437").decode())
    return _key(part.filename)


def _unpacked(data: bytes, *, inner: bool = False) -> dict[str, bytes]:
    """Give a ZIP's files, except hidden ones, by their normalised paths.

    A ZIP that holds only another, as Notion exports, is opened once more, with `inner` set.
    """
    named = ((_name(part), content) for part, content in unpacked(data, game.UNPACKED_BYTES))
    # A Mac and Obsidian add hidden files of their own.
    files = {name: content for name, content in named if "/." not in f"/{name}"}
    only = next(iter(files.values())) if len(files) == 1 else b""
    return _unpacked(only, inner=True) if only.startswith(ZIP) and not inner else files


def _markdown_among(files: Mapping[str, bytes]) -> str:
    for name in files.keys() & _DOCUMENTS.keys():
        raise Unreadable(_AS_MARKDOWN.format(_DOCUMENTS[name]))
    found = [name for name in files if name.endswith((".md", ".markdown", ".md.txt"))]
    found = found or [name for name in files if name.endswith(".txt")]
    if len(found) != 1:
        named = f": {', '.join(map(basename, found[:5]))}" if found else ""
        raise Unreadable(
            f"A game's ZIP holds exactly one .md file, and this has {len(found)}{named}."
        )
    return found[0]


def _text(data: bytes) -> str:
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Unreadable(_AS_MARKDOWN.format("a PDF" if data[0] == ord("%") else "an RTF file"))
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistakes([Problem(line, "This is not UTF-8 text. Save it as UTF-8.")]) from error
    if re.search(r"^\\#\\# ", text, re.MULTILINE) and not re.search(r"^#+ ", text, re.MULTILINE):
        raise Unreadable(
            "Its headings were typed with # in Google Docs, which then put a backslash before "
            "each. Download the document as plain text instead, or use its heading styles."
        )
    return text


class _Album:
    """Finds an upload's pictures by name and shrinks each once. `kept` has the illustrations."""

    def __init__(
        self, files: Mapping[str, bytes], folder: str, portrait: Shrink, illustration: Shrink
    ) -> None:
        self._files, self._folder = files, folder
        self._portrait, self._illustration = portrait, illustration
        self._shrunk: dict[tuple[str, Shrink], bytes] = {}
        # The illustrations, by their digests.
        self.kept: dict[str, bytes] = {}

    def portrait(self, name: str) -> str:
        return _base64(self._jpeg(name, self._portrait))

    def picture(self, name: str) -> str:
        jpeg = self._jpeg(name, self._illustration)
        digest = sha256(jpeg).hexdigest()[:16]
        self.kept[digest] = jpeg
        return digest

    def _jpeg(self, name: str, shrink: Shrink) -> bytes:
        if (key := (self._path(name), shrink)) not in self._shrunk:
            self._shrunk[key] = shrink(self._files[key[0]])
        return self._shrunk[key]

    def _path(self, name: str) -> str:
        """Find a picture's path, relative to the Markdown or else by file name in any one folder.

        Raises ValueError if there is none, or several.
        """
        if (path := _key(join(self._folder, name))) in self._files:
            return path
        found = [one for one in self._files if basename(one) == basename(path)]
        if len(found) == 1 and "://" not in name:
            return found[0]
        if not name.isascii() and not all(map(str.isascii, self._files)):
            raise ValueError("named with A to Z, since this ZIP has garbled the other letters")
        raise ValueError("the name of a picture that is in a ZIP together with this file")


def pack_game(saved: Game, pictures: Mapping[str, str]) -> Mapping[str, str | bytes]:
    """Give {file name: content} for a game: “game.md”, or “game.zip” if it has pictures.

    The same game always gives the same bytes.
    """
    markdown, files = write_game(saved, pictures)
    if not files:
        return {"game.md": markdown}
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in {"game.md": markdown.encode(), **files}.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return {"game.zip": packed.getvalue()}
