"""Games of every shape, in awkward words."""

from dataclasses import replace

from bot.gamefile.game import Game, Group, Person, PreparedScene, Thing, ThingKind, Used
from bot.rules.levels import Level
from bot.sheets.reader import read_sheets
from tests.support.sheets import ADA, GLOBAL, SUPERIOR

SHEETS = [read_sheets(text).found[0].sheet for text in (ADA, GLOBAL, SUPERIOR)]
NAMES = ["Wren", "C #", "O'Dell, Jr", "Мира", "*Star*", "a`b", "- Dash", "Brief", "1. First", "<b>"]
NAMES += ["Notes", "Cast", "Clue: x", "50%% [[a]]", "a\\-b &amp;", "(GM: x)", "A, B and C"]
TEXTS = ["", "Plain.", "Two\n\nparagraphs, **bold**.", "- one\n- two", "> quoted\n\n@everyone `x`"]
TEXTS += [
    "Notes: a\nTo: Wren\n**GM:** b\nRead aloud: c\nBrief: d",
    "## Scenes\n```\nDodge - GOOD\n---",
]
TEXTS += [
    "100%% <!-- sure\n[a](b) ![c](d) [[e]] \\! &amp; (GM: f)",
    "*a\nb* _c_ ==d==\n| e | f |\n• g",
]


def _person(rng, group, name, players, portrait):
    def sometimes(value=True, otherwise=False):
        return value if rng.random() < 0.3 else otherwise

    sheet, npc = replace(rng.choice(SHEETS), name=name), group is Group.NPCS
    maximum, dead = sometimes(rng.randint(1, 100), 10) if npc else 10, sometimes()
    wounds = maximum if dead else sometimes(rng.randint(1, maximum), 0)
    person = Person(group, sheet, portrait=sometimes(portrait, ""), wounds=wounds, dead=dead)
    if npc:
        terms = {"defence": sometimes("Dodge", None), "hidden": sometimes(), "manual": sometimes()}
        return replace(person, maximum=maximum, **terms)
    approved = not sometimes()
    edit = sometimes(replace(sheet, vocation="Spy"), None) if approved else None
    reviewed = approved and sheet.skills == SHEETS[2].skills
    return replace(
        person,
        sheet=replace(sheet, skills=sheet.skills[: sometimes(-1, None)]),
        retired=sometimes(),
        player_id=rng.choice([None, *players]),
        approved=approved,
        edit=edit,
        returned_because=sometimes("Too: strong", "") if edit or not approved else "",
        superior=rng.choice(["approved", "pending", "relegated"]) if reviewed else "approved",
    )


def _part(rng, person):
    """Give the script's side of a person, who has been played since."""
    texts = dict(zip(("introduction", "brief", "notes"), rng.choices(TEXTS, k=3), strict=True))
    if person.npc:
        return replace(person, wounds=0, dead=False, notes=texts["notes"])
    return Person(Group.CAST, replace(rng.choice(SHEETS), name=person.name), **texts)


def _thing(rng, title, people):
    kind, flag = rng.choice(list(ThingKind)), rng.random() < 0.5
    if kind is ThingKind.CHECK:
        return Thing(kind, title, rng.choice(TEXTS), rng.choice(list(Level)), "Lore: Sea", flag)
    if kind is ThingKind.CHALLENGE:
        return Thing(kind, title, level=Level.GOOD, minutes=rng.choice([None, 5]), one_try=flag)
    to = tuple(one.name for one in people if one.group is Group.CAST and rng.random() < 0.3)
    return Thing(kind, title, rng.choice(TEXTS[1:]), to=to)


def random_game(rng, players=(7,), portrait=""):
    names, groups = rng.sample(NAMES, rng.randint(1, 12)), (Group.CHARACTERS, Group.NPCS)
    characters = [_person(rng, rng.choice(groups), name, players, portrait) for name in names]
    parts = [_part(rng, one) for one in characters if rng.random() < 0.6]
    parts.sort(key=lambda one: one.npc)
    in_script, npcs = {one.name for one in parts}, tuple(one.name for one in parts if one.npc)
    scenes = [
        PreparedScene(
            title,
            *rng.choices(TEXTS, k=2),
            npcs[: rng.randint(0, 2)],
            npcs[: rng.randint(0, 1)],
            rng.random() < 0.5,
            tuple(_thing(rng, one, parts) for one in rng.sample(NAMES, rng.randint(0, 4))),
        )
        for title in rng.sample(NAMES, rng.randint(1, 3))
    ]
    marks = (Used(it.title, x) for it in scenes for x in ("", *(one.heading for one in it.things)))
    return Game(
        rng.choice(NAMES),
        rng.choice(TEXTS),
        rng.choice([None, "live", "play-by-post", "none"]),
        tuple(parts),
        tuple(scenes),
        tuple(replace(one, part=one.name) if one.name in in_script else one for one in characters),
        tuple(one for one in marks if rng.random() < 0.5),
    )
