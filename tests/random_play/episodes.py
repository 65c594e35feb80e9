"""Short scripts for paths that random steps seldom reach. The random player goes on from each."""

from bot.display.presses import Press
from tests.play.imports.test_states import edited
from tests.random_play.commands import game_file, npc, npc_or_band, own, standing
from tests.random_play.offers import take_up
from tests.random_play.presses import any_text, any_values
from tests.sheets.support import CELLS, HEADER
from tests.support.pictures import face
from tests.support.sheets import GLOBAL, sheet
from tests.support.table import DAY, MINUTE

_CHANGED_CELLS = (
    *(("Wound Points", cell) for cell in (0, 4, "7/10", "lots", None)),
    *(("Status", cell) for cell in ("dead", "retired", "in play", "unconscious", "gone")),
    *(("Discord player", cell) for cell in ("ada", "bob", "nobody", None)),
)


async def _press(game, step, *names):
    """Press each of these in turn on the last answer, skipping any that it does not offer."""
    for name in names:
        offered = [control for control in step.offered if control.name == name]
        if offered:
            control = game.rng.choice(offered)
            step = await game.press(step.person, control, any_values(game.rng, control))
    return step


async def _press_in_public(game, name):
    if control := game.newest(name):
        return await take_up(game, game.on_screen[control.message.id], control)
    return game.last


def _player(game, but=None):
    return game.rng.choice([person for person in game.people if person not in (*game.admins, but)])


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
        await _press(game, first, *rng.choice([[], [Press.CANCEL_IMPORT]]))
        await game.run(rng.choice(game.admins), "dossier import", **first.options)
    await _press(game, game.last, Press.SAVE_IMPORT)
    for name in list(game.words.club)[-2:]:
        member = _player(game)
        await game.run(member, "dossier claim", character=name)
    if rng.random() < 0.5:
        await _press(game, await game.run(game.table.nav, "navigator review"), Press.CONFIRM_CLAIMS)
    else:
        await _press_in_public(game, Press.ANSWER_CLAIM)
    await _press(game, game.last, Press.GRANT_CLAIM)
    if rng.random() < 0.4:
        await _press(game, await game.run(member, "privacy delete"), Press.ERASE)


async def export_and_import(game):
    """Import the club's own export, with approval on and an edit waiting for it."""
    nav, player = game.table.nav, _player(game)
    await game.run(nav, "setup", approval=True)
    theirs = game.column("SELECT name FROM characters WHERE owner_id = ? AND active", player.id)
    text = game.words.sheet(player.id, *theirs[: game.rng.randint(0, 1)])
    await game.run(player, "dossier import", file=("sheet.txt", text.encode()))
    if game.rng.random() < 0.5:
        review = await game.run(nav, "navigator review")
        form = await _press(game, review, Press.RETURN)
        if form.result.modal:
            await game.submit(form, any_text(game, form))
    exported = await game.run(nav, "dossier export", everyone=True)
    await game.run(nav, "setup", approval=False)
    for file in (file for drawn in exported.answers for file in drawn.message.attachments):
        data = file.filename, await file.read()
        await _press(
            game, await game.run(nav, "dossier import", file=data, club=True), Press.SAVE_IMPORT
        )


async def change_the_spreadsheet(game):
    """Export the club, change cells while play goes on, and press every control of the preview."""
    rng, nav = game.rng, game.table.nav
    exported = await game.run(nav, "dossier export", everyone=True)
    names = game.column("SELECT name FROM characters WHERE NOT npc AND name_key IS NOT NULL")
    for file in (file for drawn in exported.answers for file in drawn.message.attachments):
        cells = {name: dict([rng.choice(_CHANGED_CELLS)]) for name in names if rng.random() < 0.7}
        data = edited(await file.read(), **cells)
        await game.run(nav, "navigator wound", character=rng.choice(names), points=1)
        pressed = set()
        shown = await game.run(nav, "dossier import", file=data, club=True)
        while left := [one for one in shown.offered if one.label not in pressed]:
            # These two end the preview, so they go last.
            control = min(
                left, key=lambda one: one.name in (Press.SAVE_IMPORT, Press.CANCEL_IMPORT)
            )
            pressed.add(control.label)
            step = await game.press(nav, control, any_values(rng, control))
            if step.result.modal:
                step = await game.submit(step, any_text(game, step))
            step = await _press(game, step, Press.COLUMN_USE)
            shown = step if step.offered else shown


