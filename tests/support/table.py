"""A simulated server with the real bot in it, and people who use it as they would Discord."""

import pickle
import re
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.http import router
from simcord.results import ResponseMessage

from bot import child
from bot.client import create_bot
from bot.settings import Settings
from bot.ui.incoming import INVITE_PERMISSIONS
from tests.support import components
from tests.support.chance import Loaded
from tests.support.limits import check_conversation, only_resets
from tests.support.refusals import strict_dispatch
from tests.support.sheets import sheet

MINUTE, HOUR, DAY = 60, 3600, 86400


class Shown(ResponseMessage):
    """A message as it is now, with its words as a reader sees them."""

    @property
    def raw(self):
        if self.deleted:
            return ""
        # Only a message from the first release has embeds.
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.title, embed.description]
            parts += [f"{field.name}: {field.value}" for field in embed.fields]
            parts.append(embed.footer.text)
        return "\n".join(filter(None, [*parts, *components.texts(self.components)]))

    @property
    def text(self):
        return re.sub(
            r"\\(.)|\*\*| <:hand_\w+:\d+>|[\u2067\u2069]", lambda match: match[1] or "", self.raw
        )

    @property
    def controls(self):
        return [] if self.deleted else components.controls(self.components)

    @property
    def pictures(self):
        """The alt text of each."""
        return [picture["description"] for picture in components.pictures(self.components)]

    @property
    def labels(self):
        return [control["label"] for control in self.controls if "options" not in control]

    @property
    def options(self):
        return [option for control in self.controls for option in control.get("options", [])]

    @property
    def selected(self):
        return [option["label"] for option in self.options if option.get("default")]

    @property
    def deleted(self):
        return self.id not in self._env.backend.messages.get(self.channel_id, {self.id})

    @property
    def closed(self):
        """Whether it is a prompt that takes no more throws."""
        return re.match(r"-# .*ontest.* is over", self.text) and "0" not in self.labels

    @property
    def pinged(self):
        return set(self._message.ping_user_ids) | set(self._message.ping_role_ids)

    def frozen(self):
        """A copy that keeps today's first five rows, as on a phone that has missed an edit."""
        message = self._message
        rows = [row for row in message.components if row["type"] == components.ROW]
        copy = self._env.backend.create_message(
            message.channel_id, message.author_id, "A copy", components=rows[:5]
        )
        return Shown(self._env, copy)

    async def file(self):
        return (await self.data()).decode()

    async def data(self):
        (attachment,) = self.attachments
        return await attachment.read()

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Opened:
    """A modal."""

    def __init__(self, result):
        self.result = result
        parts = [part for part in result.modal["components"] if "component" in part]
        self.text = parts[-1]["component"].get("value") or ""
        self.menus = {it["label"]: it["component"] for it in parts if "options" in it["component"]}
        self.has_text = len(parts) > len(self.menus)

    def options(self, label):
        return [option["label"] for option in self.menus[label]["options"]]

    @property
    def selected(self):
        options = (option for menu in self.menus.values() for option in menu["options"])
        return [option["label"] for option in options if option.get("default")]

    def values(self, labels):
        """Give each menu's picks: the options that start with those labels, or else its own."""
        picks, left = {}, list(labels)
        for menu in self.menus.values():
            named = []
            for label in list(left):
                if found := [o for o in menu["options"] if o["label"].startswith(label)]:
                    named += found[:1]
                    left.remove(label)
                if len(named) == menu["max_values"]:
                    break
            chosen = named or [option for option in menu["options"] if option.get("default")]
            picks[menu["custom_id"]] = [option["value"] for option in chosen]
        assert not left, f"no menu offers {left}"
        return picks


