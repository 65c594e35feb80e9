"""The Act panel, and the form behind each of its deeds."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot import limits
from bot.core.lookup import PROSE_LENGTH
from bot.display.message import (
    PENDING,
    PRIMARY,
    TAKE,
    Button,
    Line,
    Menu,
    Message,
    Option,
    Row,
    Style,
)
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, lines, points, wounds
from bot.features.act.actions import (
    MOST_OPTIONS,
    Choices,
    Deed,
    Navigating,
    Newcomer,
    Offer,
    Playing,
)
from bot.features.characters.actions.choices import templates
from bot.features.contests.actions.declaring import ACTION_LENGTH
from bot.features.contests.screens.questions import stance_label
from bot.features.rulings.actions.direct import REASON_LENGTH
from bot.features.story.actions.saying import NARRATOR, NAVIGATORS, SPEECH_LENGTH
from bot.rules.levels import Level
from bot.rules.wounds import WOUND_POINTS, Weapon
from bot.store.characters import Character
from bot.ui.views import Form

ALONE, GROUP, SECRET = "alone", "group", "secret"
# These put words in the channel, so whoever may not send messages there is not offered them.
_WORDED = (Deed.SPEAK, Deed.CHALLENGE)
_LABELS = {Deed.FINISH: "Finish off", Deed.SCENE: "Start a scene"}
_EXAMPLES = {Weapon.DEADLY: "Blades and guns", Weapon.INCAPACITATING: "Fists and clubs"}


def panel(seen: Offer, waiting: Line | None, *, more_waits: bool, muted: bool) -> Message:
    """Draw the panel. `waiting` is the first thing that others wait on the actor for."""
    playing, navigating = seen.playing, seen.navigating
    answer = (
        [Button(waiting.label, waiting.custom_id, PRIMARY)] if waiting and waiting.label else []
    )
    rows: list[Row] = [[*answer, *[PENDING] * more_waits, *_own_post(seen, muted=muted)]]
    if seen.newcomer:
        rows += _for_newcomer(seen.newcomer)
    if playing:
        rows += _for_character(seen, playing, muted=muted)
    if navigating:
        rows += _for_navigator(seen, navigating, muted=muted)
    last = _last_row(seen)
    others = Menu(
        "Act as…", Press.ACT(seen.post.passage_id if seen.post else None), _ids(seen.others)
    )
    npcs_due = seen.turn and seen.turn.for_npcs and any(one.npc for one in seen.turn.npcs)
    stuck = navigating.why_no_round if navigating and npcs_due else None
    content = lines(
        _heading(seen),
        _where(seen),
        waiting and waiting.text,
        f"-# {escape(playing.why_not)}" if playing and playing.why_not else None,
        f"-# {escape(stuck)}" if stuck else None,
        "-# `/npc add` makes NPCs." if navigating and not navigating.has_npcs else None,
    )
    return Message(content, [*rows, last, others])


def _heading(seen: Offer) -> str:
    if seen.playing:
        character = seen.playing.character
        return f"{bold(character.name)} {wounds(character.condition)}"
    if seen.navigating:
        return "🧭 **The Navigator**"
    if seen.newcomer and seen.newcomer.has_claim_waiting:
        return "**Your claim awaits a Navigator.** You need no other character."
    return "**Choose a character**, and play at once." if seen.newcomer else "**Who acts?**"


def _where(seen: Offer) -> str | None:
    if seen.scene is None:
        return None
    turn = seen.turn
    half = f" · Turn {turn.scene.turn}{', the NPCs' * turn.for_npcs}" if turn else ""
    return f"🎬 {escape(seen.scene.name)}{half}"


def _own_post(seen: Offer, *, muted: bool) -> list[Button]:
    if (post := seen.post) is None:
        return []
    edit = Button("Edit", Press.EDIT_SPEECH(post.passage_id))
    take_back = Button("Take back", Press.ASK_TAKE_BACK(post.passage_id))
    return [edit] * (post.can_edit and not muted) + [take_back] * post.can_take_back


def _for_newcomer(seen: Newcomer) -> list[Row]:
    take = [TAKE] * seen.has_free_parts
    ready = [Option(sheet.vocation, key, sheet.name) for key, sheet in templates().items()]
    others = [Button("Build my own", Press.BUILD())]
    if seen.retired:
        others.append(Button(f"Bring back {seen.retired.name}", Press.BRING_BACK(seen.retired.id)))
    return [take, Menu("Play a ready-made character", Press.TEMPLATE(), ready), others]


def _forms(
    seen: Offer, deeds: Iterable[Deed], character: Character | None, *, muted: bool
) -> list[Button]:
    ids = character.id if character else None, seen.post.speaker_id if seen.post else None
    return [
        Button(_LABELS.get(deed, deed.title()), Press.ACT_FORM(deed, *ids))
        for deed in deeds
        if not (muted and deed in _WORDED)
    ]


def _for_character(seen: Offer, playing: Playing, *, muted: bool) -> list[Row]:
    # A Navigator's own Speak offers their character too.
    deeds = [deed for deed in playing.deeds if not (seen.navigating and deed is Deed.SPEAK)]
    buttons = _forms(seen, deeds, playing.character, muted=muted)
    if seen.turn and playing.can_join:
        buttons.insert(0, Button("Join", Press.JOIN_SCENE(seen.turn.scene.id), PRIMARY))
    if seen.turn and playing.can_pass:
        buttons.append(Button("Pass", Press.PASS(seen.turn.scene.id, seen.turn.scene.turn)))
    buttons = [TAKE] * (playing.can_take_part and not seen.newcomer) + buttons
    return [buttons[:3], buttons[3:]]


def _for_navigator(seen: Offer, navigating: Navigating, *, muted: bool) -> list[Row]:
    forms = partial(_forms, seen, character=None, muted=muted)
    turn, deeds = seen.turn, navigating.deeds
    npcs_move = bool(turn and turn.for_npcs and not navigating.why_no_round)
    game = Button("The game", Press.GAME(True), _style(navigating.has_game and not npcs_move))
    story = [game, *forms(d for d in deeds if d is Deed.SPEAK)]
    story += [Button("Undo", Press.PICK_UNDO())] * navigating.can_undo
    attacks = [
        Button(f"NPCs: {weapon}", Press.ACT_ROUND(weapon), _style(npcs_move))
        for weapon in Weapon
        if not navigating.why_no_round
    ]
    direct = forms(deed for deed in deeds if deed not in (Deed.SPEAK, Deed.SCENE))
    return [attacks, story, direct] if npcs_move else [story, attacks, direct]


def _style(is_next: bool) -> Style:
    return PRIMARY if is_next else Style.SECONDARY


def _last_row(seen: Offer) -> list[Button]:
    """Offer the sheet and the recap and, to a Navigator, the scene's next step."""
    scene, turn, playing, buttons = seen.scene, seen.turn, seen.playing, []
    if playing and playing.has_brief:
        buttons.append(Button("Sheet and brief", Press.OWN_PART(playing.character.id)))
    elif playing:
        buttons.append(Button("Sheet", Press.ACT_SHEET(playing.character.id)))
    if seen.recap_id:
        buttons.append(Button("Recap", Press.RECAP(seen.recap_id)))
    if seen.is_chosen:
        # The menu has the plain id.
        buttons.append(Button("Back", Press.ACT(0)))
    if seen.navigating and turn:
        onward = Press.NEXT_TURN(turn.scene.id, turn.scene.turn, turn.for_npcs)
        buttons.append(Button("Next turn", onward))
    if seen.navigating and scene:
        buttons.append(Button("End the scene", Press.ENDING(scene.id)))
    elif seen.navigating and Deed.SCENE in seen.navigating.deeds:
        buttons += _forms(seen, [Deed.SCENE], None, muted=False)
    return buttons


