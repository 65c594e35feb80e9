"""What every check has in common."""


class Check:
    """A watcher of one game, which reports to the game's record."""

    def __init__(self, game):
        self.game, self.report = game, game.record.report

    def before(self, step):
        """Look at the game as the step will find it."""

    def after(self, step):
        """Judge the step."""

    async def sweep(self):
        """Do what costs too much for every step, or takes steps of its own."""
