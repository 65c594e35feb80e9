"""How a table's columns are read, and the menus that change it."""

from collections.abc import Sequence
from itertools import groupby

from bot.display.message import Button, Menu, Message, Option
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, lines
from bot.features.imports.actions.uploads import Upload
from bot.sheets.columns import Column, Use

_MEANINGS = {
    Use.NAME: "The character's. Everyone sees it",
    Use.VOCATION: "The character's. It is printed",
    Use.WEAKNESS: "The character's. It is printed",
    Use.SKILLS: "Such as “Saber - Great”, or beside a column of levels",
    Use.NOTE: "Private, and stays with the character",
    Use.PLAYER: "Private, and deleted if the character changes hands",
    Use.IGNORE: "Not stored",
    Use.LINES: "A sheet, or a part of one, pasted into a cell",
}
_NOT_FOR_CHARACTERS = (Use.DEFENCE, Use.EVERYTHING_ELSE, Use.STAMP)
_NOT_FOR_NPCS = (Use.STATUS, Use.PLAYED_BY, Use.STAMP)


def _sample(column: Column, room: int) -> str:
    return clip(" ".join(column.sample.split()), room)


def _line(run: Sequence[Column], room: int) -> str:
    titles = clip(run[0].title, room) + (f" to {clip(run[-1].title, room)}" if run[1:] else "")
    sample = next((f": {_sample(one, room)}" for one in run if one.sample), "")
    return f"{titles} → {run[0].use}{sample}"


def told(columns: Sequence[Column], room: int) -> list[str]:
    """Write a line for each column, or for each run of columns that hold skills alike."""

    def run_of(column: Column) -> object:
        return column.use if column.use.holds_skills or column.use is Use.ONE_SKILL else column

    shown = (one for one in columns if one.use is not Use.STAMP)
    return [_line(list(run), room) for _, run in groupby(shown, run_of)]


def controls(
    upload: Upload, draft_id: int, page: int, column_page: int
) -> tuple[Menu, list[Button]]:
    """Draw a menu of the columns, and the buttons that lead to those beyond it."""
    shown = Page(list(enumerate(upload.columns)), column_page)
    options = [
        Option(one.title, at, f"{one.use}: {_sample(one, 60)}".removesuffix(": "))
        for at, one in shown.items
    ]
    return (
        Menu("Change how a column is read", Press.COLUMN(draft_id), options),
        shown.buttons(lambda number: Press.PREVIEW(draft_id, page, number), "columns"),
    )


def uses(upload: Upload, draft_id: int, place: int) -> Message:
    column = upload.columns[place]
    options = [
        Option(use[0].upper() + use[1:], use.name, _MEANINGS.get(use), use is column.use)
        for use in Use
        if use not in (_NOT_FOR_NPCS if upload.saves_as.npc else _NOT_FOR_CHARACTERS)
        and (column.trait or use is not Use.LABEL)
    ]
    content = lines(
        f"What is in the column {bold(clip(column.title, 200))}?",
        f"For example: {escape(_sample(column, 200))}" if column.sample else "It is empty.",
        "-# Once you save, your choice is remembered for the next file with these headers.",
    )
    menu = Menu("Read it as", Press.COLUMN_USE(draft_id, place), options)
    back = Button("Back", Press.PREVIEW(draft_id, 0, place // MENU_OPTIONS))
    return Message(content, [menu, [back]])
