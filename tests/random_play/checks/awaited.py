"""Whoever comes to be awaited is told in that step: by a ping, or by being shown what to press."""

from typing import NamedTuple

from bot.display.presses import Press
from bot.store.contests import IS_CHECK
from tests.game.state_machine.broken_states import AWAITED, UNSETTLED
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import PLAYER


class Wait(NamedTuple):
    task: str
    # The contest, intent or character.
    subject_id: int
    # None where it is for the Navigators.
    user_id: int | None


_PROMPT = (Press.DEFENCE, Press.THROW, Press.LOCK_IN)
# For each task: who is awaited for it, and the controls with which it is done.
# A secret calls Navigators only if there is a way round the channel, so it is tested elsewhere.
# One that reopens, or that a Navigator declares, can reach its player only by DM or /pending.
_TASKS = {
    "a defence or throw": (
        f"""SELECT contest_id, {PLAYER} FROM contests JOIN sides ON contests.id = contest_id
           JOIN characters ON characters.id = character_id
           WHERE state IN ('open', 'overdue') AND {AWAITED}
               AND NOT (secret AND (role = 'defender' OR spoken OR {PLAYER} IS NULL OR EXISTS (
                   SELECT 1 FROM ledger WHERE contest_id = contests.id AND kind = 'reopened')))""",
        _PROMPT,
    ),
    "locking a group": (
        f"""SELECT contests.id, {PLAYER} FROM contests
           JOIN characters ON characters.id = declarer_id
           WHERE state = 'gathering' AND NOT {IS_CHECK}""",
        (Press.LOCK_GROUP,),
    ),
    "a skill for a check": (
        f"""SELECT contests.id, {PLAYER} FROM contests
           JOIN characters ON characters.id = declarer_id
           WHERE state = 'gathering' AND {IS_CHECK}""",
        (Press.BRING_TO_CHECK,),
    ),
    "an overdue defence": (
        "SELECT id, NULL FROM contests WHERE state = 'overdue' AND NOT secret",
        (Press.NAME_DEFENCE,),
    ),
    "an objection": ("SELECT contest_id, NULL FROM ledger WHERE kind = 'objection'", ()),
    "the blow": (
        f"""SELECT intents.id, {PLAYER} FROM intents JOIN characters ON characters.id = killer_id
            WHERE state = 'open' AND NOT struck
                AND intents.id NOT IN (SELECT subject_id FROM deadlines WHERE kind = 'kill_window')
                AND NOT EXISTS (
                    SELECT 1 FROM contests WHERE intent_id = intents.id AND {UNSETTLED})""",
        (Press.STRIKE,),
    ),
    "consent to a death": (
        f"""SELECT intents.id, {PLAYER} FROM intents JOIN characters ON characters.id = victim_id
           WHERE state = 'open' AND struck AND NOT allowed AND NOT npc""",
        (Press.ALLOW,),
    ),
    "a treatment": (
        "SELECT id, NULL FROM treatments WHERE state = 'asked'",
        (Press.ALLOW_TREATMENT,),
    ),
    "a review": (
        """SELECT id, NULL FROM characters WHERE (proposed_sheet_id OR superior = 'pending')
           AND returned_because IS NULL AND NOT retired""",
        (Press.APPROVE,),
    ),
}


class AwaitedAreTold(Check):
    def __init__(self, game):
        super().__init__(game)
        self._waits = set()

    def after(self, step):
        game, earlier = self.game, self._waits
        self._waits = {
            Wait(task, *row) for task, (sql, _) in _TASKS.items() for row in game.query(sql)
        }
        for wait in sorted(self._waits - earlier, key=str):
            ids = {wait.user_id} if wait.user_id else self._navigator_ids()
            if not (ids & _pinged(step) or self._shown(step, wait, ids)):
                whom = "the player is not" if wait.user_id else "no Navigator is"
                game.record.report(f"{whom} told of {wait.task} after {step.name}", wait)

    def _navigator_ids(self):
        game, table = self.game, self.game.table
        owner_id = table.env.backend.get_guild(table.guild.id).owner_id
        role = [game.role.id] if game.role_navigates else []
        return {owner_id, *role, *(person.id for person in game.navigators)}

    def _shown(self, step, wait, ids):
        _, names = _TASKS[wait.task]
        subjects = [wait.subject_id]
        if names is _PROMPT:
            # One prompt leads on to the next in a round.
            subjects += self.game.column(
                """SELECT id FROM contests
                   WHERE round_id = (SELECT round_id FROM contests WHERE id = ?)""",
                wait.subject_id,
            )
        seen = [
            drawn for drawn in step.drawn if drawn.new and drawn.viewer and drawn.viewer.id in ids
        ]
        seen += step.answers if step.person and step.person.id in ids else []
        return any(
            control.name in names and int(control.arguments[0]) in subjects
            for drawn in seen
            for control in drawn.controls
        )


def _pinged(step):
    """Find whom new public messages ping. An edit or a private message alerts nobody."""
    posted = [drawn.message for drawn in step.drawn if drawn.new and not drawn.viewer]
    return {pinged for message in posted for pinged in message.pinged}
