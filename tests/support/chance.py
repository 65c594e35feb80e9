"""A generator whose next throws a test can choose."""

from random import Random

from bot.rules.contest import FINGERS


class Loaded(Random):
    def __init__(self):
        super().__init__(1)
        self.next_throws = []

    def choice(self, options):
        if options == FINGERS and self.next_throws:
            return self.next_throws.pop(0)
        return super().choice(options)
