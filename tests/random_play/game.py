"""One short game: its people and places, the ways to act in it, and a record of each step."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bot.rules.contest import FINGERS
from bot.ui.presses import UNIQUE, Press
from tests.random_play.steps import Control, Drawn, Step, listening
from tests.random_play.words import Style, Words
from tests.support import components
from tests.support.table import Person, Shown

THROWS = (Press.THROW, Press.SPAR, Press.TOURNEY_THROW)


@dataclass(frozen=True)
class Finding:
    # The same for every case of one fault.
    kind: str
    detail: str
    seed: int
    steps: int


@dataclass
class Record:
    seed: int
    findings: dict[str, Finding] = field(default_factory=dict)
    trail: list[str] = field(default_factory=list)
    used: Counter = field(default_factory=Counter)

    def report(self, kind, detail=""):
        self.findings.setdefault(kind, Finding(kind, str(detail), self.seed, len(self.trail)))


class _Mirrored(Random):
    def choice(self, options):
        chosen = super().choice(options)
        return max(FINGERS) - chosen if options == FINGERS else chosen


def _brief(value):
    """A file is a name and its bytes."""
    return repr(value[1] if isinstance(value, tuple) else value)[:30]


class Game:
    def __init__(self, table, database, seed, *, compared=False, mirrored=False):
        """A `compared` game is played twice, and once `mirrored`: with every throw 5 minus it."""
        self.table, self.compared, self._mirrored = table, compared, mirrored
        self._database = database
        self.rng, self.record, self.checks = Random(seed), Record(seed), []
        self.words = Words(self.rng, self.rng.choice([Style.PLAIN, *Style]))
        table.chance = table.env.bot.runtime.game.rng = (_Mirrored if mirrored else Random)(seed)
        self.role = table.guild.create_role("Navigators")
        self.admins = [table.nav, table.navigator("nav2")]
        self._role_holder = Person(table, "dee", [self.role])
        self.people = [table.ada, table.bob, table.cy, self._role_holder, *self.admins]
        for person in self.people:
            member = table.env.backend.get_member(table.guild.id, person.id)
            member.nick = self.words.new(32, person.id)
        self.places = [table.channel, table.guild.create_text_channel("hold")]
        self.last = Step("start")
        # Each message with controls as it is now, and every version of those.
        self.on_screen, self.ever_drawn = {}, []
        self._rows = {}

    def query(self, sql, *parameters):
        return self._database.execute(sql, parameters).fetchall()

    def column(self, sql, *parameters):
        return [value for (value,) in self.query(sql, *parameters)]

    @property
    def role_navigates(self):
        return self.role.id in self.column("SELECT navigator_role_id FROM guilds")

    @property
    def navigators(self):
        return [*self.admins, *([self._role_holder] if self.role_navigates else [])]

    async def run(self, person, command, /, where=None, **options):
        where = where or self.table.channel
        if where.id == person.user.dm_channel.id:
            work, place = person.user.slash(command, **options), "a DM"
        else:
            work, place = person.member.slash(where, command, **options), where.name
        given = " ".join(f"{name}:{_brief(value)}" for name, value in options.items())
        said = f"runs /{command} {given} in {place}"
        return await self._step(Step(f"/{command}", person), said, work)

    async def complete(self, person, command, option, typed):
        work = person.member.autocomplete(self.table.channel, command, option, typed)
        said = f"types {typed!r} in /{command} {option}"
        return await self._step(Step("autocomplete", person), said, work, answered=False)

    async def press(self, person, control, values=None):
        stored, custom_id = control.message._message, control.custom_id
        if self._mirrored and control.name in THROWS:
            mirror = str(max(FINGERS) - int(control.component["label"]))
            (custom_id,) = (
                c.custom_id for c in control.beside if c.component.get("label") == mirror
            )

        async def work():
            # simcord presses only what is there now, but a phone may still show an older version.
            current, actor = stored.components, person._at(control.message)
            stored.components = shown = list(control.rows)
            try:
                if control.options:
                    return await actor.select(control.message, values, custom_id=custom_id)
                return await actor.click(control.message, custom_id=custom_id)
            finally:
                if stored.components is shown:
                    stored.components = current

        stale = "" if stored.components is control.rows else " (stale)"
        said = f"presses {control.custom_id}{stale} {values if control.options else ''}"
        return await self._step(Step(control.name, person), said, work())

    async def submit(self, opened, text):
        """`opened` is the step that showed the form."""
        person, custom_id = opened.person, opened.result.modal["custom_id"]
        in_dm = opened.result._interaction.channel_id == person.user.dm_channel.id
        work = (person.user if in_dm else person.member).submit_modal(opened.result, {"text": text})
        said = f"submits {custom_id} {_brief(text)}"
        return await self._step(
            Step(custom_id.partition(UNIQUE)[0].split(":")[0], person), said, work
        )

    async def wait(self, seconds):
        work = self.table.wait(seconds)
        return await self._step(Step("time"), f"{seconds} s pass", work, answered=False)

    async def restart(self, down_for, *, crash):
        work = self.table.restart(down_for, crash=crash)
        said = f"the bot {'crashes' if crash else 'stops'} for {down_for} s"
        return await self._step(Step("restart"), said, work, answered=False)

    async def _step(self, step, said, work, *, answered=True):
        record, requests = self.record, self.table.env.http_requests
        with listening(step):
            result = await work
        if answered:
            step.result = result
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
        dms = {person.user.dm_channel.id: person for person in self.people}
        for channel_id, messages in env.backend.messages.items():
            for stored in messages.values():
                # Each edit makes a new list, even of the same components.
                rows = stored.components
                if self._rows.get(stored.id) is rows:
                    continue
                message, viewer = Shown(env, stored), dms.get(channel_id)
                if stored.is_ephemeral:
                    (viewer,) = (person for person in self.people if stored.visible_to(person.id))
                controls = [Control(message, rows, c) for c in components.controls(rows)]
                drawn = Drawn(message, stored.id not in self._rows, viewer, controls)
                self._rows[stored.id] = rows
                self.on_screen.pop(stored.id, None)
                if controls:
                    self.on_screen[stored.id] = drawn
                    self.ever_drawn.append(drawn)
                yield drawn
