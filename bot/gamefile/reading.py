"""Reading a game from its Markdown. Each mistake is named with its line; nothing is guessed."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.gamefile import game
from bot.gamefile.game import Game, Group, PastScene, Person, PreparedScene, Thing, ThingKind
from bot.gamefile.outline import Part, outline
from bot.rules.creation import breaches
from bot.rules.levels import Level
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets import limits
from bot.sheets.names import fold, name_problem
from bot.sheets.reader import read_sheets
from bot.sheets.results import Found, Problem, Weight
from bot.sheets.statements import quoted

T = TypeVar("T")

# From a file's name to its JPEG. It raises ValueError with what it expected.
Pictures = Callable[[str], bytes]


class Mistakes(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


def _one_of(options: Mapping[str, T]) -> Callable[[str], T]:
    by_key = {fold(label): value for label, value in options.items()}

    def parse(typed: str) -> T:
        if fold(typed) not in by_key:
            *first, last = list(options)[:12] or ["nobody, since the file has none"]
            raise ValueError(f"{', '.join(first)} or {last}" if first else last)
        return by_key[fold(typed)]

    return parse


def _number(most: int, least: int = 0) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if not (
            typed.isascii() and typed.isdigit() and len(typed) < 20 and least <= int(typed) <= most
        ):
            raise ValueError(f"a whole number from {least} to {most:,}")
        return int(typed)

    return parse


def _words(limit: int, typed: str) -> str:
    if not 0 < len(typed) <= limit:
        raise ValueError(f"from 1 to {limit} characters long")
    return typed


def _time(typed: str) -> int:
    try:
        return int(datetime.strptime(typed, "%Y-%m-%d %H:%M:%S %z").timestamp())
    except ValueError:
        raise ValueError("a time such as 2026-03-14 19:30:00 +0000") from None


_YES_OR_NO = _one_of({"yes": True, "no": False})
_LEVEL = _one_of({level.label: level for level in Level})


def _flag(part: Part, label: str) -> bool:
    return bool(part.setting(label, _YES_OR_NO))


def read_game(markdown: str, pictures: Pictures) -> Game:
    problems: list[Problem] = []
    file = outline(markdown, problems)
    if not file.parts or file.parts[0].level != 1:
        raise Mistakes([Problem(1, "A game starts with its title, as in “# The Lost Key”.")])
    top, file.parts = file.parts[0], file.parts[1:]
    file.finish("one heading with a single #")
    briefing, people = top.text(game.BRIEFING), list[Person]()
    named: list[tuple[str, Part]] = []
    for group in Group:
        for part in _below(top, group, game.MOST_CAST if group is Group.CAST else game.MOST_PEOPLE):
            people.append(_person(part, group, pictures))
            named.append((people[-1].name, part))
    _unique(named)
    if len(people) > game.MOST_PEOPLE:
        top.complain(f"A game holds at most {game.MOST_PEOPLE:,} characters and NPCs.")
    parts = _below(top, "Scenes", game.MOST_SCENES)
    _unique((part.title, part) for part in parts)
    scenes = tuple(_scene(part, people) for part in parts)
    past = tuple(map(_past_scene, _below(top, "Recaps", game.MOST_RECAPS)))
    title = _title(top, top.title)
    top.finish("Cast, Characters, NPCs, Scenes and Recaps, once each and after ##")
    if problems:
        raise Mistakes(sorted(set(problems)))
    return Game(title, briefing, tuple(people), scenes, past)


def _below(top: Part, title: str, most: int) -> list[Part]:
    if (section := top.part(title)) is None:
        return []
    parts, section.parts = section.parts, []
    section.finish()
    if len(parts) > most:
        section.complain(f"There can be at most {most:,} under {title}.", parts[most].line)
    return parts[:most]


def _unique(named: Iterable[tuple[str, Part]]) -> None:
    first: dict[str, Part] = {}
    for name, part in named:
        if first.setdefault(fold(name), part) is not part:
            part.complain(f"{quoted(name)} is on line {first[fold(name)].line} too. Rename one.")


def _title(part: Part, title: str) -> str:
    if not 0 < len(title) <= game.TITLE:
        part.complain(f"A title has from 1 to {game.TITLE} characters.")
    return title


def _text_of(part: Part | None, limit: int) -> str:
    if part is None:
        return ""
    text = part.text(limit)
    part.finish()
    return text


def _sheet(part: Part, *, npc: bool, by_the_rules: bool) -> Found:
    block = part.code()
    if block is None or block.code is None:
        return Found(Sheet(part.title), part.line)
    if re.search(r"^##+ ", block.code, re.MULTILINE):
        raise Mistakes([Problem(block.line, "This sheet needs a line of ``` after it.")])
    reading = read_sheets(block.code, npc=npc, check=False)
    for one in (*reading.problems, *reading.guesses):
        advice = "" if one.weight is Weight.FAULT else " Write the sheet in its canonical form."
        part.complain(one.message + advice, block.line + one.line)
    for extra in reading.found[1:]:
        part.complain("Each sheet needs a heading and a block of its own.", block.line + extra.line)
    found = next(iter(reading.found), Found(Sheet(part.title), 1))
    if problem := name_problem(found.sheet.name):
        part.complain(problem, block.line + found.line)
    for message, skill, _ in breaches(found.sheet) if by_the_rules and not npc else ():
        part.complain(
            message, block.line + (found.skill_lines[skill.name] if skill else found.line)
        )
    return found


def _person(part: Part, group: Group, pictures: Pictures) -> Person:
    npc = group is Group.NPCS
    by_the_rules = npc or not _flag(part, "Beyond the rules")
    found = _sheet(part, npc=npc, by_the_rules=by_the_rules)
    if fold(found.sheet.name) != fold(part.title):
        part.complain(
            f"The heading says {quoted(part.title)}, and its sheet {quoted(found.sheet.name)}."
        )
    maximum = found.wound_points or WOUND_POINTS
    dead = _flag(part, "Dead")
    wounds = part.setting("Wounds", _number(maximum)) or 0
    person = Person(
        group,
        found.sheet,
        portrait=b64encode(part.setting("Portrait", pictures) or b"").decode(),
        wounds=maximum if dead else wounds,
        dead=dead,
        maximum=maximum,
    )
    person = _as_npc(part, person, found) if npc else _as_character(part, person, by_the_rules)
    part.finish({Group.CAST: "Brief and Edit", Group.CHARACTERS: "Edit"}.get(group, ""))
    return person


def _as_npc(part: Part, person: Person, found: Found) -> Person:
    in_band, hidden = _flag(part, "Band"), _flag(part, "Hidden") or found.hidden
    if in_band and not re.search(r". \d+$", person.name):
        part.complain("The name of one of a band ends in a number, as in “Thug 1”.")
    return replace(
        person,
        defence=found.defence,
        hidden=hidden,
        was_hidden=_flag(part, "Was hidden") and not hidden,
        in_band=in_band,
        manual=_flag(part, "Manual"),
        brief=part.text(game.STORY),
    )


def _as_character(part: Part, person: Person, by_the_rules: bool) -> Person:
    player_id, retired = part.setting("Player", _number(2**63 - 1, 1)), _flag(part, "Retired")
    active = part.setting("Active", _YES_OR_NO) is not False
    approved = part.setting("Approved", _YES_OR_NO) is not False
    returned = part.setting("Returned because", partial(_words, game.REASON)) or ""
    superior = part.setting(
        "Superior", _one_of({s: s for s in ("approved", "pending", "relegated")})
    )
    edit = None
    if approved and (below := part.part("Edit")):
        edit = _sheet(below, npc=False, by_the_rules=by_the_rules).sheet
        below.finish()
    person = replace(
        person,
        player_id=player_id,
        retired=retired,
        active=bool(player_id and active and not retired),
        approved=approved,
        edit=edit,
        returned_because=returned,
        superior=superior or person.superior,
    )
    if person.group is not Group.CAST:
        return person
    brief = _text_of(part.part("Brief"), game.STORY)
    return replace(person, introduction=part.text(game.INTRODUCTION), brief=brief)


def _scene(part: Part, people: list[Person]) -> PreparedScene:
    npcs = _one_of({one.name: one.name for one in people if one.npc})
    cast = _one_of({one.name: one.name for one in people if one.group is Group.CAST})
    notes = _text_of(part.part("Notes"), game.NOTES)
    kinds = {fold(kind): kind for kind in ThingKind}
    first_word = fold(part.title.partition(":")[0])
    if fold(part.title) == "notes" or (first_word in kinds and ":" in part.title):
        part.complain("With ### this would be a scene of its own. Start it with ####.")
    headed = [(kinds.get(fold(one.title.partition(":")[0])), one) for one in part.parts]
    prepared = [(kind, one) for kind, one in headed if kind]
    part.parts = [one for kind, one in headed if not kind]
    _unique((one.title, one) for _, one in prepared)
    for _, extra in prepared[game.MOST_THINGS :][:1]:
        extra.complain(f"A scene holds at most {game.MOST_THINGS} things. Start another.")
    scene = PreparedScene(
        _title(part, part.title),
        part.text(game.STORY),
        notes,
        tuple(part.every("NPC", npcs)),
        tuple(part.every("Reveals", npcs)),
        _flag(part, "Turns"),
        tuple(_thing(one, kind, npcs, cast) for kind, one in prepared),
        _flag(part, "Used"),
    )
    part.finish("Notes, and “Check: …”, “Challenge: …”, “Clue: …” or “Handout: …” with a title")
    return scene


def _thing(
    part: Part, kind: ThingKind, npcs: Callable[[str], str], cast: Callable[[str], str]
) -> Thing:
    thing = Thing(kind, _title(part, part.title.partition(":")[2].strip()), part.text(game.STORY))
    if kind in (ThingKind.CHECK, ThingKind.CHALLENGE):
        is_check = kind is ThingKind.CHECK
        thing = replace(
            thing,
            level=part.setting("Level", _LEVEL, required=True),
            skill=part.setting("Skill", partial(_words, limits.SKILL), required=is_check),
            secret=is_check and _flag(part, "Secret"),
            minutes=None if is_check else part.setting("Minutes", _number(game.MOST_MINUTES, 1)),
            one_try=not is_check and _flag(part, "One try"),
        )
    else:
        thing = replace(thing, to=tuple(part.every("To", cast)))
        if not thing.text:
            part.complain(f"{quoted(part.title)} needs a text.")
    thing = replace(thing, reveals=tuple(part.every("Reveals", npcs)), used=_flag(part, "Used"))
    part.finish()
    return thing


def _past_scene(part: Part) -> PastScene:
    began, block = part.setting("Began", _time, required=True), part.code()
    part.finish()
    return PastScene(
        _title(part, part.title), began or 0, ((block and block.code) or "").rstrip("\n")
    )
