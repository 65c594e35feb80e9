"""A scene's record as a Markdown file."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.game.contests.entries import EntryView
from bot.game.scenes.transcript import Transcript
from bot.store.ledger import Kind
from bot.ui.core.message import Message
from bot.ui.core.text import bold, escape, lines
from bot.ui.screens.contests import entries, outcomes

_REVISIONS = {
    Kind.CORRECTION: "corrected later",
    Kind.REOPENED: "reopened later",
    Kind.UNDO: "undone",
}


def transcript(record: Transcript) -> Message:
    scene = record.scene
    text = lines(
        f"# {escape(scene.name)}",
        "",
        f"Started {_moment(scene.started_at):%Y-%m-%d %H:%M}. Times are UTC.",
        *_events(record),
        "",
    )
    return Message(f"📜 Transcript of {bold(scene.name)}", files={f"scene-{scene.id}.md": text})


def _moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _events(record: Transcript) -> Iterator[str]:
    fates = _fates(record)
    decided = {view.entry.contest_id for view in record.entries if view.entry.result}
    day = None
    for view in record.entries:
        entry = view.entry
        if entry.kind is Kind.DECLARED and entry.contest_id in decided:
            continue
        when = _moment(entry.at)
        if when.date() != day:
            day = when.date()
            yield f"\n## {day}\n"
        first, *details = _event(view)
        fate = f", {fates[entry.id]}" if entry.id in fates else ""
        yield f"- {when:%H:%M} {first} *(record {entry.id}{fate})*"
        yield from (f"  - {detail}" for detail in details if detail)


def _fates(record: Transcript) -> dict[int, str]:
    """What became of each entry that no longer stands."""
    fates: dict[int, str] = {}
    standing: dict[int | None, int] = {}
    for view in record.entries:
        entry = view.entry
        of_result = view.undone is None or view.undone.entry.result
        if entry.kind is Kind.UNDO and entry.refers_to:
            fates.setdefault(entry.refers_to, "undone")
        if entry.kind in _REVISIONS and of_result and entry.contest_id in standing:
            fates[standing.pop(entry.contest_id)] = _REVISIONS[entry.kind]
        if entry.result:
            standing[entry.contest_id] = entry.id
    return fates


def _event(view: EntryView) -> list[str]:
    if view.contest and (result := view.entry.result):
        told = outcomes.explanation(view, view.contest, result, named=True)
        return [outcomes.title(view, view.contest, result), *told.split("\n")]
    return lines(entries.sentence(view), entries.afterwards(view)).split("\n")
