"""A person's data as files. They take time to make, so callers run this off the event loop."""

import json
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from bot.game.server.privacy import Export
from bot.ui.core.message import Message


def export(data: Export) -> Message:
    records = json.dumps(data.records, ensure_ascii=False, indent=1)
    files: dict[str, str | bytes] = {"aester.json": records}
    if data.portraits:
        # One archive, since a message holds only ten files.
        packed = BytesIO()
        with ZipFile(packed, "w") as archive:
            for portrait in data.portraits:
                archive.writestr(ZipInfo(f"character-{portrait.id}.jpg"), portrait.jpeg)
        files["portraits.zip"] = packed.getvalue()
    return Message("Your data, from every server.", files=files)
