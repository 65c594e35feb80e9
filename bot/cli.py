"""The `aester` command."""

import asyncio
import logging
import os
import platform
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from getpass import getpass
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from threading import Event

from bot import limits
from bot.client import Aester
from bot.features.games.screens import files as game_files
from bot.gamefile import game
from bot.host import application, backups, connection, installation, recovery, token
from bot.host.doctor import CHECKS, live
from bot.host.installation import Installation
from bot.host.lock import sole_use
from bot.host.problems import PORTAL, HostingProblem, TokenRejected
from bot.logs import configure_logging, logging_to
from bot.settings import Settings
from bot.sheets.reader import read_file
from bot.sheets.results import Unreadable
from bot.sheets.writer import write_found
from bot.store import files
from bot.store.copies import KEPT_DAYS
from bot.store.files import DatabaseProblem
from bot.ui.incoming import invite_link

log = logging.getLogger(__name__)


def _in_use() -> Installation:
    found = installation.in_use()
    configure_logging(found.settings.aester_log_level)
    print(f"Settings: {found.sources}.", flush=True)
    return found


def run(_: Namespace) -> int:
    """Run the bot."""
    local = installation.here()
    configure_logging(local.settings.aester_log_level)
    # The environment would override a token saved in the file.
    can_ask = _is_watched() and not os.environ.get("DISCORD_TOKEN")
    if local.settings.discord_token is None and can_ask:
        _ask_for_token(local.file)
    while True:
        try:
            _serve(installation.here())
        except TokenRejected:
            if not can_ask:
                raise
            connection.release_signals()
            print(f"Discord rejected the token in {local.file}: reset it to get a new one.")
            _ask_for_token(local.file)
        else:
            return 0


def _is_watched() -> bool:
    # A scheduled task has a console that nobody sees, and no desktop session.
    unseen = platform.system() == "Windows" and "SESSIONNAME" not in os.environ
    return bool(sys.stdin and sys.stdin.isatty()) and not unseen


def _serve(local: Installation) -> None:
    # Without a token, stop before any file is made.
    token.token_of(local.settings)
    with sole_use(local.database), logging_to(local.log):
        log.info("Settings: %s. Database: %s. Log: %s", local.sources, local.database, local.log)
        # Before logging in, so that a database that must be refused costs no contact with Discord.
        with recovery.advising_restore(local.copies):
            recovery.refuse_to_start_empty(local)
            files.prepare(local.database, files.migrations())
        installation.remember(local)
        with backups.daily(local.copies) as failing:
            asyncio.run(connection.run(local.settings, partial(_on_login, failing)))


def _ask_for_token(file: Path) -> None:
    print(f"Copy your bot's token from its Bot page at {PORTAL}.")
    again = "That is not a bot's token, so nothing was saved: copy it again and rerun this."
    try:
        pasted = getpass("Paste it (on Windows, right-click) and press Enter. It won't show: ")
        secret = token.token_of(Settings(_env_file=None, discord_token=pasted))
    except (EOFError, HostingProblem) as error:
        raise HostingProblem(again) from error
    found = asyncio.run(application.fetch(secret, again))
    token.save(secret, file)
    print(f"Saved {found.name}'s token in {file}.", *application.problems(found), sep="\n")


def _on_login(backups_failing: Event, bot: Aester) -> None:
    bot.runtime.backups_failing = backups_failing
    print(f"Invite: {invite_link(bot.application_id)}", flush=True)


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
    if options.game:
        return _check_game(options.file)
    with options.file.open("rb") as file:
        reading = read_file(file.read(limits.FILE_BYTES + 1), npc=options.npc)
    if reading.problems:
        print(*reading.problems, sep="\n")
        return 1
    for guess in reading.guesses:
        print(guess, file=sys.stderr)
    print("\n".join(map(write_found, reading.found)), end="")
    return 0


def _check_game(path: Path) -> int:
    with path.open("rb") as file:
        found = game_files.read(file.read(game.FILE_BYTES + 1))
    if isinstance(found, list):
        print(*found, sep="\n")
        return 1
    read = found.game
    print(read.title)
    for group in game.Group:
        if names := [one.name for one in (*read.parts, *read.characters) if one.group is group]:
            print(f"{group}: {', '.join(dict.fromkeys(names))}")
    for number, scene in enumerate(read.scenes, 1):
        things = (f"  {one.heading}" for one in scene.things)
        print(f"Scene {number}: {scene.title}", *things, sep="\n")
    for where in dict.fromkeys(one.where for one in found.withheld if one.unmarked):
        print(f"{where} has text that is not marked, and so is private.", file=sys.stderr)
    for name, problem in found.outsiders:
        print(f"Line {problem.line}: the server must have a character {name}.", file=sys.stderr)
    return 0


def doctor(options: Namespace) -> int:
    """Check the settings, database, backups, token and application, and print the invite link."""
    if options.live is not None:
        configure_logging("ERROR")
        python = f"Python {platform.python_version()} on {sys.platform}"
        print(f"aester {version('aester')}, {python}", flush=True)
        return 0 if asyncio.run(live(installation.in_use(), options.live, print)) else 1
    found, healthy = _in_use(), True
    for name, examine in CHECKS.items():
        try:
            print(f"{name}: {examine(found)}")
        except (DatabaseProblem, HostingProblem, OSError) as problem:
            print(f"{name}: {problem}")
            healthy = False
    return 0 if healthy else 1


def backup(options: Namespace) -> int:
    """Copy the database to a new file, even while the bot runs."""
    found = _in_use()
    with recovery.advising_restore(found.copies):
        files.back_up(found.database, options.file, checked=True)
    print(f"Backed up {found.database} to {options.file}.")
    return 0


def restore(options: Namespace) -> int:
    """Check a backup and put it in place of the database, which is kept for a week."""
    found = _in_use()
    if not (found.given or found.file.is_file() or found.database.exists()):
        raise HostingProblem("No bot is set up here: run this in the folder that has its .env.")
    recovery.require_backup(options.file, found.copies)
    with sole_use(found.database):
        kept = files.restore(options.file, found.database, found.copies.finished())
        print(f"Restored {found.database}.", flush=True)
        if kept:
            print(f"What it replaced is kept as {kept} for about {KEPT_DAYS} days.", flush=True)
        asyncio.run(recovery.after_restore(found.database))
    return 0


def _path(typed: str) -> Path:
    """Expand ~, which PowerShell, and any shell within quotes, leaves as it is."""
    with suppress(RuntimeError):
        return Path(typed).expanduser()
    return Path(typed)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="aester", description="A Discord bot for Rise of Æster contests.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for action in (run, demo, check, doctor, backup, restore):
        command = commands.add_parser(
            action.__name__, help=action.__doc__, description=action.__doc__
        )
        command.set_defaults(action=action)
        if action in (check, backup, restore):
            command.add_argument("file", type=_path, metavar="FILE")
    commands.choices["demo"].add_argument("--port", type=int, help="default: any free port")
    commands.choices["doctor"].add_argument(
        "--live",
        type=int,
        metavar="CHANNEL_ID",
        help="instead, try posting in the channel with that number (Copy Channel ID)",
    )
    kinds = commands.choices["check"].add_mutually_exclusive_group()
    kinds.add_argument("--npc", action="store_true", help="skip creation rules")
    kinds.add_argument("--game", action="store_true", help="check a game file")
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
