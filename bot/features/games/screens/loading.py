"""The preview of a game file: what would change, what stays private, and what players will see."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from functools import partial

from bot.display.message import DANGER, PRIMARY, Button, Message, Panel
from bot.display.presses import Press
from bot.display.text import bold, counted, guidance, lines, points
from bot.features.characters.screens.registering import each_change
from bot.features.games.actions.loading import Fate, Plan, Preview, Step
from bot.features.games.actions.people import condition_of
from bot.features.games.actions.table import Leaf, pages
from bot.features.games.screens.cast import cut_short, footer, reveals, terms, turning
from bot.gamefile.game import GameFile, Person, split_pictures
from bot.ui.portraits import illustrations

_SHOW = "Load, and show these to players"


def preview(seen: Preview, number: int = 0) -> Message:
    plan, draft_id = seen.plan, seen.draft_id
    text = "\n\n".join(filter(None, (lines(*_told(seen)), *_withheld(seen.file))))
    leaf = _leaf(seen.file, pages(text), number)
    content = lines(
        "The server has changed since that preview, so here is a fresh one."
        if seen.outdated
        else None,
        "Nothing is loaded yet from this file."
        if draft_id or plan.no_room
        else "There is nothing new to load.",
        cut_short(plan.contests),
    )
    body, gallery = guidance(leaf.words), illustrations(leaf.jpegs)
    panel = Panel(body, f"🎭 {bold(plan.game.title)}", footer(leaf), gallery=gallery)
    if draft_id is None:
        return Message(content, panel=panel, files={"preview.txt": text} if leaf.last else {})
    style = DANGER if plan.removed or plan.puts_away else PRIMARY
    loads = [Button("Load", Press.LOAD_GAME(draft_id, plan.version), style)]
    if seen.file.unmarked_shown:
        loads.append(Button(_SHOW, Press.LOAD_GAME(draft_id, plan.version, True), DANGER))
    check = [Button("What players will see", Press.GAME_PREVIEW(draft_id, True, 0))]
    cancel = Button("Cancel", Press.CANCEL_IMPORT(draft_id))
    turn = turning(leaf, partial(Press.GAME_PREVIEW, draft_id, False))
    return Message(content, [turn, loads, [*check * plan.game.has_script, cancel]], panel)


def as_players_see(seen: Preview, number: int) -> Message:
    """Draw a page of the texts that players would see after Load, each under its audience."""
    paged = [page for one in _for_players(seen.plan) for page in pages(one)]
    leaf = _leaf(seen.file, paged, number)
    turn = turning(leaf, partial(Press.GAME_PREVIEW, seen.draft_id, True))
    back = Button("Back to the preview", Press.GAME_PREVIEW(seen.draft_id, False, 0), PRIMARY)
    body, gallery = guidance(leaf.words), illustrations(leaf.jpegs)
    panel = Panel(body, "**What players will see**", footer(leaf), gallery=gallery)
    return Message(rows=[turn, [back]], panel=panel)


def loaded(plan: Plan) -> str:
    fates = [step.fate for step in plan.steps]
    return f"Loaded: {fates.count(Fate.ADDED)} added, and {fates.count(Fate.REWRITTEN)} changed."


def _leaf(file: GameFile, paged: Sequence[str], number: int) -> Leaf:
    number = min(number, len(paged) - 1)
    words, digests = split_pictures(paged[number])
    jpegs = [b64decode(file.pictures[one]) for one in digests if one in file.pictures]
    return Leaf(words, jpegs, number, len(paged) - 1)


def _for_players(plan: Plan) -> Iterator[str]:
    """Give each text that players will see, under its audience: cast card, briefs and scenes."""
    game = plan.game
    cast = [one for one in game.parts if not one.npc]
    # An NPC that is on the server already stays as hidden as it is.
    steps = (it for it in plan.steps if it.person.npc and not (it.present or it.person).hidden)
    npcs = _names(list(steps))
    yield lines(
        f"**Everyone** sees the title, {game.title}.",
        f"**Everyone** can list these NPCs from the start: {npcs}" if npcs else None,
        "\n**Everyone**, on the cast card:" if cast else None,
        *(f"**{one.name}** {one.introduction}" for one in cast),
    )
    for one in (one for one in cast if one.brief):
        yield f"**Only the player of {one.name}**, with the sheet:\n{one.brief}"
    for scene in game.scenes:
        told = [f"**Everyone**, as {scene.title} opens:\n{scene.opening or 'Only that title.'}"]
        told += filter(None, [reveals(scene.reveals)])
        for thing in scene.things:
            title = "" if thing.secret else f"{thing.title}: "
            who = "whoever succeeds reads" if thing.earned else ""
            text = lines(thing.text or "Nothing more.", reveals(thing.reveals))
            told.append(f"**{title}{terms(thing)}**{who and ', '}{who}\n{text}")
        yield "\n\n".join(told)


def _withheld(file: GameFile) -> Iterator[str]:
    if showable := [one for one in file.withheld if one.showable]:
        too_long = "" if file.unmarked_shown else " Some are too long to show as they are."
        yield (
            "**These are not marked for players, so Load keeps them private.** A scene's are your "
            "notes, and a part's are its player's brief. To mark one, quote it with > right under "
            f"its heading.{too_long}"
        )
        yield from (f"*{one.where}*\n{one.text}" for one in showable)
    if beside := [one for one in file.withheld if one.unmarked and not one.showable]:
        yield "**Private, since they stand beside text for players.** A part's are in its brief."
        yield from (f"*{one.where}*\n{one.text}" for one in beside)
    if set_aside := [one for one in file.withheld if not one.unmarked]:
        yield "**Never shown, whichever you press:** comments, and what follows a label like Notes."
        yield from (f"*{one.where}*\n{one.text}" for one in set_aside)


def _names(steps: Sequence[Step]) -> str:
    return ", ".join(step.person.name for step in steps)


def _told(seen: Preview) -> Iterator[str]:
    plan, game = seen.plan, seen.plan.game
    if plan.no_room:
        yield f"**{plan.no_room}**"
    if plan.puts_away:
        ends = f", and ends {', '.join(one.name for one in plan.scenes)}" if plan.scenes else ""
        yield f"**Puts away** {plan.earlier}{ends}. `/game save` can keep it first."
    if plan.changes_script:
        verb = "Replaces the script with" if plan.earlier == game.title else "Adds"
        advice = "" if game.scenes else ", since none stands under a heading “Scenes”"
        yield f"**{verb}** a briefing and {counted(len(game.scenes), 'scene')}{advice}."
    if plan.removed:
        yield f"**Removes, as not in this file:** {', '.join(one.name for one in plan.removed)}"
    if kept := ", ".join(one.name for one in plan.dropped if one.owner_id):
        yield f"**No longer parts, but their players keep them, with no brief:** {kept}"
    yield from _added([step for step in plan.steps if step.fate is Fate.ADDED])
    if plan.new_past:
        yield f"**Adds** {counted(len(plan.new_past), 'recap')}, for Navigators only."
    yield from _existing(plan)
    if seen.erased:
        yield f"**Left out, as erased by their players:** {counted(seen.erased, 'character')}"
    yield from _cautions(seen)


def _cautions(seen: Preview) -> Iterator[str]:
    """Write the preview's lines on what will load, but perhaps not as its author meant."""
    game = seen.plan.game
    things = [thing for scene in game.scenes for thing in scene.things]
    if loud := ", ".join(it.title for it in things if it.reveals and (it.secret or it.to)):
        yield f"**Private, but their NPCs are revealed to everyone as you post them:** {loud}"
    addressed = (it for it in things if it.text.lstrip("*").startswith("To:") and not it.to)
    if quoted := ", ".join(it.title for it in addressed):
        yield f"**For everyone, since a quoted To: is only text:** {quoted}"
    if glossed := ", ".join(it.name for it in game.parts if "(" in it.name):
        yield f"**Players see these names whole, with what is in brackets:** {glossed}"
    if seen.rare_skills:
        yield f"**Nobody has these skills, so check the spelling:** {', '.join(seen.rare_skills)}"
    if seen.file.unknown:
        yield f"**Kept as your notes:** {', '.join(seen.file.unknown)}"
        yield "A part's player reads only its unmarked text, and what is under **Brief**."


