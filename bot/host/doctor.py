"""The checks of `aester doctor`. Each returns what it found, or raises what is wrong."""

import asyncio
from datetime import UTC, datetime

from bot.host import application, token
from bot.host.backups import refuse_to_start_empty
from bot.host.installation import Installation
from bot.host.problems import HostingProblem
from bot.store import files
from bot.ui.core.incoming import invite_link


def database(installation: Installation) -> str:
    path = installation.database
    refuse_to_start_empty(installation.copies)
    if not path.exists():
        return f"none yet; `aester run` will create {path}."
    return f"{path} is whole, in format {files.check(path)}."


def backups(installation: Installation) -> str:
    copies = installation.copies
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


def log(installation: Installation) -> str:
    return str(installation.log)


def discord(installation: Installation) -> str:
    secret = token.token_of(installation.settings)
    found = asyncio.run(application.fetch(secret, token.rejection(installation.file)))
    report = f"accepted for {found.name}.\nInvite: {invite_link(found.id)}"
    if problems := application.problems(found):
        raise HostingProblem("\nApplication: ".join([report, *problems]))
    return f"{report}\nApplication: fine."


CHECKS = {"Database": database, "Backups": backups, "Log": log, "Token": discord}
