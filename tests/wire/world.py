"""What the loopback Discord remembers, and the rules that it holds a bot to."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.ui.responder import WORKING
from tests.support.components import LAYOUT_FLAG
from tests.support.limits import check_message, only_resets, unknown_emoji
from tests.wire import payloads

ANSWER_SECONDS, TOKEN_SECONDS, NONCE_SECONDS = 3, 15 * 60, 120
DISCORD_EPOCH_MS = 1_420_070_400_000


class ApiError(Exception):
    def __init__(self, status, code, errors=None):
        self.status, self.code, self.errors = status, code, errors


def validate(body):
    try:
        check_message({"allowed_mentions": {}} | body)
    except AssertionError as error:
        reason = {"code": "INVALID", "message": str(error)[:80]}
        raise ApiError(400, 50035, {"body": {"_errors": [reason]}}) from error


@dataclass
class Place:
    """A channel, a thread or a DM."""

    id: int
    guild_id: int | None
    recipient: int | None = None
    thread: bool = False
    # A private thread that the bot has not been added to.
    unjoined: bool = False
    voice: bool = False
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    forbidden: bool = False
    # Requests for it wait until this is cleared.
    stalled: bool = False
    refusals: int = 0
    messages: dict = field(default_factory=dict)
    # Those that the bot has deleted.
    removed: list = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def broken(self):
        return self.locked or self.deleted or self.forbidden


@dataclass
class Interaction:
    id: int
    place: Place
    source: dict | None
    sent_at: float
    answered_at: float | None = None
    original: dict | None = None
    disturbed: bool = False
    # Every message that it created or edited, in order, and its autocomplete choices.
    results: list = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self):
        return f"interaction-secret-{self.id}"


class World:
    def __init__(self):
        self.guilds, self.places, self.dms = {}, {}, {}
        self.interactions, self.nonces, self.commands, self.emojis = {}, {}, [], []
        # Servers that have the commands but not the bot, and people who have left theirs.
        self.botless, self.departed = set(), set()
        # How many seconds Discord's clock is behind the host's.
        self.behind = 0
        # The benchmark spares the load's core from checking each message.
        self.strict = True
        self._skew = 0
        self._last_id = 0

    def now(self):
        return time.monotonic() + self._skew

    def age(self, seconds):
        """Let tokens and nonces grow old, as in a long outage, without waiting."""
        self._skew += seconds

    def snowflake(self):
        milliseconds = int((time.time() - self.behind) * 1000)
        self._last_id = max(self._last_id + 1, milliseconds - DISCORD_EPOCH_MS << 22)
        return self._last_id

    def add_place(self, guild_id, **traits):
        place = Place(self.snowflake(), guild_id, **traits)
        self.places[place.id] = place
        if guild_id and guild_id not in self.botless:
            self.guilds.setdefault(guild_id, []).append(place)
        return place

    def dm(self, user_id):
        if user_id not in self.dms:
            self.dms[user_id] = self.add_place(None, recipient=user_id)
        return self.dms[user_id]

    def begin(self, place, source):
        record = Interaction(self.snowflake(), place, source, self.now())
        self.interactions[record.token] = record
        return record

    def reachable(self, channel_id):
        place = self.places[channel_id]
        place.refusals += place.broken
        if place.deleted:
            raise ApiError(404, 10003)
        if place.forbidden or place.unjoined or place.guild_id in self.botless:
            raise ApiError(403, 50001)
        return place

    def history(self, channel_id, after, limit):
        """Newest first. A voice channel's chat needs Connect, which the invite does not ask for."""
        place = self.reachable(channel_id)
        later = [message for message in place.messages.values() if int(message["id"]) > after]
        return [] if place.voice else later[:limit][::-1]

    def member(self, user_id):
        if user_id in self.departed:
            raise ApiError(404, 10007)
        return payloads.member(payloads.user(user_id))

    def check_emoji(self, body):
        if self.strict and (why := unknown_emoji(body, {int(one["id"]) for one in self.emojis})):
            raise ApiError(400, 50035, why)

    def create(self, place, body):
        if self.strict:
            validate(body)
        message = payloads.message(self.snowflake(), place.id, body)
        if not message["flags"] & payloads.EPHEMERAL:
            place.messages[message["id"]] = message
            place.archived = False
            place.changed.set()
        return message

    def send(self, channel_id, body):
        place = self.reachable(channel_id)
        if place.locked:
            raise ApiError(403, 160005)
        nonce = body.get("nonce")
        if len(nonce or "") > 25:
            raise ApiError(400, 50035)
        used_at, earlier = self.nonces.get(nonce, (None, None))
        if earlier and body.get("enforce_nonce") and self.now() - used_at < NONCE_SECONDS:
            return earlier
        message = self.create(place, body)
        self.nonces[nonce] = self.now(), message
        return message

    def edit(self, place, message, body):
        if message is None:
            raise ApiError(404, 10008)
        if not message["flags"] & payloads.EPHEMERAL and (place.locked or place.archived):
            raise ApiError(403, 160005) if place.locked else ApiError(400, 50083)
        if self.strict:
            validate(body)
        layout = body.get("flags", 0) & LAYOUT_FLAG
        if message["flags"] & LAYOUT_FLAG and not layout:
            raise ApiError(400, 50035)
        message["flags"] |= layout
        if "attachments" in body:
            message["attachments"] = payloads.uploads(body)
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        place.changed.set()
        return message

    def delete(self, place, message_id):
        if message_id not in place.messages:
            raise ApiError(404, 10008)
        if place.locked or place.archived:
            raise ApiError(403, 160005) if place.locked else ApiError(400, 50083)
        place.removed.append(place.messages.pop(message_id))
        place.changed.set()

    def answer(self, token, body):
        record = self.interactions.get(token)
        if record and record.answered_at:
            raise ApiError(400, 40060)
        if record is None or self.now() - record.sent_at > ANSWER_SECONDS:
            raise ApiError(404, 10062)
        data = body.get("data") or {}
        resets = only_resets(body)
        if self.strict and body["type"] in (4, 7) and not resets:
            validate(data)
        record.answered_at = self.now()
        match 6 if resets else body["type"]:
            case 4:
                record.original = self.create(record.place, data)
                if data.get("content") != WORKING:
                    self.report(record, record.original)
            case 5:
                # A deferral has no content yet, so no rule for messages applies.
                thinking = payloads.message(self.snowflake(), record.place.id, data)
                record.original = thinking | {"loading": True}
            case 6:
                record.original = record.source
            case 7:
                record.original = self.report(record, self.edit(record.place, record.source, data))
            case _:
                self.report(record, data)
        message_id = record.original and record.original["id"]
        return {"interaction": {"id": str(record.id), "response_message_id": message_id}}

    def by_token(self, token):
        record = self.interactions.get(token)
        if record is None or record.answered_at is None:
            raise ApiError(404, 10015)
        if self.now() - record.sent_at > TOKEN_SECONDS:
            raise ApiError(401, 50027)
        return record

    def follow_up(self, token, body):
        record = self.by_token(token)
        if record.original and record.original.get("loading"):
            # Deprecated by Discord, and so refused here.
            raise ApiError(400, 0)
        return self.report(record, self.create(record.place, body))

    def _of_token(self, record, message_id):
        """A token reaches @original and, by their ids, the messages that were sent with it."""
        own = {one.get("id"): one for one in (record.original, *record.results) if one}
        own.pop(record.source and record.source["id"], None)
        message = record.original if message_id == "@original" else own.get(message_id)
        if message is None or any(one["id"] == message["id"] for one in record.place.removed):
            raise ApiError(404, 10008)
        return message

    def edit_by_token(self, token, message_id, body):
        record = self.by_token(token)
        message = self._of_token(record, message_id)
        if message is record.original:
            message.pop("loading", None)
            return self.report(record, self.edit(record.place, message, body))
        if record.place.deleted:
            raise ApiError(404, 10003)
        return self.edit(record.place, message, body)

    def delete_by_token(self, token, message_id):
        record = self.by_token(token)
        if record.place.deleted:
            raise ApiError(404, 10003)
        self.delete(record.place, self._of_token(record, message_id)["id"])

    def report(self, record, result):
        record.results.append(result)
        record.changed.set()
        return result
