"""Reading the settings, and refusing any that would be misread or silently skipped."""

import logging
import os
import re
from difflib import get_close_matches
from logging.handlers import BufferingHandler
from pathlib import Path

from pydantic import ValidationError

from bot.host.problems import HostingProblem
from bot.settings import Settings

_NAMES = [name.upper() for name in Settings.model_fields]
_OURS = [name for name in _NAMES if name.startswith("AESTER_")]
_PATHS = ("AESTER_DATABASE", "AESTER_BACKUPS")
_LINE = re.compile(r"^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*(=?)(.*)", re.MULTILINE)
_EXPECTED = {
    "aester_log_level": "it must be DEBUG, INFO, WARNING or ERROR",
    "aester_shards": "it must be a whole number, 1 or more",
    "aester_privacy_url": "it must be a whole web address, starting with https://",
}


def read_settings(file: Path) -> Settings:
    # A line that dotenv cannot parse is only logged, and its setting would take the default.
    skipped, dotenv = BufferingHandler(capacity=10_000), logging.getLogger("dotenv")
    skipped.setLevel(logging.WARNING)
    dotenv.addHandler(skipped)
    try:
        _refuse_typos(file)
        settings = Settings(_env_file=file)
    except UnicodeError as error:
        raise HostingProblem(f"Cannot read {file}: save it as UTF-8.") from error
    except PermissionError as error:
        raise HostingProblem(f"Cannot read {file}: run this as its owner, or with sudo.") from error
    except ValidationError as error:
        causes = {str(e["loc"][0]): e["msg"].removeprefix("Value error, ") for e in error.errors()}
        wrong = (f"{name.upper()}: {_EXPECTED.get(name, cause)}" for name, cause in causes.items())
        raise HostingProblem(f"Correct {'; '.join(wrong)}.") from error
    finally:
        dotenv.removeHandler(skipped)
    if skipped.buffer:
        cause = skipped.buffer[0].getMessage()
        raise HostingProblem(f"Correct {file} to NAME=value lines without quotes: {cause}.")
    return settings


def _refuse_typos(file: Path) -> None:
    # Notepad adds the ending by itself.
    txt = file.with_name(f"{file.name}.txt")
    if txt.is_file():
        cure = f"rename it to {file.name}"
        if file.is_file():
            cure = f"move its settings into {file.name} and delete it"
        raise HostingProblem(f"{txt} is not read, as its name ends in .txt: {cure}.")
    for name in os.environ:
        _refuse_misspelt(name.upper(), "the environment")
    if not file.is_file():
        return
    for typed, equals, value in _LINE.findall(file.read_text("utf-8-sig")):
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
