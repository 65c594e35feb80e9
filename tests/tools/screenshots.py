"""Draw every card, prompt and form at phone and desktop width, and the manual's pictures.

python -m tests.tools.screenshots [PATTERN]

A pattern keeps to the screens whose number and name it matches, as in 12-card, or to `readme`.
"""

import asyncio
import re
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import BrowserType

from bot.core.outbox import BOARD_DELAY
from bot.demo import hand_assets
from tests.play.imports.test_columns import responses
from tests.play.imports.test_fixing import CHATTY
from tests.play.imports.test_states import edited, export
from tests.support.browser import LAUNCH
from tests.support.games import shipped
from tests.support.pictures import face
from tests.support.sheets import GLOBAL, SAMPLES, SUPERIOR, sheet
from tests.support.table import DAY, Opened, open_table

WIDTHS = {"phone": 390, "desktop": 1000}
FOLDER, README_PICTURE = Path("screenshots"), Path("docs/table.png")
SPEECH = "Ada sets down her glass, **very** slowly.\n\n“Who had the key to the *study*?”"
ACCUSATION = "“The strongbox was locked at six bells. There are *two* keys aboard.”"
THREAT = "Lucan lays his key on the table, and his sword beside it. “Now yours, Captain.”"
RETORT = "Odile goes on buttering her toast. “You will address me standing, or not at all.”"
ODILE = "Captain Odile Marchbanks"


