"""The Navigator's panel: the briefing, each scene, its questions, and how the game is put away."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.display.message import DANGER, PRIMARY, Button, Menu, Message, Option, Panel, Row, in_rows
from bot.display.paging import MENU_OPTIONS
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, first_lines, guidance, lines, names, points, prose
from bot.features.games.actions.ending import Finish, Finishing
from bot.features.games.actions.opening import Opening
from bot.features.games.actions.running import (
    ICONS,
    OPENING,
    Desk,
    Portrayal,
    PostQuestion,
    SceneView,
)
from bot.features.games.actions.table import AWAY, Leaf
from bot.features.games.screens.cast import cut_short, footer, reveals, terms, turning
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.ui.portraits import illustrations

# Any further running scenes are reached through the menu of scenes.
_MOST_WAYS_BACK = 3


def current(seen: SceneView | tuple[Desk, Leaf], news: str = "") -> Message:
    return scene(seen, news) if isinstance(seen, SceneView) else overview(*seen, news)


def overview(seen: Desk, briefing: Leaf, news: str = "") -> Message:
    can_post = seen.unclaimed and not seen.away
    extras = [Button("Post the unclaimed", Press.POST_CAST(True))] if can_post else []
    extras += [Button("Earlier scenes", Press.PAST_SCENES())] if seen.has_past else []
    if seen.script is None:
        told = "No game is prepared here. `/game load` takes your own file."
        shipped = Button("Look at a ready scenario", Press.SCENARIO(), PRIMARY)
        return Message(f"{news} {told}".strip(), [[shipped], extras])
    cast = [one for one in seen.characters.values() if not (one.npc or one.retired)]
    first = bool(cast) and not (seen.card_posted or seen.running)
    card = Button("Post the cast card", Press.POST_CAST(False))
    steps = [replace(card, style=PRIMARY) if first else card] if cast and not seen.away else []
    upcoming = seen.next_after(seen.latest)
    if upcoming is not None and not _ways_back(seen):
        steps += _open_button(seen, upcoming, primary=not (first or seen.running))
    rows: list[Row] = [turning(briefing, partial(Press.GAME, False)), [*_ways_back(seen), *steps]]
    if not briefing.number:
        rows += _scene_menu(seen), _people_menu(seen, [part.person.name for part in seen.parts])
        rows.append([*extras, Button("Reset or clear away", Press.ASK_FINISH())])
    players = sum(bool(one.player_id) for one in cast)
    taken = f"{players} of {len(cast)} parts taken" if cast else None
    body, gallery = guidance(briefing.words), illustrations(briefing.jpegs)
    panel = Panel(body, f"🎭 {bold(seen.script.title)}", footer(briefing, taken), gallery=gallery)
    return Message(lines(news or None, _hindrance(seen), _left_out(seen)), rows, panel)


def _ways_back(seen: Desk, but: int | None = None) -> list[Button]:
    """Make buttons back to up to three running scenes, this channel's first, except index `but`."""
    running = sorted(seen.running, key=lambda one: one is not seen.at_hand)
    places = [at for one in running if (at := seen.place_of(one.name)) not in (None, but)]
    buttons = [
        Button(f"Back to {seen.scenes[at].title}", Press.GAME_SCENE(seen.version, at))
        for at in places[:_MOST_WAYS_BACK]
        if at is not None
    ]
    if buttons and (but is None or not seen.running_at(but)):
        buttons[0] = replace(buttons[0], style=PRIMARY)
    return buttons


def _leaving(seen: Desk) -> list[Button]:
    """Make the buttons that leave a question or a text, for a running scene or the briefing."""
    return _ways_back(seen) or [Button("Back", Press.GAME(), PRIMARY)]


def _hindrance(seen: Desk) -> str | None:
    own = (one for one in seen.running if seen.place_of(one.name) is None)
    told = [f"{bold(it.name)} is running in <#{it.channel_id}>, outside the script." for it in own]
    return AWAY if seen.away else lines(*told[:_MOST_WAYS_BACK]) or None


