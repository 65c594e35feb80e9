"""What must hold whatever was done."""

from hypothesis.stateful import invariant

from bot.core import delivery
from bot.core.context import THE_BOT
from bot.core.delivery import Delivery, DeliveryResult
from bot.features.story.actions.transcript import transcript
from bot.features.story.screens import recap
from bot.ui.delivery import posts
from tests.game.state_machine.actions import Actions
from tests.game.state_machine.broken_states import BROKEN_STATES
from tests.game.state_machine.wound_model import WoundModel
from tests.support.game import CHANNEL, NAVIGATOR, Bare


def _written(ctx, scene_id):
    return recap.transcript(transcript(ctx, scene_id))


class Books(Actions):
    def __init__(self):
        game = Bare()
        self._model = WoundModel(game.query)
        super().__init__(game)

    def check(self):
        assert not (found := self._model.differences()), f"wounds differ from the model: {found}"
        for fault, sql in BROKEN_STATES.items():
            assert not self.game.query(sql), fault

    @invariant()
    def no_contest_resolves_twice(self):
        standing = self.game.query(
            """SELECT contest_id FROM ledger e WHERE kind = 'outcome' AND NOT EXISTS (
                   SELECT 1 FROM ledger later JOIN ledger result ON result.id = later.refers_to
                   WHERE later.contest_id = e.contest_id AND later.id > e.id
                       AND later.kind IN ('undo', 'reopened') AND result.result IS NOT NULL)"""
        )
        settled = self.game.query("SELECT id FROM contests WHERE state = 'settled'")
        assert sorted(standing) == sorted(settled)

    @invariant()
    def every_contest_in_play_has_a_deadline_ahead(self):
        assert not self.game.query(
            """SELECT id FROM contests WHERE state IN ('gathering', 'open') AND id NOT IN (
                   SELECT subject_id FROM deadlines WHERE kind = 'contest' AND due_at > ?)""",
            self.game.now,
        )

    @invariant()
    def every_owed_message_can_be_drawn_and_recognised(self):
        while outgoing := self.game.play(THE_BOT, delivery.next_outgoing, CHANNEL):
            post = outgoing.post
            if message := posts.draw(outgoing):
                ending = message.panel.footer if message.panel else None
                assert (ending or message.content).endswith(outgoing.mark)
            self.game.play(
                THE_BOT, delivery.record_delivery, DeliveryResult(post, Delivery.SHOWN, 1)
            )

    def teardown(self):
        for (scene_id,) in self.game.query("SELECT id FROM scenes"):
            assert self.game.play(NAVIGATOR, _written, scene_id).files
        self.game.connection.close()