async def correct_an_import(game):
    """Upload a table whose headers say too little, and go through its preview."""
    names = [game.words.new(8) for _ in range(5)]
    file = "form.csv", "\n".join([f"Name,{HEADER},Remarks", *(f'"{n}",{CELLS},x' for n in names)])
    shown = await game.run(game.table.nav, "dossier import", file=(file[0], file[1].encode()))
    await _press(game, shown, Press.PREVIEW_FILE)
    steps = Press.PREVIEW, Press.AS_CLUB, Press.COLUMN, Press.COLUMN_USE
    await _press(game, shown, *game.rng.sample(steps, 4), Press.FIX_READING)


async def run_a_game(game):
    """Load a game, have its parts taken, run a scene of it, and perhaps put it away."""
    nav = game.table.nav
    shown = await game.run(nav, "game load", file=game_file(game))
    await _press(game, shown, *[Press.GAME_PREVIEW] * game.rng.choice([0, 2]))
    panel = await _press(game, shown, Press.LOAD_GAME, Press.POST_CAST)
    for name in (Press.TAKE, Press.TAKE, Press.OWN_PART):
        await _press_in_public(game, name)
    if game.rng.random() < 0.3:
        latecomer = await game.arrive(f"Latecomer {len(game.people) + len(game.away)}")
        await _press(
            game, await game.run(latecomer, "say", text="Late."), Press.FREE_PARTS, Press.TAKE
        )
    panel = await _press(game, panel, Press.OPEN_SCENE, Press.OPEN_SCENE)
    panel = await _press(game, panel, Press.POST_THING, Press.POST_THING, Press.POST_THING)
    await _press(game, panel, game.rng.choice([Press.READ_THING, Press.READ_PART]))
    panel = await game.run(nav, "game run")
    if any(control.name == Press.GAME for control in panel.offered):
        panel = await _press(game, panel, Press.GAME)
    await _press(game, panel, Press.PAST_SCENES)
    elsewhere = [Press.GAME_SCENE, Press.OPEN_SCENE, Press.OPEN_SCENE]
    await _press(game, panel, *game.rng.choice([elsewhere, [Press.ASK_FINISH, Press.FINISH_GAME]]))


async def overrule(game):
    """Have a Navigator save a sheet of their own beyond the creation rules."""
    nav = game.table.nav
    file = "sheet.txt", game.words.sheet(nav.id).replace("FAIR", "GREAT").encode()
    await _press(game, await game.run(nav, "dossier import", file=file), Press.OVERRULE)


async def edit_twice(game):
    """Submit a form for a sheet that has changed since the form was opened."""
    player = _player(game)
    forms = [await game.run(player, "dossier edit") for _ in range(2)]
    for form, skill in zip(forms, ("Rowing", "Sailing"), strict=True):
        if form.result.modal:
            text = form.result.modal["components"][-1]["component"]["value"]
            await game.submit(form, text.replace("Dodge", skill))
    await _press(game, game.last, Press.EDIT_SHEET)


async def take_a_name(game):
    """Give a template a name that is taken."""
    player = _player(game)
    await game.run(game.table.nav, "dossier new", template="rogue")
    form = await game.run(player, "dossier new", template="rogue")
    if form.result.modal:
        await _press(game, await game.submit(form, npc(game, player, {})), Press.RENAME_TEMPLATE)


