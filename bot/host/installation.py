"""Finding the settings that the bot runs with, and the files that they name."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_state_path

from bot.host.problems import HostingProblem
from bot.host.settings_file import read_settings
from bot.settings import ENV_FILE, Settings
from bot.store.copies import Copies

# As in deploy/aester.service.
SERVICE_FILE = Path("/etc/aester.env")
SERVICE_DATABASE = Path("/var/lib/aester/aester.sqlite3")


@dataclass(frozen=True)
class Installation:
    settings: Settings
    file: Path
    # The settings that are not defaults.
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
        names = [name.upper() for name in Settings.model_fields if os.environ.get(name.upper())]
        file = str(self.file) if self.file.is_file() else f"the defaults (there is no {self.file})"
        return f"{file}, and {', '.join(names)} from the environment" if names else file


def here() -> Installation:
    """Read the current folder's installation, which is what `aester run` uses."""
    return _read(Path.cwd() / ENV_FILE, Path.cwd())


def in_use() -> Installation:
    """Find the service's installation, or else this folder's, or else the one that last ran."""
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
    """Note where the game is, so that a later run notices its loss and `in_use` finds it."""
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
    """Read settings for a bot that runs in `folder`. `database` replaces the default one."""
    settings = read_settings(file)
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
