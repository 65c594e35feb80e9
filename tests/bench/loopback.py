"""The loopback Discord, with attachments to download and uploads of any size."""

import json
from collections import Counter

from aiohttp import web

from tests.wire import payloads
from tests.wire.people import COMMAND
from tests.wire.server import Discord

ATTACHMENT = 11


def is_global(path):
    """Whether a request counts against Discord's global limit."""
    return path.split("/")[1] not in ("interactions", "webhooks")


class Loopback(Discord):
    def __init__(self):
        super().__init__(rate_limits=False)
        self.uploads = Counter()
        self._attachments = {}

    async def _handle(self, request):
        if request.path in self._attachments:
            return web.Response(body=self._attachments[request.path])
        return await super()._handle(request)

    async def _body(self, request):
        if request.content_type != "multipart/form-data":
            return await super()._body(request)
        body = None
        async for part in await request.multipart():
            if part.name == "payload_json":
                body = json.loads(await part.read())
                continue
            self.uploads["files"] += 1
            while chunk := await part.read_chunk(2**16):
                self.uploads["bytes"] += len(chunk)
        return body

    async def run_with_file(self, person, place, name, option, file, **options):
        """A subcommand, with a file's name and bytes as one option."""
        (file_name, content), file_id = file, str(self.world.snowflake())
        self._attachments[f"/attachments/{file_name}"] = content
        url = f"http://127.0.0.1:{self.port}/attachments/{file_name}"
        described = {"id": file_id, "filename": file_name, "size": len(content)}
        data = payloads.command(name, options)
        data["options"][0]["options"].append({"name": option, "type": ATTACHMENT, "value": file_id})
        data["resolved"] = {"attachments": {file_id: described | {"url": url, "proxy_url": url}}}
        return await person.interact(place, COMMAND, data)
