"""One short game: its people and places, the ways to act in it, and a record of each step."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bot.display.presses import SUFFIX, Press
from bot.rules.contest import FINGERS
from tests.random_play.steps import Control, Drawn, Step, listening
from tests.random_play.words import Style, Words
from tests.support import components
from tests.support.limits import only_resets
from tests.support.table import Person, Shown

THROWS = (Press.THROW, Press.ENTER_THROW, Press.SPAR, Press.TOURNEY_THROW)


@dataclass(frozen=True)
class Finding:
    # The same for every case of one fault.
    kind: str
    detail: str
    seed: int
    # The steps up to it.
    trail: list[str]


@dataclass
class Record:
    seed: int
    findings: dict[str, Finding] = field(default_factory=dict)
    trail: list[str] = field(default_factory=list)
    used: Counter = field(default_factory=Counter)
    # For twins: how many steps were compared, and how many there were.
    twinned: tuple[int, int] = (0, 0)

    def report(self, kind, detail=""):
        if kind not in self.findings:
            self.findings[kind] = Finding(kind, str(detail), self.seed, list(self.trail))


class Chance(Random):
    """The bot's generator. The ids of secret rows come from a stream of their own."""

    def __init__(self, seed):
        super().__init__(seed)
        self._secret = Random(-seed)
        # Turns each throw that is drawn into the one that the bot gets.
        self.throw = None

    def choice(self, options):
        if self.throw and options == FINGERS:
            return self.throw(super().choice)
        return super().choice(options)

    def randrange(self, *bounds):
        return self._secret.randrange(*bounds)

    def randint(self, least, most):
        return super().randrange(least, most + 1)


def _brief(value):
    """Shorten a value for the trail. Of a file, which is a name and bytes, show the bytes."""
    return repr(value[1] if isinstance(value, tuple) else value)[:30]