def _state(character: Character) -> str:
    return points(character.condition) + " · hidden" * character.hidden


def _ids(characters: Sequence[Character]) -> list[Option]:
    return [Option(one.name, one.id, _state(one)) for one in characters]


def form(seen: Choices, *, muted: bool) -> Form:
    """Draw a deed's form. Each menu's id is the name of its handler's argument."""
    character = seen.character
    name = clip(character.name, 30) if character else "The Navigator"
    match seen.deed:
        case Deed.ATTACK | Deed.CONTEST:
            return _declaration(seen, name, muted=muted)
        case Deed.SPEAK:
            return _speech(seen, name)
        case Deed.TREAT:
            custom_id = Press.ACT_TREAT(seen.character_id)
            return Form(f"{name} treats", custom_id, menus=[_one_of(seen, "Patient")])
        case Deed.FINISH:
            custom_id = Press.ACT_FINISH(seen.character_id)
            warning = "This states the intent to kill. Others have a while to intervene."
            return Form(name, custom_id, help=warning, menus=[_one_of(seen, "Victim")])
    return _navigators_form(seen, muted=muted)


def _targets(seen: Choices, label: str, key: str, between: tuple[int, int] | None = None) -> Menu:
    options = [
        Option(
            one.name,
            one.name,
            _state(one) + " · not in the scene" * bool(seen.cast and one.id not in seen.cast),
            selected=one.id in seen.chosen_ids,
        )
        for one in seen.targets
    ]
    # A full menu is one short where the character who acts was among the nearest.
    is_full = len(options) >= MOST_OPTIONS - 1
    return Menu(label + " (the command has all)" * is_full, key, options, between=between)


