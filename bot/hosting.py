"""The bot as a process: one at a time, starting, stopping and checking."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import discord
from filelock import FileLock, Timeout

from bot import connection
from bot.connection import PORTAL
from bot.settings import Settings
from bot.store.files import OWNER_ONLY
from bot.ui.core.incoming import INVITE_PERMISSIONS
from bot.ui.delivery.errors import NETWORK_ERRORS


class HostingProblem(Exception):
    """Something for the host to put right, in a sentence."""


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """The system releases the lock however the process ends."""
    database = database.resolve()
    lock = FileLock(f"{database}.lock", blocking=False, mode=OWNER_ONLY)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise HostingProblem(f"Another aester is using {database}: stop it first.") from error
    except OSError as error:
        raise HostingProblem(f"Cannot use {database}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not (token and token.isascii() and token.isprintable()):
        raise HostingProblem(f"Put your bot's token from {PORTAL} in .env as DISCORD_TOKEN.")
    return token


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(str(client.application_id), permissions=INVITE_PERMISSIONS)


@asynccontextmanager
async def _logged_in(client: discord.Client, token: str) -> AsyncIterator[None]:
    async with client:
        try:
            await client.login(token)
        except (discord.LoginFailure, *NETWORK_ERRORS) as error:
            cause = connection.fatal_cause(error) or connection.unreachable(error)
            raise HostingProblem(cause) from error
        yield


async def check_token(settings: Settings) -> tuple[str, str]:
    """The bot's name and invite link. It opens no gateway, so a running bot is not disturbed."""
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with _logged_in(client, token_of(settings)):
        if client.application and client.application.interactions_endpoint_url:
            raise HostingProblem(f"Clear the Interactions Endpoint URL at {PORTAL}.")
        return str(client.user), invite_link(client)


async def serve(settings: Settings, on_login: Callable[[str], None]) -> None:
    """Until SIGTERM or Ctrl-C, after which the bot finishes what is in flight."""
    try:
        await connection.run(settings, token_of(settings), lambda bot: on_login(invite_link(bot)))
    except connection.CannotConnect as error:
        raise HostingProblem(str(error)) from error
