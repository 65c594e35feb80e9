"""A scene's record as a Markdown file."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.core.feature import EntryView
from bot.display.message import Message
from bot.display.text import bold, escape, lines
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.screens import outcomes
from bot.features.story.actions.transcript import Transcript
from bot.features.story.actions.words import Words
from bot.features.story.screens.words import heading, in_full
from bot.store.ledger import Kind
from bot.ui.downloads import download
from bot.ui.notices import afterwards, sentence

_REVISIONS = {
    Kind.CORRECTION: "corrected later",
    Kind.REOPENED: "reopened later",
    Kind.UNDO: "undone",
}


def transcript(record: Transcript) -> Message:
    scene = record.scene
    files = download(f"scene-{scene.number}.md", (f"{line}\n" for line in _lines(record)))
    packed = "It is too long for Discord, so it is compressed: unpack it, with 7-Zip for example."
    compressed = any(name.endswith(".gz") for name in files)
    told = lines(f"📜 Transcript of {bold(scene.name)}", f"-# {packed}" if compressed else None)
    return Message(told, files=files)


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _lines(record: Transcript) -> Iterator[str]:
    yield f"# {escape(record.scene.name)}\n"
    yield f"Started {_moment(record.scene.started_at):%Y-%m-%d %H:%M}. Times are UTC."
    day = None
    for view, revised_by, said in record.events:
        when = _moment(view.entry.at)
        if when.date() != day:
            day = when.date()
            yield f"\n## {day}\n"
        first, *details = _talk(said) if said else _event(view)
        mark = (contest_of(view) or view).mark
        aside = ", ".join(filter(None, (mark.lower(), revised_by and _REVISIONS[revised_by])))
        yield f"- {when:%H:%M} {first}{f' *({aside})*' if aside else ''}"
        yield from (f"  - {detail}" for detail in details if detail)


def _talk(said: Words) -> list[str]:
    """Write words that everyone could read, since the file is posted. Of a whisper, its pointer."""
    return (heading(said) if said.kind is Kind.WHISPER else in_full(said)).split("\n")


def _event(view: EntryView) -> list[str]:
    contest = contest_of(view)
    if contest and (result := view.entry.result):
        told = outcomes.explanation(view, contest, result)
        return [outcomes.title(view, contest, result), *told.split("\n")]
    # No result tells of a contest that is open or was undone while it was.
    declared = contest if view.entry.kind is Kind.DECLARED else None
    described = (
        outcomes.described(declared, lambda words: not words.with_outcome) if declared else []
    )
    return lines(sentence(view), *described, afterwards(view)).split("\n")
