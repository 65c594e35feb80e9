"""The bot's token: reading it from the settings, saving it, and advising if it is rejected."""

import os
import re
from pathlib import Path

from bot.host.problems import PORTAL, HostingProblem
from bot.settings import ENV_FILE, Settings
from bot.store.files import OWNER_ONLY

_LINE = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE)


def token_of(settings: Settings) -> str:
    given = settings.discord_token
    # discord.py adds the prefix itself.
    token = re.sub(r"(?i)^bot\s+", "", given.get_secret_value()) if given else None
    if not (token and token.isascii() and token.isprintable()):
        raise HostingProblem(f"Put your bot's token from {PORTAL} in .env as DISCORD_TOKEN.")
    return token


def rejection(file: Path = ENV_FILE) -> str:
    """Say what to do about a token that Discord refused."""
    place = str(file)
    if os.environ.get("DISCORD_TOKEN"):
        place = "the environment (for the service, /etc/aester.env)"
        in_file = [_LINE.sub("", line).strip(" \"'") for line in _lines(file) if _LINE.match(line)]
        if any(in_file) and os.environ["DISCORD_TOKEN"] not in in_file:
            return (
                "Discord rejected the DISCORD_TOKEN in the environment, which overrides the one "
                f"in {file}: remove it from the environment."
            )
    advice = f"reset it on the Bot page at {PORTAL} and put the new one in {place}"
    return f"Discord rejected DISCORD_TOKEN: {advice}."


def save(token: str, file: Path) -> None:
    """Write the token to the settings file in place of any other, and make the file owner-only."""
    lines = [line for line in _lines(file) if not _LINE.match(line)]
    partial = file.with_name(f"{file.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(OWNER_ONLY, exist_ok=False)
    partial.write_text("\n".join([*lines, f"DISCORD_TOKEN={token}\n"]), "utf-8")
    partial.replace(file)


def _lines(file: Path) -> list[str]:
    return file.read_text("utf-8-sig").splitlines() if file.is_file() else []
