"""One thing that somebody did, and everything that came of it."""

import logging
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile, is_zipfile

from simcord.results import InteractionResult

from bot.core.context import Refusal
from bot.display.presses import SUFFIX
from bot.ui.reply import Reply
from tests.support import components
from tests.support.table import Person, Shown


@dataclass(frozen=True)
class Control:
    """A button or a menu as it was drawn, which it may no longer be."""

    message: Shown
    rows: list
    component: dict
    # The message's words at the time, with their Markdown.
    said: str

    @property
    def custom_id(self):
        return self.component["custom_id"]

    @property
    def name(self):
        return self.custom_id.partition(SUFFIX)[0].split(":")[0]

    @property
    def arguments(self):
        return self.custom_id.partition(SUFFIX)[0].split(":")[1:]

    @property
    def subject_id(self):
        """The first argument, where that is a number."""
        first = "".join(self.arguments[:1])
        return int(first) if first.isdecimal() else None

    @property
    def label(self):
        return self.component.get("label")

    @property
    def options(self):
        return self.component.get("options", [])

    @property
    def only_value(self):
        """The pick that a button stands for, where it is a menu of one option."""
        return self.custom_id.split(SUFFIX, 1)[1:] or None

    @property
    def nothing_chosen(self):
        return bool(self.options) and not any(option.get("default") for option in self.options)

    @property
    def beside(self):
        return [replace(self, component=c) for c in components.controls(self.rows)]


@dataclass(frozen=True)
class Drawn:
    """A message as one step left it."""

    message: Shown
    new: bool
    # None for a public message.
    viewer: Person | None
    controls: list[Control]


@dataclass(eq=False)
class Step:
    # A command with its slash, the name of a control or a form, or what else happened.
    name: str
    person: Person | None = None
    # The method of `Game` that took it, with its arguments and keywords.
    call: tuple = ()
    channel_id: int | None = None
    options: dict = field(default_factory=dict)
    control: Control | None = None
    values: list | None = None
    # Whether anything was written to the database.
    wrote: bool = False
    suggestions: list | None = None
    result: InteractionResult | None = None
    refusal: Refusal | None = None
    errors: list[logging.LogRecord] = field(default_factory=list)
    requests: list = field(default_factory=list)
    drawn: list[Drawn] = field(default_factory=list)

    @property
    def answers(self):
        """What was drawn for the person who acted: their answer, and their private messages."""
        replies = [self.result.response, *self.result.followups] if self.result else []
        ids = {reply.id for reply in replies if reply}
        return [
            drawn
            for drawn in self.drawn
            if (drawn.viewer and drawn.viewer is self.person) or drawn.message.id in ids
        ]

    @property
    def offered(self):
        """The controls in its answers."""
        return [control for drawn in self.answers for control in drawn.controls]


def contents(env, file):
    """Read an attachment as text. An archive gives its members, apart from when it was made."""
    data = env.backend.cdn.get(file.url)
    if is_zipfile(BytesIO(data)):
        with ZipFile(BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("docProps/")]
            data = b"\n".join(name.encode() + archive.read(name) for name in names)
    return data.decode(errors="replace")


def raised_in(error):
    """Give the file and line that raised it, which tell faults apart better than their words."""
    *_, frame = traceback.extract_tb(error.__traceback__)
    return f"{Path(frame.filename).name}:{frame.lineno}"


@contextmanager
def listening(step):
    """Note logged errors, and refusals, which look like any other private message."""
    leave = Reply.__aexit__

    async def note_refusal(reply, kind, error, trace):
        if isinstance(error, Refusal):
            step.refusal = error
        return await leave(reply, kind, error, trace)

    handler = logging.Handler(logging.ERROR)
    handler.emit = step.errors.append
    logging.getLogger().addHandler(handler)
    try:
        with patch.object(Reply, "__aexit__", note_refusal):
            yield
    finally:
        logging.getLogger().removeHandler(handler)
