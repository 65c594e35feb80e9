"""Doing one random thing after another."""

from tests.random_play.commands import (
    COMMANDS,
    definitions,
    new_name,
    options_for,
    sheet_file,
    standing,
)
from tests.random_play.offers import take_up
from tests.random_play.presses import any_control, any_text, any_values, viewers
from tests.random_play.steps import raised_in
from tests.random_play.words import Style
from tests.support.table import DAY, HOUR, MINUTE

_WAITS = (10, 130, 130, 6 * MINUTE, 11 * MINUTE, 11 * MINUTE, HOUR, DAY + HOUR)
_LEANINGS = (0.3, 0.3, 1, 1, 1, 1, 6)


class Player:
    def __init__(self, game):
        self.game, self.rng = game, game.rng
        self._commands = definitions(game.table.env.bot)
        self._open_forms = []
        # Each game leans on a few commands, so that what takes several of them gets reached.
        self._weights = [use.weight * self.rng.choice(_LEANINGS) for use in COMMANDS.values()]
        self._moves = {
            self._command: 42,
            self._press: 42,
            self._press_stale: 8,
            self._wait: 3.5,
            self._complete: 2,
            self._submit_old_form: 1,
            self._restart: 0.4,
        }

    async def set_up(self):
        """Enough for contests to start at once."""
        game, nav = self.game, self.game.table.nav
        for person in game.people[:4]:
            await self._register(person)
        await game.run(nav, "setup", pace=self.rng.choice(["live", "live", "play-by-post", "none"]))
        await game.run(nav, "npc add", name=new_name(game), level="good", count=3)
        if self.rng.random() < 0.4:
            await game.run(nav, "navigator wound", character=standing(game, nav, {}), points=10)

    async def move(self):
        game, seen = self.game, self.game.last
        await self.rng.choices(list(self._moves), self._moves.values())[0]()
        while game.last is not seen:
            seen = game.last
            await self._follow_up(seen)

    async def _follow_up(self, step):
        """People mostly go on with what they have just been shown."""
        game, rng = self.game, self.rng
        if step.result and step.result.modal:
            if rng.random() < 0.25:
                self._open_forms.append(step)
                return
            refusal = (await game.submit(step, any_text(game, step))).refusal
            if refusal and game.words.style is Style.PLAIN:
                kind = f"a fresh {game.last.name} form refuses plain text in {raised_in(refusal)}"
                game.record.report(kind, refusal)
            return
        offers = [drawn for drawn in step.drawn if drawn.controls]
        if not offers:
            return
        (drawn,) = rng.choices(offers, [3 if drawn.viewer else 1 for drawn in offers])
        if rng.random() > (0.85 if drawn.viewer else 0.4):
            return
        await take_up(game, drawn, any_control(rng, drawn))

    async def _register(self, person):
        await self.game.run(person, "dossier import", file=sheet_file(self.game, person, {}))

    async def _command(self):
        game, rng = self.game, self.rng
        (name,) = rng.choices(list(COMMANDS), self._weights)
        definition, navigators = self._commands[name], game.navigators
        entitled = navigators if COMMANDS[name].by_navigators else game.people
        person = rng.choice(entitled if rng.random() < 0.97 else game.people)
        root = definition.root_parent or definition
        if root.default_permissions:
            # Discord offers it to nobody else.
            person = rng.choice(game.admins)
        playing = game.query("SELECT 1 FROM characters WHERE owner_id = ? AND active", person.id)
        if not playing and rng.random() < (0.05 if person in navigators else 0.6):
            await self._register(person)
            return
        (where,) = rng.choices(game.places, [7, 1, 2])
        if root.allowed_contexts is None and rng.random() < 0.25:
            where = person.user.dm_channel
        options = options_for(game, person, definition)
        if where not in game.places:
            options.pop("friend", None)
        await game.run(person, name, where, **options)

    async def _press(self):
        messages = list(self.game.on_screen.values())
        if self.rng.random() < 0.6:
            messages = [drawn for drawn in messages if not drawn.viewer]
        if self.rng.random() < 0.5:
            # The newest of each kind, so that rare kinds get their turn.
            messages = list({drawn.controls[0].name: drawn for drawn in messages}.values())
            self.rng.shuffle(messages)
        await self._press_a_late_one(messages, 0.25)

    async def _press_stale(self):
        await self._press_a_late_one(self.game.ever_drawn, 0.04)

    async def _press_a_late_one(self, messages, recency):
        game, rng = self.game, self.rng
        if not messages:
            return
        drawn = messages[-1 - int(rng.expovariate(recency)) % len(messages)]
        control = any_control(rng, drawn)
        # Most public controls are for one or two people, so others try when one is refused.
        for person in viewers(game, drawn, control)[:3]:
            if not (await game.press(person, control, any_values(rng, control))).refusal:
                return

    async def _complete(self):
        completing = [
            (name, option.name)
            for name, definition in self._commands.items()
            for option in definition.parameters
            if option.autocomplete
        ]
        person, typed = self.rng.choice(self.game.people), self.rng.choice(["", "", "z", "1", "%"])
        await self.game.complete(person, *self.rng.choice(completing), typed)

    async def _submit_old_form(self):
        if self._open_forms:
            opened = self._open_forms.pop(0)
            await self.game.submit(opened, any_text(self.game, opened))

    async def _wait(self):
        await self.game.wait(self.rng.choice(_WAITS))

    async def _restart(self):
        await self.game.restart(self.rng.choice([0, 100, 5000]), crash=self.rng.random() < 0.5)