class Game:
    def __init__(self, table, database, seed, *, compared=False, mirrored=False, twin=False):
        """Set the server up.

        A `compared` game is played twice, and once `mirrored`: with every throw 5 minus it.
        In a `twin` the random player does nothing secret.
        """
        self.table, self.compared, self._mirrored, self.twin = table, compared, mirrored, twin
        self._database = database
        self.rng, self.record, self.checks = Random(seed), Record(seed), []
        self.words = Words(self.rng, self.rng.choice([Style.PLAIN, *Style]))
        self.chance = table.chance = table.env.bot.runtime.game.rng = Chance(seed)
        if mirrored:
            self.chance.throw = lambda draw: max(FINGERS) - draw(FINGERS)
        self.role = table.guild.create_role("Navigators")
        self.admins = [table.nav, table.navigator("nav2")]
        self.role_holder = Person(table, "dee", [self.role])
        self.people = [table.ada, table.bob, table.cy, self.role_holder, *self.admins]
        # Those who have left the server.
        self.away = []
        for person in self.people:
            member = table.env.backend.get_member(table.guild.id, person.id)
            member.nick = self.words.new(32, person.id)
        self.stages = [table.channel, table.guild.create_text_channel("hold")]
        self.office = table.guild.create_text_channel("office")
        self.thread = None
        self.last = Step("start")
        # Each message with controls as it is now, and every version of those.
        self.on_screen, self.ever_drawn = {}, []
        self._rows = {}

    @property
    def places(self):
        return [*self.stages, self.thread, self.office]

    @property
    def now(self):
        return self.table.env.now().timestamp()

    @property
    def version(self):
        """A number that changes whenever the bot writes to its database."""
        return self.column("PRAGMA data_version")[0]

    def check(self, kind):
        return next(check for check in self.checks if isinstance(check, kind))

    def person(self, user_id):
        """Find someone who is on the server."""
        return next((person for person in self.people if person.id == user_id), None)

    def scene_at(self, channel_id):
        """Find the id of the scene that runs in a channel, or in the one above a thread."""
        running = dict(self.query("SELECT channel_id, id FROM scenes WHERE ended_at IS NULL"))
        above = self.table.channel.id if channel_id == self.thread.id else None
        return running.get(channel_id) or running.get(above)

    def newest(self, name, place=None):
        """Find the newest control of that name on a public message, or None."""
        for drawn in reversed(self.on_screen.values()):
            if not drawn.viewer and (place is None or drawn.message.channel_id == place.id):
                for control in drawn.controls:
                    if control.name == name:
                        return control
        return None

    def query(self, sql, *parameters):
        return self._database.execute(sql, parameters).fetchall()

    def column(self, sql, *parameters):
        return [value for (value,) in self.query(sql, *parameters)]

    @property
    def role_navigates(self):
        return self.role.id in self.column("SELECT navigator_role_id FROM guilds")

    @property
    def navigators(self):
        return [*self.admins, *([self.role_holder] if self.role_navigates else [])]

    async def run(self, person, command, /, where=None, **options):
        where = where or self.table.channel
        if where.id == person.user.dm_channel.id:
            work, place = person.user.slash(command, **options), "a DM"
        else:
            work, place = person.member.slash(where, command, **options), where.name
        given = " ".join(f"{name}:{_brief(value)}" for name, value in options.items())
        said = f"runs /{command} {given} in {place}"
        call = "run", (person, command, where), options
        return await self._step(Step(f"/{command}", person, call, where.id, options), said, work)

    async def complete(self, person, command, option, typed):
        step = Step("autocomplete", person, ("complete", (person, command, option, typed), {}))

        async def work():
            channel = self.table.channel
            step.suggestions = await person.member.autocomplete(channel, command, option, typed)

        return await self._step(step, f"types {typed!r} in /{command} {option}", work())

    async def press(self, person, control, values=None):
        stored, custom_id = control.message._message, control.custom_id
        if self._mirrored and control.name in THROWS:
            mirror = str(max(FINGERS) - int(control.label))
            (custom_id,) = (c.custom_id for c in control.beside if c.label == mirror)

        async def work():
            # simcord presses only what is there now, but a phone may still show an older version.
            current, actor = stored.components, person._at(control.message)
            stored.components = shown = list(control.rows)
            # Or one that has been deleted.
            messages, deleted = (
                self.table.env.backend.messages[stored.channel_id],
                control.message.deleted,
            )
            messages[stored.id] = stored
            try:
                if control.options:
                    return await actor.select(control.message, values, custom_id=custom_id)
                return await actor.click(control.message, custom_id=custom_id)
            finally:
                answers = (r.json for r in self.table.env.http_requests if "/callback" in r.path)
                if stored.components is shown or any(map(only_resets, answers)):
                    stored.components = current
                if deleted:
                    messages.pop(stored.id, None)

        stale = "" if stored.components is control.rows else " (stale)"
        said = f"presses {control.custom_id}{stale} {values if control.options else ''}"
        call = "press", (person, control, values), {}
        step = Step(
            control.name,
            person,
            call,
            stored.channel_id,
            control=control,
            values=values or control.only_value,
        )
        return await self._step(step, said, work())

    async def submit(self, opened, text, picks=None):
        """Submit the form that the step `opened` showed, with the `picks` in its menus."""
        person, custom_id = opened.person, opened.result.modal["custom_id"]
        in_dm = opened.result._interaction.channel_id == person.user.dm_channel.id
        values = (picks or {}) | ({} if text is None else {"text": text})
        work = (person.user if in_dm else person.member).submit_modal(opened.result, values)
        said = f"submits {custom_id} {_brief(text)} {picks or ''}"
        name = custom_id.partition(SUFFIX)[0].split(":")[0]
        call, channel_id = ("submit", (opened, text, picks), {}), opened.channel_id
        return await self._step(Step(name, person, call, channel_id, picks or {}), said, work)

    async def wait(self, seconds):
        step = Step("time", call=("wait", (seconds,), {}))
        return await self._step(step, f"{seconds} s pass", self.table.wait(seconds))

    async def restart(self, down_for, *, crash):
        step = Step("restart", call=("restart", (down_for,), {"crash": crash}))
        said = f"the bot {'crashes' if crash else 'stops'} for {down_for} s"
        return await self._step(step, said, self.table.restart(down_for, crash=crash))

    async def arrive(self, name):
        """Bring someone new to the server."""
        self.people.append(Person(self.table, name))
        await self._note("arrive", f"{name} arrives", name)
        return self.people[-1]

    async def leave(self, person):
        self.table.leave(person)
        self.people.remove(person)
        self.away.append(person)
        await self._note("leave", f"{person.user.name} leaves the server", person)

    async def come_back(self, person):
        person.member = self.table.guild.add_member(person.user)
        self.away.remove(person)
        self.people.append(person)
        await self._note("come_back", f"{person.user.name} comes back", person)

    async def delete(self, control):
        """Have a moderator delete the message that the control is on."""
        if not (message := control.message).deleted:
            self.table.env.backend.delete_message(message.channel_id, message.id)
        await self._note("delete", f"the message with {control.custom_id} is deleted", control)

    async def sweep(self):
        for check in self.checks:
            await check.sweep()

    async def _note(self, method, said, *arguments):
        await self._step(Step(method, call=(method, arguments, {})), said, self.table.env.settle())

    async def _step(self, step, said, work):
        record, requests, version = self.record, self.table.env.http_requests, self.version
        for check in self.checks:
            check.before(step)
        with listening(step):
            step.result = await work
        step.wrote = self.version != version
        step.requests, step.drawn = list(requests), list(self._newly_drawn())
        requests.clear()
        who = f"{step.person.user.name} " if step.person else ""
        refused = f" → {str(step.refusal)[:100]}" if step.refusal else ""
        record.trail.append(f"{who}{said.strip()}{refused}")
        record.used[step.name] += bool(step.person)
        self.last = step
        for check in self.checks:
            check.after(step)
        return step

    def _newly_drawn(self):
        env = self.table.env
        everyone = [*self.people, *self.away]
        dms = {person.user.dm_channel.id: person for person in everyone}
        for drawn in [drawn for drawn in self.on_screen.values() if drawn.message.deleted]:
            del self.on_screen[drawn.message.id]
        for channel_id, messages in env.backend.messages.items():
            for stored in messages.values():
                # Each edit makes a new list, even of the same components.
                rows = stored.components
                if self._rows.get(stored.id) is rows:
                    continue
                message, viewer = Shown(env, stored), dms.get(channel_id)
                if stored.is_ephemeral:
                    (viewer,) = (person for person in everyone if stored.visible_to(person.id))
                said = message.raw
                controls = [Control(message, rows, c, said) for c in components.controls(rows)]
                drawn = Drawn(message, stored.id not in self._rows, viewer, controls)
                self._rows[stored.id] = rows
                self.on_screen.pop(stored.id, None)
                if controls:
                    self.on_screen[stored.id] = drawn
                    self.ever_drawn.append(drawn)
                yield drawn
