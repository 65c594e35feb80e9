"""A person's data as files. Making them is slow, so callers do it off the event loop."""

import json
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from bot.display.message import Message
from bot.features.privacy.actions import Export
from bot.ui.downloads import download


def export(data: Export) -> Message:
    """Pack a person's records as JSON, and any portraits as a ZIP file."""
    files = download("aester.json", _json(data))
    if data.portraits:
        # One archive, since a message holds only ten files.
        packed = BytesIO()
        with ZipFile(packed, "w") as archive:
            for number, jpeg in data.portraits.items():
                archive.writestr(ZipInfo(f"character-{number}.jpg"), jpeg)
        files["portraits.zip"] = packed.getvalue()
    return Message("Your data, from every server.", files=files)


def _json(data: Export) -> Iterator[str]:
    """Write the export as one JSON object of lists, with a line for each record."""
    yield f'{{"user_id": {data.user_id}'
    for name, records in data.records:
        yield f',\n"{name}": ['
        for number, record in enumerate(records):
            yield f"{',' if number else ''}\n {json.dumps(record, ensure_ascii=False)}"
        yield "]"
    yield "}\n"
