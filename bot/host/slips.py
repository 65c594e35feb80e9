"""Slips in the settings that would otherwise be read as something else, or not at all."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from bot.host.problems import HostingProblem
from bot.settings import Settings

_NAMES = [name.upper() for name in Settings.model_fields]
_OURS = [name for name in _NAMES if name.startswith("AESTER_")]
_PATHS = ("AESTER_DATABASE", "AESTER_BACKUPS")
_LINE = re.compile(r"^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*(=?)(.*)", re.MULTILINE)


def refuse_slips(file: Path) -> None:
    notepads = file.with_name(f"{file.name}.txt")
    if notepads.is_file():
        cure = f"rename it to {file.name}"
        if file.is_file():
            cure = f"move its settings into {file.name} and delete it"
        raise HostingProblem(f"{notepads} is not read, as its name ends in .txt: {cure}.")
    for name in os.environ:
        _refuse_misspelt(name.upper(), "the environment")
    for typed, equals, value in (
        _LINE.findall(file.read_text("utf-8-sig")) if file.is_file() else ()
    ):
        name = typed.upper()
        _refuse_misspelt(name, str(file))
        if name in _NAMES and not equals:
            raise HostingProblem(f"Correct {name} in {file}: write it as {name}=value.")
        if name in _PATHS and re.search(r"\s#", value) and value.lstrip()[0] not in "'\"":
            raise HostingProblem(
                f"Correct {name} in {file}: a # after a space starts a comment, so put the path "
                "in 'single quotes', or the comment on a line of its own."
            )


def _refuse_misspelt(name: str, place: str) -> None:
    if name in _NAMES:
        return
    close = get_close_matches(name, _OURS, n=1, cutoff=0.85)
    if close or name.startswith("AESTER_"):
        hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(_NAMES)}."
        raise HostingProblem(f"{name} in {place} is not a setting: {hint}")
