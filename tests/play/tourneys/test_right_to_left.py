"""A Hebrew or Arabic name does not turn the score that follows it round."""

import re
import unicodedata

from tests.support.table import Person


def flipped(line):
    """Whether the score lies in a right-to-left run, where 1–0 is drawn as 0–1."""
    score = re.search(r"\d+–\d+", line)
    before = re.sub("[\u2066-\u2068].*?\u2069", "", line[: score.start()]) if score else ""
    strong = [kind for kind in map(unicodedata.bidirectional, before) if kind in ("L", "R", "AL")]
    return bool(strong) and strong[-1] != "L"


async def test_the_standings(table):
    winner, loser = Person(table, "שרה"), Person(table, "دينا")
    card = await table.ada.run("tourney start")
    screens = {person: await person.press(card, "Join") for person in (winner, loser)}
    await table.ada.press(card, "Begin")
    while "Round 1" in card:
        await winner.press(screens[winner], 1 if "to attack" in screens[winner] else 2)
        await loser.press(screens[loser], 2)
    assert not list(filter(flipped, card.raw.splitlines()))
