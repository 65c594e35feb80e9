"""A game with secrets in it shows an uninvolved player just what it would without them.

The random player plays the first twin, with nothing secret, and now and then makes room for a
secret: the spy and a Navigator each make a write that changes nothing, and in turns the spy passes.
The second twin repeats every step, and fills that room with secrets.
"""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import zip_longest
from random import Random

from bot.display.presses import Press
from bot.rules.contest import FINGERS
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import characters, seats
from tests.random_play.plots import Plotters
from tests.random_play.steps import Control, Step, contents
from tests.support.table import Opened, Person

_SNOWFLAKE = re.compile(r"(?<!\d)\d{18,20}(?!\d)")
# A Navigator's draft may be about a hidden NPC, so it need not have the same id in both twins.
_ON_DRAFTS = (
    *(Press.REMOVE_NPCS, Press.SAVE_IMPORT, Press.CANCEL_IMPORT, Press.WHICH_SCENE),
    *(Press.PREVIEW, Press.PREVIEW_FILE, Press.COLUMN, Press.COLUMN_USE, Press.AS_CLUB),
    *(Press.FIX_READING, Press.FIXED_READING, Press.LOAD_GAME, Press.GAME_PREVIEW),
    *(Press.SLAY, Press.SAY, Press.OBSTACLE_SKILL, Press.OBSTACLE_BRING),
    *(Press.FIX_SHEET, Press.OVERRULE, Press.PLAY_SKILL, Press.PLAY_OWN_SKILL),
)


def _spy(game):
    return game.table.cy


def _uninvolved(game, person):
    return person not in (_spy(game), game.role_holder, *game.admins)


def _secret_handed_on(game):
    """Say whether a player who was uninvolved now plays the declarer of a secret contest."""
    players = game.column(
        """SELECT owner_id FROM contests JOIN characters ON characters.id = declarer_id
           WHERE secret AND challenge_id IS NULL AND owner_id NOT NULL"""
    )
    return any(_uninvolved(game, person) for person in game.people if person.id in players)


async def make_room(game):
    script, spy = game.check(Twin), _spy(game)
    await game.run(game.table.nav, "preferences")
    script.rooms[await game.run(spy, "preferences")] = None
    stage = game.rng.choice(game.stages)
    seated = map(characters(game).get, seats(game, game.scene_at(stage.id)))
    own = [character for character in seated if character.owner_id == spy.id]
    if len(own) == 1 and (control := game.newest(Press.PASS, stage)):
        passed = await game.press(spy, control)
        if not passed.refusal:
            script.rooms[passed] = stage.name, own[0].name


async def look_around(game):
    """Have an uninvolved player ask for all that could give a secret away."""
    person = game.rng.choice([person for person in game.people if _uninvolved(game, person)])
    stage = game.rng.choice(game.stages)
    await game.run(person, "privacy export")
    await game.run(person, "dossier list", everyone=True)
    await game.run(person, "scene recap", stage)
    await game.run(game.table.nav, "scene transcript", stage)
    await game.complete(person, "attack", "target", "")


class Twin(Check):
    """One twin's steps, and what uninvolved players were shown in each."""

    def __init__(self, game):
        super().__init__(game)
        self.steps, self.shown = [], defaultdict(list)
        # The steps that make room. For a pass, the channel's name and the character's.
        self.rooms = {}
        # Set while the second twin follows the first: which of its steps is being repeated.
        self.following = None
        # A name for each message that is the same in both twins, and each version's controls.
        self.names, self.versions, self._new = {}, {}, Counter()
        # Every throw in one step is the same, so those of secrets take nothing from the others.
        game.chance.throw = lambda _: Random(f"{game.record.seed} {self._at}").choice(FINGERS)

    @property
    def _at(self):
        return len(self.steps) if self.following is None else self.following

    async def sweep(self):
        if self.game.rng.random() < 0.4:
            await look_around(self.game)

    def after(self, step):
        game, at = self.game, self._at
        places = {place.id: place.name for place in game.places}
        for drawn in step.drawn:
            message = drawn.message
            if drawn.new:
                where = drawn.viewer and drawn.viewer.user.name, places.get(message.channel_id)
                self._new[at, where] += 1
                self.names[message.id] = at, where, self._new[at, where]
            self.versions[self.names[message.id], at] = drawn
            public = not drawn.viewer and message.channel_id != game.office.id
            if public or (drawn.viewer and _uninvolved(game, drawn.viewer)):
                files = [contents(game.table.env, file) for file in message.attachments]
                pinged = sorted(message.pinged)
                self._see(
                    self.names[message.id], files, message.content, message.components, pinged
                )
        if step.person and _uninvolved(game, step.person):
            self._see(step.suggestions, step.result and step.result.modal)
        self.steps.append(step)

    def _see(self, *parts):
        names = {str(p.id): p.user.name for p in (*self.game.people, *self.game.away)}
        names |= {str(place.id): place.name for place in self.game.places}
        text = json.dumps(parts, ensure_ascii=False)
        self.shown[self._at].append(_SNOWFLAKE.sub(lambda found: names.get(found[0], "#"), text))


