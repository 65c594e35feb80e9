"""Secret actions, and what follows from them, for the second of twin games."""

from bot.display.presses import Press
from tests.random_play.checks.cast import characters
from tests.random_play.presses import any_values

_CONTESTS = "SELECT id FROM contests WHERE secret"
_ENTRIES = f"SELECT id FROM ledger WHERE secret OR contest_id IN ({_CONTESTS})"
# For each control, the secrets among which its subject, or the option chosen, has to be.
_ABOUT = {
    **dict.fromkeys((Press.UNDO, Press.PICK_UNDO), _ENTRIES),
    **dict.fromkeys((Press.OPEN, Press.THROW, Press.DEFENCE, Press.LOCK_IN), _CONTESTS),
    **dict.fromkeys(
        (Press.ASK_YIELD, Press.YIELD, Press.OBJECT, Press.SKILL_STANDS, Press.MORE), _CONTESTS
    ),
    **dict.fromkeys((Press.RULE_ON, Press.RULING, Press.CONFIRM_RULING), _CONTESTS),
    **dict.fromkeys((Press.ASK_DEFENCE, Press.NAME_DEFENCE), _CONTESTS),
}
# Each confirms the plotter's own last command.
_CONFIRMING = (
    Press.PLAY_SKILL,
    Press.PLAY_OWN_SKILL,
    Press.REMOVE_NPCS,
    Press.WHICH_SCENE,
    Press.SLAY,
    Press.OBSTACLE_SKILL,
    Press.OBSTACLE_BRING,
)
_SKILLS = ("Haggling", "Saber", "Dodge", "Juggling")
_LEVELS = ("fair", "good", "great")


class Plotters:
    """A spy, who is a player, and a Navigator. They reveal nothing."""

    def __init__(self, game, spy, navigator):
        self._game, self._rng, self._spy, self._navigator = game, game.rng, spy, navigator
        self._added, self._npc_ids = 0, set()

    async def act_in_turn(self, stage_name, character):
        """Spend the spy's action on a secret contest. False if that is refused."""
        (stage,) = (stage for stage in self._game.stages if stage.name == stage_name)
        return await self._contest(self._spy, stage, character=character)

    async def act(self, names_to_come):
        """Do a few secret things that cost nobody an action."""
        game, rng, navigator = self._game, self._rng, self._navigator
        if names_to_come and rng.random() < 0.5:
            await self._add(names_to_come[0], 1)
        for _ in range(rng.randint(1, 3)):
            place = rng.choice(game.places)
            # A loaded game's are in both twins, and show what was done to them once they act.
            own = (c for c in characters(game).values() if c.id in self._npc_ids)
            hidden = [c.name for c in own if c.hidden and not c.retired]
            in_turns = game.query(
                "SELECT 1 FROM scenes WHERE id = ? AND turn", game.scene_at(place.id)
            )
            match rng.choice(["contest", "contest", "check", "npc", "npc", "look back"]):
                # From the Navigators' channel it would be an action in the target's scene.
                case "contest" if not in_turns and place is not game.office:
                    await self._contest(self._spy, place)
                case "check":
                    await self._check(place)
                case "npc" if hidden and rng.random() < 0.7:
                    await self._with_hidden(place, rng.choice(hidden))
                case "npc":
                    self._added += 1
                    await self._add(f"Lurker{self._added}", rng.choice([1, 3]))
                case _:
                    command = rng.choice(["pending", "navigator undo", "navigator rule"])
                    await self._go_on(await game.run(navigator, command, place))
        if rng.random() < 0.8:
            await self._settle()

    def _standing(self):
        return [c for c in characters(self._game).values() if c.standing] or [None]

    async def _add(self, name, count):
        level, place = self._rng.choice(_LEVELS), self._rng.choice(self._game.places)
        terms = {"name": name, "level": level, "count": count, "hidden": True}
        before = set(characters(self._game))
        await self._game.run(self._navigator, "npc add", place, **terms)
        self._npc_ids |= set(characters(self._game)) - before

    async def _contest(self, person, place, **who):
        game, rng = self._game, self._rng
        count, target = "SELECT count(*) FROM contests", rng.choice(self._standing())
        if target is None:
            return False
        before = game.column(count)
        terms = {"target": target.name, "skill": rng.choice(_SKILLS), "secret": True, **who}
        await self._go_on(await game.run(person, "contest", place, **terms))
        if rng.random() < 0.7:
            await self._settle()
        return game.column(count) != before

    async def _check(self, place):
        rng = self._rng
        names = {c.name for c in rng.choices(self._standing(), k=rng.choice([1, 2, 6])) if c}
        terms = {"skill": rng.choice(_SKILLS), "level": rng.choice(_LEVELS), "secret": True}
        if names:
            terms["characters"] = ", ".join(sorted(names))
            await self._go_on(await self._game.run(self._navigator, "check", place, **terms))

    async def _with_hidden(self, place, name):
        commands = {
            "navigator wound": {"character": name, "points": self._rng.choice([3, 10])},
            "navigator heal": {"character": name},
            "navigator edge": {"character": name, "levels": 1},
            "navigator slay": {"character": name},
            "npc edit": {"name": name, "level": "great"},
            "npc remove": {"name": name},
            "contest": None,
        }
        command = self._rng.choice(list(commands))
        if terms := commands[command]:
            await self._go_on(await self._game.run(self._navigator, command, place, **terms))
        else:
            await self._contest(self._navigator, place, character=name)

    async def _settle(self):
        """Carry the open secret contests on from /pending."""
        game = self._game
        unsettled = "SELECT id FROM contests WHERE secret AND state IN ('open', 'overdue')"
        for person in (self._navigator, self._spy):
            if open_ids := game.column(unsettled):
                for control in (await game.run(person, "pending")).offered:
                    if control.name in _ABOUT and control.subject_id in open_ids:
                        await self._go_on(await game.press(person, control))

    async def _go_on(self, step):
        """Press a few of the controls that follow, as long as they are about secrets."""
        game, rng = self._game, self._rng
        for _ in range(4):
            offers = []
            for control in step.offered:
                secrets = game.column(_ABOUT[control.name]) if control.name in _ABOUT else []
                if control.subject_id in secrets or control.name in _CONFIRMING:
                    offers.append((control, any_values(rng, control)))
                elif secrets and not control.arguments:
                    values = [o["value"] for o in control.options if int(o["value"]) in secrets]
                    offers += [(control, [rng.choice(values)])] if values else []
            if not offers:
                return
            step = await game.press(step.person, *rng.choice(offers))
