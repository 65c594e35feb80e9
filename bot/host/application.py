"""Fetching the bot's application from Discord, and checking its developer portal settings."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord

from bot.host.connection import certificate_check, fatal_cause, unreachable
from bot.host.problems import PORTAL, HostingProblem
from bot.ui.delivery.errors import NETWORK_ERRORS


@asynccontextmanager
async def logged_in(token: str, if_rejected: str) -> AsyncIterator[discord.Client]:
    """Give a client that is logged in with no gateway, so that a running bot is not disturbed.

    Network errors become a `HostingProblem`. For a bad token, its message is `if_rejected`.
    """
    intents = discord.Intents(guilds=True)
    connector = aiohttp.TCPConnector(ssl=certificate_check())
    async with discord.Client(intents=intents, connector=connector) as client:
        try:
            await client.login(token)
            yield client
        except discord.LoginFailure as error:
            raise HostingProblem(if_rejected) from error
        except NETWORK_ERRORS as error:
            raise HostingProblem(fatal_cause(error) or unreachable(error)) from error


async def fetch(token: str, if_rejected: str) -> discord.AppInfo:
    async with logged_in(token, if_rejected) as client:
        return await client.application_info()


def problems(application: discord.AppInfo) -> list[str]:
    """List the application's settings that stop the bot from working, each with its cure."""
    found, pages = [], f"{PORTAL}/{application.id}"
    if application.interactions_endpoint_url:
        found.append(
            "No command reaches the bot: "
            f"clear the Interactions Endpoint URL at {pages}/information."
        )
    if application.bot_require_code_grant:
        found.append(f"No invite works: turn off Requires OAuth2 Code Grant at {pages}/bot.")
    scopes = _install_scopes(application)
    if scopes is not None and "bot" not in scopes:
        found.append(
            "The install link adds the commands without the bot: set Install Link to None, "
            f"or add the bot scope, at {pages}/installation."
        )
    return found


def _install_scopes(application: discord.AppInfo) -> list[str] | None:
    """List the scopes of the Add App link. None if it is absent, lists none or leads elsewhere."""
    if application.custom_install_url:
        link = urlsplit(application.custom_install_url)
        scopes = parse_qs(link.query).get("scope")
        return scopes[0].split() if scopes and link.hostname == "discord.com" else None
    # Both are optional, and describe Discord's own link. With neither, there is none.
    server = application.guild_integration_config
    defaults = (server and server.oauth2_install_params) or application.install_params
    return defaults.scopes if defaults else None
