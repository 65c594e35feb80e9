"""Logging that holds no token and no sealed throw."""

import logging
import re

import discord


class _Redacting(logging.Formatter):
    """A library's traceback may quote a URL, and an interaction's URL holds its token."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(
            r"(/(?:interactions|webhooks)/\d+/)[\w.-]+", r"\1[token]", super().format(record)
        )


def configure_logging(level: str) -> None:
    # At DEBUG, discord.py and aiosqlite print whole payloads, with tokens and sealed throws.
    libraries = max(logging.getLevelNamesMapping()[level], logging.INFO)
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=libraries, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
