"""The characters as they are stored, and finding their names in a message."""

import re
from typing import NamedTuple

# Who is called for a character. NULL where that falls to the Navigators.
PLAYER = "iif(absent, NULL, owner_id)"


class Character(NamedTuple):
    id: int
    name: str
    owner_id: int | None
    player_id: int | None
    npc: bool
    hidden: bool
    retired: bool
    standing: bool
    points: int
    maximum: int
    dead: bool


def characters(game):
    rows = game.query(
        f"""SELECT id, name, owner_id, {PLAYER}, npc, hidden, retired,
                points AND NOT retired AND sheet_id IS NOT NULL, points, max_points, dead
            FROM characters ORDER BY id"""
    )
    return {row[0]: Character(*row) for row in rows}


def seats(game, scene_id):
    seated = "SELECT character_id FROM scene_cast WHERE scene_id = ? AND seated"
    return set(game.column(seated, scene_id))


def kept_from(game, person):
    """Find the secret contests that a Navigator may not know of, as their character's part."""
    return set(
        game.column(
            """SELECT contest_id FROM contests JOIN sides ON contests.id = contest_id
               JOIN characters ON characters.id = character_id
               WHERE secret AND owner_id = ? AND (role = 'defender' OR challenge_id)""",
            person.id,
        )
    )


def plain(markdown):
    return re.sub(r"\\(.)|\*\*|[\u2067\u2069]", lambda match: match[1] or "", markdown)


def lists(text, names):
    """Say whether a list with commas has exactly these names, in any order.

    It may give a run of NPCs as “Thug 1 to 20”, and end with a count of the rest.
    """
    text, more = re.fullmatch(r"(?s)(.*?)(?: and (\d+) more)?", text).groups(0)
    left, names = f", {text}, ", sorted(names, key=len, reverse=True)
    for stem in sorted({name.rpartition(" ")[0] for name in names}, key=len, reverse=True):
        left = re.sub(rf"(?<=, )({re.escape(stem)}) (\d+) to (\d+)(?=, )", _in_full, left)
    missing = 0
    for name in names:
        missing += f", {name}, " not in left
        left = left.replace(f", {name}, ", ", ", 1)
    return not left.strip(", ") and missing == int(more)


def _in_full(run):
    return ", ".join(f"{run[1]} {n}" for n in range(int(run[2]), int(run[3]) + 1))


def is_called(character, shown):
    """Say whether a name, which may have lost its middle to an ellipsis, is that character's."""
    start, cut, end = shown.partition("…")
    name = character.name
    return name.startswith(start) and name.endswith(end) if cut else name == shown
