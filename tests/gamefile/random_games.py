"""Games of every shape, in awkward words."""

from dataclasses import replace

from bot.gamefile.game import Game, Group, PastScene, Person, PreparedScene, Thing, ThingKind
from bot.rules.levels import Level
from bot.sheets.reader import read_sheets
from tests.support.sheets import ADA, GLOBAL, SUPERIOR

SHEETS = [read_sheets(text).found[0].sheet for text in (ADA, GLOBAL, SUPERIOR)]
NAMES = ["Wren", "C #", "O'Dell, Jr", "Мира", "*Star*", "a`b", "- Dash", "Brief", "1. First", "<b>"]
TEXTS = ["", "Plain.", "Two\n\nparagraphs, **bold**.", "- one\n- two", "> quoted\n\n@everyone `x`"]


def _person(rng, group, name, players, portrait):
    def sometimes(value=True, otherwise=False):
        return value if rng.random() < 0.3 else otherwise

    sheet, npc = replace(rng.choice(SHEETS), name=name), group is Group.NPCS
    maximum, dead = sometimes(rng.randint(1, 100), 10) if npc else 10, sometimes()
    wounds = maximum if dead else sometimes(rng.randint(1, maximum), 0)
    person = Person(group, sheet, portrait=sometimes(portrait, ""), wounds=wounds, dead=dead)
    if npc:
        terms = {"defence": sometimes("Dodge", None), "hidden": sometimes(), "manual": sometimes()}
        return replace(person, maximum=maximum, brief=rng.choice(TEXTS), **terms)
    approved = not sometimes()
    edit = sometimes(replace(sheet, vocation="Spy"), None) if approved else None
    reviewed = approved and sheet.skills == SHEETS[2].skills
    texts = rng.choices(TEXTS, k=2) if group is Group.CAST else ("", "")
    return replace(
        person,
        sheet=replace(sheet, skills=sheet.skills[: sometimes(-1, None)]),
        introduction=texts[0],
        brief=texts[1],
        retired=sometimes(),
        player_id=rng.choice([None, *players]),
        approved=approved,
        edit=edit,
        returned_because=sometimes("Too: strong", "") if edit or not approved else "",
        superior=rng.choice(["approved", "pending", "relegated"]) if reviewed else "approved",
    )


def _thing(rng, title, people):
    kind, used = rng.choice(list(ThingKind)), rng.random() < 0.5
    if kind is ThingKind.CHECK:
        return Thing(kind, title, rng.choice(TEXTS), rng.choice(list(Level)), "Lore: Sea", used)
    if kind is ThingKind.CHALLENGE:
        return Thing(kind, title, level=Level.GOOD, minutes=rng.choice([None, 5]), one_try=used)
    to = tuple(one.name for one in people if one.group is Group.CAST and rng.random() < 0.3)
    return Thing(kind, title, rng.choice(TEXTS[1:]), to=to, used=used)


def random_game(rng, players=(7,), portrait=""):
    names = rng.sample(NAMES, rng.randint(1, len(NAMES)))
    groups = sorted(rng.choices(list(Group), k=len(names)), key=list(Group).index)
    people = [_person(rng, *pair, players, portrait) for pair in zip(groups, names, strict=True)]
    npcs = tuple(one.name for one in people if one.npc)
    scenes = [
        PreparedScene(
            title,
            *rng.choices(TEXTS, k=2),
            npcs[: rng.randint(0, 2)],
            npcs[: rng.randint(0, 1)],
            rng.random() < 0.5,
            tuple(_thing(rng, one, people) for one in rng.sample(NAMES, rng.randint(0, 4))),
            rng.random() < 0.5,
        )
        for title in rng.sample(NAMES, rng.randint(0, 3))
    ]
    past = [PastScene("Then", rng.randrange(2**31), "# no heading\n```\n> said")] * rng.randint(
        0, 1
    )
    return Game(rng.choice(NAMES), rng.choice(TEXTS), tuple(people), tuple(scenes), tuple(past))
