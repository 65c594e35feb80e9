"""The Navigator's panel: the briefing, each scene, and how the game is put away."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.fingerprints import fingerprint
from bot.features.games.actions.ending import Finish, Finishing
from bot.features.games.actions.running import Desk
from bot.features.games.actions.table import AWAY
from bot.features.games.tables import Part
from bot.gamefile.game import PreparedScene, Thing, ThingKind
from bot.store.characters import Character
from bot.ui.message import DANGER, PRIMARY, Button, Menu, Message, Option, Panel, Row, in_rows
from bot.ui.paging import MENU_OPTIONS
from bot.ui.presses import Press
from bot.ui.text import bold, clip, counted, escape, guidance, lines, names, prose

_ICONS = {
    ThingKind.CHECK: "🔎",
    ThingKind.CHALLENGE: "🧩",
    ThingKind.CLUE: "🔍",
    ThingKind.HANDOUT: "📜",
}
# In a menu's value, it stands for the scene's opening and not one of its things.
OPENING = -1


def current(seen: Desk, news: str = "") -> Message:
    """Draw the scene that is running or, with none, the overview."""
    return overview(seen, news) if seen.open_at is None else scene(seen, seen.open_at, news)


def overview(seen: Desk, news: str = "") -> Message:
    extras = (
        [Button("Post the unclaimed", Press.POST_CAST(True))]
        if seen.unclaimed and not seen.away
        else []
    )
    extras += [Button("Earlier scenes", Press.PAST_SCENES())] if seen.has_past else []
    news = _with_obstacle(seen, news)
    if seen.game is None:
        told = "No game is prepared here. `/game load` offers one, or takes your own file."
        return Message(f"{news} {told}".strip(), [extras])
    cast = [one for _, one in seen.parts if not (one.npc or one.retired)]
    first = bool(cast) and not seen.card_posted
    card = Button("Post the cast card", Press.POST_CAST(False))
    steps = [replace(card, style=PRIMARY) if first else card] if cast and not seen.away else []
    upcoming = next((at for at, one in enumerate(seen.scenes) if not one.used), None)
    if upcoming is not None:
        steps += _open(seen, upcoming, primary=not first)
    taken = sum(bool(one.player_id) for one in cast)
    rows: list[Row] = [
        steps,
        _scenes(seen),
        Menu("Read about someone", Press.READ_PART(), list(_people(seen))[:MENU_OPTIONS]),
        [*extras, Button("Reset or clear away", Press.ASK_FINISH())],
    ]
    footer = f"{taken} of {len(cast)} parts taken" if cast else None
    return Message(
        news, rows, Panel(guidance(seen.game.briefing), f"🎭 {bold(seen.game.title)}", footer)
    )


def _people(seen: Desk) -> Iterator[Option]:
    for part, one in seen.parts:
        if part.as_loaded.brief:
            player = one.player_name or "Taken" if one.owner_id else "Free"
            yield Option(one.name, one.id, "NPC" if one.npc else player)


def _with_obstacle(seen: Desk, news: str) -> str:
    other = seen.other_scene if seen.scenes else None
    running = (
        f"{bold(other.name)} is running in <#{other.channel_id}>: `/scene end` it first."
        if other
        else None
    )
    return lines(news or None, AWAY if seen.away else running)


def _open(seen: Desk, place: int, *, primary: bool) -> list[Button]:
    button = Button(f"Open: {seen.scenes[place].title}", Press.OPEN_SCENE(seen.version, place))
    return (
        []
        if seen.away or seen.other_scene
        else [replace(button, style=PRIMARY) if primary else button]
    )


def _state(seen: Desk, place: int) -> str:
    return (
        "Running" if place == seen.open_at else "Played" if seen.scenes[place].used else "To come"
    )


def _scenes(seen: Desk) -> Menu:
    options = [
        Option(f"{at + 1}. {one.title}", at, _state(seen, at)) for at, one in enumerate(seen.scenes)
    ]
    return Menu("Look at a scene", Press.GAME_SCENE(seen.version), options)


def _terms(thing: Thing) -> str:
    level = thing.level.label if thing.level is not None else None
    to = f"to {', '.join(thing.to)}" if thing.to else None
    return " ".join(filter(None, ("Secret" * thing.secret, thing.kind, thing.skill, level, to)))


def scene(seen: Desk, place: int, news: str = "") -> Message:
    script = seen.scenes[place]
    posts = [
        Button(
            f"{'✓' if one.used else _ICONS[one.kind]} {one.title}",
            Press.POST_THING(seen.version, place, index, one.used or None),
        )
        for index, one in enumerate(script.things)
        if seen.reaches_anyone(one)
    ]
    idle = names(one.title for one in script.things if not seen.reaches_anyone(one))
    waiting = f"**No player to post to:** {idle}" if idle and seen.running else None
    texts = [Option(one.title, index, _terms(one)) for index, one in enumerate(script.things)]
    steps = [] if place == seen.open_at else _open(seen, place, primary=True)
    if place == seen.open_at and place + 1 < len(seen.scenes):
        steps += _open(seen, place + 1, primary=True)
    rows: list[Row] = [
        *(in_rows(posts, 2) if seen.running else ()),
        Menu(
            "Read without posting",
            Press.READ_THING(seen.version, place),
            [*([Option("The opening", OPENING)] if script.opening else ()), *texts],
        ),
        [*steps, Button("Briefing", Press.GAME())],
    ]
    footer = f"Scene {place + 1} of {len(seen.scenes)} · {_state(seen, place)}"
    body = lines(guidance(script.notes) or None, _npcs(seen, script), waiting)
    return Message(
        _with_obstacle(seen, news), rows, Panel(body, f"🎬 {bold(script.title)}", footer)
    )


def _npcs(seen: Desk, script: PreparedScene) -> str | None:
    there = [one for part, one in seen.parts if one.npc and part.as_loaded.name in script.names]
    told = names(one.name + " (hidden)" * one.hidden for one in there)
    return f"**NPCs:** {told}" if there else None


def reading(script: PreparedScene, index: int) -> Message:
    if index == OPENING:
        return Message(lines(f"🎬 {bold(script.title)}", prose(script.opening)))
    thing = script.things[index]
    earned = thing.kind in (ThingKind.CHECK, ThingKind.CHALLENGE)
    return Message(
        lines(
            f"{_ICONS[thing.kind]} {bold(thing.title)} · {escape(clip(_terms(thing), 200))}",
            "Whoever succeeds can read:" if earned and thing.text else None,
            prose(thing.text) if thing.text else None,
        )
    )


def about(part: Part, character: Character) -> Message:
    person = part.as_loaded
    brief = guidance(person.brief) if person.npc else prose(person.brief)
    return Message(lines(bold(character.name), brief))


def _cut_short(contest_ids: list[int]) -> str:
    return f"{counted(len(contest_ids), 'open contest')} will be thrown if possible, or voided."


def ask_open(version: int, place: int, contest_ids: list[int]) -> Message:
    anyway = Press.OPEN_SCENE(version, place, fingerprint(contest_ids))
    buttons = [Button("Open it all the same", anyway, DANGER), Button("Back", Press.GAME(True))]
    return Message(f"That ends this scene. {_cut_short(contest_ids)}", [buttons])


def ask_finish(seen: Finishing) -> Message:
    taken = [one.name for one in seen.characters if one.owner_id]
    others = [one.name for one in seen.characters if not one.owner_id]
    content = lines(
        f"Put {bold(seen.title)} away? Its scene ends, and recaps stay.",
        _cut_short(seen.open_contests) if seen.open_contests else None,
        f"**Taken from their players**, with any edits and portraits: {names(taken, 700)}"
        if taken
        else None,
        f"**Taken out of play:** {names(others, 700)}" if others else None,
        "**Reset** then makes them all afresh for the next group. **Clear away** also deletes what "
        "is prepared, which `/game save` can keep first.",
    )
    labels = {Finish.RESET: "Reset", Finish.CLEAR: "Clear away"}
    labels |= {Finish.LEAVE_TAKEN: "Clear, but let players keep theirs"} if taken else {}
    buttons = [
        Button(text, Press.FINISH_GAME(how, seen.version), DANGER) for how, text in labels.items()
    ]
    return Message(content, [buttons, [Button("Back", Press.GAME())]])
