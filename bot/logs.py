"""Setting up the console log and the log file, with tokens and sealed throws kept out."""

import logging
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

import discord

from bot.host.problems import HostingProblem
from bot.store.files import OWNER_ONLY, DatabaseProblem

_EXPLAINED = (HostingProblem, DatabaseProblem)
# The last is the socket of a handshake that discord.py abandoned.
_FAILED_ATTEMPTS = ("Attempting a reconnect", "Failed to connect", "Unclosed connection")
_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")
FILE_BYTES = 2_000_000
_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


class _Redacting(logging.Formatter):
    """A log formatter that hides the token in any interaction's URL that a traceback quotes."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))


def _without_traceback(record: logging.LogRecord) -> bool:
    """Turn a logged failure to connect into a warning with no traceback. It drops no record."""
    if str(record.msg).startswith(_FAILED_ATTEMPTS):
        record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
    return True


def configure_logging(level: str) -> None:
    # At DEBUG, discord.py and aiosqlite print whole payloads, with tokens and sealed throws.
    libraries = max(logging.getLevelNamesMapping()[level], logging.INFO)
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(_FORMAT))
    logging.basicConfig(level=libraries, handlers=[handler])
    # Its "logging in using static token" would interrupt `doctor` and the token prompt.
    logging.getLogger("discord.client").setLevel(max(libraries, logging.WARNING))
    for name in ("discord.client", "discord.shard", "asyncio"):
        logging.getLogger(name).addFilter(_without_traceback)
    logging.getLogger("bot").setLevel(level)
    # On a full disk, each line that the file refuses would print a traceback past the redaction.
    logging.raiseExceptions = False
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).touch(OWNER_ONLY)
        return super()._open()


@contextmanager
def logging_to(file: Path) -> Iterator[None]:
    """Copy the log to a rotating file during the block, and any error that ends the block.

    A scheduled task has no console, so only the file can say why the bot stopped.
    """
    with closing(_PrivateFile(file, "a", FILE_BYTES, backupCount=1, encoding="utf-8")) as handler:
        handler.setFormatter(_Redacting(_FORMAT))
        logging.root.addHandler(handler)
        try:
            yield
        except Exception as error:
            # To the file alone, since the console is told by whoever catches it.
            cause = (type(error), error, error.__traceback__)
            stopped = ("Stopped: %s", (error,), None if isinstance(error, _EXPLAINED) else cause)
            handler.handle(logging.LogRecord("bot", logging.ERROR, __file__, 0, *stopped))
            raise
        finally:
            logging.root.removeHandler(handler)
