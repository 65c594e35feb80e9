"""The list of scenes, a page of one scene's recap, and its transcript as a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.core.feature import EntryView
from bot.core.skills import ANY_DEFENCE
from bot.display.message import ACT, PRIMARY, Button, Menu, Message, Option, Panel
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import band_names, bold, counted, escape, first_lines, lines, points, prose
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.story.actions.recap import Member, Moment, Recap
from bot.features.story.actions.transcript import Transcript
from bot.features.story.actions.words import Words
from bot.features.story.screens.words import heading, in_full, quoted, room_taken
from bot.rules.wounds import Condition
from bot.store.ledger import HIGHEST_ID, Kind, Result
from bot.store.scenes import Scene
from bot.ui.downloads import download
from bot.ui.notices import afterwards, sentence

_LIST_PAGE = 8
# The room for a page's story, for each list of names, and for the whole page.
_STORY_ROOM, _NAMES_ROOM, _ROOM = 1900, 300, 3800
_REVISIONS = {
    Kind.CORRECTION: "corrected later",
    Kind.REOPENED: "reopened later",
    Kind.UNDO: "undone",
}


def _when(scene: Scene) -> str:
    return f"<t:{scene.started_at}:d>" if scene.ended_at else "running"


def listing(scenes: Sequence[Scene], number: int) -> Message:
    if not scenes:
        return Message("There is no scene that you can see. A Navigator can start one.", [[ACT]])
    page = Page(scenes, number, _LIST_PAGE)
    content = lines(
        *(f"{bold(s.name)}\n-# <#{s.channel_id}> · {_when(s)}" for s in page.items),
        f"-# {' · '.join(filter(None, (counted(len(scenes), 'scene'), page.place)))}",
    )
    options = [Option(scene.name, scene.id, f"Scene {scene.number}") for scene in page.items]
    return Message(
        content, [Menu("Read a recap", Press.RECAP(), options), page.buttons(Press.SCENES)]
    )


def recap(seen: Recap) -> Message:
    """Draw a page of a recap. The first page lists the cast, and the last page lists who fell."""
    page, left_out = _fill(seen.moments, backwards=seen.before is not None)
    later = left_out.anchor if left_out else None
    first = not seen.start
    if seen.before:
        page.reverse()
        first, later = left_out is None, None if seen.before == HIGHEST_ID else seen.before
    opening = lines(*_opening(seen, _NAMES_ROOM if first else 0))
    crowded = room_taken(lines(opening, *(text for _, text in page))) > _ROOM
    if first and crowded and page[0][0].anchor:
        # A long speech leaves no room for the cast, which then has a page to itself.
        if seen.before:
            first, opening = False, lines(*_opening(seen, 0))
        else:
            page, later = [], page[0][0].anchor
    story = lines(opening, "" if page else None, *(text for _, text in page))
    closing = lines(*_closing(seen, _NAMES_ROOM)) or (
        None if page or not first else "Nothing has happened."
    )
    if later is None and page and room_taken(lines(story, closing)) > _ROOM:
        later = HIGHEST_ID
    begins = page[0][0].anchor if page else None
    buttons = _turning(seen, None if first else seen.start or begins or HIGHEST_ID, later)
    body = lines(story.rstrip(), None if later else closing)
    return Message(rows=[buttons, [Button("All scenes", Press.SCENES(0))]], panel=Panel(body))


def _turning(seen: Recap, earlier: int | None, later: int | None) -> list[Button]:
    """Make the Earlier, Later and The end buttons, which lead on into the run's other scenes.

    `earlier` and `later` are the entry ids at which the neighbouring pages end and begin.
    """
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
    """Take the moments that fit on a page, and also give the first moment that does not fit.

    A page ends only where the next page in time has an anchor to begin at.
    """
    page: list[tuple[Moment, str]] = []
    used = 0
    for moment in moments:
        text = _moment_text(moment)
        used += room_taken(text) + 1
        if page and used > _STORY_ROOM:
            last, its_text = page[-1]
            if not backwards and (following := _anchored(moment, last)).anchor:
                return page, following
            if backwards and (earliest := _anchored(last, moment)).anchor:
                return [*page[:-1], (earliest, its_text)], moment
        page.append((moment, text))
    return page, None


def _anchored(moment: Moment, previous: Moment) -> Moment:
    """Let a page begin at a moment without an anchor if it follows speech: at that id plus one."""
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
    """Write a line for each hurt player's character, and one per group of equally hurt NPCs."""
    alike: dict[Condition, list[str]] = {}
    for member in hurt:
        if member.npc:
            alike.setdefault(member.condition, []).append(member.name)
        else:
            yield f"{escape(member.name)} · {points(member.condition)}"
    for condition, names in alike.items():
        yield f"{band_names(names, 135)} · {points(condition)}"