class Tour:
    def __init__(self, table, preview, only):
        self.table, self.preview, self.only, self.count = table, preview, only, 0
        self.ada, self.bob, self.cy, self.nav = table.ada, table.bob, table.cy, table.nav

    async def shot(self, name, viewer, seen=None):
        seen = seen or self.table.last
        self.count += 1
        if not re.search(self.only, f"{self.count:02}-{name}"):
            return seen
        # Or a board's timer would fire in real time, in the middle of a later step.
        await self.table.wait(BOARD_DELAY)
        for device, width in WIDTHS.items():
            await self.preview.screenshot(
                FOLDER / f"{device}-{self.count:02}-{name}.png",
                viewer=viewer.member,
                target=seen.result if isinstance(seen, Opened) else seen,
                viewport=(width, 900),
                allow_incomplete=True,
            )
        return seen

    async def ran(self, viewer, command, **options):
        name = command.replace(" ", "-")
        return await self.shot(name, viewer, await viewer.run(command, **options))

    async def pressed(self, viewer, message, label):
        name = label.lower().replace(" ", "-")
        return await self.shot(name, viewer, await viewer.press(message, label))

    async def dossiers(self):
        ada, bob, cy, nav = self.ada, self.bob, self.cy, self.nav
        await self.ran(ada, "help")
        await self.ran(ada, "attack", target="Bob", skill="Saber", weapon="deadly")
        await self.ran(ada, "dossier new", template="duellist")
        await bob.run("dossier new", template="aeronaut")
        form = await self.ran(cy, "dossier new", template="duellist")
        await self.shot("name-taken", cy, await cy.submit(form, ODILE))
        form = await self.ran(cy, "dossier new")
        refused = await cy.submit(form, GLOBAL.replace("Dodge - GOOD", "Dodge - GODD\nJuggling"))
        form = await self.pressed(cy, await self.shot("refused", cy, refused), "Fix")
        await cy.submit(form, GLOBAL)
        await nav.register(SUPERIOR)
        form = await self.pressed(nav, await self.ran(nav, "navigator review"), "Return")
        await nav.submit(form, "Pick a weakness that will come up.")
        await self.shot("returned", nav)
        await self.ran(ada, "dossier list", everyone=True)
        await self.ran(nav, "setup")

    async def importing(self):
        ada, nav = self.ada, self.nav
        await self.pressed(ada, await self.shot("as-read", ada, await ada.register(CHATTY)), "Fix")
        shown = await self.ran(
            nav, "dossier import", file=responses("Wren", "Kit", "Jo"), club=True
        )
        uses = await self.shot("column", nav, await nav.pick(shown, "Who"))
        await self.shot("club-preview", nav, await nav.pick(uses, "Name"))
        file = edited(await export(self.table), Ada={"Wound Points": 4, "Vocation": "Spy"})
        await nav.run("navigator wound", character="Bob", points=3)
        await self.shot("spreadsheet", nav, await nav.run("dossier import", file=file, club=True))
        await nav.run(
            "npc attack", weapon="deadly", npcs="X, Y, Z", level="good", target="Ada, Bob, Cy"
        )
        await self.shot("spoken-round", nav, await nav.press(self.table.card, "Respond"))

    async def scenario(self):
        ada, nav = self.ada, self.nav
        await self.ran(nav, "game run")
        notes = "notes.md", (SAMPLES / "games/leak-obsidian-comment.md").read_bytes()
        shown = await self.shot("game-unmarked", nav, await nav.run("game load", file=notes))
        await self.pressed(nav, shown, "What players will see")
        panel = await self.pressed(nav, await self.ran(nav, "game load"), "Load")
        panel = await nav.press(panel, "Post the cast card")
        await self.pressed(ada, await self.shot("cast-card", ada), "Take Jory Fenn")
        panel = await self.shot("game-scene", nav, await nav.press(panel, "Open: Thirteen O'Clock"))
        await self.shot("game-opening", ada)
        await nav.press(panel, "📜 The tide table")
        await self.shot("game-handout", ada)
        await nav.press(panel, "🔎 Faces in the crowd")
        await self.shot("game-check", ada)
        await self.shot("game-cut-short", nav, await nav.press(panel, "Open: The Keeper's Room"))
        panel = await self.shot(
            "game-npc", nav, await nav.pick(await nav.run("game run"), "Ambrose")
        )
        await nav.press(panel, "Back to Thirteen O'Clock")
        await self.shot("game-twice", nav, await nav.press(panel, "✓ The tide table"))
        panel = await nav.run("game run")
        await self.pressed(nav, await self.pressed(nav, panel, "Briefing"), "Reset or clear away")
        await self.ran(nav, "game save")

    async def acting(self):
        """Every screen of Act, and the tallest panels of the shipped scenario."""
        ada, bob, cy, nav = self.ada, self.bob, self.cy, self.nav

        async def act(name, viewer):
            return await self.shot(f"act-{name}", viewer, await viewer.run("act"))

        async def forms(viewer, panel, *labels):
            for label in labels:
                name = f"act-{label.lower().replace(' ', '-')}"
                await self.shot(name, viewer, await viewer.press(panel, label))

        await self.shot("act-help", ada, await ada.run("help"))
        panel = await nav.press(await nav.run("game load"), "Load")
        await self.shot("act-briefing", nav, panel)
        await nav.press(panel, "Post the cast card")
        card = await self.shot("act-cast-card", ada)
        await forms(ada, await act("newcomer", ada), "Take a character")
        await self.shot("act-taken", ada, await ada.press(card, "Take Captain Obadiah Wick"))
        await bob.press(card, "Take Dr Imre Sallow")
        await cy.press(card, "Take Jory Fenn")
        await forms(nav, await act("navigator-before", nav), "Start a scene")
        for title in ("Thirteen O'Clock", "The Keeper's Room", "Three Stories", "The Ice House"):
            await self.shot("act-scene", nav, await nav.press(panel, f"Open: {title}"))
            notes = await nav.run("game run")
            while "Next page" in notes.labels:
                await self.shot("act-notes", nav, await nav.press(notes, "Next page"))
        await self.shot("act-turn", ada)
        await self.shot("act-npc", nav, await nav.pick(panel, "Dredger 1"))
        await nav.run("navigator wound", character="Jory", points=10)
        await forms(ada, await act("player", ada), "Attack", "Contest", "Speak", "Treat")
        await ada.fill(await ada.act("Speak"), text="Stand back!")
        await self.shot(
            "act-own-post", ada, await ada.press(await self.shot("act-post", bob), "Act")
        )
        await ada.act("Pass")
        await act("acted", ada)
        await bob.act("Pass")
        labels = "Speak", "Check", "Challenge", "Heal", "Edge", "NPCs: deadly"
        await forms(nav, await act("npcs-half", nav), *labels)

    async def duel(self):
        ada, bob, nav = self.ada, self.bob, self.nav
        self.board = await self.ran(nav, "scene start", name="The Brass Kettle")
        question = await ada.attack("Odile", "Sabre", action="Lunges across the chart table")
        prompt = await ada.press(await self.shot("near-miss", ada, question), "Saber GREAT")
        card = await self.shot("card", bob)
        await self.shot("prompt", ada, prompt)
        await self.shot("sealed", ada, await ada.press(prompt, 2))
        defence = await self.pressed(bob, card, "Respond")
        await bob.press(await self.pressed(bob, defence, "Yield"), "Back")
        await self.pressed(bob, await bob.pick(defence, "Parry"), "Lock in")
        await self.shot("card-defended", bob, card)
        await self.pressed(nav, await self.pressed(nav, card, "More"), "Make a ruling")
        await self.ran(bob, "pending")
        await bob.press(defence, 4)
        outcome = await self.shot("outcome", ada)
        await self.shot("closed", bob, defence)
        await self.pressed(ada, outcome, "More")
        await self.pressed(bob, outcome, "Strike back")
        await ada.more(outcome, "Object")
        await nav.rule(await self.shot("objection", nav), "A level down for Captain")
        await self.shot("correction", nav)
        await nav.press(await self.ran(nav, "navigator undo"), "Undo")
        await self.shot("undone", nav, self.table.posts()[-2])
        await ada.attack("Imogen")
        defence = await self.cy.pick(await self.cy.press(self.table.last, "Respond"), "Scholarship")
        await self.pressed(self.cy, await self.shot("global", self.cy, defence), "Name the skill")
        await self.table.wait(2 * DAY + 1)
        await self.shot("reminder", nav, self.table.posts()[-2])
        await nav.press(await self.shot("overdue", nav), "Void")
        await self.ran(bob, "orders", defence="Dodge", auto_throw=True)

    async def navigating(self):
        ada, bob, cy, nav = self.ada, self.bob, self.cy, self.nav
        await self.ran(nav, "npc add", name="Thug", level="fair", count=4)
        await self.ran(nav, "npc import")
        await self.ran(nav, "npc list")
        panel = await self.ran(nav, "npc attack", weapon="incapacitating")
        await nav.press(
            await nav.pick(panel, "Lucan", "Captain", "Imogen", menu="targets"), "Send singly"
        )
        await self.shot("round", ada, self.table.posts()[-2])
        group = await ada.attack("Thug 1", "Knife", group=True)
        await bob.press(group, "Join")
        await self.shot("group", ada, group)
        challenge = await self.ran(nav, "challenge", name="Seized engine", level="fair", minutes=40)
        await cy.pick(await self.pressed(cy, challenge, "Attempt"), "Electrical")
        await cy.press(await cy.press(self.table.last, "Respond"), 1)
        await self.shot("repair", cy)
        await self.ran(nav, "navigator wound", character="Odile", points=10)
        intent = await self.ran(cy, "finish", target="Odile")
        await nav.press(intent, "Close the window")
        await self.shot("window-closed", cy)
        await cy.press(intent, "Strike the blow")
        await self.shot("blow", bob)
        await self.table.wait(60)
        await self.shot("board", ada, self.board)
        await self.ran(nav, "navigator rule")
        await self.ran(nav, "scene end")
        await self.ran(nav, "scene transcript")

    async def revising(self):
        ada, nav = self.ada, self.nav
        boss = "Name: Dockmaster Grell\nBoathook - GREAT\nParry - GOOD\nStanding defence: Parry"
        await nav.submit(await nav.run("npc import"), boss)
        await self.ran(nav, "npc attack", weapon="deadly")
        challenge = await nav.run("challenge", name="Hatch", level="good")
        await nav.pick(await self.pressed(nav, challenge, "Assist"), "Dockmaster")
        await self.pressed(self.cy, challenge, "Attempt")
        (third,) = self.table.query("SELECT number FROM contests ORDER BY id")[2]
        menu = await nav.run("navigator rule", contest=third, ruling="name_defence")
        await self.shot("defence-menu", nav, menu)
        await nav.press(await self.ran(nav, "npc remove", name="Thug"), "Remove")
        await self.shot("removed", ada)
        await nav.press(await self.ran(nav, "navigator undo"), "Undo")
        await nav.press(await self.ran(nav, "navigator slay", character="Lucan"), "Slay")
        ending = await nav.pick(await nav.run("scene end"), "Heal", "Clear")
        await nav.press(await self.shot("ending", nav, ending), "End the scene")
        await self.shot("ended", ada)

    async def remembering(self):
        ada, nav = self.ada, self.nav
        await self.pressed(nav, await nav.run("help"), "For Navigators")
        await nav.run("scene start", name="The Drowned Archive")
        await self.ran(nav, "npc restore", name="Thug")
        copies = await nav.run("npc add", name="Foreman", like="Dockmaster", count=2, points=60)
        await self.shot("npc-copies", nav, copies)
        await self.ran(nav, "scene note", text="The ledger is missing its last page.")
        await nav.run("scene note", text="Grell's men flood the stacks, and Imogen goes under.")
        await nav.run("navigator wound", character="Imogen", points=10)
        await nav.slay("Thug 2")
        await nav.run("navigator wound", character="Foreman 1", points=23)
        await self.shot("npc-wounded", ada)
        await nav.press(await nav.run("scene end"), "End the scene")
        await self.ran(ada, "scene list")
        await self.ran(ada, "scene recap")
        await nav.run("navigator heal", character="Imogen")

    async def campaign(self):
        ada, bob, cy, nav = self.ada, self.bob, self.cy, self.nav
        await nav.run("navigator revive", character="Lucan")
        await nav.run("npc add", name="Lookout", level="good", hidden=True)
        cast = "Lucan, Odile, Imogen, Foreman 2"
        board = await nav.run("scene start", name="The Gangway", turns=True, characters=cast)
        turn = await self.shot("turn", ada)
        await self.ran(nav, "navigator edge", character="Lucan, Odile", levels=1, reason="ambush")
        tally = await self.ran(nav, "check", skill="Dodge", level="good")
        prompt = await self.shot("check-prompt", cy, await cy.press(tally, "Respond"))
        await self.shot("check-result", cy, await cy.press(prompt, 2))
        await self.shot("check-tally", ada, tally)
        asked = await self.ran(nav, "check", skill="Observaton", level="good", secret=True)
        asked = await self.shot("check-brings", nav, await nav.press(asked, "Observation"))
        await self.shot("check-secret", nav, await nav.press(asked, asked.labels[0]))
        await ada.press(
            await self.ran(ada, "contest", target="Imogen", skill="Saber", secret=True), 1
        )
        menu = await nav.press(await self.ran(nav, "pending"), "1. Defence")
        await self.shot("secret-outcome", nav, await nav.pick(menu, "Dodge"))
        await self.shot("second-action", ada, await ada.attack("Foreman 2"))
        await self.table.wait(60)
        await self.shot("turn-board", ada, board)
        await self.ran(nav, "navigator wound", character="Odile, Imogen", points=3)
        request = await self.ran(cy, "treat", target="Odile")
        points = await self.shot("treatment-points", nav, await nav.pick(request, "FAIR"))
        await nav.pick(points, "2 Wound")
        await self.shot("treatment-test", cy)
        await cy.press(await cy.press(self.table.last, "Respond"), 1)
        await bob.press(turn, "Pass")
        await self.shot("npc-turn", nav)
        await nav.attack("Imogen", "Boathook", character="Foreman 2")
        await bob.more(self.table.last, "Step in")
        await cy.press(await self.shot("step-in", cy), "Decline")
        await nav.press(await nav.run("scene end"), "End the scene")

    async def practice(self):
        ada = self.ada
        bout = await ada.run("practice", bot="reader")
        for fingers in (1, 3, 1, 5):
            await ada.press(bout, fingers)
        await self.shot("bout", ada, bout)
        drill = await self.ran(ada, "drill")
        while "No:" not in drill:
            await ada.press(drill, drill.labels[0])
        await self.shot("drill-miss", ada, drill)
        await self.ran(ada, "odds", initiator="fair", defender="great", assistants=2)
        await self.ran(ada, "stats")
        for _ in range(5):
            await self.table.wait(7 * DAY)
            drill = await ada.run("drill")
            for _ in range(3):
                await ada.press(drill, drill.labels[0])
        await self.shot("stats-weeks", ada, await ada.run("stats"))
        await self.pressed(ada, await ada.run("stats"), "Drills and races")
        await self.pressed(ada, await self.ran(ada, "rules"), "Next")
        await self.ran(ada, "privacy delete")

    async def tourneys(self):
        ada, bob, cy = self.ada, self.bob, self.cy

        async def shot(name, seen=None):
            return await self.shot(f"tourney-{name}", ada, seen)

        card = await ada.run("tourney start")
        mine, theirs = await ada.press(card, "Join"), await bob.press(card, "Join")
        await shot("join", card)
        await ada.press(card, "Begin")
        await cy.press(card, "Join")
        await ada.press(mine, 1)
        await shot("sealed", mine)
        await bob.press(theirs, 2)
        await bob.press(theirs, 2)
        await shot("bout", mine)
        await shot("move-on", await ada.press(card, "Next round"))
        await ada.press(mine, 3)
        while "Round 1" in card:
            await ada.press(mine, 1)
            await bob.press(theirs, 4)
        await shot("call")
        await shot("next-round", mine)
        await shot("card", card)
        await ada.press(await ada.press(card, "End"), "End the tourney")
        card = await ada.run("tourney start", event="race")
        mine, theirs = await ada.press(card, "Join"), await bob.press(card, "Join")
        await ada.press(card, "Begin")
        await shot("race", mine)
        while "Finished" not in mine:
            await self.table.wait(3)
            await ada.press(mine, mine.labels[0])
        await ada.press(await ada.press(card, "End"), "End the tourney")
        await shot("race-missed", mine)
        await shot("race-over", card)
        await shot("standings", await ada.run("tourney standings"))

    async def building(self):
        bob = self.bob

        async def shot(name, seen):
            return await self.shot(f"build-{name}", bob, seen)

        form = await shot("name", await bob.run("dossier build"))
        screen = await shot("name-taken", await bob.submit(form, ODILE))
        form = await bob.press(screen, "Choose another name")
        await shot("great", await bob.submit(form, "Tamsin Orrery"))
        await shot("weakness", await bob.pick(screen, "SUPERIOR, with my own"))
        await bob.pick(await bob.press(screen, "Back"), "Pistol", "Piloting")
        form = await shot("type", await bob.press(screen, "Type my own"))
        await shot("refused", await bob.submit(form, "Cartography, Pistol"))
        await bob.pick(screen, "Dodge", "Navigation", "Mechanical", "Observation")
        screen = await shot("resumed", await bob.run("dossier build"))
        fair = ("Knife", "Climbing", "Bluffing", "Etiquette", "Gambling", "Medicine")
        await shot("ready", await bob.pick(screen, *fair))
        await shot("tertiary", await bob.press(screen, "Add traits"))
        await shot("secondary", await bob.pick(screen, "Bluffing", "Etiquette"))
        await shot("traits", await bob.pick(screen, "Dodge", "Knife", "Climbing"))
        await shot("saved", await bob.press(screen, "Save"))

    async def plain_hit(self):
        """Two names of 25 letters."""
        await self.bob.register(sheet("Wilhelmina Montgomeryshir"))
        await self.ada.register(sheet("Maximiliana Throckmortone"))
        await self.ada.press(await self.ada.attack("Wilhelmina"), 3)
        await self.bob.defend(self.table.last, "Dodge", 2)
        await self.shot("plain-hit", self.ada)

    async def portraits(self):
        bob, cy = self.bob, self.cy
        await self.ran(bob, "dossier portrait", image=face())
        await self.shot("portrait-on-dossier", bob, await bob.run("dossier show"))
        await bob.press(await bob.attack("Imogen", "Pistol", "incapacitating"), 1)
        await cy.defend(self.table.last, "Dodge", 2)
        await self.shot("portrait-on-outcome", cy)
        await self.shot("portrait-removal", bob, await bob.run("dossier portrait"))

    async def longest_names(self):
        await self.nav.register(sheet("W" * 64).replace("Saber", "Very " * 11 + "Sharp"))
        await self.nav.attack("Imogen", "Very " * 11 + "Sharp", action="*" * 200)
        await self.cy.defend(await self.shot("longest-card", self.cy), "No Skill", 0)
        await self.shot("longest-outcome", self.cy)

    async def steering(self):
        table, ada, bob, nav = self.table, self.ada, self.bob, self.nav
        for person, name in ((ada, "Ada"), (bob, "Bob")):
            await person.register(sheet(name) + "Allergies: nuts\n")
        await nav.run("npc add", name="Guard", level="good", count=2)
        board = await nav.run("scene start", name="Watch", turns=True, characters="Ada, Bob, Guard")
        await self.shot("steer-pass-for", nav, await nav.press(table.last, "Pass"))
        outcome = await table.exchange()
        await self.shot("steer-board", ada, board)
        await self.shot("steer-own-board", nav, await nav.run("scene status"))
        await bob.more(outcome, "Object")
        await self.shot("steer-objection", nav)
        await self.shot("steer-pending", nav, await nav.run("pending"))
        preview = await nav.run("navigator rule", contest=2, ruling="stalemate")
        await nav.press(await self.shot("steer-ruling", nav, preview), "Confirm")
        await nav.rule_by_command("initiator_wins", contest=2)
        await self.shot("steer-which", nav, await nav.run("navigator undo", record=2))
        secret = await bob.run("contest", target="Guard 1", skill="Dodge", secret=True)
        await self.shot("steer-npcs", nav)
        await self.shot("steer-secret", bob, await bob.press(secret, 1))
        await self.shot("steer-transfer", ada, await ada.run("dossier transfer", character="Ada"))

    async def story(self):
        table, ada, bob, nav = self.table, self.ada, self.bob, self.nav

        async def shot(name, viewer, seen=None):
            return await self.shot(f"story-{name}", viewer, seen)

        await nav.press(await nav.run("scene end"), "End the scene")
        await nav.run("scene start", name="Death at Larkspur House", characters="everyone")
        await nav.run("scene note", text="Lord Larkspur is found dead before the soup.")
        await ada.run("dossier portrait", image=face())
        await ada.submit(await shot("say-form", ada, await ada.run("say")), SPEECH)
        await shot("take-back", ada, await ada.behind_act(await shot("speech", bob), "Take back"))
        await nav.run("say", to="Bob", text="You saw her leave the study.")
        await shot("read", bob, await bob.press(await shot("pointer", bob), "Read"))
        asked = await nav.run("check", skill="Perception", level="fair", clue="Mud, still wet.")
        await nav.press(await shot("unknown-skill", nav, asked), "Keep it")
        tally = await shot("choosing", ada)
        brought = await ada.pick(
            await shot("bring", ada, await ada.press(tally, "Respond")), "Saber"
        )
        self.table.chance.next_throws = [2]
        await ada.press(brought, 1)
        await ada.press(
            await shot("clue", ada, await ada.press(await shot("tally", ada, tally), "Read")),
            "Share",
        )
        await shot("shared", bob)
        form = await shot(
            "describe-form", ada, await ada.press(await ada.attack("Bob"), "Describe")
        )
        await shot("described", ada, await ada.submit(form, SPEECH))
        card = await shot("card", bob)
        asked = await shot("yield", bob, await bob.press(await bob.press(card, "Respond"), "Yield"))
        await bob.describe(asked, "“Enough! It was the butler.”", "Yield, with words")
        await shot("yielded", ada)
        await shot("kept-card", ada, card)
        await nav.run("npc add", name="Rat", level="fair")
        await ada.submit(await ada.more(await ada.attack("Rat"), "Describe"), "One stroke.")
        await shot("late-words", bob)
        await self.ran(
            nav, "npc attack", weapon="deadly", npcs="Footman", level="good", target="Ada"
        )
        await shot("aloud", nav, await nav.pick(await nav.press(table.last, "Respond"), "Dodge"))
        await shot("recap", bob, await bob.run("scene recap"))