async def build(game):
    """Begin a character, and then start over or trade its GREAT skills for a SUPERIOR one."""
    player = _player(game)
    step = await game.run(player, "dossier build")
    if step.result.modal:
        step = await game.submit(step, any_text(game, step))
    if game.rng.random() < 0.5:
        await _press(game, await game.run(player, "dossier build"), Press.BUILD_RESTART)
        return
    for menu in [control for control in step.offered if "trade" in control.arguments]:
        step = await game.press(player, menu, [menu.options[-1]["value"]])
    await _press(game, step, Press.BUILD_TYPE)


async def remove_portraits(game):
    nav, name = game.table.nav, npc_or_band(game, game.table.nav, {})
    await game.run(nav, "dossier portrait", character=name, image=face("teal"))
    asked = await game.run(nav, "dossier portrait", character=name)
    await _press(game, asked, Press.REMOVE_PORTRAIT)


async def bring_back(game):
    """Type a new sheet under the name of one's own retired character."""
    player = _player(game)
    names = game.column("SELECT name FROM characters WHERE owner_id = ? ORDER BY id", player.id)
    for name in names[:1]:
        await game.run(player, "dossier retire", character=name)
        form = await game.run(player, "dossier new")
        if form.result.modal:
            await _press(
                game, await game.submit(form, game.words.sheet(player.id, name)), Press.BRING_BACK
            )


async def claim_global(game):
    """Have a character with a GLOBAL skill defend with an unlisted one, and meet a check."""
    player = _player(game)
    name = game.words.new(30, player.id)
    text = GLOBAL.replace(GLOBAL.splitlines()[0], f"Name: {name}")
    await game.run(player, "dossier import", file=("sheet.txt", text.encode()))
    if game.rng.random() < 0.5:
        asked = await game.run(
            game.table.nav, "check", skill="Juggling", level="fair", characters=name
        )
        await _press(game, asked, Press.OBSTACLE_SKILL)
    else:
        await game.run(_player(game, player), "contest", target=name, skill="Dodge")
    if control := game.newest(Press.RESPOND):
        prompt = await game.press(player, control)
        for menu in [control for control in prompt.offered if control.name == Press.DEFENCE]:
            claims = [option["value"] for option in menu.options if "GLOBAL" in str(option)]
            prompt = await game.press(player, menu, claims[:1] or any_values(game.rng, menu))
        await _press(game, await _press(game, prompt, Press.BRING_TO_CHECK), Press.NAME_SKILL)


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
    if more := game.newest(Press.MORE):
        await _press(game, await game.press(_player(game), more), Press.STEP_IN_ROUND)
        await _press(game, await game.press(nav, more), Press.RULE)


async def step_in(game):
    """Offer to step into an attack, and have its target read the offer in /pending."""
    attacker, target, friend = game.rng.sample(
        [p for p in game.people if p not in game.admins] * 3, 3
    )
    terms = {"target": own(game, target, {}), "skill": "Dodge", "weapon": "deadly"}
    await game.run(attacker, "attack", game.rng.choice(game.stages), **terms)
    if more := game.newest(Press.MORE):
        await _press(game, await game.press(friend, more), Press.STEP_IN, Press.STEP_IN)
        await _press(game, await game.run(target, "pending"), Press.SHOW_OFFER, Press.ANSWER_OFFER)


async def enter_aloud(game):
    """Have an NPC attack in one command, and a Navigator enter its target's answer."""
    nav, stage = game.table.nav, game.rng.choice(game.stages)
    terms = {"npcs": game.words.new(20), "level": "good", "target": standing(game, nav, {})}
    await game.run(nav, "npc attack", stage, weapon="incapacitating", **terms)
    if respond := game.newest(Press.RESPOND, stage):
        await _press(game, await game.press(nav, respond), Press.ENTER, Press.ENTER_THROW)


