"""A scene's record as a Markdown file."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.game.contests.views import EntryView
from bot.game.scenes.scenes import Transcript
from bot.store.ledger import Kind
from bot.ui.core.message import Message
from bot.ui.core.text import bold, escape, lines
from bot.ui.screens.contests import entries, outcomes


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
    undone = {view.entry.refers_to for view in record.entries if view.entry.kind is Kind.UNDO}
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
        fate = ", undone" if entry.id in undone else ""
        yield f"- {when:%H:%M} {first} *(record {entry.id}{fate})*"
        yield from (f"  - {detail}" for detail in details if detail)


def _event(view: EntryView) -> list[str]:
    if view.contest and (result := view.entry.result):
        told = outcomes.explanation(view, view.contest, result, gap=" · ")
        return [outcomes.title(view, view.contest, result), *told.split("\n")]
    return [entries.sentence(view), entries.afterwards(view) or ""]
