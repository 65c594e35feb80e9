"""Opening an upload (text, a workbook or a document) as rows of cells."""

import re
import warnings
from dataclasses import dataclass, field, replace
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

from bot import limits
from bot.sheets.archives import DAMAGED, ZIP, unpacked
from bot.sheets.results import Problem, Row, Unreadable, Weight
from bot.sheets.separators import rows_of

TOO_LARGE = f"That file is larger than the limit of {limits.FILE_BYTES // 1024**2} MB."
_NOT_UNICODE = (
    "That file was not saved as Unicode, so it was read as Western European text. If a letter "
    "looks wrong, save it again as UTF-8 (in Excel, “CSV UTF-8” or .xlsx) and import that."
)
_COPY = "Open it, copy the text and paste it, or save it as plain text (.txt)."
_OTHER_FORMATS = {
    rb"\s*%PDF-": "That is a PDF. Open it, copy the text, and paste it or save it as .txt.",
    rb"\{\\rtf": f"That is a rich text (RTF) document. {_COPY}",
    rb"\xd0\xcf\x11\xe0": "That is an old or password-protected Word or Excel file. "
    "Save it as .docx or .xlsx, with no password.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF": "That is a picture. Type or paste the sheet as text.",
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|\?xml)": f"That is a web page or XML. {_COPY}",
}
# The file that identifies each kind of archive, and the module in `formats` that opens it.
_ARCHIVES = {"xl/workbook.xml": "xlsx", "word/document.xml": "docx", "content.xml": "ods"}
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[AP]M)?"
# What a chat adds to a message that is copied out of it.
_DATE = r"[\d/., -]{0,14}"
_CHAT = re.compile(
    rf"^(?:\[{_DATE}{_TIME}{_DATE}\]|{_DATE} {_TIME} -) [^:]{{1,40}}: "
    r"| ?\(edited\)$",
    re.IGNORECASE,
)


@dataclass
class Opened:
    """An upload's rows by tab title, what was dropped in opening it, and its text if it is text."""

    tabs: dict[str, list[Row]]
    left_out: list[Problem] = field(default_factory=list)
    text: str | None = None


def open_text(text: str) -> Opened:
    # Discord's “ansi” code blocks colour their text with terminal codes.
    lines = re.sub(r"^\ufeff|\x1b\[[\d;]*m", "", text).splitlines()
    kept = [_CHAT.sub("", line) for line in lines[: limits.LINES_PER_FILE + 1]]
    chat = Problem(0, "A chat's times, senders and “(edited)” are left out.", Weight.GUESS)
    return Opened({"": list(rows_of(kept))}, [chat] * (kept != lines), text)


def open_file(data: bytes) -> Opened:
    # The bot reads files in a child process, and so never loads the large libraries itself.
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415

    if len(data) > limits.FILE_BYTES:
        raise Unreadable(TOO_LARGE)
    if data.startswith(ZIP):
        return _open_archive(data)
    for signature, refusal in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise Unreadable(refusal)
    if not data:
        raise Unreadable("That file is empty.")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if text is None or len(re.findall(r"[\x00-\x08]", text[:10_000])) > 2:
        raise Unreadable(
            "That file is not plain text. Save it as UTF-8 text or .xlsx, or paste it."
        )
    opened = open_text(text)
    # Code pages agree on Word's quotes and dashes, but not on letters.
    if not str(decoded.original_encoding).startswith("utf") and re.search(r"[^\W\x00-\x7f]", text):
        opened.left_out.append(Problem(0, _NOT_UNICODE, Weight.GUESS))
    return opened


def _open_archive(data: bytes) -> Opened:
    parts = {part.filename: content for part, content in unpacked(data, limits.UNPACKED_BYTES)}
    kind = next((kind for part, kind in _ARCHIVES.items() if part in parts), None)
    if kind is None:
        raise Unreadable(
            "That is an archive, or a Pages or Numbers file. "
            "Save a spreadsheet as .xlsx or .csv, and a document as .docx or .txt."
        )
    # The libraries trust an archive's own sizes, so they get one whose sizes are true.
    with ZipFile(honest := BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened: Opened = import_module(f"bot.sheets.formats.{kind}").read(honest.getvalue())
    except (Unreadable, MemoryError):
        raise
    except Exception as error:
        # A damaged file fails in the libraries with errors of almost any type.
        raise Unreadable(DAMAGED) from error
    return opened


def unescaped(opened: Opened) -> Opened:
    """Undo Markdown's escapes in the rows, such as Google Docs' “\\-”, except between backticks."""
    from markdown_it.common.utils import unescapeAll  # noqa: PLC0415

    def read(text: str) -> str:
        parts = re.split(r"((?<!\\)`[^`]+`)", text)
        return "".join(part if at % 2 else unescapeAll(part) for at, part in enumerate(parts))

    rows = [
        replace(row, cells=list(map(read, row.cells)), text=row.text and read(row.text))
        for row in opened.tabs[""]
    ]
    return replace(opened, tabs={"": rows})