async def find_a_clue(game):
    nav, finder = game.table.nav, _player(game)
    terms = {
        "skill": game.rng.choice(["Dodge", "Dodge", "Juggling"]),
        "level": "none",
        "characters": own(game, finder, {}),
    }
    secret = not game.twin and game.rng.random() < 0.5
    asked = await game.run(nav, "check", clue=game.words.new(99), secret=secret, **terms)
    for keep in [control for control in asked.offered if control.label == "Keep it"]:
        await _press(game, await game.press(nav, keep), Press.OBSTACLE_BRING)
    await _press(game, await game.run(finder, "pending"), Press.READ, Press.SHARE)
    await _press(game, await game.run(finder, "scene recap"), Press.RECAP_FROM, Press.RECAP)


async def kill(game):
    nav, killer, stage = game.table.nav, _player(game), game.rng.choice(game.stages)
    victim = (
        own(game, _player(game, killer), {})
        if game.rng.random() < 0.7
        else standing(game, killer, {})
    )
    await game.run(nav, "navigator wound", stage, character=victim, points=10)
    await game.run(killer, "finish", stage, target=victim)
    if game.rng.random() < 0.3:
        await _press(game, await game.run(killer, "pending"), Press.SHOW_INTENT)
        asked = await _press_in_public(game, Press.INTERVENE)
        await _press(game, asked, Press.INTERVENE, Press.INTERVENE_WITH)
    elif game.rng.random() < 0.8:
        await _press_in_public(game, Press.CLOSE_WINDOW)
        await _press_in_public(game, Press.STRIKE)
        await _press_in_public(game, game.rng.choice([Press.ALLOW, Press.SPARE]))
    else:
        await _press_in_public(game, Press.WITHDRAW)


async def miss_a_deadline(game):
    attacker, target = game.rng.sample([game.table.cy, game.role_holder], 2)
    await game.run(attacker, "contest", target=own(game, target, {}), skill="Electrical")
    await game.wait(game.rng.choice([11 * MINUTE, 2 * DAY + MINUTE]))
    await _press_in_public(game, game.rng.choice([Press.VOID, Press.NAME_NO_SKILL]))


async def arm_an_npc(game):
    """Choose the skill with which an NPC that has a sheet attacks."""
    nav, text = game.table.nav, game.words.npc_sheet()
    await game.run(nav, "npc import", file=("npcs.txt", text.encode()))
    name = text.splitlines()[0].removeprefix("Name: ")
    panel = await game.run(nav, "npc attack", weapon="deadly", npcs=name)
    await _press(game, panel, Press.ROUND_SKILL)


async def spar(game):
    """Play a bout against the bot to its end, or begin one with a friend."""
    player, friend = game.rng.sample(game.people, 2)
    if game.rng.random() < 0.5:
        await game.run(player, "practice", friend=friend.member)
        await _press_in_public(game, Press.SPAR)
    else:
        bout = await game.run(player, "practice", bot="steady", weapon="deadly")
        await _press(game, await _press(game, bout, *[Press.SPAR] * 10), Press.REMATCH)


async def hold_a_tourney(game):
    """Begin a tourney, now and then with enough entrants for a second page of standings."""
    nav, rng, stage = game.table.nav, game.rng, game.rng.choice(game.stages)
    await game.run(nav, "tourney start", stage, event=rng.choice(["bouts", "race"]))
    entrants, crowded = rng.sample(game.people, 3), rng.random() < 0.15
    guests = [await game.arrive(f"Guest {len(game.ever_drawn)} {n}") for n in range(14 * crowded)]
    for person in (*entrants, *guests):
        if control := game.newest(Press.TOURNEY_JOIN, stage):
            await game.press(person, control)
    await _press_in_public(game, Press.TOURNEY_BEGIN)
    if control := game.newest(Press.TOURNEY_PLAY, stage):
        await _press(
            game, await game.press(entrants[0], control), Press.TOURNEY_THROW, Press.TOURNEY_ANSWER
        )
    if rng.random() < 0.4 and (control := game.newest(Press.TOURNEY_DROP, stage)):
        await _press(game, await game.press(entrants[0], control), Press.TOURNEY_FORFEIT)
    if control := game.newest(Press.TOURNEY_ASK_END if guests else Press.TOURNEY_ASK_NEXT, stage):
        await _press(game, await game.press(nav, control), Press.TOURNEY_END, Press.TOURNEY_NEXT)
    await _press(game, await game.run(nav, "tourney standings"), Press.TOURNEY_PAGE)


