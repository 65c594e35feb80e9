"""A whole evening from an empty server, counting what each person has to do."""

from collections import Counter
from contextlib import contextmanager

from tests.support.sheets import GLOBAL, SAMPLES, SUPERIOR, sheet
from tests.support.table import DAY, MINUTE, Person


@contextmanager
def costing(people, *, commands=0, presses=0):
    """Exactly this much from these people together, and no typing into a form."""
    before = sum((person.effort for person in people), Counter())
    yield
    spent = sum((person.effort for person in people), Counter()) - before
    assert spent == Counter(commands=commands, presses=presses)


class Evening:
    def __init__(self, table):
        self.table, self.nav = table, table.nav
        self.lucan, self.mei, self.ada = table.ada, table.bob, table.cy
        self.imogen, self.silas = Person(table, "imogen"), Person(table, "silas")
        self.players = [self.lucan, self.mei, self.ada, self.imogen, self.silas]
        self.everyone = [*self.players, self.nav]

    def bot_will_throw(self, *fingers):
        self.table.chance.next_throws = list(fingers)

    async def the_tavern_opens(self):
        self.board = await self.nav.run("scene start", name="The Brass Kettle", pace="live")
        await self.nav.run("npc add", name="Thug", level="good", count=8, points=5)

    async def five_players_register(self):
        with costing([self.lucan], commands=2):
            await self.lucan.run("dossier new", template="duellist")
            self.first_prompt = await self.lucan.attack("thug 1")

        refused = await self.mei.register(sheet("美玲").replace("Dodge - GOOD", "dodge - godd"))
        assert "Did you mean GOOD?" in refused
        form = await self.mei.press(refused, "Fix the sheet")
        await self.mei.submit(form, form.text.replace("dodge - godd", "Dodge - good"))

        saved_by_word = (SAMPLES / "legal/ada-word-cp1252.txt").read_bytes()
        shown = await self.ada.run("dossier import", file=("ada.txt", saved_by_word))
        assert "My character for Saturday" in shown
        await self.ada.press(shown, "Save")
        await self.imogen.register(GLOBAL)
        await self.silas.register(SUPERIOR)
        await self.nav.press(await self.nav.run("navigator review"), "Approve")
        assert len(self.table.query("SELECT * FROM characters WHERE NOT npc")) == 5

    async def a_brawl_with_eight_thugs(self):
        table, nav = self.table, self.nav
        with costing([nav], commands=1, presses=2):
            panel = await nav.run("npc attack", weapon="incapacitating", skill="Brawling")
            await nav.pick(panel, "Lucan", "美玲", "Ada", "Imogen", "Silas", menu="targets")
            await nav.press(panel, "Send singly")
        card = table.last
        assert "A round of 8 attacks" in card
        await self.everyone_dodges(card)

        self.bot_will_throw(2, 2)
        await self.lucan.press(self.first_prompt, 1)
        with costing(self.everyone, presses=2):
            await self.lucan.press(await self.lucan.press(table.last, "Again"), 1)
        assert (table.points("Thug 1"), table.points("Thug 2")) == (0, 0)

        with costing([nav], presses=1):
            card = await nav.press(card, "Again")
        assert "A round of 6 attacks" in card
        await self.everyone_dodges(card)

    async def everyone_dodges(self, card):
        self.bot_will_throw(*[0] * 8)
        for player in self.players:
            prompt = await player.press(card, "Respond")
            if not prompt.selected:
                await player.pick(prompt, "Dodge")
            while "2" in prompt.labels:
                await player.press(prompt, 2)
        assert "is over" in card

    async def a_duel_with_one_player_on_dm_and_a_restart(self):
        table, lucan, mei = self.table, self.lucan, self.mei
        await mei.run("preferences", dms=True)
        await lucan.press(await lucan.attack("美玲", action="A glove across the face"), 0)
        await table.restart(down_for=3 * MINUTE)
        await mei.press(await mei.pick(mei.dms()[-1], "Saber"), 3)
        assert table.points("美玲") == 5

        before = len(table.posts())
        with costing(self.everyone, presses=4):
            await lucan.press(await lucan.press(table.last, "Again"), 2)
            await mei.press(await mei.press(table.last, "Respond"), 5)
        (outcome,) = table.posts()[before:]
        assert "0/10 · unconscious" in outcome

    async def a_kill_is_stopped(self):
        intent = await self.lucan.run("finish", target="美玲")
        prompt = await self.ada.pick(await self.ada.press(intent, "Intervene"), "Saber")
        await self.ada.press(prompt, 4)
        await self.lucan.defend(self.table.last, "Parry", 1)
        assert "is stopped from killing" in self.table.last
        await self.nav.run("navigator heal", character="美玲", points=3)

    async def four_on_one(self):
        card = await self.ada.attack("Lucan", "Brawling", "incapacitating", group=True)
        for ally in (self.mei, self.imogen, self.silas):
            await ally.press(card, "Join")
        await self.ada.press(await self.ada.press(card, "Lock in"), 3)
        await self.lucan.defend(card, "Parry", 2)
        assert "Brawling FAIR → GREAT" in self.table.last
        assert self.table.points("Lucan Thistlewood") == 7

    async def a_timed_engine_repair(self):
        card = await self.nav.run("challenge", name="Seized engine", level="great", minutes=40)
        for helper in (self.ada, self.imogen, self.mei):
            await helper.press(card, "Assist")
        await self.silas.pick(await self.silas.press(card, "Attempt"), "Aether Valves")
        assert "GREAT → FAIR" in self.table.last
        assert "Time taken: 20 minutes" in self.table.last

    async def a_misclick_is_undone(self):
        await self.nav.slay("Silas")
        with costing([self.nav], commands=1, presses=1):
            await self.nav.undo()
        assert self.table.points("Silas Crane") == 10

    async def a_player_vanishes(self):
        await self.silas.press(
            await self.silas.run("contest", target="Imogen", skill="Haggling"), 1
        )
        await self.table.wait(11 * MINUTE)
        reminder, overdue = self.table.posts()[-2:]
        assert (reminder.pinged, overdue.pinged) == ({self.imogen.id}, {self.nav.id})
        await self.nav.press(overdue, "No Skill")
        assert "Silas Crane beats Imogen Pike" in self.table.last

    async def the_scene_ends(self):
        assert "美玲 · 3/10" in self.board
        panel = await self.nav.pick(await self.nav.run("scene end"), "Heal everyone", "Clear")
        await self.nav.press(panel, "End the scene")
        assert self.table.query("SELECT points FROM characters WHERE NOT retired") == [(10,)] * 5
        transcript = await (await self.nav.run("scene transcript")).file()
        moments = ("A glove", "intent to kill", "is stopped", "Seized engine", "undoes", "ends the")
        places = [transcript.index(moment) for moment in moments]
        assert places == sorted(places)
        posted = len(self.table.posts())
        await self.table.wait(3 * DAY)
        assert len(self.table.posts()) == posted

    async def play(self):
        await self.the_tavern_opens()
        await self.five_players_register()
        await self.a_brawl_with_eight_thugs()
        await self.a_duel_with_one_player_on_dm_and_a_restart()
        await self.a_kill_is_stopped()
        await self.four_on_one()
        await self.a_timed_engine_repair()
        await self.a_misclick_is_undone()
        await self.a_player_vanishes()


async def test_the_evening(empty):
    evening = Evening(empty)
    await evening.play()
    await evening.the_scene_ends()
    assert empty.query("SELECT * FROM contests WHERE state != 'settled'") == []
