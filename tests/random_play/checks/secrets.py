"""Nobody is shown a hidden NPC or a secret contest that is kept from them."""

import json
import re

from bot.core.numbering import secret_mark
from bot.display.presses import Press
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import kept_from
from tests.random_play.words import TAG
from tests.support.table import MINUTE, Opened

_ON_CONTESTS = (Press.OPEN, Press.RESPOND, Press.THROW, Press.RULE_ON)
# Each with the ids of those who may read it, and whether Navigators may.
_KEPT = """
    SELECT text, (SELECT json_group_array(id) FROM (
        SELECT writer_id AS id UNION SELECT user_id FROM readers WHERE passage_id = it.id)), TRUE
    FROM passages AS it
    WHERE (SELECT kind FROM ledger WHERE id = entry_id) = 'whisper'
        OR challenge_id AND entry_id IS NULL AND NOT EXISTS (
            SELECT 1 FROM passages WHERE challenge_id = it.challenge_id AND entry_id)
    UNION ALL
    SELECT text, json_array(writer_id), FALSE FROM passages
    JOIN contests ON contests.id = contest_id
    WHERE with_outcome AND result_id IS NULL AND character_id != declarer_id"""


class SecretsAreKept(Check):
    def after(self, step):
        game = self.game
        hidden = game.column(
            """SELECT name FROM characters AS it WHERE hidden AND NOT EXISTS (
                   SELECT 1 FROM characters WHERE NOT hidden AND instr(name, it.name))"""
        )
        contests = game.query(
            """SELECT contests.id, iif(round_id, NULL, owner_id) FROM contests
               JOIN characters ON characters.id = declarer_id WHERE secret"""
        )
        # A refusal may repeat what the player typed.
        typed = str([*step.options.values(), *step.call[1][1:2]]).casefold() if step.refusal else ""
        hidden = [name for name in hidden if repr(name)[1:-1].casefold() not in typed]
        if step.result and step.result.modal and step.person not in game.navigators:
            menus = Opened(step.result).menus.values()
            if any(option["value"] in hidden for menu in menus for option in menu["options"]):
                game.record.report(f"a hidden NPC is offered after {step.name}")
        for drawn in step.drawn:
            text, viewer_id = drawn.message.text, drawn.viewer and drawn.viewer.id
            text += "".join(f"\n{option['label']}" for option in drawn.message.options)
            ids = {control.subject_id for control in drawn.controls if control.name in _ON_CONTESTS}
            if drawn.viewer in game.navigators:
                kept = kept_from(game, drawn.viewer) if drawn in step.answers else ()
                if any(secret_mark(i) in text or i in ids for i in kept):
                    game.record.report(f"a Navigator is shown their secret by {step.name}", text)
                continue
            if any(re.search(rf"{re.escape(name)}(?!\d)", text) for name in hidden):
                game.record.report(f"a hidden NPC is shown after {step.name}", text)
            if "the secret contest" in text and re.search(
                r"threw|(?m: · .* (FAIR|GOOD|GREAT|SUPERIOR)$)", text
            ):
                game.record.report("a secret contest shows its player the other side", text)
            others = (i for i, own in contests if not own or own != viewer_id)
            in_office = not drawn.viewer and drawn.message.channel_id == game.office.id
            if not in_office and any(secret_mark(i) in text or i in ids for i in others):
                game.record.report(f"a secret contest is shown after {step.name}", text)


class WordsAreKept(Check):
    """A whisper, a clue or a defender's words show only to those who may have them."""

    def after(self, step):
        shown = [(drawn, set(TAG.findall(drawn.message.raw))) for drawn in step.drawn]
        shown = [(drawn, tags) for drawn, tags in shown if tags]
        for text, allowed, navigators_too in self.game.query(_KEPT) if shown else ():
            for drawn, tags in shown:
                viewer = drawn.viewer
                may = viewer and (
                    viewer.id in json.loads(allowed)
                    or (navigators_too and viewer in self.game.navigators)
                )
                if not (may or tags.isdisjoint(TAG.findall(text))):
                    self.report(f"kept words are shown after {step.name}", drawn.message.text)


class LeaversAreNotTold(Check):
    """No DM is sent to, or edited for, someone who left the server over ten minutes ago."""

    def __init__(self, game):
        super().__init__(game)
        self.left_at = {}

    def after(self, step):
        now = self.game.now
        self.left_at = {one.id: self.left_at.get(one.id, now) for one in self.game.away}
        for drawn in step.drawn:
            by_dm = drawn.viewer and drawn.message.channel_id == drawn.viewer.user.dm_channel.id
            if by_dm and now - self.left_at.get(drawn.viewer.id, now) > 10 * MINUTE:
                self.report(f"a leaver gets a DM after {step.name}", drawn.message.text)