async def crowd(game):
    """Fill a list that has pages, and turn one."""
    nav, name = game.table.nav, game.words.new(20)
    await game.run(nav, "npc add", name=name, level="good", count=26)
    await _press(game, await game.run(nav, "npc list"), Press.NPC_ROSTER)
    await _press(game, await game.run(nav, "npc attack", weapon="deadly"), Press.ROUND_PAGE)
    await _press(game, await game.run(nav, "npc remove", name=name), Press.REMOVE_NPCS)


async def fill_the_docket(game):
    """Open more contests than a menu holds, with a club big enough for a second page."""
    nav, names = game.table.nav, [game.words.new(8) for _ in range(26)]
    file = "club.txt", "\n".join(map(sheet, names)).encode()
    await _press(
        game, await game.run(nav, "dossier import", file=file, club=True), Press.SAVE_IMPORT
    )
    await _press(game, await game.run(nav, "dossier list", everyone=True), Press.ROSTER)
    for some in (names[:13], names[13:]):
        await game.run(nav, "check", skill="Dodge", level="good", characters=", ".join(some))
    await _press_in_public(game, Press.SHOW_ALL)
    await _press(game, await game.run(nav, "navigator rule"), Press.RULABLE_PAGE)


async def end_a_crowded_scene(game):
    """Seat more NPCs with sheets than the menu of /scene end holds."""
    nav, name, band = game.table.nav, game.words.new(20), game.words.new(20)
    await game.run(nav, "npc import", file=("npcs.txt", f"Name: {name}\nSaber - GREAT".encode()))
    await game.run(nav, "scene start", game.thread, name=name)
    await game.run(nav, "npc add", game.thread, name=band, like=name, count=24)
    panel = await game.run(nav, "scene end", game.thread)
    await _press(game, panel, Press.ENDING, Press.ENDING_PAGE, Press.ENDING, Press.END_SCENE)


async def reveal_a_secret(game):
    if game.twin:
        return
    spy, nav = _player(game), game.table.nav
    terms = {"target": npc(game, spy, {}), "skill": "Haggling", "secret": True}
    await _press(game, await game.run(spy, "contest", **terms), Press.THROW)
    await _press(game, await game.run(nav, "pending"), Press.RULE_ON, Press.REVEAL)


async def delete_a_message(game):
    """Delete a public message with controls. /pending must still lead to what it awaited."""
    if public := [drawn for drawn in game.on_screen.values() if not drawn.viewer]:
        await game.delete(game.rng.choice(public[-8:]).controls[0])
        await game.sweep()


async def read_the_help(game):
    asked = await game.run(game.table.nav, "help")
    await _press(game, asked, Press.NAVIGATOR_HELP, Press.HELP_WITH, Press.HELP)
    await _press(game, await game.run(game.table.nav, "drill"), Press.DRILL)
    await _press(game, await game.run(game.table.nav, "stats"), Press.STATS)


# Each with its weight.
EPISODES = {
    sign_up: 4,
    group: 2,
    delete_a_message: 3,
    kill: 2,
    enter_aloud: 2,
    find_a_clue: 1.5,
    step_in: 2,
    claim_global: 2,
    build: 2,
    hold_a_tourney: 1.5,
    fill_the_docket: 0.5,
    end_a_crowded_scene: 0.8,
    **dict.fromkeys((export_and_import, change_the_spreadsheet), 1),
    **dict.fromkeys((correct_an_import, run_a_game), 1),
    **dict.fromkeys((overrule, edit_twice, take_a_name, bring_back), 1),
    **dict.fromkeys((remove_portraits, step_into_a_round, miss_a_deadline), 1),
    **dict.fromkeys((arm_an_npc, spar, crowd, reveal_a_secret, read_the_help), 1),
}