def _left_out(seen: Desk) -> str | None:
    if left := names((one.person.name for one in seen.parts if not one.character_id), 200):
        return (
            f"Left out, since the server has its own by that name: {left}. "
            "Rename either, and load the file again."
        )
    return None


def _character_state(character: Character) -> str:
    if character.npc:
        return points(character.condition) + " · hidden" * character.hidden
    return (character.player_name or "Taken") if character.owner_id else "Free"


def _people_menu(seen: Desk, part_names: list[str]) -> Menu:
    there = (seen.characters[name] for name in part_names if name in seen.characters)
    options = [Option(one.name, one.id, _character_state(one)) for one in there]
    return Menu("Read about someone", Press.READ_PART(), options[:MENU_OPTIONS])


def _open_button(
    seen: Desk, place: int, *, primary: bool = False, after_id: int = 0
) -> list[Button]:
    custom_id = Press.OPEN_SCENE(seen.version, place, 0, after_id)
    button = Button(f"Open: {seen.scenes[place].title}", custom_id)
    return [] if seen.away else [replace(button, style=PRIMARY) if primary else button]


def _scene_state(seen: Desk, place: int) -> str:
    return "Running" if seen.running_at(place) else "Played" if seen.played(place) else "To come"


def _scene_menu(seen: Desk) -> Menu:
    options = [
        Option(f"{at + 1}. " * (not one.title[0].isdigit()) + one.title, at, _scene_state(seen, at))
        for at, one in enumerate(seen.scenes)
    ]
    return Menu("Look at a scene", Press.GAME_SCENE(seen.version), options)


def scene(view: SceneView, news: str = "") -> Message:
    """Draw a page of a scene's notes. The first has every control, and others what they name."""
    seen, place, notes = view.desk, view.place, view.notes
    script, running = seen.scenes[place], seen.running_at(place)
    posts = [
        Button(
            f"{'✓' if seen.times[script.title, one.heading] else ICONS[one.kind]} {one.title}",
            Press.POST_THING(seen.version, place, index, None, notes.number or None),
        )
        for index, one in enumerate(script.things)
        if seen.running and index not in view.for_nobody
        if not notes.number or one.title in notes.words
    ]
    turn = turning(notes, partial(Press.GAME_SCENE, seen.version, place))
    rows: list[Row] = [_ways_back(seen, but=place), *in_rows(posts, 2)]
    body = guidance(notes.words) or None
    if notes.number:
        rows += turn, _steps(seen, place) * (notes.number == notes.last)
    else:
        texts = [Option("The opening", OPENING)] if script.opening else []
        texts += (Option(one.title, index, terms(one)) for index, one in enumerate(script.things))
        npcs = [part.person.name for part in seen.parts if part.person.name in script.names]
        rows += [
            Menu("Read without posting", Press.READ_THING(seen.version, place), texts),
            _people_menu(seen, npcs),
            _steps(seen, place),
            [*turn, Button("Briefing", Press.GAME()), Button("Act", Press.ACT())],
        ]
        body = lines(body, f"**NPCs:** {_npcs(seen, npcs)}" if npcs else None, *_warnings(view))
    state = f"Running in <#{running.channel_id}>" if running else _scene_state(seen, place)
    below = footer(notes, f"{place + 1} of {len(seen.scenes)}", state)
    title = f"🎬 {bold(script.title)}"
    panel = Panel(body or "", title, below, gallery=illustrations(notes.jpegs))
    return Message(lines(news or None, _hindrance(seen)), rows, panel)


