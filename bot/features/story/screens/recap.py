"""The list of scenes, and a page of one scene's story."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.display.message import PRIMARY, Button, Menu, Message, Option, Panel
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import band_names, bold, counted, escape, first_lines, lines, points
from bot.features.story.actions.moments import Moment
from bot.features.story.actions.recap import Member, Recap
from bot.features.story.screens.moments import told
from bot.features.story.screens.words import room_taken
from bot.rules.wounds import Condition
from bot.store.ledger import HIGHEST_ID
from bot.store.scenes import Scene

LIST_PAGE = 8
# For a page's story, each list of names, and all of a page.
STORY_ROOM, NAMES_ROOM, ROOM = 1900, 300, 3800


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
    """Draw a page. The cast opens the first, and who fell closes the last."""
    page, left_out = _fill(seen.moments, backwards=seen.before is not None)
    later = left_out.anchor if left_out else None
    first = not seen.start
    if seen.before:
        page.reverse()
        first, later = left_out is None, None if seen.before == HIGHEST_ID else seen.before
    opening = lines(*_opening(seen, NAMES_ROOM if first else 0))
    crowded = room_taken(lines(opening, *(text for _, text in page))) > ROOM
    if first and crowded and page[0][0].anchor:
        # A long speech leaves no room for the cast, which then has a page to itself.
        if seen.before:
            first, opening = False, lines(*_opening(seen, 0))
        else:
            page, later = [], page[0][0].anchor
    story = lines(opening, "" if page else None, *(text for _, text in page))
    closing = lines(*_closing(seen, NAMES_ROOM)) or (
        None if page or not first else "Nothing has happened."
    )
    if later is None and page and room_taken(lines(story, closing)) > ROOM:
        later = HIGHEST_ID
    begins = page[0][0].anchor if page else None
    buttons = _turning(seen, None if first else seen.start or begins or HIGHEST_ID, later)
    body = lines(story.rstrip(), None if later else closing)
    return Message(rows=[buttons, [Button("All scenes", Press.SCENES(0))]], panel=Panel(body))


def _turning(seen: Recap, earlier: int | None, later: int | None) -> list[Button]:
    """Lead to the pages that end and begin at those entries, or else to the run's other scenes."""
    scene, at = seen.scene, seen.run.index(seen.scene)
    following, buttons = seen.run[at + 1 :], []
    if earlier:
        buttons.append(Button("Earlier", Press.RECAP(scene.id, earlier)))
    elif at:
        buttons.append(Button("Earlier", Press.RECAP(seen.run[at - 1].id, HIGHEST_ID)))
    if later:
        buttons.append(Button("Later", Press.RECAP_FROM(scene.id, later), PRIMARY))
    elif following:
        buttons.append(Button("Later", Press.RECAP_FROM(following[0].id, 0), PRIMARY))
    if following or (later and HIGHEST_ID not in (later, seen.start)):
        buttons.append(Button("The end", Press.RECAP(seen.run[-1].id, HIGHEST_ID)))
    return buttons


def _fill(
    moments: Iterable[Moment], *, backwards: bool
) -> tuple[list[tuple[Moment, str]], Moment | None]:
    """Take the moments that fit a page, and give the first that does not.

    A page ends only where the one after it in time has an anchor to begin at.
    """
    page: list[tuple[Moment, str]] = []
    used = 0
    for moment in moments:
        text = told(moment)
        used += room_taken(text) + 1
        if page and used > STORY_ROOM:
            last, its_text = page[-1]
            if not backwards and (following := _anchored(moment, last)).anchor:
                return page, following
            if backwards and (earliest := _anchored(last, moment)).anchor:
                return [*page[:-1], (earliest, its_text)], moment
        page.append((moment, text))
    return page, None


def _anchored(moment: Moment, previous: Moment) -> Moment:
    """Let a page begin just after speech, which can fill one, and whose id is no secret."""
    if moment.anchor or not (previous.words and previous.anchor):
        return moment
    return replace(moment, anchor=previous.anchor + 1)


def _listed(label: str, members: Sequence[Member], room: int) -> Iterator[str]:
    if members:
        yield f"**{label}:** {band_names([member.name for member in members], room)}"


def _opening(seen: Recap, room: int) -> Iterator[str]:
    scene = seen.scene
    yield f"🎬 {bold(scene.name)}"
    place = f" · {seen.run.index(scene) + 1} of {len(seen.run)}" if seen.run[1:] else ""
    yield f"-# <#{scene.channel_id}> · {_when(scene)}{place}"
    if not room:
        return
    yield from _listed("Characters", [m for m in seen.cast if not m.npc], room)
    yield from _listed("NPCs", [m for m in seen.cast if m.npc], room)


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