def _moment_text(moment: Moment) -> str:
    if moment.words:
        return in_full(moment.words) if moment.in_full else heading(moment.words)
    event = "🤫 " * moment.secret + _event(moment.view, moment) if moment.view else None
    title = f"{'🤫 ' * moment.secret}🔎 {bold(moment.title)}" if moment.title else None
    if moment.clue is None:
        return lines(title, event)
    finder, clue = moment.clue
    return lines(title, event, f"🔍 {bold(finder)} finds a clue.", quoted(clue))


def _event(view: EntryView, moment: Moment) -> str:
    entry, contest = view.entry, contest_of(view)
    if entry.kind is Kind.NOTE:
        return f"{view.type.icon} {escape(entry.note or '')}"
    if contest and entry.result:
        return _result(view, contest, entry.result, fell=moment.fell)
    if contest and entry.kind is Kind.DECLARED:
        words, state = contest.initiator.words, " It comes to nothing." if contest.void else ""
        state = " It is not settled yet." if contest.contest.unsettled else state
        return lines(
            f"{wording.opening(contest)}{state}",
            wording.action(contest),
            prose(words.text) if words else None,
        )
    fell = _out_cold(view) if moment.fell and entry.kind is Kind.WOUND else ""
    return f"{view.type.icon} {sentence(view)}{fell}"


def _out_cold(view: EntryView) -> str:
    return f" {bold(view.character.name)} is out cold." if view.character else ""


def _result(view: EntryView, contest: ContestView, result: Result, *, fell: bool) -> str:
    defence = result.defender.stance if contest.defender.character else None
    skills = [
        wording.skill(one)
        for one in (result.initiator.stance, defence)
        if one and one.skill not in (contest.defender.name, ANY_DEFENCE)
    ]
    helpers = wording.assisting(contest)
    return lines(
        f"{outcomes.icon(contest, result)} {wording.headline(contest, result.verdict)}"
        f"{f' ({against})' if (against := ' against '.join(skills)) else ''}."
        f"{_out_cold(view) if fell else ''}",
        f"-# {helpers}" if helpers else None,
        None if contest.initiator.words else wording.action(contest),
        *outcomes.described(contest, lambda words: words is contest.defender.words),
    )


def transcript(record: Transcript) -> Message:
    scene = record.scene
    files = download(
        f"scene-{scene.number}.md", (f"{line}\n" for line in _transcript_lines(record))
    )
    packed = "It is too long for Discord, so it is compressed: unpack it, with 7-Zip for example."
    compressed = any(name.endswith(".gz") for name in files)
    told = lines(f"📜 Transcript of {bold(scene.name)}", f"-# {packed}" if compressed else None)
    return Message(told, files=files)


def _utc(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _transcript_lines(record: Transcript) -> Iterator[str]:
    yield f"# {escape(record.scene.name)}\n"
    yield f"Started {_utc(record.scene.started_at):%Y-%m-%d %H:%M}. Times are UTC."
    day = None
    for view, revised_by, said in record.events:
        when = _utc(view.entry.at)
        if when.date() != day:
            day = when.date()
            yield f"\n## {day}\n"
        first, *details = _talk(said) if said else _event_lines(view)
        mark = (contest_of(view) or view).mark
        aside = ", ".join(filter(None, (mark.lower(), revised_by and _REVISIONS[revised_by])))
        yield f"- {when:%H:%M} {first}{f' *({aside})*' if aside else ''}"
        yield from (f"  - {detail}" for detail in details if detail)


def _talk(said: Words) -> list[str]:
    """Write a passage's lines for the public transcript, where a whisper is only its heading."""
    return (heading(said) if said.kind is Kind.WHISPER else in_full(said)).split("\n")


def _event_lines(view: EntryView) -> list[str]:
    contest = contest_of(view)
    if contest and (result := view.entry.result):
        told = outcomes.explanation(view, contest, result)
        return [outcomes.title(view, contest, result), *told.split("\n")]
    # No result tells of a contest that is open or was undone while it was.
    described = []
    if contest and view.entry.kind is Kind.DECLARED:
        described = list(outcomes.described(contest, lambda words: not words.with_outcome))
    return lines(sentence(view), *described, afterwards(view)).split("\n")
