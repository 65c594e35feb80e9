"""Reading a game from its Markdown. What changes play is read strictly, and the rest is notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from markdown_it.utils import EnvType

from bot.gamefile import game, inline, marks, settings
from bot.gamefile.game import (
    Game,
    GameFile,
    Group,
    PastScene,
    Person,
    PreparedScene,
    Thing,
    ThingKind,
    Used,
)
from bot.gamefile.marks import For, Sorted
from bot.gamefile.outline import NAVIGATOR, Form, Heading, Line, outline
from bot.gamefile.settings import YES_OR_NO, Parse, Settings
from bot.gamefile.sheets import take_sheet
from bot.gamefile.texts import Album, TextReader
from bot.names import fold, words
from bot.rules.creation import breaches
from bot.rules.sheet import Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets.results import Found, Problem
from bot.sheets.statements import quoted
from bot.sheets.vocabulary import label_key

SCENES, RECAPS = "Scenes", "Recaps"
_SECTIONS = {title.casefold(): title for title in (*Group, SCENES, RECAPS, game.AS_THEY_STAND)}
_THING = re.compile(
    rf"\W*({'|'.join(ThingKind)})(?: #?\d{{1,2}}| [A-Z])?(?: ?[:：]| [-–—] |$)(.*)", re.IGNORECASE
)
_SAYS_SECRET = re.compile(r"(?i)[(\[](?:secret|private|hidden)[)\]]")
_ALL = ("everyone", "all", "allplayers")
# Such as “For Ada only”, which is no setting, so its handout would go to everyone.
_ADDRESSED = re.compile(
    r"(?:(?:give|hand|whisper|send|show)(?: this| it)? )?(?:only |private(?:ly)? )?(?:to|for)\b\W*"
    r"(?P<name>.{1,64}?)(?:['’]s player)?(?: only| alone| privately)?\W*|(?P<only>.{1,64}) only\W*",
    re.IGNORECASE,
)


class Mistakes(Exception):
    """A game file cannot be loaded. Holds every problem, with its line."""

    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(problems)
        self.problems = problems


def read_game(markdown: str, album: Album) -> GameFile:
    """Read a game's Markdown into a `GameFile`, or raise `Mistakes` with every problem.

    If it has unmarked text, the result also holds a second reading with that text made public.
    """
    env: EnvType = {}
    file = outline(markdown, env)
    reader = _Reader(env, album, shows_unmarked=False)
    read = reader.game(file)
    if reader.problems:
        raise Mistakes(sorted(set(reader.problems)))
    shown = None
    if any(one.showable for one in reader.withheld):
        lenient = _Reader(env, album, shows_unmarked=True)
        shown = lenient.game(file)
        shown = None if lenient.problems else shown
    return GameFile(
        read,
        withheld=tuple(reader.withheld),
        unmarked_shown=shown,
        unknown=tuple(dict.fromkeys(filter(None, reader.unknown))),
        outsiders=tuple(reader.outsiders),
    )


def section_of(heading: Line) -> str | None:
    """Say which of Cast, Scenes and so on a heading opens, if any."""
    return _SECTIONS.get(label_key(heading.bare).lstrip("0123456789 "))


def _kind_of(heading: Heading) -> ThingKind | None:
    found = _THING.fullmatch(heading.line.bare)
    is_private = found and re.search(rf"(?i)[(\[]{NAVIGATOR}\b", found[2])
    return ThingKind(found[1].title()) if found and not is_private else None


def is_entry(line: Line) -> bool:
    """Say whether a heading can name a scene or a person: it is no titled thing, brief or notes."""
    found = _THING.fullmatch(line.bare)
    return not (marks.is_private_title(line) or (found and found[2]) or marks.is_brief(line))


def _things_in(headings: Iterable[Heading]) -> Iterator[Heading]:
    """Find the headings of things at any depth, except below a heading like “GM notes”.

    Each comes without the things nested in it, which follow it.
    """
    for one in headings:
        if _kind_of(one):
            yield _without_things(one)
        if not marks.is_private(one.line):
            yield from _things_in(one.below)


def _without_things(heading: Heading) -> Heading:
    if marks.is_private(heading.line):
        return heading
    below = (_without_things(one) for one in heading.below if not _kind_of(one))
    return replace(heading, below=list(below))


class _Reader(TextReader):
    """Reads a whole game from its outline: the title, people, scenes, things and recaps."""

    def __init__(self, env: EnvType, album: Album, *, shows_unmarked: bool) -> None:
        super().__init__(env, album, shows_unmarked=shows_unmarked)
        self._briefing, self._used = Sorted(), list[Used]()
        self._is_save = self._was_played = False
        self._were_hidden = set[str]()
        self.outsiders: list[tuple[str, Problem]] = []

    def game(self, file: Heading) -> Game:
        top = next((one for one in file.below if one.level == 1 and not section_of(one.line)), None)
        if top is None:
            raise Mistakes([Problem(1, "A game starts with its title, as in “# The Lost Key”.")])
        given = Settings(top, {"Pace": settings.PACE}, self.problems)
        self._briefing.lines += ((For.NAVIGATOR, one) for one in (*file.lines, *given.rest.lines))
        headings = (one for it in file.below for one in (top.below if it is top else [it]))
        entries = self._sections(headings)
        self._is_save = game.AS_THEY_STAND in entries
        cast = self._people(entries, Group.CAST, game.MOST_CAST)
        npcs = self._people(entries, Group.NPCS, game.MOST_PEOPLE)
        characters = self._people(entries, Group.CHARACTERS, game.MOST_PEOPLE)
        characters += self._people(entries, game.AS_THEY_STAND, game.MOST_PEOPLE)
        self._require_unique((one.name, at) for one, at in (*cast, *npcs))
        self._require_unique((one.name, at) for one, at in characters)
        parts = [one for one, _ in (*cast, *npcs)]
        self._require_unique((one.title, one) for one in entries.get(SCENES, ()))
        headed = self._at_most(entries, SCENES, game.MOST_SCENES)
        scenes = [self._scene(one, parts) for one in headed]
        self.unknown += self._briefing.unknown
        read = Game(
            self._title(top, top.title),
            self._private_text(self._briefing.of(For.NAVIGATOR)),
            given.one("Pace"),
            tuple(parts),
            tuple(scenes),
            tuple(one for one, _ in characters),
            tuple(self._used),
            tuple(map(self._past_scene, self._at_most(entries, RECAPS, game.MOST_RECAPS))),
        )
        return read if self._is_save else self._parted(read)

    def _parted(self, read: Game) -> Game:
        """Split the people of a file with no “As they stand” into parts and played characters.

        A game that shows no sign of play is returned unchanged.
        """
        played = read.characters or read.used or read.past or read.title == game.UNTITLED
        if not (played or self._was_played or self._were_hidden):
            return read
        named = {name for scene in read.scenes for name in scene.names}
        parts, characters = [], list(read.characters)
        for one in read.parts:
            in_script = not one.npc or one.notes or one.name in named
            parts += [one.as_written(hidden=one.name in self._were_hidden)] if in_script else []
            group = Group.NPCS if one.npc else Group.CHARACTERS
            state = replace(one, group=group, introduction="", brief="", notes="", part=None)
            characters.append(replace(state, part=one.name) if in_script else state)
        return replace(read, parts=tuple(parts), characters=tuple(characters))

    def _sections(self, headings: Iterable[Heading]) -> dict[str, list[Heading]]:
        """Gather the headings under Cast, Scenes and so on. Other text goes into the briefing."""
        entries: dict[str, list[Heading]] = {}
        for heading in headings:
            if (section := section_of(heading.line)) is None:
                self._briefing.add_heading(heading)
                continue
            found = entries.setdefault(section, [])
            self._briefing.lines += ((For.NAVIGATOR, one) for one in heading.lines)
            for one in heading.below:
                if is_entry(one.line) or section not in (Group.CAST, Group.NPCS, SCENES):
                    found.append(one)
                elif found:
                    found[-1] = replace(found[-1], below=[*found[-1].below, one])
                else:
                    self._briefing.add_heading(one)
        return entries

    def _at_most(self, entries: dict[str, list[Heading]], section: str, most: int) -> list[Heading]:
        found = entries.get(section, [])
        for extra in found[most:][:1]:
            self._complain(extra, f"There can be at most {most:,} under {section}.")
        return found[:most]

    def _require_unique(self, named: Iterable[tuple[str, Heading]]) -> None:
        first: dict[str, Heading] = {}
        for name, heading in named:
            if (other := first.setdefault(fold(name), heading)) is not heading:
                message = f"{quoted(name)} is on line {other.line.number} too. Rename one."
                self._complain(heading, message)

    def _title(self, heading: Heading, title: str) -> str:
        if not 0 < len(title) <= game.TITLE:
            self._complain(heading, f"A title has from 1 to {game.TITLE} characters.")
        return title

    def _people(
        self, entries: dict[str, list[Heading]], section: str, most: int
    ) -> list[tuple[Person, Heading]]:
        return [(self._person(one, section), one) for one in self._at_most(entries, section, most)]

    def _portrait(self, line: Line) -> str:
        name = next(iter(inline.sources(line.raw, self._env)), None)
        return self._album.portrait(name or settings.value(line).strip("* "))

    def _person(self, heading: Heading, section: str) -> Person:
        in_save = section == game.AS_THEY_STAND
        npc = section == Group.NPCS
        if in_save:
            npc = Settings(heading, {"NPC": YES_OR_NO}, []).flag("NPC")
        own = settings.OF_NPC if npc else settings.OF_CHARACTER
        known = {**settings.OF_ANYONE, "Portrait": self._portrait, **own}
        known = {k: v for k, v in known.items() if in_save or k not in ("Part", "NPC")}
        if self._is_save and section == Group.CAST:
            known = {k: v for k, v in known.items() if k not in settings.OF_PLAY}
        given = Settings(heading, known, self.problems)
        by_the_rules = not (npc or given.flag("Beyond the rules"))
        found, rest = self._sheet(given.rest, section, npc=npc, by_the_rules=by_the_rules)
        maximum, wounds = found.wound_points or WOUND_POINTS, given.one("Wounds") or 0
        if wounds > maximum:
            message = f"Wounds are the points lost, so they must be from 0 to {maximum}."
            self._complain(given.lines("Wounds")[0], message)
        person = Person(
            Group.NPCS if npc else Group.CHARACTERS if in_save else Group(section),
            found.sheet,
            portrait=given.one("Portrait") or "",
            wounds=maximum if given.flag("Dead") else wounds,
            dead=given.flag("Dead"),
            maximum=maximum,
            part=given.one("Part"),
        )
        if npc:
            person = self._as_npc(person, given, found, heading)
        else:
            person, rest = self._as_character(person, given, rest)
        if person.group is Group.CAST:
            return self._as_cast(person, rest)
        notes = Sorted([(For.NAVIGATOR, line) for line in rest.lines])
        for below in rest.below:
            notes.add_heading(below)
        text = self._private_text(notes.of(For.NAVIGATOR))
        if text and section != Group.NPCS:
            # Only the script's people have notes of their own.
            self._briefing.add_heading(rest)
        return replace(person, notes=text) if section == Group.NPCS else person

    def _sheet(
        self, heading: Heading, section: str, *, npc: bool, by_the_rules: bool
    ) -> tuple[Found, Heading]:
        found, rest = take_sheet(heading, self.problems, npc=npc)
        if found is None:
            example = "Everything else - FAIR" if npc else "Saber - GREAT"
            advice = f"Add lines such as “{example}”, or move it out from under “{section}”."
            self._complain(heading, f"{quoted(heading.title)} has no sheet. {advice}")
            return Found(Sheet(heading.title), heading.line.number), rest
        if fold(found.sheet.name) not in fold(heading.title):
            names = quoted(heading.title), quoted(found.sheet.name)
            self._complain(heading, "The heading says {}, and its sheet {}.".format(*names))
        for message, skill, _ in breaches(found.sheet) if by_the_rules else ():
            line = found.skill_lines[skill.name] if skill else found.line
            self.problems.append(Problem(line, message))
        return found, rest

    def _as_npc(self, person: Person, given: Settings, found: Found, heading: Heading) -> Person:
        if given.flag("Band") and not re.search(r". \d+$", person.name):
            self._complain(heading, "Each of a band needs a heading, as in “Thug 1” and “Thug 2”.")
        hidden = given.flag("Hidden") or found.hidden
        if _SAYS_SECRET.search(heading.title) and not (hidden or self._is_save):
            advice = "Add “Hidden: yes”, and take that word out of the heading."
            self._complain(heading, f"Everyone would see {quoted(heading.title)}. {advice}")
        if given.flag("Was hidden"):
            self._were_hidden.add(person.name)
        return replace(
            person,
            defence=found.defence,
            hidden=hidden,
            in_band=given.flag("Band"),
            manual=given.flag("Manual"),
        )

    def _as_character(
        self, person: Person, given: Settings, rest: Heading
    ) -> tuple[Person, Heading]:
        player_id, retired = given.one("Player"), given.flag("Retired")
        approved, edit = given.one("Approved") is not False, None
        if approved and (below := next((it for it in rest.below if it.title == "Edit"), None)):
            edit = take_sheet(below, self.problems, npc=False)[0]
            rest = replace(rest, below=[one for one in rest.below if one is not below])
        changed = replace(
            person,
            player_id=player_id,
            retired=retired,
            active=bool(player_id and given.one("Active") is not False and not retired),
            approved=approved,
            edit=edit.sheet if edit else None,
            returned_because=given.one("Returned because") or "",
            superior=given.one("Superior") or person.superior,
        )
        self._was_played |= changed != person
        return changed, rest

    def _as_cast(self, person: Person, heading: Heading) -> Person:
        found = marks.sort_marked(heading, has_brief=True)
        text, pictures = self._public_text(found, game.INTRODUCTION)
        introduction, digests = game.split_pictures(text)
        portrait = person.portrait
        # The cast card has no room for pictures, so the first is the portrait.
        if pictures and not portrait:
            portrait, digests = self._album.portrait(pictures[0]), digests[1:]
        own = (For.BRIEF,) if self._shows(found) else (For.UNMARKED, For.BRIEF)
        brief = "\n\n".join([self._private_text(found.of(*own)), *map(game.picture_line, digests)])
        sheet_notes = person.sheet.notes
        # On a sheet that a player has had, such a note is the player's.
        kept = {
            label: text
            for label, text in sheet_notes.items()
            if person.player_id or not marks.is_private(Line(0, f"{label}:"))
        }
        notes = [f"{label}: {text}" for label, text in sheet_notes.items() if label not in kept]
        return replace(
            person,
            sheet=replace(person.sheet, notes=kept),
            portrait=portrait,
            introduction=introduction,
            brief=brief.strip(),
            notes="\n".join([self._navigators_text(person.name, found), *notes]).strip(),
        )

    def _scene(self, heading: Heading, parts: Sequence[Person]) -> PreparedScene:
        title = self._title(heading, heading.title)
        npcs = settings.names(one.name for one in parts if one.npc)
        known: dict[str, Parse[Any]] = {"NPC": npcs, "Reveals": npcs}
        known |= {"Turns": YES_OR_NO, "Used": YES_OR_NO}
        below = [_without_things(one) for one in heading.below if not _kind_of(one)]
        given = Settings(replace(heading, below=below), known, self.problems)
        self._used += [Used(title)] * given.flag("Used")
        found = marks.sort_marked(given.rest, has_brief=False)
        opening, notes = self._public_text(found, game.STORY)[0], [self._notes(title, found)]
        headed, things = list(_things_in(heading.below)), []
        self._require_unique((one.title, one) for one in headed)
        for extra in headed[game.MOST_THINGS :][:1]:
            message = f"A scene holds at most {game.MOST_THINGS} things. Start another."
            self._complain(extra, message)
        for one in headed[: game.MOST_THINGS]:
            thing, its_notes = self._thing(one, title, parts, npcs)
            things.append(thing)
            notes += [f"**{thing.title}**\n{its_notes}"] * bool(its_notes)
        return PreparedScene(
            title,
            opening,
            "\n\n".join(filter(None, notes)),
            given.listed("NPC"),
            given.listed("Reveals"),
            given.flag("Turns"),
            tuple(things),
        )

    def _thing(
        self, heading: Heading, scene: str, parts: Sequence[Person], npcs: Parse[list[str]]
    ) -> tuple[Thing, str]:
        """Read a thing, and the Navigator's notes on it."""
        kind, named = _kind_of(heading) or ThingKind.HANDOUT, _THING.fullmatch(heading.title)
        title = self._title(heading, (named and named[2].strip()) or heading.title)
        cast = [one.name for one in parts if not one.npc]
        known: dict[str, Parse[Any]] = {
            **settings.OF_THING.get(kind, {}),
            "Reveals": npcs,
            "Used": YES_OR_NO,
            "Secret": YES_OR_NO,
            "To": settings.names(cast, others=True, whole=self._is_save),
        }
        given = Settings(heading, known, self.problems)
        found = marks.sort_thing(given.rest)
        thing = Thing(
            kind,
            title,
            self._public_text(found, game.STORY)[0],
            given.one("Level", required="Level" in known),
            given.one("Skill", required=kind is ThingKind.CHECK),
            given.flag("Secret") and kind is ThingKind.CHECK,
            given.one("Minutes"),
            given.flag("One try"),
            tuple(name for name in given.listed("To") if name in cast or fold(name) not in _ALL),
            given.listed("Reveals"),
        )
        self._used += [Used(scene, thing.heading)] * given.flag("Used")
        if not (thing.earned or thing.text):
            self._complain(heading, f"{quoted(title)} has no text for players. Add some after >.")
        self._require_audience(thing, given, parts)
        return thing, self._notes(title, found)

    def _require_audience(self, thing: Thing, given: Settings, parts: Sequence[Person]) -> None:
        """Record a problem where a thing's “To” or “Secret” is misused, or seems to be missing.

        A name after “To” that is not in the cast goes in `outsiders`, to be checked on the server.
        """
        for line in given.lines("To") if thing.earned else ():
            self._complain(line, f"A {thing.kind.lower()} is for the whole scene, so it has no To.")
        if given.flag("Secret") and not (thing.secret or thing.to):
            advice = "" if thing.earned else " Say who gets this, as in “To: Ada”."
            self._complain(given.lines("Secret")[0], f"Only a check can be secret.{advice}")
        if _SAYS_SECRET.search(thing.title) and not (thing.secret or thing.to or self._is_save):
            advice = "Add “Secret: yes” to a check, or “To: Ada” to a handout, or change the title."
            self._complain(given.rest, f"Everyone would see {quoted(thing.title)}. {advice}")
        npcs, cast = ({it.name for it in parts if it.npc is npc} for npc in (True, False))
        for name in (one for one in thing.to if one not in cast and not self._is_save):
            line = given.lines("To")[0]
            message = (
                f"To cannot be {quoted(name)}. It must be someone under the heading “Cast”, or a "
                "player's character on the server. For text, put > in front."
            )
            if fold(name) in map(fold, npcs):
                self._complain(line, message)
            self.outsiders.append((name, Problem(line.number, message)))
        if not (given.lines("To") or thing.earned or self._is_save):
            self._require_no_addressee(thing, given.rest, cast)

    def _require_no_addressee(self, thing: Thing, heading: Heading, cast: set[str]) -> None:
        """Record a problem for words such as “For Ada only”, where Ada is one of the cast."""
        asides = (replace(heading.line, raw=it) for it in re.findall(r"\((.+?)\)", thing.title))
        for line in (*asides, *(one for one in heading.lines if one.form is not Form.QUOTE)):
            is_named = any(one.line == line.number for one in self.problems)
            if found := len(line.bare) < 120 and not is_named and _ADDRESSED.fullmatch(line.bare):
                typed = words(found["name"] or found["only"])
                for name in (one for one in cast if typed and typed <= words(one)):
                    advice = f"For only them, write “To: {name}”. For everyone, put > in front."
                    said = quoted(line.bare.rstrip(")"))
                    self._complain(line, f"{said} would go to everyone. {advice}")

    def _past_scene(self, heading: Heading) -> PastScene:
        given = Settings(heading, {"Began": settings.time}, self.problems)
        began = given.one("Began", required=True)
        recap = "\n".join(line.raw for line in given.rest.contents() if line.form is Form.CODE)
        return PastScene(self._title(heading, heading.title), began or 0, recap.rstrip("\n"))
