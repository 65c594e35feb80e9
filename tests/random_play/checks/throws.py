"""No sealed throw shows, whether as a number or in any other way."""

import json
import re
from itertools import zip_longest

from bot.core.numbering import secret_mark
from bot.display.presses import Press
from tests.random_play.checks.base import Check
from tests.random_play.steps import contents

_THREW = re.compile(r"threw \*\*(\d)\*\*")
_MARK = re.compile(r"(?m)(?:contest|Contest|Record) (\d+)$|(Secret [A-Z]+|the secret contest)$")
# How a revealed throw is written: in an outcome, a bout, the reason for a win, and an export.
_REVEALED = re.compile(
    r" <:hand_\w+:\d+>|(threw|against) \*\*\d\*\*|\d \+ \d|"
    r'"fingers": \d|"throws": [\[{][^\]}]*'
)
_SUM_UP_THROWS = ("/stats", Press.STATS)
_PRACTICE_THROWS = (Press.SPAR, Press.TOURNEY_THROW)
_ON_PRACTICE = (*_PRACTICE_THROWS, Press.REMATCH, Press.DRILL, Press.TOURNEY_PLAY)


def _secret_marks(contest_id, number):
    return () if number else (secret_mark(contest_id), "the secret contest")


class OnlyRevealedThrowsShow(Check):
    """Throws that a message names, or that count in /stats, belong to a recorded result."""

    def __init__(self, game):
        super().__init__(game)
        self._counted = self._results = 0

    def after(self, step):
        game = self.game
        for drawn in step.drawn:
            practice = any(control.name in _ON_PRACTICE for control in drawn.controls) and (
                drawn.viewer or Press.TOURNEY_PLAY not in (c.name for c in drawn.controls)
            )
            # Behind More, each contest of a card has a line with its mark and one with its throws.
            raw = drawn.message.raw
            for text in re.findall(r"(?m)^.* · Contest \d+\n-# .*", raw) or [raw]:
                named = [int(fingers) for fingers in _THREW.findall(text)]
                if named and not practice and not self._recorded(named, text):
                    game.record.report("a message names a throw that no result revealed", text)
        ((counted, results),) = game.query(
            """SELECT (SELECT count(*) FROM revealed_throws),
               (SELECT count(*) FROM ledger
                WHERE json_extract(result, '$.verdict.throws') IS NOT NULL)"""
        )
        if (
            counted > self._counted
            and results == self._results
            and step.name not in _PRACTICE_THROWS
        ):
            game.record.report("a sealed throw counts in /stats")
        self._counted, self._results = counted, results

    def _recorded(self, named, text):
        """Say whether a result of the contest whose mark the text bears has those throws."""
        mark = _MARK.search(text)
        results = self.game.query(
            """SELECT contests.id, contests.number, ledger.number,
                   json_extract(result, '$.verdict.throws')
               FROM ledger JOIN contests ON contests.id = contest_id WHERE result IS NOT NULL"""
        )
        return mark and any(
            (mark[1] in map(str, numbers) or mark[2] in _secret_marks(contest_id, numbers[0]))
            and named == json.loads(throws or "null")
            for contest_id, *numbers, throws in results
        )


class Output(Check):
    """All that the bot sent in each step, with the revealed throws blanked out.

    Throwing 5 minus each number changes every throw, and its parity, but no result. So two games
    that differ only in that have the same output, unless a sealed throw affects it.
    """

    def __init__(self, game):
        super().__init__(game)
        self.steps = []

    def after(self, step):
        sent = [f"{r.method} {json.dumps(r.json, ensure_ascii=False)}" for r in step.requests]
        for drawn in step.drawn:
            files = drawn.message.attachments
            sent += (contents(self.game.table.env, file) for file in files)
        self.steps.append("" if step.name in _SUM_UP_THROWS else _REVEALED.sub("", "\n".join(sent)))

    def first_difference(self, other):
        """Find the first difference: the steps up to it, and the text around it in each game."""
        for number, (ours, theirs) in enumerate(zip(self.steps, other.steps, strict=False), 1):
            if ours != theirs:
                pairs = enumerate(zip_longest(ours, theirs))
                start = max(next(at for at, (a, b) in pairs if a != b) - 80, 0)
                return number, ours[start : start + 160], theirs[start : start + 160]
        return None
