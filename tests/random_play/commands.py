"""Every slash command: how often it is run, and where the values of its options come from.

A command's own definition is enough for a choice, a number or a switch. Any other option needs a
source here: a function of the game, the person, and the options chosen so far.
"""

from discord import AppCommandOptionType
from discord.app_commands import Command

from bot import limits
from tests.support.games import GAME, PAST
from tests.support.pictures import face

_OPTIONAL = 0.3
_SECRET_OPTIONS = ("secret", "hidden")
_SKILLS = ("Saber", "Dodge", "Brawling", "Haggling", "No Skill", "Sabre", "Juggling", "Parry")


class Use:
    def __init__(self, weight, *, by_navigators=False, chances=None, **sources):
        """Describe a command's use. `chances` says how often an option is given, if not 3 in 10."""
        self.weight, self.by_navigators, self.sources = weight, by_navigators, sources
        self.chances = chances or {}


def navigators(weight, **details):
    return Use(weight, by_navigators=True, **details)


def one_of(*values):
    return lambda game, *_: game.rng.choice(values)


def new_name(game, *_):
    return game.words.new(limits.NAME - len(" 999"))


def character(where="TRUE"):
    """Make a source of names: mostly one that fits, and sometimes anyone who ever was."""

    def source(game, person, _):
        everyone = "SELECT name FROM characters"
        fitting = f"{everyone} WHERE {where}".replace(":me", str(person.id))
        names = game.column(f"{fitting} ORDER BY id") if game.rng.random() < 0.95 else []
        return game.rng.choice(names or game.column(f"{everyone} ORDER BY id") or ["Nobody"])

    return source


anyone = character("NOT retired")
own = character("owner_id = :me")
npc = character("npc AND NOT retired")
standing = character("points > 0 AND NOT retired AND NOT (active AND owner_id = :me)")


def game_file(game, *_):
    # Its hidden NPC would be a secret in the twin that is to have none.
    text = GAME.replace("Hidden: yes\n", "").replace("Shadow", "Shade") if game.twin else GAME
    text = text.replace("> ", "") if game.rng.random() < 0.2 else text
    return "game.md", (text + PAST * (game.rng.random() < 0.3)).encode()


def npc_or_band(game, person, chosen):
    name = npc(game, person, chosen)
    return game.rng.choice([name, name.rstrip("0123456789").strip()])


def new_or_npc(game, person, chosen):
    return (npc if game.rng.random() < 0.15 else new_name)(game, person, chosen)


def removed_npc_or_band(game, person, chosen):
    name = character("npc AND retired")(game, person, chosen)
    return game.rng.choice([name, name.rstrip("0123456789").strip()])


def several(source):
    def names(game, *asked):
        listed = ", ".join(source(game, *asked) for _ in range(game.rng.choice([1, 1, 2, 3])))
        return listed if game.rng.random() < 0.93 else "everyone"

    return names


def acting(game, person, chosen):
    return (npc if person in game.navigators else own)(game, person, chosen)


def managed(game, person, chosen):
    anyones = person in game.navigators and game.rng.random() < 0.6
    return (character("NOT npc") if anyones else own)(game, person, chosen)


def skill(game, person, _):
    listed = game.column(
        """SELECT json_extract(value, '$.name') FROM characters JOIN sheets ON sheets.id = sheet_id,
           json_each(body, '$.skills') WHERE owner_id = ? AND active""",
        person.id,
    )
    if listed and game.rng.random() < 0.75:
        return game.rng.choice(listed)
    return game.words.styled(game.rng.choice(_SKILLS), limits.SKILL)


def action(game, person, chosen):
    """Write an action's text. A Navigator's for an NPC belongs to the server."""
    for_npc = person in game.navigators and "character" in chosen
    return game.words.new(200, None if for_npc else person.id)


def story(game, person, _):
    return "\n\n".join(game.words.new(game.rng.choice([20, 590]), person.id) for _ in range(2))


def clue(game, *_):
    return game.words.new(game.rng.choice([20, 1200]))


def listeners(game, person, chosen):
    return several(standing)(game, person, chosen) if person in game.navigators else "Navigators"


def declaring(game, person, chosen):
    for_a_player = person in game.navigators and game.rng.random() < 0.3
    return (standing if for_a_player else acting)(game, person, chosen)


def recent(table):
    """Pick a late row's number, or its id negated, as autocomplete gives it."""

    def source(game, *_):
        back = int(game.rng.expovariate(0.2))
        value = "-id" if table != "scenes" and game.rng.random() < 0.3 else "number"
        latest = f"SELECT {value} FROM {table} WHERE {value} ORDER BY id DESC LIMIT {back + 1}"
        return [1, *game.column(latest)][-1]

    return source


def sheet_file(game, person, _):
    return "sheet.txt", game.words.sheet(person.id).encode()


def npc_file(game, *_):
    return "npcs.txt", game.words.npc_sheet().encode()


def picture_file(game, *_):
    return game.rng.choice([face("teal"), face("navy"), ("face.png", b"not a picture")])


def friend(game, *_):
    return game.rng.choice(game.people).member


def sparring_bot(game, *_):
    """Choose an opponent. The Mind Reader answers throws, so a mirrored game would differ."""
    return game.rng.choice(["steady", "steady" if game.compared else "reader"])


def role(game, *_):
    return game.rng.choice([game.role, game.role, game.table.guild.default_role])


_DECLARING = {"target": standing, "skill": skill, "character": declaring, "action": action}
_DEFENCE = one_of("Dodge", "Parry", "No Skill", "none")

