"""The copies of the database that aester makes on its own, and how long they last."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.store import files

KEPT_DAYS = 7
# What players are told: the last copy can go some way into the day after.
GONE_WITHIN_DAYS = KEPT_DAYS + 1
_DAILY = "daily"
_NAME = (
    rf"\.(?P<label>{_DAILY}|before-format-\d+|replaced|incoming)-(?P<made>\d{{8}}T\d{{6}}\.\d{{6}})"
    r"(?P<partial>\.partial)?(?P<journal>-wal|-shm|-journal)?"
)


@dataclass(frozen=True, order=True)
class Copy:
    made: datetime
    path: Path
    is_daily: bool
    is_unfinished: bool
    is_journal: bool


class Copies:
    def __init__(self, database: Path, folder: Path | None) -> None:
        self.database = database
        default = database.parent / "backups"
        self.folder = folder or default
        self._folders = {self.folder, default, database.parent}

    def newest(self) -> Copy | None:
        return max(self._dailies(), default=None)

    def finished(self) -> list[Path]:
        """List the paths of all complete copies of the database, daily or not, in any folder."""
        found, _ = self._everywhere()
        return [one.path for one in found if not (one.is_unfinished or one.is_journal)]

    def back_up_if_due(self, now: datetime) -> Path | None:
        """Make the day's backup, by UTC, unless the day has one already."""
        if any(copy.made.date() == now.date() for copy in self._dailies()):
            return None
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        target = files.dated(self.folder / self.database.name, _DAILY, now)
        files.back_up(self.database, target, checked=True)
        return target

    def expire(self, now: datetime) -> list[OSError]:
        """Delete unfinished copies and those `KEPT_DAYS` old, and list any errors.

        The newest daily backup stays, however old.
        """
        found, failures = self._everywhere()
        # A date far ahead comes from a wrong clock, and must not keep a copy for good.
        old = {copy for copy in found if abs((now.date() - copy.made.date()).days) >= KEPT_DAYS}
        dailies = {copy for copy in found if copy.is_daily}
        if dailies and dailies <= old:
            old.remove(max(dailies))
        for copy in old | {copy for copy in found if copy.is_unfinished}:
            try:
                copy.path.unlink(missing_ok=True)
            except OSError as error:
                failures.append(error)
        return failures

    def _everywhere(self) -> tuple[list[Copy], list[OSError]]:
        """List the copies in every readable folder, and the errors from the other folders."""
        found: list[Copy] = []
        failures: list[OSError] = []
        for folder in self._folders:
            try:
                found += self._within(folder)
            except OSError as error:
                failures.append(error)
        return found, failures

    def _dailies(self) -> list[Copy]:
        return [copy for copy in self._within(self.folder) if copy.is_daily]

    def _within(self, folder: Path) -> list[Copy]:
        found = []
        for path in folder.iterdir() if folder.is_dir() else ():
            if name := re.fullmatch(re.escape(self.database.name) + _NAME, path.name):
                made = datetime.strptime(name["made"], files.STAMP).replace(tzinfo=UTC)
                unfinished = bool(name["partial"]) or name["label"] == "incoming"
                daily = name["label"] == _DAILY and not (unfinished or name["journal"])
                found.append(Copy(made, path, daily, unfinished, bool(name["journal"])))
        return found