def _one_of(seen: Choices, label: str) -> Menu:
    return _targets(seen, label, "target")


def _some_of(seen: Choices, label: str, least: int = 1) -> Menu:
    return _targets(seen, label, "targets", (least, len(seen.targets)))


def _either(label: str, key: str, *options: tuple[str, str | int]) -> Menu:
    """Make a menu whose first option is filled in."""
    return Menu(label, key, [Option(*it, selected=it is options[0]) for it in options])


def _declaration(seen: Choices, name: str, *, muted: bool) -> Form:
    character, attacks = seen.character, seen.deed is Deed.ATTACK
    skills = [Option(stance_label(s), s.skill, selected=s.skill == seen.skill) for s in seen.skills]
    last = character.last_weapon if character else None
    weapons = [
        Option(f"{weapon.title()} ({weapon.damage})", weapon, example, selected=weapon is last)
        for weapon, example in _EXAMPLES.items()
    ]
    ways = [("Alone", ALONE), *[("As a group: others can join", GROUP)] * seen.can_gather]
    ways += [] if attacks else [("In secret: nothing is posted", SECRET)]
    menus = [_one_of(seen, "Target"), Menu("Skill", "skill", skills)]
    menus += [Menu("Weapon", "weapon", weapons)] if attacks else []
    return Form(
        f"{name} {'attacks' if attacks else 'contests'}",
        Press.ACT_DECLARE(seen.character_id),
        "" if muted else "What they do (optional)",
        ACTION_LENGTH,
        required=False,
        menus=[*menus, _either("How", "how", *ways)],
    )


def _speech(seen: Choices, name: str) -> Form:
    if seen.character and not seen.targets:
        whom = Menu(
            "Whisper only to", "targets", [Option("The Navigators", NAVIGATORS)], several=True
        )
    else:
        whom = _some_of(seen, "Whisper only to", least=0)
    voices = [Option(NARRATOR, NARRATOR, selected=True)]
    voices += (Option(one.name, one.name, _state(one)) for one in seen.speakers)
    return Form(
        name,
        Press.ACT_SPEAK(seen.character_id),
        "What is said or done",
        SPEECH_LENGTH,
        long=True,
        menus=[whom] if seen.character else [Menu("Speak as", "speaker", voices), whom],
    )


def _navigators_form(seen: Choices, *, muted: bool) -> Form:
    level = Menu("How hard", "level", [Option(one.label, one.value) for one in Level])
    amounts = [Option(str(n), n) for n in range(1, WOUND_POINTS + 1)]
    match seen.deed:
        case Deed.CHECK:
            skill = Menu("Skill", "skill", [Option(one, one) for one in seen.skill_names])
            how = _either("How", "secret", ("Openly", 0), ("In secret: the bot throws", 1))
            menus = [skill, level, _some_of(seen, "Who"), how]
            clue = "Clue for those who succeed (optional)"
            return Form(
                "A check",
                Press.ACT_CHECK(),
                clue,
                PROSE_LENGTH,
                long=True,
                required=False,
                menus=menus,
            )
        case Deed.CHALLENGE:
            menus = [level, _either("Tries", "one_try", ("Any number", 0), ("One", 1))]
            label = "What stands in the way"
            return Form("A challenge", Press.ACT_CHALLENGE(), label, limits.NAME, menus=menus)
        case Deed.HEAL:
            amount = Menu("Wound Points", "amount", [Option("All", 0, selected=True), *amounts])
            return Form("Heal", Press.ACT_ORDER("heal"), menus=[_some_of(seen, "Who"), amount])
        case Deed.WOUND:
            amount = Menu("Wound Points", "amount", amounts)
            return Form("Wound", Press.ACT_ORDER("wound"), menus=[_some_of(seen, "Who"), amount])
        case Deed.EDGE:
            levels = Menu("Levels", "amount", [Option(f"{n:+}", n) for n in (2, 1, -1, -2)])
            lasts = _either("For", "once", ("The scene", 0), ("Their next contest", 1))
            menus, label = [_some_of(seen, "Who"), levels, lasts], "" if muted else "Why (optional)"
            return Form(
                "An edge",
                Press.ACT_ORDER("edge"),
                label,
                REASON_LENGTH,
                required=False,
                menus=menus,
            )
    turns = _either("Turns", "turns", ("Everyone acts when they like", 0), ("One action a turn", 1))
    menus = [_some_of(seen, "Who is there", least=0), turns]
    name = f"Scene {seen.scene_number}"
    return Form("A new scene", Press.ACT_SCENE(), "Its name", limits.NAME, name, menus=menus)