class Person:
    def __init__(self, table, name, roles=(), guild=None):
        self.table = table
        self.user = table.env.create_user(name)
        self.member = (guild or table.guild).add_member(self.user, roles=roles)
        self.id = self.user.id
        self.channel = table.channel
        self.effort = Counter()
        self._picked = {}

    def _answer(self, result):
        """What the person is left looking at: a modal, their private answer, or the public one."""
        assert result.acknowledged
        if result.modal:
            return Opened(result)
        answers = [answer for answer in (result.response, *result.followups) if answer]
        callbacks = (r for r in reversed(self.table.env.http_requests) if "/callback" in r.path)
        if result.followups and only_resets(next(callbacks).json):
            answers = result.followups
        chosen = next((answer for answer in answers if answer.ephemeral), answers[0])
        return Shown(self.table.env, chosen._message)

    def _at(self, message):
        in_dm = self.table.env.backend.get_channel(message.channel_id).guild_id is None
        return self.user if in_dm else self.member

    async def run(self, command, /, where=None, **options):
        self.effort["commands"] += 1
        return self._answer(await self.member.slash(where or self.channel, command, **options))

    async def run_in_dm(self, command, /, **options):
        return self._answer(await self.user.slash(command, **options))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def suggested(self, command, option, typed=""):
        """The value that picking the first suggestion sends."""
        return (await self.member.autocomplete(self.channel, command, option, typed))[0]["value"]

    async def press(self, message, label):
        self.effort["presses"] += 1
        return self._answer(await self._at(message).click(message, label=str(label)))

    async def pick(self, message, *labels, menu=""):
        """Choose options, each by the start of its label, in the first menu that has them.

        A menu of one option is a button.
        """
        self.effort["presses"] += 1
        for control in message.controls:
            options = control.get("options", [])
            found = [next((o for o in options if o["label"].startswith(x)), None) for x in labels]
            if options and all(found) and menu in control["placeholder"]:
                values = [option["value"] for option in found]
                pick = control["custom_id"], values, self.table.edits[message.id]
                assert self._picked.get(message.id) != pick, "Discord sends no pick twice"
                self._picked[message.id] = pick
                actor = self._at(message)
                return self._answer(
                    await actor.select(message, values, custom_id=control["custom_id"])
                )
            if "#" in control["custom_id"] and menu in control["label"] + "Choose":
                shown = control["label"], control["label"].partition(": ")[2]
                if len(labels) == 1 and any(one.startswith(labels[0]) for one in shown):
                    click = self._at(message).click(message, custom_id=control["custom_id"])
                    return self._answer(await click)
        raise AssertionError(f"no menu offers {labels}: {message.options}")

    async def fill(self, form, *labels, text=None):
        """Submit a form with those options picked, and the rest left as it was filled in."""
        self.effort["forms"] += 1
        self.effort["typed"] += bool(text)
        values = form.values(labels) | ({"text": text or form.text} if form.has_text else {})
        return self._answer(await self.member.submit_modal(form.result, values))

    async def act(self, label):
        """Press Act on the newest post that has it, and then a button of the panel."""
        return await self.press(await self.open_act(), label)

    async def open_act(self):
        posts = reversed(self.table.posts(self.channel))
        return await self.press(next(post for post in posts if "Act" in post.labels), "Act")

    async def submit(self, form, text):
        self.effort["forms"] += 1
        in_dm = (
            self.table.env.backend.get_channel(form.result._interaction.channel_id).guild_id is None
        )
        actor = self.user if in_dm else self.member
        return self._answer(await actor.submit_modal(form.result, {"text": text}))

    async def register(self, text):
        return await self.submit(await self.run("dossier new"), text)

    async def attack(self, target, skill="Saber", weapon="deadly", **options):
        return await self.run("attack", target=target, skill=skill, weapon=weapon, **options)

    async def declare(self, target, *terms, **options):
        """Attack, and give the card."""
        await self.attack(target, *terms, **options)
        return self.table.posts(options.get("where") or self.channel)[-1]

    async def defend(self, card, skill, fingers):
        prompt = await self.press(card, "Respond")
        return await self.press(await self.pick(prompt, skill), fingers)

    async def more(self, message, label):
        """Press a button that is behind More, unless the message has it."""
        behind = message if label in message.labels else await self.press(message, "More")
        return await self.press(behind, label)

    async def behind_act(self, post, label):
        return await self.press(await self.press(post, "Act"), label)

    async def working(self, message):
        return await self.press(message, "More")

    async def rule(self, message, ruling):
        menu = await self.more(message, "Make a ruling")
        return await self.confirmed(await self.pick(menu, ruling))

    async def rule_by_command(self, ruling, **options):
        return await self.confirmed(await self.run("navigator rule", ruling=ruling, **options))

    async def confirmed(self, answer):
        """Go through with a ruling, if its effects are shown first."""
        return await self.press(answer, "Confirm") if "Rule this?" in answer else answer

    async def name_defence(self, message, skill):
        return await self.pick(await self.rule(message, "Name the defence"), skill)

    async def slay(self, character, **options):
        """Slay and confirm. Give the notice, or else what the Navigator is left looking at."""
        asked = await self.run("navigator slay", character=character, **options)
        if "Slay" not in asked.labels:
            return asked
        answer = await self.press(asked, "Slay")
        return (
            self.table.posts(options.get("where") or self.channel)[-1]
            if answer.text == "Done."
            else answer
        )

    async def describe(self, prompt, text, label="Describe"):
        return await self.submit(await self.press(prompt, label), text)

    async def undo(self, **options):
        return await self.press(await self.run("navigator undo", **options), "Undo")

    def dms(self):
        return self.table.posts(self.user.dm_channel)


def _count_edits(backend):
    edits, edit = Counter(), backend.edit_message

    def counted(channel_id, message_id, *changes, **more):
        edits[message_id] += 1
        return edit(channel_id, message_id, *changes, **more)

    backend.edit_message = counted
    return edits


