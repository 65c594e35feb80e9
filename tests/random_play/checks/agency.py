"""A character declares or assists only at a press by its own player or by a Navigator."""

from tests.random_play.checks.base import Check

_ACTING = """SELECT contest_id, character_id, name, owner_id FROM sides
             JOIN characters ON characters.id = character_id WHERE role IS NOT 'defender'"""


class OnlyPlayersAct(Check):
    def __init__(self, game):
        super().__init__(game)
        self._seen, self._assisting = set(), set()

    def before(self, step):
        # They pressed Assist earlier, and another's attempt then brings them in.
        offered = "SELECT value FROM challenges, json_each(helper_ids)"
        self._assisting = set(self.game.column(offered))

    def after(self, step):
        for contest_id, character_id, name, owner_id in self.game.query(_ACTING):
            by = step.person
            allowed = by and (by.id == owner_id or by in self.game.navigators)
            offered = character_id in self._assisting
            if not (allowed or offered or (contest_id, character_id) in self._seen):
                self.report(f"a character acts without its player after {step.name}", name)
            self._seen.add((contest_id, character_id))
