"""The shipped characters and skill suggestions."""

from functools import cache
from importlib.resources import files

from bot.rules.sheet import Sheet
from bot.sheets.reader import read_sheets


@cache
def templates() -> dict[str, Sheet]:
    return {
        file.name.removesuffix(".txt"): read_sheets(file.read_text("utf-8")).found[0].sheet
        for file in sorted((files("data") / "dossiers").iterdir(), key=lambda file: file.name)
    }


@cache
def common_skills() -> list[str]:
    return (files("data") / "skills.txt").read_text("utf-8").splitlines()