class Parted(Exception):
    """Someone who knows of a secret could not do as they did without it."""


class Follower:
    """Plays the second twin."""

    def __init__(self, game, first):
        self._game, self._first, self._twin = game, first, game.check(Twin)
        self._plotters = Plotters(game, _spy(game), game.table.nav)
        self._repeats = {}
        self._drawn_at = {
            id(control.rows): (name, at)
            for (name, at), drawn in first.versions.items()
            for control in drawn.controls[:1]
        }

    async def play(self):
        """Repeat the first twin's steps, up to the first difference. Give how many were alike."""
        first, twin = self._first, self._twin
        for at, step in enumerate(first.steps):
            twin.following = at
            try:
                await self._repeat(at, step)
            except Parted:
                return at
            if _secret_handed_on(self._game):
                return at
            ours, theirs = (sorted(one.shown[at]) for one in (twin, first))
            if ours != theirs:
                kind = f"a secret changes what a player is shown after {step.name}"
                self._game.record.report(kind, _difference(theirs, ours))
                return at
        return len(first.steps)

    async def _repeat(self, at, step):
        game, rooms = self._game, self._first.rooms
        if rooms.get(step) and await self._plotters.act_in_turn(*rooms[step]):
            return
        method, arguments, keywords = step.call
        arguments = [self._same(argument) for argument in arguments]
        keywords = {name: self._same(value) for name, value in keywords.items()}
        if step.control:
            arguments[1] = self._control(step)
        elif method == "delete":
            arguments[0] = self._control(Step(method, control=arguments[0]))
        elif method == "submit" and not _offers(arguments[0], arguments[2]):
            raise Parted
        await getattr(game, method)(*arguments, **keywords)
        again = self._repeats[step] = game.last
        unlike = bool(again.refusal) != bool(step.refusal) and (again.wrote or step.wrote)
        # With a hidden NPC to choose from, a Navigator is asked who acts.
        unlike |= _asks_who(again) and not _asks_who(step)
        if unlike and not _uninvolved(game, again.person):
            raise Parted
        if step in rooms and not rooms[step]:
            await self._plotters.act(self._names_to_come(at))

    def _names_to_come(self, at):
        """List the names that uninvolved players will soon give their characters."""
        files = (
            step.options["file"][1]
            for step in self._first.steps[at : at + 60]
            if step.name == "/dossier import" and _uninvolved(self._first.game, step.person)
        )
        return [name.decode() for file in files for name in re.findall(b"Name: (.*)", file)]

    def _same(self, value):
        """Find the second twin's counterpart of a person, a place, a role or a step."""
        ours, theirs = self._game, self._first.game
        if isinstance(value, Step):
            if not self._repeats[value].result.modal:
                raise Parted
            return self._repeats[value]
        if isinstance(value, Control) or not hasattr(value, "id"):
            return value
        people = {person.user.name: person for person in (*ours.people, *ours.away)}
        for person in (*theirs.people, *theirs.away):
            if value.id in (person.id, person.user.dm_channel.id):
                same = people[person.user.name]
                if value.id != person.id:
                    return same.user.dm_channel
                return same if isinstance(value, Person) else same.member
        things = ([*g.places, g.role, g.table.guild.default_role] for g in (ours, theirs))
        return next(same for same, other in zip(*things, strict=True) if other.id == value.id)

    def _control(self, step):
        """Find the same control. If a secret took its place, it is pressed as a stale one is."""
        wanted = step.control
        name, drawn_at = self._drawn_at[id(wanted.rows)]
        versions = (self._twin.versions.get((name, at)) for at in range(drawn_at, name[0] - 1, -1))
        drawn = next(filter(None, versions), None)
        if drawn is None:
            raise Parted
        alike = [c for c in drawn.controls if (c.name, c.label) == (wanted.name, wanted.label)]
        exact = [control for control in alike if control.custom_id == wanted.custom_id]
        # A page of NPCs answers for all that it offers, and hidden ones would shift the page.
        for control in () if wanted.name == Press.PICK_ROUND else exact or alike:
            same = control.subject_id == wanted.subject_id or control.name in _ON_DRAFTS
            values = {option["value"] for option in control.options}
            if same and (exact or len(alike) == 1) and values >= set(step.values or ()):
                return control
        if wanted.name in _ON_DRAFTS:
            raise Parted
        return replace(wanted, message=drawn.message)


def _offers(opened, picks):
    """Say whether the form has those picks. Hidden NPCs can fill a Navigator's menu."""
    menus = {one["custom_id"]: one["options"] for one in Opened(opened.result).menus.values()}
    offered = {key: {option["value"] for option in options} for key, options in menus.items()}
    return all(offered.get(key, set()) >= set(values) for key, values in (picks or {}).items())


def _asks_who(step):
    pressed = bool(step.control) and not step.control.options
    return pressed and any(step.name.startswith(c.name) and c.options for c in step.offered)


def _difference(without, with_secrets):
    ours, theirs = "\n".join(without), "\n".join(with_secrets)
    start = next(at for at, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b)
    around = slice(max(start - 120, 0), start + 180)
    return f"without secrets {ours[around]!r}, and with them {theirs[around]!r}"