def _warnings(view: SceneView) -> Iterator[str]:
    """Name the scene's things that no player would get, and where its players go at its end."""
    seen, running = view.desk, view.desk.running_at(view.place)
    unposted = (seen.scenes[view.place].things[index] for index in sorted(view.for_nobody))
    idle = names((one.title + f" ({terms(one)})" * bool(one.to) for one in unposted), 200)
    if idle and seen.running:
        yield f"**No player to post to:** {idle}"
    if running and (others := [one for one in seen.running if one is not running]):
        yield f"-# Ending this scene sends its players to <#{others[0].channel_id}>."


def _steps(seen: Desk, place: int) -> list[Button]:
    """Make the buttons that open a scene or, if it is running, open the next or end it."""
    if (running := seen.running_at(place)) is None:
        is_next = not seen.running and place == seen.next_after(seen.latest)
        return _open_button(seen, place, primary=is_next)
    following = seen.next_after(running.name)
    steps = [] if following is None else _open_button(seen, following, after_id=running.id)
    is_last = following is None or len(seen.running) > 1
    return steps + [Button("End the scene", Press.ENDING(running.id))] * is_last


def _npcs(seen: Desk, part_names: list[str]) -> str:
    def told(name: str) -> str:
        if (one := seen.characters.get(name)) is None:
            return f"{name} (not in play)"
        hurt = one.points < one.max_points
        return (
            f"{one.name} ({_character_state(one)})" if hurt else one.name + " (hidden)" * one.hidden
        )

    return names(map(told, part_names))


def reading(seen: Desk, text: Leaf, place: int, index: int) -> Message:
    """Draw for a Navigator the text of the thing at `index` in scene `place`, or its opening."""
    script = seen.scenes[place]
    title, lead = f"🎬 {bold(script.title)}", None
    if index != OPENING:
        thing = script.things[index]
        title = f"{ICONS[thing.kind]} {bold(thing.title)} · {escape(clip(terms(thing), 200))}"
        earned = "Whoever succeeds can read:" if thing.earned and thing.text else None
        lead = lines(escape(clip(reveals(thing.reveals) or "", 300)) or None, earned) or None
    back = Button(f"Back to {script.title}", Press.GAME_SCENE(seen.version, place), PRIMARY)
    others = [Button(one.label, one.custom_id) for one in _ways_back(seen, but=place)]
    if index == OPENING and seen.running_at(place):
        others.append(Button("Post it again", Press.POST_THING(seen.version, place, OPENING)))
    body = lines(lead, prose(text.words) if text.words else None)
    panel = Panel(body, title, gallery=illustrations(text.jpegs))
    return Message(rows=[[back, *others]], panel=panel)


def about(part: Portrayal) -> Message:
    seen, character, text, can_attack = part
    title = f"{bold(character.name)} · {escape(_character_state(character))}"
    body = guidance(text.words) or "The script has no notes on them."
    speak = Button("Speak as them", Press.ACT_FORM("speak", character.id))
    moves = [speak] * bool(character.npc and seen.running)
    moves += (
        Button(f"Send in: {weapon}", Press.ACT_ROUND(weapon, character.id))
        for weapon in Weapon
        if can_attack
    )
    rows = [turning(text, partial(Press.READ_PART, character.id)), moves, _leaving(seen)]
    panel = Panel(body, title, footer(text), gallery=illustrations(text.jpegs))
    return Message(rows=rows, panel=panel)


def ask_post(asked: PostQuestion) -> Message:
    seen, script = asked.desk, asked.desk.scenes[asked.place]
    title = "The opening" if asked.index == OPENING else bold(script.things[asked.index].title)
    where = bold(asked.scene.name)
    content = lines(
        f"{title} has been posted already." if asked.times else None,
        f"{title} belongs to {bold(script.title)}." if asked.scene.name != script.title else None,
        f"Post it {'again ' * bool(asked.times)}in {where}?",
    )
    custom_id = Press.POST_THING(seen.version, asked.place, asked.index, asked.answer)
    post = Button("Post it again" if asked.times else "Post it", custom_id, DANGER)
    return Message(content, [[post, *_leaving(seen)]])


