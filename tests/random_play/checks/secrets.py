"""No player is shown a hidden NPC, or a secret contest that is not their own."""

import re

from bot.core.numbering import secret_mark
from bot.ui.presses import Press
from tests.random_play.checks.base import Check

_ON_CONTESTS = (Press.OPEN, Press.RESPOND, Press.THROW, Press.RULE_ON)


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
        # A refusal repeats what the player typed.
        for drawn in [] if step.refusal else step.drawn:
            if drawn.viewer in game.navigators:
                continue
            text, viewer_id = drawn.message.text, drawn.viewer and drawn.viewer.id
            text += "".join(f"\n{option['label']}" for option in drawn.message.options)
            if any(re.search(rf"{re.escape(name)}(?!\d)", text) for name in hidden):
                game.record.report(f"a hidden NPC is shown after {step.name}", text)
            if "the secret contest" in text and re.search(
                r"threw|(?m: · .* (FAIR|GOOD|GREAT|SUPERIOR)$)", text
            ):
                game.record.report("a secret contest shows its player the other side", text)
            ids = {control.subject_id for control in drawn.controls if control.name in _ON_CONTESTS}
            others = (i for i, own in contests if not own or own != viewer_id)
            in_office = not drawn.viewer and drawn.message.channel_id == game.office.id
            if not in_office and any(secret_mark(i) in text or i in ids for i in others):
                game.record.report(f"a secret contest is shown after {step.name}", text)
