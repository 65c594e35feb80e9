"""Keep a populated database of a new format for every later release to open.

python -m tests.tools.fixture
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files
from tests.play.imports.test_columns import read_as, responses
from tests.play.privacy.test_leftovers import erase
from tests.play.test_evening import Evening
from tests.support.games import GAME, PAST, finish, load, zipped
from tests.support.pictures import face
from tests.support.table import Person, open_table

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def populate(database):
    """The evening, left with something in every table and a sealed throw waiting."""
    async with open_table(database) as table:
        evening = Evening(table)
        await evening.play()
        await evening.ada.press(await evening.ada.run("practice", bot="reader"), 3)
        drill = await evening.ada.run("drill")
        await evening.ada.press(drill, drill.labels[0])
        await evening.ada.run("dossier portrait", image=face())
        tourney = await evening.ada.run("tourney start")
        await evening.lucan.press(tourney, "Join")
        bout = await evening.ada.press(tourney, "Join")
        await evening.ada.press(tourney, "Begin")
        await evening.ada.press(bout, 2)
        room = table.guild.create_text_channel("hold")
        await evening.nav.run("scene start", where=room, name="Below")
        table.env.backend.delete_channel(room.id)
        game = {"game.md": f"{GAME}> ![](map.png)\n{PAST}", "map.png": face()[1]}
        await load(evening.nav, ("game.zip", zipped(game)))
        visitor, stage = Person(table, "player"), table.guild.create_text_channel("stage")
        panel = await evening.nav.run("game run", where=stage)
        await evening.nav.press(panel, "Post the cast card")
        await visitor.press(table.posts(stage)[-1], "Take Wren")
        await evening.nav.press(panel, "Open: The Hall")
        await finish(evening.nav)
        shown = await evening.nav.run("dossier import", file=responses("Jo"), club=True)
        await evening.nav.press(
            await read_as(evening.nav, shown, "Who", "Name"), "Save 1 character"
        )
        await erase(Person(table, "visitor"))
        await evening.ada.run("say", text="Who goes there?")
        await evening.nav.run("say", text="You hear breathing.", to="Ada")
        await evening.nav.run("challenge", name="Desk", level="good", clue="A ticket to Lisbon.")
        await evening.nav.run("npc add", name="Clerk", level="great")
        await evening.ada.run("contest", target="Clerk", skill="No Skill", secret=True)
        await evening.nav.run("scene turns", on=True)
        await evening.nav.run("npc add", name="Spy", level="good", hidden=True)
        await evening.nav.run("navigator edge", character="Imogen", levels=1, reason="high ground")
        await evening.nav.run("navigator wound", character="Lucan", points=1)
        await evening.imogen.run("treat", target="Lucan")
        await evening.nav.run("dossier transfer", character="Silas")
        await evening.silas.run("dossier claim", character="Silas")
        await evening.lucan.press(await evening.lucan.attack("Ada"), 4)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        played = Path(scratch) / "played.sqlite3"
        asyncio.run(populate(played))
        files.back_up(played, FIXTURES / f"format-{len(files.migrations())}.db")