def _as_it_arrives(person: Person) -> str:
    hurt = f" ({points(condition_of(person))})" if person.wounds else ""
    return f"{person.name}{' (hidden)' * person.hidden}{hurt}"


def _added(new: Sequence[Step]) -> Iterator[str]:
    kinds = {
        "the cast": [step for step in new if step.part and not step.person.npc],
        "characters": [step for step in new if not (step.part or step.person.npc)],
        "NPCs": [step for step in new if step.person.npc],
    }
    for what, some in kinds.items():
        if told := ", ".join(_as_it_arrives(it.person) for it in some):
            yield f"**Adds {what} ({len(some)}):** {told}"
    if played := [f"{step.person.name} ({step.player.name})" for step in new if step.player]:
        yield f"**With their players:** {', '.join(played)}"
    if left := [step for step in new if step.person.player_id and not step.player]:
        yield f"**Unclaimed and with no portrait, as their players are not here:** {_names(left)}"


def _existing(plan: Plan) -> Iterator[str]:
    """Write the preview's lines on people who are on the server already, or whose name is taken."""
    if left_out := [step for step in plan.steps if step.fate is Fate.LEFT_OUT]:
        yield (
            f"**Left out, since the server has its own by that name:** {_names(left_out)}. "
            "Rename them in the file, or rename the server's, and load it again."
        )
    if briefed := ", ".join(one.name for one in plan.briefed):
        yield f"**Their players can read a new brief, but are not told:** {briefed}"
    differing, same = [], []
    for step in plan.steps:
        if (present := step.present) is None:
            continue
        sheet, state = list(_sheet_changes(step, present)), list(_state_changes(step, present))
        if step.fate is Fate.REWRITTEN:
            yield f"**Changes** {present.name}: {'; '.join(sheet) or 'Its settings'}"
            sheet = []
        if sheet or state:
            differing.append((step, f"- {present.name}: {'; '.join([*sheet, *state])}"))
        elif step.fate is Fate.KEPT:
            same.append(step)
    if differing:
        yield "**Left as they are, though the file differs:**"
        yield from (told for _, told in differing)
        yield "A Reset makes every part as the script has it."
    if any(not step.person.npc for step, _ in differing):
        yield "The club's spreadsheet, from `/dossier export`, updates players' characters."
    free = (it for it in plan.steps if it.person.part and not it.person.player_id)
    if twice := [it for it in free if it.part and _strength(it.part) != _strength(it.person)]:
        yield f"**“As they stand” overrules the script's sheet until a Reset:** {_names(twice)}"
    if same:
        yield f"**Here already ({len(same)}):** {_names(same)}"


