"""A pocket card says what keeps its character from playing afresh."""

import sys

import pypdfium2

from tests.play.characters.test_review import decide
from tests.support.sheets import sheet


async def test_the_dead_the_wounded_and_the_unapproved_are_marked(table):
    nav = table.nav
    await nav.run("navigator wound", character="Bob", points=3)
    await nav.slay("Cy")
    await nav.run("setup", approval=True)
    await table.ada.register(sheet("Eve"))
    await decide(table, "Return")
    await table.bob.register(sheet("Flo"))
    pages = pypdfium2.PdfDocument(await (await nav.run("dossier print", everyone=True)).data())
    printed = " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())
    for card in (
        "Ada Engineer GREAT",
        "Bob Engineer WOUNDED 7/10",
        "Cy Engineer DEAD",
        "Eve Engineer RETURNED, NOT IN PLAY",
        "Flo Engineer NOT YET APPROVED",
    ):
        assert card in printed


async def test_where_typst_cannot_be_installed_only_printing_says_so(table, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "cannot print" in await table.ada.run("dossier print")
    assert "Name: Ada" in await (await table.ada.run("dossier export")).file()
