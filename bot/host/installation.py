"""Finding and reading the settings, and the files that they name."""

import logging
import os
import re
from dataclasses import dataclass
from difflib import get_close_matches
from logging.handlers import BufferingHandler
from pathlib import Path

from platformdirs import user_state_path
from pydantic import ValidationError

from bot.host.problems import HostingProblem
from bot.settings import ENV_FILE, Settings
from bot.store.copies import Copies

# As in deploy/aester.service.
SERVICE_FILE = Path("/etc/aester.env")
SERVICE_DATABASE = Path("/var/lib/aester/aester.sqlite3")
_NAMES = [name.upper() for name in Settings.model_fields]
_OURS = [name for name in _NAMES if name.startswith("AESTER_")]
_PATHS = ("AESTER_DATABASE", "AESTER_BACKUPS")
_LINE = re.compile(r"^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*(=?)(.*)", re.MULTILINE)
_EXPECTED = {
    "aester_log_level": "it must be DEBUG, INFO, WARNING or ERROR",
    "aester_shards": "it must be a whole number, 1 or more",
    "aester_privacy_url": "it must be a whole web address, starting with https://",
}


@dataclass(frozen=True)
class Installation:
    """One copy of the bot on this machine: its settings, their file, and the paths they name."""

    settings: Settings
    file: Path
    # The names of the settings that the host has set.
    given: frozenset[str]
    # The file that says which database the last run used.
    database_record: Path

    @property
    def database(self) -> Path:
        return self.settings.aester_database

    @property
    def copies(self) -> Copies:
        return Copies(self.database, self.settings.aester_backups)

    @property
    def log(self) -> Path:
        return self.database.with_name(f"{self.database.name}.log")

    @property
    def sources(self) -> str:
        names = [name for name in _NAMES if os.environ.get(name)]
        file = str(self.file) if self.file.is_file() else f"the defaults (there is no {self.file})"
        return f"{file}, and {', '.join(names)} from the environment" if names else file


def here() -> Installation:
    """Read the settings from this folder's `.env` and the environment, as `aester run` does."""
    return _read(Path.cwd() / ENV_FILE, Path.cwd())


def in_use() -> Installation:
    """Find the service's installation, or else this folder's, or else the one that last ran.

    With AESTER_DATABASE in the environment it is always this folder's. Raises `HostingProblem` if
    this folder and the service name different databases.
    """
    local = here()
    if os.environ.get("AESTER_DATABASE"):
        return local
    if SERVICE_FILE.exists():
        service = _read(SERVICE_FILE, SERVICE_DATABASE.parent, SERVICE_DATABASE)
        if "aester_database" in local.given and local.database != service.database:
            raise HostingProblem(
                f"The service uses {service.database}, but {local.file} names {local.database}: "
                "run this in another folder for the first, or set AESTER_DATABASE in the "
                "environment for the second."
            )
        return service
    if not (local.given and local.file.is_file()) and _last_settings_record().is_file():
        file = Path(_last_settings_record().read_text("utf-8"))
        if file.is_file():
            return _read(file, file.parent)
    return local


def remember(installation: Installation) -> None:
    """Note in state files which database and `.env` this run uses, for later commands to find.

    The `.env` is not noted if the environment sets the database. A failure is only logged.
    """
    records = {installation.database_record: installation.database}
    if installation.file.is_file() and not os.environ.get("AESTER_DATABASE"):
        records[_last_settings_record()] = installation.file
    try:
        for record, path in records.items():
            record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            record.write_text(str(path), "utf-8")
    except OSError as error:
        logging.getLogger(__name__).warning("Cannot note where this game is kept: %s", error)


def last_database(installation: Installation) -> Path | None:
    try:
        return Path(installation.database_record.read_text("utf-8"))
    except OSError:
        # Nothing was noted: a first run, or an account with no home folder.
        return None


def _last_settings_record() -> Path:
    return user_state_path("aester", appauthor=False) / "last-run.txt"


def _read(file: Path, folder: Path, database: Path | None = None) -> Installation:
    """Read a settings file as an `Installation`, with its paths resolved against `folder`.

    `database` is used if the settings name none.
    """
    settings = _read_settings(file)
    if database is None or "aester_database" in settings.model_fields_set:
        database = settings.aester_database
    paths = {"aester_database": (folder / database).resolve()}
    if paths["aester_database"].is_dir():
        raise HostingProblem(f"Correct AESTER_DATABASE: {database} is a folder, not a file.")
    if settings.aester_backups:
        paths["aester_backups"] = backups = (folder / settings.aester_backups).resolve()
        try:
            if backups.is_file():
                raise HostingProblem(f"Correct AESTER_BACKUPS: {backups} is a file, not a folder.")
        except OSError as error:
            raise HostingProblem(f"Correct AESTER_BACKUPS: {backups}: {error.strerror}.") from error
    # The service and the image have no home folder to write in.
    state = folder if folder == SERVICE_DATABASE.parent else _last_settings_record().parent
    given = frozenset(settings.model_fields_set)
    return Installation(settings.model_copy(update=paths), file, given, state / "last-database.txt")


def _read_settings(file: Path) -> Settings:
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