def _strength(person: Person) -> object:
    return person.sheet, person.maximum, person.defence


def _sheet_changes(step: Step, present: Person) -> Iterator[str]:
    person = step.person
    yield from each_change(present.sheet, person.sheet)
    if step.takes_wounds:
        yield f"{points(condition_of(present))} → {points(condition_of(person))}"
    elif present.maximum != person.maximum:
        falls = step.fate is Fate.REWRITTEN and person.maximum <= present.wounds < present.maximum
        yield f"Wound Points: {present.maximum} → {person.maximum}{', unconscious' * falls}"
    if step.fate is Fate.REWRITTEN and present.edit not in (None, person.edit):
        yield "The edit that awaits approval is dropped"
    if step.fate is Fate.REWRITTEN and person.portrait != present.portrait:
        yield "Its portrait is replaced" if present.portrait else "A portrait"


def _state_changes(step: Step, present: Person) -> Iterator[str]:
    """List how a character's state in play differs from the file. Loading never changes that."""
    person = step.person
    if person.hidden and not present.hidden:
        yield "In plain view, and hidden in the file"
    if present.hidden and not person.hidden:
        yield "Hidden, and in plain view in the file"
    if not step.is_saved:
        return
    if (person.wounds, person.dead) != (present.wounds, present.dead):
        yield f"{points(condition_of(present))}, and {points(condition_of(person))} in the file"
    if step.player and step.player.id != present.player_id:
        yield f"Played by {step.player.name} in the file"
    if person.retired != present.retired:
        yield "Retired in the file" if person.retired else "In play in the file"
