"""The checks of `aester doctor`. Each returns what it found, or raises what is wrong."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from bot.host import application, token
from bot.host.installation import Installation
from bot.host.problems import HostingProblem
from bot.host.recovery import advising_restore, refuse_to_start_empty
from bot.host.self_test import SelfTest
from bot.store import files
from bot.ui.incoming import invite_link


def database(installation: Installation) -> str:
    path = installation.database
    with advising_restore(installation.copies):
        refuse_to_start_empty(installation)
        if files.is_blank(path):
            return f"none yet; `aester run` will create {path}."
        return f"{path} is whole, in format {files.check(path)}."


def backups(installation: Installation) -> str:
    copies = installation.copies
    _require_writable(copies.folder)
    newest = copies.newest()
    if newest is None:
        return f"none yet; `aester run` makes one a day in {copies.folder}."
    files.check(newest.path)
    found = f"the newest, of {newest.made:%Y-%m-%d %H:%M} UTC, is whole: {newest.path}"
    if (days := (datetime.now(UTC) - newest.made).days) > 1:
        raise HostingProblem(
            f"none for {days} days, so the bot is off or its log says why; {found}"
        )
    return found


def _require_writable(folder: Path) -> None:
    """Raise `HostingProblem` unless the folder, or its nearest existing parent, can be written.

    The folder is not made, since under sudo it would be root's.
    """
    try:
        nearest = next((path for path in (folder, *folder.parents) if path.exists()), folder)
        trial = nearest / f"aester-{uuid4()}"
        trial.mkdir()
        trial.rmdir()
    except OSError as error:
        raise HostingProblem(
            f"cannot write to {folder} ({error.strerror}): "
            "connect its drive, or set AESTER_BACKUPS to another folder."
        ) from error


def log(installation: Installation) -> str:
    return str(installation.log)


def discord(installation: Installation) -> str:
    secret = token.token_of(installation.settings)
    found = asyncio.run(application.fetch(secret, token.rejection(installation.file)))
    report = f"accepted for {found.name}.\nInvite: {invite_link(found.id)}"
    if problems := application.problems(found):
        raise HostingProblem("\nApplication: ".join([report, *problems]))
    return f"{report}\nApplication: fine."


async def live(installation: Installation, channel_id: int, tell: Callable[[str], None]) -> bool:
    # The usual advice names a file, and this report is for pasting.
    rejected = "Discord rejected the token: run `aester doctor` without --live."
    async with application.logged_in(token.token_of(installation.settings), rejected) as client:
        return await SelfTest(client, channel_id).run(tell)


CHECKS = {"Database": database, "Backups": backups, "Log": log, "Token": discord}
