"""The `aester` command."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

from pydantic import ValidationError

from bot import hosting
from bot.hosting import HostingProblem
from bot.logs import configure_logging
from bot.settings import Settings
from bot.sheets import limits
from bot.sheets.reader import Unreadable, decode, read_sheets
from bot.sheets.writer import write_sheet
from bot.store import files
from bot.store.files import DatabaseProblem


def _settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        wrong = (f"{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise HostingProblem(f"Correct this in .env: {'; '.join(wrong)}.") from error
    configure_logging(settings.aester_log_level)
    return settings


def run(_: Namespace) -> int:
    """Run the bot."""
    settings = _settings()
    hosting.token_of(settings)
    database = settings.aester_database
    with hosting.sole_use(database):
        # Before logging in, so that a database that must be refused costs no contact with Discord.
        files.prepare(database, files.migrations())
        asyncio.run(hosting.serve(settings, lambda link: print(f"Invite: {link}", flush=True)))
    return 0


def demo(options: Namespace) -> int:
    """Play in a simulated Discord in your browser, with no token."""
    if find_spec("simcord") is None:
        raise HostingProblem('The demo is an extra: run pip install ".[demo]" in the checkout.')
    serve = import_module("bot.demo").serve
    configure_logging("WARNING")
    asyncio.run(serve(options.port))
    return 0


def check(options: Namespace) -> int:
    """Print each sheet of a file in canonical form, or every problem with its line."""
    with options.file.open("rb") as file:
        reading = read_sheets(decode(file.read(limits.FILE_BYTES + 1)), npc=options.npc)
    if reading.problems:
        print(*reading.problems, sep="\n")
        return 1
    sheets = (write_sheet(f.sheet, f.wound_points, f.defence) for f in reading.found)
    print("\n".join(sheets), end="")
    return 0


def doctor(_: Namespace) -> int:
    """Check the settings, the database and the token, and print the invite link."""
    settings, healthy = _settings(), True
    print("Settings: fine.")
    for name, examine in (("Database", _examine_database), ("Token", _examine_token)):
        try:
            print(f"{name}: {examine(settings)}")
        except (DatabaseProblem, HostingProblem) as problem:
            print(f"{name}: {problem}")
            healthy = False
    return 0 if healthy else 1


def _examine_database(settings: Settings) -> str:
    path = settings.aester_database
    if not path.exists():
        return f"none yet; `aester run` will create {path}."
    return f"{path} is whole, in format {files.check(path)}."


def _examine_token(settings: Settings) -> str:
    name, link = asyncio.run(hosting.check_token(settings))
    return f"accepted for {name}.\nInvite: {link}"


def backup(options: Namespace) -> int:
    """Copy the database to a new file, even while the bot runs."""
    files.back_up(_settings().aester_database, options.file)
    files.check(options.file)
    print(f"Backed up to {options.file}.")
    return 0


def restore(options: Namespace) -> int:
    """Check a backup and put it in place of the database, which is kept."""
    database = _settings().aester_database
    with hosting.sole_use(database):
        kept = files.restore(options.file, database)
    print(f"Restored {database}." + (f" What it replaced is kept as {kept}." if kept else ""))
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="aester", description="A Discord bot for Rise of Æster contests.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for action in (run, demo, check, doctor, backup, restore):
        command = commands.add_parser(
            action.__name__, help=action.__doc__, description=action.__doc__
        )
        command.set_defaults(action=action)
        if action in (check, backup, restore):
            command.add_argument("file", type=Path, metavar="FILE")
    commands.choices["demo"].add_argument("--port", type=int, help="default: any free port")
    commands.choices["check"].add_argument("--npc", action="store_true", help="skip creation rules")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        # Names may use any script, whatever the locale or code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    with suppress(KeyboardInterrupt):
        try:
            return int(options.action(options))
        except (HostingProblem, DatabaseProblem, Unreadable, OSError) as problem:
            print(problem, file=sys.stderr)
            return 1
    return 130
