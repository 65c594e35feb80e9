"""Nothing fails, everything is answered, and Discord would accept each request."""

import re
import traceback

from tests.random_play.checks.base import Check
from tests.random_play.steps import raised_in
from tests.random_play.words import DANGEROUS
from tests.support.limits import check_request

_GENERIC = re.compile(
    "Something went wrong|could not be (shown|posted):|cannot reach its records|"
    "did not answer the bot|no longer works"
)
# A command in backticks is shown as it is.
_CODE = re.compile(r"(?<!\\)`/[^`\n]*`")
_UNESCAPED = re.compile(rf"(?<!\\)({'|'.join(map(re.escape, DANGEROUS))})")


def _part(error):
    """Name the part of the request whose check failed."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame.name for frame in frames if "check" in frame.name][-1]


class RepliesAreSound(Check):
    def __init__(self, game):
        super().__init__(game)
        self._env = game.table.env
        self._raised = 0

    def after(self, step):
        for record in step.errors:
            error = record.exc_info and record.exc_info[1]
            cause = f"{type(error).__name__} in {raised_in(error)}" if error else record.msg
            self.report(f"logged error: {cause}", f"{record.getMessage()}: {error!r}")
        raised, self._raised = self._env.errors[self._raised :], self._env.error_cursor
        for error in raised:
            self.report(f"uncaught {type(error).__name__} in {raised_in(error)}", repr(error))
        if step.result and not step.result.acknowledged:
            self.report(f"{step.name} is not answered")
        for request in step.requests:
            try:
                check_request(request.method, request.path, request.json)
            except AssertionError as error:
                self.report(f"a request breaks Discord's limits in {_part(error)}", error)
        for drawn in step.drawn:
            text = drawn.message.raw
            if generic := _GENERIC.search(text):
                self.report(f"{step.name} gets “{generic[0]}”", text)
            if unescaped := _UNESCAPED.search(_CODE.sub("", text)):
                self.report(f"{unescaped[0]!r} is posted as typed", text)