class Table:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        env.backend.bot_user.name = "aester"
        self.chance = env.bot.runtime.game.rng = Loaded()
        self.edits = _count_edits(env.backend)
        self.guild = self.new_server()
        self.channel = self.guild.create_text_channel("deck")
        self.ada, self.bob, self.cy = (Person(self, name) for name in ("ada", "bob", "cy"))
        self.nav = self.navigator("nav")

    def new_server(self):
        """Where the bot has only what its invite link asks for."""
        guild, backend = self.env.create_guild(), self.env.backend
        everyone = backend.get_guild(guild.id).roles[guild.id]
        basics = discord.Permissions(view_channel=True, use_application_commands=True)
        basics.send_messages_in_threads = True
        backend.edit_role(guild.id, everyone.id, {"permissions": basics.value | 1 << 11 | 1 << 16})
        self.grant(guild, INVITE_PERMISSIONS)
        return guild

    def grant(self, guild, permissions):
        backend = self.env.backend
        for role_id in backend.get_member(guild.id, backend.bot_user.id).role_ids:
            backend.edit_role(guild.id, role_id, {"permissions": permissions.value})

    def close_threads(self):
        """Take from @everyone, and so from a bot without its own, the right to post in threads."""
        everyone = self.env.backend.get_guild(self.guild.id).roles[self.guild.id]
        left = discord.Permissions(everyone.permissions)
        left.send_messages_in_threads = False
        self.env.backend.edit_role(self.guild.id, everyone.id, {"permissions": left.value})

    async def deny(self, channel, person, **denied):
        overwrite = Overwrite(person.id, 1, 0, discord.Permissions(**denied).value)
        self.env.backend.set_overwrite(channel.id, overwrite)
        await self.env.settle()

    def navigator(self, name, guild=None):
        guild = guild or self.guild
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        return Person(self, name, [role], guild)

    async def player(self, name):
        person = Person(self, f"player{len(self.env.backend.users)}")
        await person.register(sheet(name))
        return person

    async def thread(self, parent=None, *, joined=True, **options):
        backend = self.env.backend
        thread = backend.create_thread((parent or self.channel).id, "aside", self.ada.id, **options)
        if joined:
            backend.add_thread_member(thread.id, backend.bot_user.id)
        await self.env.settle()
        return ChannelHandle(self.env, self.guild, thread)

    def leave(self, person):
        """Silently, as it is for a bot without the members intent."""
        del self.env.backend.get_guild(self.guild.id).members[person.id]

    def posts(self, channel=None):
        messages = self.env.backend.messages[(channel or self.channel).id].values()
        return [Shown(self.env, message) for message in messages if not message.is_ephemeral]

    @property
    def last(self):
        return self.posts()[-1]

    @property
    def card(self):
        """The newest card of a contest that is open."""
        return next(
            post
            for post in reversed(self.posts())
            if post.labels[:1] == ["Respond"] and "More" in post.labels
        )

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.settings.aester_database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    def points(self, name):
        return self.query("SELECT points FROM characters WHERE name = ? ORDER BY -id", name)[0][0]

    async def wait(self, seconds):
        while seconds > 0:
            await self.env.advance_time(min(seconds, DAY))
            seconds -= DAY

    async def restart(self, down_for=0, *, crash=False):
        runtime = self.env.bot.runtime
        if crash:
            runtime.closing = True
            runtime._clear_alarm()
            await runtime.game.database.close()
        else:
            with self.env.time_context():
                await runtime.close()
        await self.wait(down_for)
        bot = create_bot(self.settings)
        bot.runtime.game.rng = self.chance
        await self.env.restart_bot(bot)

    async def exchange(self, throws=(1, 2), defence="Dodge", **attack):
        """Ada attacks Bob with Saber GREAT, by default against Dodge GOOD and for a hit."""
        prompt = await self.ada.attack("Bob", **attack)
        card = self.last
        await self.ada.press(prompt, throws[0])
        await self.bob.defend(card, defence, throws[1])
        return self.last


async def _call_here(work):
    """As in a child process, without the half second that starting one takes."""
    return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))()))


class _Brisk(simcord.Env):
    """Looks every millisecond whether the bot has finished, where simcord waits for 50."""

    async def _settle_internal(self, **terms):
        await super()._settle_internal(**terms | {"idle": 0.001})


@asynccontextmanager
async def open_table(database):
    settings = Settings(_env_file=None, aester_database=database)
    # Not simcord.run, which must end in the context that it began in; a fixture does not.
    env = _Brisk(create_bot(settings))
    with patch.object(child, "run", _call_here), patch.object(router, "dispatch", strict_dispatch):
        await env.start()
        try:
            table = Table(env, settings)
            await env.settle()
            yield table
        finally:
            with env.time_context():
                await env.bot.runtime.close()
            await env.shutdown()
    env.raise_errors()
    check_conversation(env.http_requests)
