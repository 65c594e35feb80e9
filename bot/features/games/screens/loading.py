"""The preview of a game file, and what came of loading it."""

from collections.abc import Iterator, Sequence

from bot.features.characters.screens.changes import each_change
from bot.features.club.screens.transfers import losses
from bot.features.games.actions.loading import Preview
from bot.features.games.actions.people import condition_of
from bot.features.games.actions.planning import Change, Plan, Step
from bot.gamefile.game import Group
from bot.ui.message import DANGER, PRIMARY, Button, Message
from bot.ui.presses import Press
from bot.ui.text import bold, clip, counted, escape, first_lines, lines, points, size

_ROOM = 1700
_ADDED = {Group.CAST: "the cast", Group.CHARACTERS: "characters", Group.NPCS: "NPCs"}


def preview(seen: Preview) -> Message:
    plan, draft_id = seen.plan, seen.draft_id
    told = list(_told(plan))
    shown = [f"**{title}** {escape(clip(text, 300))}" for title, text in told]
    cut_short = size(lines(*shown)) >= _ROOM or any(clip(text, 300) != text for _, text in told)
    content = lines(
        "The server has changed since that preview, so here is a fresh one."
        if seen.outdated
        else None,
        f"🎭 {bold(plan.game.title)}. "
        + ("Nothing is loaded yet." if plan.does_anything else "All of it is here already."),
        first_lines(shown, _ROOM) or None,
        plan.no_room and escape(plan.no_room),
    )
    buttons = [Button("Load", Press.LOAD_GAME(draft_id, plan.version), PRIMARY)]
    if any(step.needs_asking for step in plan.steps):
        replacing = Press.LOAD_GAME(draft_id, plan.version, True)
        buttons.append(Button("Load, and change players' characters", replacing, DANGER))
    buttons.append(Button("Cancel", Press.CANCEL_IMPORT(draft_id)))
    files = {"preview.txt": lines(*map(" ".join, told))} if cut_short else {}
    return Message(content, [buttons] if draft_id else [], files=files)


def _names(steps: Sequence[Step]) -> str:
    return ", ".join(step.person.name + " (hidden)" * step.person.hidden for step in steps)


def _told(plan: Plan) -> Iterator[tuple[str, str]]:
    game, present = plan.game, plan.present
    new = [step for step in plan.steps if not step.existing]
    if plan.prepares:
        prepared = f"the briefing and {counted(len(game.scenes), 'scene')}"
        if present:
            yield "Replaces", f"all that is prepared for {present.title} with {prepared}."
        else:
            yield "Adds", f"{prepared}."
        if plan.dropped:
            yield "Leaves on the server, but not in the game:", ", ".join(plan.dropped)
    for group, what in _ADDED.items():
        if some := [step for step in new if step.person.group is group]:
            yield f"Adds {what} ({len(some)}):", _names(some)
    if plan.new_past:
        yield "Adds", f"{counted(len(plan.new_past), 'recap')}."
    if played := [f"{step.person.name} ({step.player.name})" for step in new if step.player]:
        yield "With their players:", ", ".join(played)
    if left := [step for step in new if step.person.player_id and not step.player]:
        yield "Unclaimed, as their players are not here:", _names(left)
    for step in (step for step in plan.steps if step.changes):
        title = "Skips a player's character, unless you say:" if step.needs_asking else "Changes"
        yield title, f"{step.person.name}: {'; '.join(_changes(step))}"
    if clashing := [step for step in plan.steps if step.clashes]:
        yield "Skips, as an NPC and a character would share the name:", _names(clashing)
    if same := [
        step for step in plan.steps if step.existing and not (step.changes or step.clashes)
    ]:
        yield f"Skips, as they are here already ({len(same)}):", _names(same)


def _changes(step: Step) -> Iterator[str]:
    person, present = step.person, step.present or step.person
    if Change.SHEET in step.changes:
        yield from list(each_change(present.sheet, person.sheet)) or [
            "Its approval or its settings"
        ]
        if present.edit and present.edit != person.edit:
            yield "The edit that awaits approval is dropped"
    after = condition_of(person if Change.WOUNDS in step.changes else present)
    if (after := after.with_maximum(person.maximum)) != condition_of(present):
        yield f"{points(condition_of(present))} → {points(after)}"
    if Change.PORTRAIT in step.changes:
        yield "Its portrait is replaced" if present.portrait else "A portrait"
    if step.player and Change.PLAYER in step.changes:
        yield f"Handed to {step.player.name}{losses(step.loses)}"
    if Change.RETIREMENT in step.changes:
        yield "Retired" if person.retired else "Back in play"


def loaded(plan: Plan) -> str:
    added = sum(not step.existing for step in plan.steps)
    changed = sum(bool(step.changes) for step in plan.steps)
    return f"Loaded: {added} added, and {changed} changed."
