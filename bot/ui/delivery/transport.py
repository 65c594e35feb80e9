"""The requests that carry a message.

They enter discord.py below its models, which would parse every reply into a message that nobody
reads. Its rate limits and retries still apply.
"""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from bot.ui import layout
from bot.ui.message import Message

# Changes one message through an interaction's token.
Edit = Callable[[Message], Awaitable[None]]

_EPHEMERAL_LAYOUT = layout.LAYOUT_FLAG | discord.MessageFlags(ephemeral=True).value
# A message from the first release still has content and embeds.
_REPLACING: dict[str, Any] = {"content": None, "embeds": [], "attachments": []}


class Transport:
    _session: aiohttp.ClientSession

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def open(self) -> None:
        """Tokens escape the global limit, so their requests skip the client's costly pacing."""
        self._session = aiohttp.ClientSession(
            connector=self._client.http.connector or None,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, channel_id: int, message: Message, nonce: str) -> int:
        request = _request(message, {"nonce": nonce, "enforce_nonce": True})
        return int((await self._client.http.send_message(channel_id, params=request))["id"])

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        request = _request(message, _REPLACING)
        await self._client.http.edit_message(channel_id, message_id, params=request)

    async def answer(
        self, interaction: discord.Interaction, message: Message, *, ephemeral: bool
    ) -> int | None:
        kind = InteractionResponseType.channel_message
        return await self._respond(interaction, _request(message, _privacy(ephemeral), kind))

    async def answer_with_edit(self, interaction: discord.Interaction, message: Message) -> None:
        kind = InteractionResponseType.message_update
        await self._respond(interaction, _request(message, _REPLACING, kind))

    async def _respond(
        self, interaction: discord.Interaction, request: MultipartParameters
    ) -> int | None:
        reply = await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=self._session, params=request
        )
        message_id = reply["interaction"].get("response_message_id")
        return int(message_id) if message_id else None

    async def follow_up(
        self, interaction: discord.Interaction, message: Message, *, ephemeral: bool
    ) -> int | None:
        sent = await async_context.get().execute_webhook(
            interaction.application_id,
            interaction.token,
            session=self._session,
            wait=True,
            with_components=True,
            **_request(message, _privacy(ephemeral))._asdict(),
        )
        return int(sent["id"]) if sent else None

    def editor(self, interaction: discord.Interaction, message_id: int | None = None) -> Edit:
        """Give a way to edit that message, or the first answer, which keeps only the token."""
        return partial(
            self._edit_by_token, interaction.application_id, interaction.token, message_id
        )

    async def _edit_by_token(
        self, application_id: int, token: str, message_id: int | None, message: Message
    ) -> None:
        adapter, request = async_context.get(), _request(message, _REPLACING)._asdict()
        if message_id:
            await adapter.edit_webhook_message(
                application_id,
                token,
                message_id,
                session=self._session,
                with_components=True,
                **request,
            )
        else:
            await adapter.edit_original_interaction_response(
                application_id, token, session=self._session, **request
            )


def _privacy(ephemeral: bool) -> dict[str, Any]:
    return {"flags": _EPHEMERAL_LAYOUT} if ephemeral else {}


def _request(
    message: Message, fields: dict[str, Any], answer: InteractionResponseType | None = None
) -> MultipartParameters:
    files = layout.attachments(message)
    body = layout.payload(message, files) | fields
    if files:
        body["attachments"] = [file.to_dict(number) for number, file in enumerate(files)]
    if answer:
        body = {"type": answer.value, "data": body}
    if not files:
        return MultipartParameters(body, None, None)
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": json.dumps(body)}]
    for number, file in enumerate(files):
        part = {"name": f"files[{number}]", "value": file.fp, "filename": file.filename}
        form.append(part | {"content_type": "application/octet-stream"})
    return MultipartParameters(None, form, files)
