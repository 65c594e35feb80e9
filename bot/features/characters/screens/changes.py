"""What an edit changed."""

from collections.abc import Iterator

from bot.display.text import clip, escape, first_lines
from bot.rules.sheet import Sheet, Skill


def changes(old: Sheet, new: Sheet, room: int = 1200) -> str:
    told = [f"- {escape(change)}" for change in each_change(old, new)]
    return first_lines(told, room) or "- Only the order of its lines."


def _placed(skill: Skill) -> str:
    return f"{skill.rank}, {skill.trait}" if skill.trait else skill.rank


def each_change(old: Sheet, new: Sheet) -> Iterator[str]:
    for label, before, after in (
        ("Name", old.name, new.name),
        ("Vocation", old.vocation, new.vocation),
        ("Weakness", old.weakness, new.weakness),
    ):
        if before != after:
            yield f"{label}: {clip(before or 'none', 100)} → {clip(after or 'none', 100)}"
    was, now = ({skill.name: _placed(skill) for skill in sheet.skills} for sheet in (old, new))
    yield from (f"Removed: {name} ({was[name]})" for name in was if name not in now)
    yield from (f"Added: {name} ({now[name]})" for name in now if name not in was)
    kept = (name for name in now if name in was and was[name] != now[name])
    yield from (f"{name}: {was[name]} → {now[name]}" for name in kept)
    if old.labels != new.labels:
        yield "The traits' labels"
    if old.notes != new.notes:
        removed = [label for label in old.notes if label not in new.notes]
        changed = [label for label, text in new.notes.items() if old.notes.get(label) != text]
        for what, labels in (("Private notes removed", removed), ("The private notes", changed)):
            if labels:
                yield f"{what}: {clip(', '.join(labels), 100)}"
