"""Doing one random thing after another."""

from bot.display.presses import Press
from tests.random_play import episodes
from tests.random_play.checks.twins import make_room
from tests.random_play.commands import (
    COMMANDS,
    definitions,
    new_name,
    options_for,
    sheet_file,
    standing,
)
from tests.random_play.offers import take_up
from tests.random_play.presses import any_control, any_picks, any_text, any_values, viewers
from tests.random_play.steps import raised_in
from tests.random_play.words import Style
from tests.support.table import DAY, HOUR, MINUTE

_WAITS = (10, 130, 130, 6 * MINUTE, 11 * MINUTE, 11 * MINUTE, HOUR, DAY + HOUR)
_LEANINGS = (0.3, 0.3, 1, 1, 1, 1, 6)
# What a player does with a turn, by weight: a command, or a button in the scene's channel.
_ACTIONS = {
    "attack": 4,
    "contest": 2,
    "treat": 2,
    "finish": 0.5,
    Press.PASS: 5,
    Press.ASSIST: 2,
    Press.ATTEMPT: 2,
    Press.JOIN: 2,
    Press.AGAIN: 1,
}
_FOR_NPCS = ("npc attack", "scene next", "scene status", "challenge")


class Player:
    def __init__(self, game):
        self.game, self.rng = game, game.rng
        self._commands = definitions(game.table.env.bot)
        self._open_forms = []
        # Each game leans on a few commands, so that what takes several of them gets reached.
        self._weights = [use.weight * self.rng.choice(_LEANINGS) for use in COMMANDS.values()]
        self._moves = {
            self._command: 32,
            self._act: 32,
            self._press: 42,
            self._press_stale: 8,
            self._wait: 3.5,
            self._complete: 2,
            self._submit_old_form: 1,
            self._restart: 0.4,
            self._take_turn: 12,
            self._import_club: self.rng.choice([0.3, 0.3, 3]),
            self._leave_or_return: self.rng.choice([0, 0.3, 1.5]),
            self._episode: 2.5,
            self._make_room: 9 * game.twin,
        }

    async def set_up(self):
        """Make enough characters and scenes for contests to start at once."""
        game, nav = self.game, self.game.table.nav
        for person in game.people[:4]:
            await self._register(person)
        await game.run(nav, "setup", pace=self.rng.choice(["live", "live", "play-by-post", "none"]))
        await game.run(nav, "npc add", name=new_name(game), level="good", count=3)
        if self.rng.random() < 0.6:
            await game.run(nav, "setup", navigator_channel=game.office)
        for stage in game.stages:
            if self.rng.random() < 0.6:
                await self._start_scene(stage)
        if self.rng.random() < 0.4:
            await game.run(nav, "navigator wound", character=standing(game, nav, {}), points=10)

    async def _start_scene(self, stage):
        game, rng = self.game, self.rng
        names = game.column("SELECT name FROM characters WHERE NOT (retired OR hidden) ORDER BY id")
        cast = rng.sample(names, min(len(names), rng.randint(2, 5)))
        options = {"characters": ", ".join(cast)} if cast else {}
        turns = rng.random() < 0.7
        await game.run(
            game.table.nav, "scene start", stage, name=new_name(game), turns=turns, **options
        )

    async def move(self):
        game, seen = self.game, self.game.last
        await self.rng.choices(list(self._moves), self._moves.values())[0]()
        while game.last is not seen:
            seen = game.last
            await self._follow_up(seen)

    async def _follow_up(self, step):
        """Go on, most of the time, with what the step has just shown."""
        game, rng = self.game, self.rng
        if step.result and step.result.modal:
            if rng.random() < 0.25:
                self._open_forms.append(step)
                return
            refusal = (await self._submit(step)).refusal
            # Some picks are refused, such as a secret from one's own character. Not all may be.
            for _ in range(12 * (step.name == Press.ACT_FORM)):
                if refusal and (again := await game.press(step.person, step.control)).result.modal:
                    refusal = (await self._submit(again)).refusal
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
        await take_up(game, drawn, any_control(game, drawn))

    async def _submit(self, opened):
        game = self.game
        return await game.submit(opened, any_text(game, opened), any_picks(game, opened))

    async def _act(self):
        """Open Act, by its command or by the newest button. The follow-up presses in it."""
        game, rng = self.game, self.rng
        person = rng.choice(game.people)
        (where,) = rng.choices(game.places, [6, 3, 1.5, 2 * (person in game.navigators)])
        control = game.newest(Press.ACT, where) if rng.random() < 0.5 else None
        await (game.press(person, control) if control else game.run(person, "act", where))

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
        (where,) = rng.choices(game.places, [6, 3, 1.5, 2 * (person in navigators)])
        if root.allowed_contexts is None and rng.random() < 0.25:
            where = person.user.dm_channel
        options = options_for(game, person, definition)
        if where not in game.places:
            options.pop("friend", None)
        await game.run(person, name, where, **options)

    async def _take_turn(self):
        """Have someone in a scene with turns act or pass, whether or not they already have."""
        game, rng = self.game, self.rng
        stage = rng.choice(game.stages)
        scene_id = game.scene_at(stage.id)
        if scene_id is None and rng.random() < 0.2:
            await self._start_scene(stage)
        seated = game.column(
            """SELECT owner_id FROM scene_cast JOIN scenes ON scenes.id = scene_id
               JOIN characters ON characters.id = character_id
               WHERE scene_id = ? AND turn AND seated AND points AND NOT hidden
               ORDER BY character_id""",
            scene_id,
        )
        if not seated:
            return
        person = game.person(rng.choice(seated))
        if person:
            (name,) = rng.choices(list(_ACTIONS), _ACTIONS.values())
        else:
            person, name = rng.choice(game.admins), rng.choice(_FOR_NPCS)
        if name in self._commands:
            await game.run(person, name, stage, **options_for(game, person, self._commands[name]))
        elif control := game.newest(name, stage):
            await game.press(person, control)

    async def _import_club(self):
        await episodes.import_club(self.game, self.rng.choice([0, 1, 1, 2]))

    async def _leave_or_return(self):
        game, table = self.game, self.game.table
        if game.away:
            await game.come_back(game.away[0])
        else:
            await game.leave(self.rng.choice([table.ada, table.bob]))

    async def _episode(self):
        (episode,) = self.rng.choices(list(episodes.EPISODES), episodes.EPISODES.values())
        await episode(self.game)

    async def _make_room(self):
        await make_room(self.game)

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
        control = any_control(game, drawn)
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
            # simcord cannot submit a form whose message has been deleted, as a speech's can be.
            source, backend = opened.result._interaction, self.game.table.env.backend
            there = source.source_message_id in (None, *backend.messages.get(source.channel_id, ()))
            if there and opened.person not in self.game.away:
                await self._submit(opened)

    async def _wait(self):
        await self.game.wait(self.rng.choice(_WAITS))

    async def _restart(self):
        await self.game.restart(self.rng.choice([0, 100, 5000]), crash=self.rng.random() < 0.5)
