"""Short scripts for paths that random steps seldom reach. The random player goes on from each."""

from bot.ui.core.presses import Press
from tests.random_play.commands import new_name, own, standing
from tests.random_play.offers import take_up
from tests.random_play.presses import any_values
from tests.support.sheets import GLOBAL


async def _press(game, step, *names):
    """Press each of these in turn on the step's answer, as far as they are offered."""
    for name in names:
        offered = [control for control in step.offered if control.name == name]
        if not offered:
            break
        control = game.rng.choice(offered)
        step = await game.press(step.person, control, any_values(game.rng, control))
    return step


async def _press_in_public(game, name):
    if control := game.newest(name):
        return await take_up(game, game.on_screen[control.message.id], control)
    return game.last


def _player(game):
    return game.rng.choice([person for person in game.people if person not in game.admins])


async def import_club(game, newcomers):
    """Preview a club's file. Whoever goes on may save it, cancel it or leave it open."""
    navigator, place = game.rng.choice(game.admins), game.rng.choice([game.office, *game.stages])
    file = "club.txt", game.words.club_file(newcomers or int(not game.words.club)).encode()
    return await game.run(navigator, "dossier import", place, file=file, club=True)


async def sign_up(game):
    """Import a club's file, often after a first try, and have members claim their characters."""
    rng = game.rng
    first = await import_club(game, 2)
    if rng.random() < 0.6:
        await _press(game, first, *rng.choice([[], [Press.CANCEL]]))
        await game.run(rng.choice(game.admins), "dossier import", **first.options)
    await _press(game, game.last, Press.SAVE_CLUB)
    for name in list(game.words.club)[-2:]:
        member = _player(game)
        await game.run(member, "dossier claim", character=name)
    if rng.random() < 0.5:
        await _press(game, await game.run(game.table.nav, "navigator review"), Press.CONFIRM_CLAIMS)
    else:
        await _press_in_public(game, Press.ANSWER_CLAIM)
    if rng.random() < 0.4:
        await _press(game, await game.run(member, "privacy delete"), Press.ERASE)


async def export_and_import(game):
    """Import the club's own export, with approval on and an edit waiting for it."""
    nav, player = game.table.nav, _player(game)
    await game.run(nav, "setup", approval=True)
    sheet = game.words.sheet(player.id, own(game, player, {}) if game.rng.random() < 0.5 else None)
    await game.run(player, "dossier import", file=("sheet.txt", sheet.encode()))
    exported = await game.run(nav, "dossier export", everyone=True)
    await game.run(nav, "setup", approval=False)
    for file in (file for drawn in exported.answers for file in drawn.message.attachments):
        data = file.filename, await file.read()
        await _press(
            game, await game.run(nav, "dossier import", file=data, club=True), Press.SAVE_CLUB
        )


async def overrule(game):
    text = game.words.sheet(game.table.nav.id).replace("FAIR", "GREAT", 1)
    refused = await game.run(game.table.nav, "dossier import", file=("sheet.txt", text.encode()))
    await _press(game, refused, Press.OVERRULE)


async def bring_back(game):
    """Import a sheet under the name of one's own retired character."""
    player = _player(game)
    names = game.column("SELECT name FROM characters WHERE owner_id = ? ORDER BY id", player.id)
    for name in names[:1]:
        await game.run(player, "dossier retire", character=name)
        file = "sheet.txt", game.words.sheet(player.id, name).encode()
        await _press(game, await game.run(player, "dossier import", file=file), Press.BRING_BACK)


async def claim_global(game):
    """Have a character with a GLOBAL skill defend with an unlisted one, and meet a check."""
    player = _player(game)
    name = game.words.new(30, player.id)
    text = GLOBAL.replace(GLOBAL.splitlines()[0], f"Name: {name}")
    await game.run(player, "dossier import", file=("sheet.txt", text.encode()))
    if game.rng.random() < 0.5:
        await game.run(game.table.nav, "check", skill="Juggling", level="fair", characters=name)
        wanted = Press.DROP_CLAIM
    else:
        await game.run(_player(game), "contest", target=name, skill="Dodge")
        wanted = Press.NAME_SKILL
    if control := game.newest(Press.RESPOND):
        await _press(game, await game.press(player, control), wanted)


async def group(game):
    player = _player(game)
    terms = {"target": standing(game, player, {}), "skill": "Dodge", "group": True}
    await game.run(player, "attack", game.rng.choice(game.stages), weapon="deadly", **terms)
    await _press(game, await _press_in_public(game, Press.JOIN), Press.JOIN, Press.BRING)
    await _press_in_public(game, game.rng.choice([Press.LEAVE, Press.LOCK_GROUP]))


async def step_into_a_round(game):
    nav = game.table.nav
    panel = await game.run(nav, "npc attack", game.rng.choice(game.stages), weapon="deadly")
    for control in [control for control in panel.offered if control.name == Press.PICK_ROUND][1:]:
        panel = await game.press(nav, control, [option["value"] for option in control.options[:2]])
    await _press(game, panel, Press.SEND_ROUND)
    await _press_in_public(game, Press.STEP_IN_ROUND)


async def kill(game):
    nav, killer, stage = game.table.nav, _player(game), game.rng.choice(game.stages)
    victim = standing(game, killer, {})
    await game.run(nav, "navigator wound", stage, character=victim, points=10)
    await game.run(killer, "finish", stage, target=victim)
    if game.rng.random() < 0.7:
        await _press_in_public(game, Press.CLOSE_WINDOW)
        await _press_in_public(game, Press.STRIKE)
        await _press_in_public(game, game.rng.choice([Press.ALLOW, Press.SPARE]))


async def crowd(game):
    """Fill the lists that have pages, and turn one."""
    nav, rng, name = game.table.nav, game.rng, new_name(game)
    await game.run(nav, "npc add", name=name, level="good", count=26)
    match rng.choice(["npcs", "round", "contests"]):
        case "npcs":
            await _press(game, await game.run(nav, "npc list"), Press.NPC_ROSTER)
            await _press(game, await game.run(nav, "dossier list", everyone=True), Press.ROSTER)
        case "round":
            await _press(game, await game.run(nav, "npc attack", weapon="deadly"), Press.ROUND_PAGE)
        case "contests":
            for names in (f"{name} {n}" for n in (1, 2)):
                await game.run(nav, "check", skill="Dodge", level="good", characters=names)
    await _press(game, await game.run(nav, "npc remove", name=name), Press.REMOVE_NPCS)


EPISODES = (
    sign_up,
    sign_up,
    export_and_import,
    overrule,
    bring_back,
    claim_global,
    group,
    step_into_a_round,
    kill,
    crowd,
)
