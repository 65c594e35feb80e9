"""Writing a game as the Markdown that reads back as the same game."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from bot.gamefile.game import Game, Group, PastScene, Person, PreparedScene, Thing
from bot.rules.creation import breaches
from bot.sheets.writer import HIDDEN, write_sheet


def write_game(game: Game) -> tuple[str, dict[str, bytes]]:
    """Give the Markdown, and the portraits by the names under which it refers to them."""
    jpegs = dict.fromkeys(one.portrait for one in game.people if one.portrait)
    names = {jpeg: f"portraits/{number}.jpg" for number, jpeg in enumerate(jpegs, 1)}
    blocks = [_heading(1, game.title), game.briefing]
    for group in Group:
        people = (one for one in game.people if one.group is group)
        blocks += _section(group, (_person(one, names.get(one.portrait)) for one in people))
    blocks += _section("Scenes", map(_scene, game.scenes))
    blocks += _section("Recaps", map(_past_scene, game.past))
    portraits = {name: b64decode(jpeg) for jpeg, name in names.items()}
    return "\n\n".join(filter(None, blocks)) + "\n", portraits


def _section(title: str, parts: Iterable[Iterable[str]]) -> list[str]:
    blocks = [block for part in parts for block in part]
    return [_heading(2, title), *blocks] if blocks else []


def _heading(level: int, title: str) -> str:
    # Markdown drops the marks that end a heading, so a title's own need some after them.
    return f"{'#' * level} {title}{' #' * title.endswith('#')}"


def _settings(text: str, *pairs: tuple[str, object]) -> Iterator[str]:
    """List those that have a value, and then the text, which must not run on from the list."""
    bullet = "*" if text.startswith("-") else "-"
    values = ((label, "yes" if value is True else value) for label, value in pairs if value)
    yield "\n".join(f"{bullet} {label}: {value}" for label, value in values)
    yield text


def _code(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text.rstrip()}\n{fence}"


def _below(title: str, block: str) -> tuple[str, ...]:
    return (_heading(4, title), block) if block else ()


def _person(one: Person, portrait: str | None) -> Iterator[str]:
    yield _heading(3, one.name)
    sheets = filter(None, (one.sheet, one.edit))
    yield from _settings(
        one.brief if one.npc else one.introduction,
        ("Portrait", portrait),
        ("Player", one.player_id),
        ("Active", one.player_id and not (one.active or one.retired) and "no"),
        ("Wounds", not one.dead and one.wounds),
        ("Dead", one.dead),
        ("Retired", one.retired),
        ("Approved", not one.approved and "no"),
        ("Returned because", one.returned_because),
        ("Superior", one.superior != "approved" and one.superior),
        ("Beyond the rules", not one.npc and any(map(breaches, sheets))),
        ("Band", one.in_band),
        ("Manual", one.manual),
        ("Was hidden", one.was_hidden),
    )
    yield _code(write_sheet(one.sheet, one.maximum, one.defence) + HIDDEN * one.hidden)
    yield from _below("Brief", "" if one.npc else one.brief)
    yield from _below("Edit", _code(write_sheet(one.edit)) if one.edit else "")


def _scene(scene: PreparedScene) -> Iterator[str]:
    yield _heading(3, scene.title)
    yield from _settings(
        scene.opening,
        *(("NPC", name) for name in scene.npcs),
        *(("Reveals", name) for name in scene.reveals),
        ("Turns", scene.turns),
        ("Used", scene.used),
    )
    yield from _below("Notes", scene.notes)
    yield from (block for thing in scene.things for block in _thing(thing))


def _thing(thing: Thing) -> Iterator[str]:
    yield _heading(4, f"{thing.kind}: {thing.title}")
    yield from _settings(
        thing.text,
        ("Skill", thing.skill),
        ("Level", thing.level is not None and thing.level.label),
        ("Secret", thing.secret),
        ("Minutes", thing.minutes),
        ("One try", thing.one_try),
        *(("To", name) for name in thing.to),
        *(("Reveals", name) for name in thing.reveals),
        ("Used", thing.used),
    )


def _past_scene(scene: PastScene) -> Iterator[str]:
    yield _heading(3, scene.title)
    began = datetime.fromtimestamp(scene.began, UTC)
    yield from _settings(_code(scene.recap), ("Began", f"{began:%Y-%m-%d %H:%M:%S %z}"))