async def readme_picture(table):
    await table.ada.run("dossier new", template="duellist")
    await table.bob.run("dossier new", template="aeronaut")
    await table.nav.run("npc add", name="The Purser", level="good")
    await table.nav.run("say", character="The Purser", text=ACCUSATION)
    speech = table.last
    prompt = await table.ada.run("contest", target="Odile", skill="Taunting")
    await table.ada.submit(await table.ada.press(prompt, "Describe"), THREAT)
    card = table.last
    await table.ada.press(prompt, 2)
    prompt = await table.bob.press(card, "Respond")
    await table.bob.submit(await table.bob.press(prompt, "Describe"), RETORT)
    await table.bob.pick(prompt, "Bluffing")
    await table.bob.press(prompt, 4)
    table.env.backend.delete_message(table.channel.id, prompt.id)
    panel = await table.bob.press(speech, "Act")
    async with table.env.preview(
        table.channel, assets=hand_assets(table.env), viewers=[table.bob.member], layout="channel"
    ) as view:
        await view.screenshot(
            README_PICTURE,
            target=panel,
            mode="viewport",
            viewport=(760, 772),
            allow_incomplete=True,
        )


async def manual_pictures(table):
    ada, bob, nav = table.ada, table.bob, table.nav
    for person in (ada, bob):
        await person.register(sheet(person.user.name.title()))
    await nav.run("scene start", name="The Brass Kettle")
    await ada.press(await ada.attack("Bob"), 2)
    prompt = await bob.press(table.last, "Respond")
    await nav.run("npc add", name="Thug", level="fair", count=3)
    await nav.run("scene turns", on=True)
    await nav.run("navigator wound", character="Bob", points=3)
    await table.cy.register(sheet("Cy"))
    await table.cy.press(table.posts()[-2], "Join")
    pictured = (
        ("act", table.cy, await table.cy.run("act")),
        ("navigator", nav, await nav.run("act")),
        ("prompt", bob, prompt),
    )
    viewers = [bob.member, table.cy.member, nav.member]
    async with table.env.preview(
        table.channel, assets=hand_assets(table.env), viewers=viewers
    ) as view:
        for name, viewer, seen in pictured:
            await view.screenshot(
                README_PICTURE.with_stem(name),
                viewer=viewer.member,
                target=seen,
                viewport=(WIDTHS["phone"], 900),
                allow_incomplete=True,
            )