COMMANDS = {
    "help": Use(0.2),
    "rules": Use(0.2),
    "dossier build": Use(2.5),
    "dossier new": Use(1.2, chances={"template": 0.5}, template=one_of("duellist", "rogue")),
    "dossier import": Use(1, chances={"club": 0.05}, file=sheet_file),
    "dossier show": Use(0.8, character=anyone),
    "dossier edit": Use(1.5, character=managed),
    "dossier list": Use(0.4),
    "dossier use": Use(1.2, character=own),
    "dossier export": Use(0.3, character=managed),
    "dossier print": Use(0.06, character=managed),
    "dossier portrait": Use(1, chances={"image": 0.7}, image=picture_file, character=character()),
    "dossier retire": Use(1, character=managed),
    "dossier transfer": Use(2, chances={"to": 0.6}, character=managed, to=friend),
    "dossier claim": Use(2, character=character("owner_id IS NULL AND NOT (npc OR retired)")),
    "attack": Use(20, **_DECLARING),
    "contest": Use(4, **_DECLARING),
    "finish": Use(5, target=character("points = 0 AND NOT (dead OR retired)"), character=acting),
    "treat": Use(
        4,
        target=character("points < max_points AND NOT (dead OR retired)"),
        skill=skill,
        character=acting,
    ),
    "say": Use(6, chances={"text": 0.7}, text=story, character=acting, to=listeners),
    "challenge": navigators(4, name=new_name, skill=skill, clue=clue),
    "check": navigators(3, skill=skill, characters=several(standing), clue=clue),
    "act": Use(1),
    "pending": Use(5),
    "orders": Use(2, chances={"defence": 0.8, "auto_throw": 0.6}, defence=_DEFENCE, character=own),
    "preferences": Use(1, chances={"dms": 0.9}),
    "practice": Use(0.8, friend=friend, bot=sparring_bot, character=own, skill=skill),
    "drill": Use(0.3),
    "tourney start": Use(1.5),
    "tourney standings": Use(0.2),
    "odds": Use(0.2),
    "stats": Use(0.4),
    "npc add": navigators(
        3,
        chances={"count": 0.6, "level": 0.9, "like": 0.15},
        name=new_or_npc,
        count=one_of(2, 3, 3, 6, 26),
        like=npc_or_band,
    ),
    "npc import": navigators(1.5, chances={"file": 0.6}, file=npc_file),
    "npc edit": navigators(4, chances={"manual": 0.6}, name=npc_or_band, defence=_DEFENCE),
    "npc list": navigators(0.6),
    "npc export": navigators(0.2, name=npc_or_band),
    "npc remove": navigators(2.5, name=npc_or_band),
    "npc restore": navigators(2, name=removed_npc_or_band),
    "npc reveal": navigators(1, name=character("hidden")),
    "npc attack": navigators(
        7,
        chances={"npcs": 0.7},
        npcs=lambda *asked: (new_name if asked[0].rng.random() < 0.1 else npc_or_band)(*asked),
        skill=skill,
        target=several(standing),
    ),
    "navigator heal": navigators(
        6, character=several(character("points < max_points AND NOT dead"))
    ),
    "navigator wound": navigators(5, character=several(standing), points=one_of(1, 5, 10, 10)),
    "navigator edge": navigators(
        3, character=several(anyone), reason=lambda game, *_: game.words.new(60)
    ),
    "navigator slay": navigators(2, character=several(anyone)),
    "navigator revive": navigators(2, character=several(character("dead"))),
    "navigator rule": navigators(9, chances={"contest": 0.6}, contest=recent("contests")),
    "navigator undo": navigators(14, chances={"record": 0.4}, record=recent("ledger")),
    "navigator review": navigators(2.5, character=anyone),
    "scene start": navigators(3, chances={"pace": 0.6}, name=new_name, characters=several(anyone)),
    "scene turns": navigators(1),
    "scene next": navigators(2),
    "scene status": Use(0.6),
    "scene pace": navigators(1),
    "scene end": navigators(2.5, scene=recent("scenes")),
    "scene transcript": navigators(1, scene=recent("scenes")),
    "scene note": navigators(1.5, text=lambda game, *_: game.words.new(300)),
    "scene list": Use(0.5),
    "scene recap": Use(1.5, scene=recent("scenes")),
    "setup": navigators(
        2,
        navigator_role=role,
        navigator_channel=lambda game, *_: game.office,
        require_traits=one_of(False, False, True),
        kill_window=one_of(0, 1),
        approval=one_of(False, False, True),
    ),
    "game load": navigators(1, chances={"file": 0.7, "scenario": 0}, file=game_file),
    "game run": navigators(2),
    "game save": navigators(0.3),
    "privacy export": Use(0.5),
    "privacy delete": Use(1.2),
}


def definitions(bot):
    return {c.qualified_name: c for c in bot.tree.walk_commands() if isinstance(c, Command)}


def source_of(use, option):
    """Find where an option's values come from. None if the table should say and does not."""
    if option.name in use.sources:
        return use.sources[option.name]
    if option.choices:
        return one_of(*(str(choice.value) for choice in option.choices))
    if option.type is AppCommandOptionType.boolean:
        return one_of(True, True, False)
    if option.type is AppCommandOptionType.integer and option.max_value:
        least, most = option.min_value, option.max_value
        return one_of(least, most, *range(least, most, max((most - least) // 4, 1)))
    return None


def options_for(game, person, definition):
    use, chosen = COMMANDS[definition.qualified_name], {}
    for option in definition.parameters:
        chance = use.chances.get(option.name, _OPTIONAL)
        if game.twin:
            # Left out, the contest to rule on could be a secret one in the other twin.
            chance = 0 if option.name in _SECRET_OPTIONS else option.name == "contest" or chance
        if option.required or game.rng.random() < chance:
            chosen[option.name] = source_of(use, option)(game, person, chosen)
    return chosen