def ask_open(asked: Opening) -> Message:
    seen, place, goes_on = asked.desk, asked.place, asked.goes_on
    expected = None if goes_on else asked.expected
    down = [f"- It needs {bold(name)}, who is {_fate(one)}." for name, one in seen.down(place)]
    content = lines(
        f"Open {bold(seen.scenes[place].title)} in <#{asked.channel_id}>?",
        "- It has been played already." if seen.played(place) else None,
        f"- That skips {bold(seen.scenes[expected].title)}."
        if expected is not None and expected < place
        else None,
        f"- {bold(goes_on.name)} goes on in <#{goes_on.channel_id}>, without those who come here."
        if goes_on
        else None,
        f"- The game was set out in <#{asked.set_out_in}>." if asked.set_out_in else None,
        *(
            f"- {bold(one.name)} goes on in <#{one.channel_id}>, and its players stay there."
            for one in asked.passed[:_MOST_WAYS_BACK]
        ),
        first_lines(down, 400) or None,
        "-# `/navigator heal` wakes the unconscious, and `/navigator revive` the dead."
        if any(one for _, one in seen.down(place))
        else None,
        "-# `/npc restore` brings back an NPC that was removed."
        if not all(one for _, one in seen.down(place))
        else None,
        f"- That ends {bold(asked.ends.name)}." if asked.ends else None,
        f"- {cut_short(asked.contests)}" if asked.contests else None,
        "\nPick its players. Anyone else joins by speaking or acting in it."
        if asked.choices
        else None,
    )
    return Message(content, _answers(asked))


def _fate(npc: Character | None) -> str:
    return "not in play" if npc is None else "dead" if npc.dead else "unconscious"


def _answers(asked: Opening) -> list[Row]:
    seen, place, goes_on = asked.desk, asked.place, asked.goes_on
    # The same channel is found again from the scene that ends, even from the Navigators' own.
    after_id = asked.ends.id if asked.ends else 0
    agree = Press.OPEN_SCENE(seen.version, place, asked.answer, after_id, asked.there or None)
    options = [Option(one.name, one.id, one.player_name) for one in asked.choices[:MENU_OPTIONS]]
    who = Menu("Who comes" if goes_on else "Who plays", agree, options, between=(1, len(options)))
    buttons = [] if options else [Button("Open it all the same", agree, DANGER)]
    there = partial(Press.OPEN_SCENE, seen.version, place, 0)
    if goes_on:
        buttons.append(Button(f"End {goes_on.name}, and open it there", there(goes_on.id, True)))
    elif asked.set_out_in:
        buttons.append(Button("Open it there", there(0, True)))
    return [who, buttons, _leaving(seen)]


def ask_finish(seen: Finishing) -> Message:
    taken = [one.name for one in seen.characters if one.owner_id]
    others = [one.name for one in seen.characters if not one.owner_id]
    content = lines(
        f"Put {bold(seen.title)} away? Its recaps stay, for its players and the Navigators.",
        f"**Ends:** {names((one.name for one in seen.scenes), 200)}" if seen.scenes else None,
        cut_short(seen.contests),
        f"**Taken from their players**, with any edits and portraits: {names(taken, 450)}"
        if taken
        else None,
        f"**Taken out of play:** {names(others, 450)}" if others else None,
        "**Reset** then makes them all afresh for the next group. **Clear away** also deletes the "
        "script, which `/game save` can keep first.",
    )
    labels = {Finish.RESET: "Reset", Finish.CLEAR: "Clear away"}
    labels |= {Finish.LEAVE_TAKEN: "Clear, but let players keep theirs"} if taken else {}
    buttons = [
        Button(text, Press.FINISH_GAME(how, seen.version), DANGER) for how, text in labels.items()
    ]
    return Message(content, [buttons, [Button("Back", Press.GAME(True), PRIMARY)]])
