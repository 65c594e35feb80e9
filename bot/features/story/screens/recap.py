"""The list of scenes, and one scene in brief."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.features.story.actions.recap import Member, Recap
from bot.rules.wounds import Condition
from bot.store.scenes import Scene
from bot.ui.message import Button, Menu, Message, Option
from bot.ui.paging import Page
from bot.ui.presses import Press
from bot.ui.text import band_names, bold, counted, escape, first_lines, lines, points, size

LIST_PAGE = 8
ROOM = 1940
# What a long cast must leave for the notes. The longest note fits in it, escaped.
NOTES_ROOM = 700


def _when(scene: Scene) -> str:
    return f"<t:{scene.started_at}:d>" if scene.ended_at else "running"


def listing(scenes: Sequence[Scene], number: int) -> Message:
    if not scenes:
        return Message("There is no scene that you can see. A Navigator uses `/scene start`.")
    page = Page(scenes, number, LIST_PAGE)
    content = lines(
        *(f"{bold(s.name)}\n-# <#{s.channel_id}> · {_when(s)}" for s in page.items),
        f"-# {' · '.join(filter(None, (counted(len(scenes), 'scene'), page.place)))}",
    )
    options = [Option(scene.name, scene.id, f"Scene {scene.number}") for scene in page.items]
    return Message(
        content, [Menu("Read a recap", Press.RECAP(), options), page.buttons(Press.SCENES)]
    )


def recap(seen: Recap) -> Message:
    scene = seen.scene
    notes = [f"- {escape(text)}" for _, text in seen.notes]
    kept = min(size(lines(*notes)), NOTES_ROOM)
    for room in (600, 300, 135):
        opening, closing = lines(*_opening(seen, room)), lines(*_closing(seen, room))
        left = ROOM - size(opening + closing)
        if left > kept:
            break
    shown = sum(length <= left for length in accumulate(size(note) + 1 for note in notes))
    earlier = seen.note_count - shown
    heading = f"\n**Notes**{f' ({earlier} earlier)' if earlier else ''}"
    story = lines(heading, *reversed(notes[:shown])) if shown else None
    buttons = []
    if shown and earlier:
        buttons.append(Button("Earlier notes", Press.RECAP(scene.id, seen.notes[shown - 1][0])))
    if seen.later_notes:
        buttons.append(Button("Latest notes", Press.RECAP(scene.id)))
    buttons.append(Button("All scenes", Press.SCENES(0)))
    return Message(lines(opening, story, closing or None), [buttons])


def _listed(label: str, members: Sequence[Member], room: int) -> Iterator[str]:
    if members:
        yield f"**{label}:** {band_names([member.name for member in members], room)}"


def _opening(seen: Recap, room: int) -> Iterator[str]:
    scene = seen.scene
    yield f"🎬 {bold(scene.name)}"
    yield f"-# <#{scene.channel_id}> · {_when(scene)}"
    yield from _listed("Characters", [m for m in seen.cast if not m.npc], room)
    yield from _listed("NPCs", [m for m in seen.cast if m.npc], room)
    if not seen.cast:
        yield "Nobody took part." if scene.ended_at else "Nobody has taken part yet."


def _closing(seen: Recap, room: int) -> Iterator[str]:
    if not seen.cast:
        return
    yield ""
    yield from _listed("Knocked out", [m for m in seen.cast if m.knocked_out], room)
    yield from _listed("Killed", [m for m in seen.cast if m.killed and m.condition.dead], room)
    revived = [m for m in seen.cast if m.killed and not m.condition.dead]
    yield from _listed("Killed, and revived", revived, room // 2)
    hurt = [m for m in seen.cast if m.condition.points < m.condition.maximum]
    label = "Wounds at the end" if seen.scene.ended_at else "Wounds now"
    yield f"**{label}**" if hurt else f"**{label}:** none"
    if hurt:
        yield first_lines(list(_wounds(hurt)), 2 * room)


def _wounds(hurt: Sequence[Member]) -> Iterator[str]:
    """Write a line for each player's character, and one for all the NPCs who are hurt alike."""
    alike: dict[Condition, list[str]] = {}
    for member in hurt:
        if member.npc:
            alike.setdefault(member.condition, []).append(member.name)
        else:
            yield f"{escape(member.name)} · {points(member.condition)}"
    for condition, names in alike.items():
        yield f"{band_names(names, 135)} · {points(condition)}"
