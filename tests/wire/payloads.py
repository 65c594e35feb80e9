"""The least that discord.py accepts as Discord's objects."""

from typing import NamedTuple

from bot.ui.incoming import INVITE_PERMISSIONS

APPLICATION = 900_000_000_000_000_001
TOKEN = "wire-test-token"
JOINED = "2024-01-01T00:00:00+00:00"
MANAGE_SERVER, EPHEMERAL = 1 << 5, 1 << 6
# View Channel, Send Messages, and Send Messages in Threads.
SPEAK = 1 << 10 | 1 << 11 | 1 << 38
VOICE, THREAD, PRIVATE_THREAD = 2, 11, 12


class Upload(NamedTuple):
    name: str
    content: bytes


def attachment(attachment_id, upload, port):
    url = f"http://127.0.0.1:{port}/attachments/{attachment_id}"
    details = {"filename": upload.name, "size": len(upload.content)}
    return {"id": str(attachment_id), "url": url, "proxy_url": url, **details}


def user(user_id):
    return {"id": str(user_id), "username": f"u{user_id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"bot": True}


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
    names = {"name": "aester", "description": "", "icon": None, "verify_key": ""}
    return {"id": str(APPLICATION), "owner": user(1), **flags, **names}


def channel(place):
    if place.guild_id is None:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    data = {"id": str(place.id), "guild_id": str(place.guild_id), "name": "deck", "type": 0}
    if place.voice:
        data |= {"type": VOICE, "bitrate": 64000, "user_limit": 0}
    if not place.thread:
        return data | {"position": 0, "permission_overwrites": []}
    states = {"archived": place.archived, "locked": place.locked}
    metadata = {**states, "auto_archive_duration": 60, "archive_timestamp": JOINED}
    counts = {"message_count": 0, "member_count": 0, "owner_id": "1", "parent_id": "1"}
    return data | {
        "type": PRIVATE_THREAD if place.unjoined else THREAD,
        "thread_metadata": metadata,
        **counts,
    }


def guild(guild_id, places):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(SPEAK), "position": 0}
    return {
        "id": str(guild_id),
        "name": "server",
        "roles": [everyone],
        "channels": [channel(place) for place in places if not place.thread],
        "members": [member(BOT)],
        "member_count": 4,
    }


def member(who):
    return {"user": who, "roles": [], "joined_at": JOINED, "flags": 0}


def uploads(body):
    """The files that a request names. Their bytes are not kept."""
    unkept = {"size": 0, "url": "", "proxy_url": ""}
    return [{**unkept, **file} for file in body.get("attachments") or ()]


def message(message_id, channel_id, body):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": BOT,
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "attachments": uploads(body),
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": JOINED,
        "edited_timestamp": None,
    }


def interaction(record, kind, data, user_id, *, navigator):
    place = record.place
    payload = {
        "id": str(record.id),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": record.token,
        "version": 1,
        "data": data,
        "channel": channel(place),
        "channel_id": str(place.id),
        "locale": "en-US",
        "attachment_size_limit": 10 * 2**20,
        "app_permissions": str(0 if place.forbidden else INVITE_PERMISSIONS.value),
    }
    if record.source:
        payload["message"] = record.source
    if place.guild_id is None:
        return payload | {"user": user(user_id)}
    granted = SPEAK | (MANAGE_SERVER if navigator else 0)
    sender = member(user(user_id)) | {"permissions": str(granted)}
    return payload | {"guild_id": str(place.guild_id), "member": sender}


def command(name, options, focused=None):
    root, *sub = name.split()
    kinds = {str: 3, int: 4, bool: 5, dict: 11}
    files = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    values = [
        {
            "name": key,
            "type": kinds[type(value)],
            "value": value["id"] if isinstance(value, dict) else value,
            "focused": key == focused,
        }
        for key, value in options.items()
    ]
    if sub:
        values = [{"name": sub[0], "type": 1, "options": values}]
    resolved = {"resolved": {"attachments": files}} if files else {}
    return {"id": "1", "name": root, "type": 1, "options": values, **resolved}
