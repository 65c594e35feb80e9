"""People who use the loopback Discord."""

import asyncio
from contextlib import suppress

from tests.support import components
from tests.wire import payloads
from tests.wire.world import ANSWER_SECONDS

COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
# Longer than a deferred answer takes when the database is locked.
PATIENCE = 15


def text(message):
    return message.get("content") or "\n".join(components.texts(message["components"]))


def controls(message):
    return components.controls(message["components"])


def button(message, label):
    return next((c for c in controls(message) if c.get("label") == str(label)), None)


async def until(source, condition, seconds):
    """The condition's value once it is true, looking again whenever the source changes."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                source.changed.clear()
                await source.changed.wait()
    return condition()


class Person:
    def __init__(self, discord, user_id, *, navigator=False):
        self.discord, self.id, self.navigator = discord, user_id, navigator
        # Interactions that a bot which was up throughout left unanswered.
        self.ignored = []

    async def interact(self, place, kind, data, source=None):
        gateway, world = self.discord.gateway, self.discord.world
        was_up, interruptions = gateway.up.is_set(), gateway.interruptions
        record = world.begin(place, source)
        payload = payloads.interaction(record, kind, data, self.id, navigator=self.navigator)
        await gateway.dispatch("INTERACTION_CREATE", payload)
        await until(record, lambda: record.results, ANSWER_SECONDS)
        undisturbed = was_up and interruptions == gateway.interruptions and not record.disturbed
        if record.answered_at is None and undisturbed:
            self.ignored.append(data)
        elif record.answered_at:
            await until(record, lambda: record.results, PATIENCE)
        return record

    async def run(self, place, name, /, **options):
        for key, value in options.items():
            if isinstance(value, payloads.Upload):
                options[key] = self.discord.attach(value)
        return await self.interact(place, COMMAND, payloads.command(name, options))

    async def complete(self, place, name, /, **options):
        """Ask for suggestions for the last option."""
        data = payloads.command(name, options, focused=list(options)[-1])
        return await self.interact(place, AUTOCOMPLETE, data)

    async def use(self, message, control, *values):
        place = self.discord.world.places[int(message["channel_id"])]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        return await self.interact(place, PRESS, data | {"values": list(values)}, message)

    async def submit(self, message, form, *labels, words=""):
        """Send a form that a message opened, with the options that start with those labels."""

        def filled(field):
            options = field.get("options", ())
            named = [one for one in options if one["label"].startswith(labels)][:1]
            picked = [one["value"] for one in named or options if named or one.get("default")]
            given = {"values": picked} if options else {"value": words}
            return {"type": field["type"], "custom_id": field["custom_id"], **given}

        fields = (one for one in form["components"] if "component" in one)
        parts = [{"type": one["type"], "component": filled(one["component"])} for one in fields]
        place = self.discord.world.places[int(message["channel_id"])]
        data = {"custom_id": form["custom_id"], "components": parts}
        return await self.interact(place, SUBMIT, data, message)

    async def press(self, message, label):
        return await self.use(message, button(message, label))

    async def pick(self, message, label):
        (menu,) = (control for control in controls(message) if "options" in control)
        value = next(o["value"] for o in menu["options"] if o["label"].startswith(label))
        return await self.use(message, menu, value)