async def game_picture(table):
    panel = await shipped(table)
    async with table.env.preview(table.channel, viewers=[table.nav.member]) as view:
        await view.screenshot(
            README_PICTURE.with_stem("game"),
            target=panel,
            viewport=(WIDTHS["phone"], 900),
            allow_incomplete=True,
        )


async def main(folder, only=""):
    async with open_table(folder / "tour.sqlite3") as table:
        viewers = [person.member for person in (table.ada, table.bob, table.cy, table.nav)]
        async with table.env.preview(
            table.channel, assets=hand_assets(table.env), viewers=viewers
        ) as preview:
            tour = Tour(table, preview, only)
            for part in (
                tour.dossiers,
                tour.duel,
                tour.navigating,
                tour.revising,
                tour.remembering,
                tour.campaign,
                tour.practice,
                tour.tourneys,
                tour.building,
                tour.portraits,
                tour.plain_hit,
                tour.longest_names,
            ):
                await part()
    async with open_table(folder / "steering.sqlite3") as table:
        viewers = [person.member for person in (table.ada, table.bob, table.nav)]
        async with table.env.preview(
            table.channel, assets=hand_assets(table.env), viewers=viewers
        ) as preview:
            tour = Tour(table, preview, only)
            await tour.steering()
            await tour.story()
    async with open_table(folder / "importing.sqlite3") as table:
        for person in (table.ada, table.bob, table.cy):
            await person.register(sheet(person.user.name.title()))
        viewers = [table.ada.member, table.nav.member]
        async with table.env.preview(table.channel, viewers=viewers) as preview:
            tour = Tour(table, preview, only)
            await tour.scenario()
            await tour.importing()
    async with open_table(folder / "acting.sqlite3") as table:
        viewers = [person.member for person in (table.ada, table.bob, table.nav)]
        async with table.env.preview(table.channel, viewers=viewers) as preview:
            await Tour(table, preview, only).acting()
    if re.search(only, "readme"):
        for draw in (readme_picture, manual_pictures, game_picture):
            async with open_table(folder / f"{draw.__name__}.sqlite3") as table:
                await draw(table)


if __name__ == "__main__":
    # simcord's screenshots have no setting for which browser to start.
    BrowserType.launch = partialmethod(BrowserType.launch, **LAUNCH)
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), *sys.argv[1:]))
