"""A sheet's canonical text with its doubtful lines marked, for somebody to correct."""

from collections import defaultdict
from collections.abc import Sequence

from bot import limits
from bot.sheets.results import Found, Problem
from bot.sheets.writer import write_found

MARK = "??"


def marked(found: Found, problems: Sequence[Problem]) -> str:
    """Write the sheet with each problem below the line that it is about, as far as they fit."""
    text = write_found(found)
    whole, below = text, defaultdict[str | None, list[str]](list)
    for problem in problems:
        told = problem.text or f"↑ {problem.message}"
        mark = "\n".join(f"{MARK} {line}" for line in told.splitlines())
        if limits.form_room(whole + mark) > 0:
            whole += f"{mark}\n"
            below[_skill_of(found, problem)].append(mark)
    name, *rest = text.splitlines()
    marks = (below.pop(line.rpartition(" - ")[0], []) for line in rest)
    body = [one for line, own in zip(rest, marks, strict=True) for one in (line, *own)]
    return "\n".join([name, *below[None], *body])


def _skill_of(found: Found, problem: Problem) -> str | None:
    """Find the skill that a problem names, or else the last one on or above its line."""
    before = [name for name, line in found.skill_lines.items() if line <= problem.line]
    on_line = [name for name in before if found.skill_lines[name] == problem.line]
    named = [name for name in on_line if name in problem.message]
    if named or problem.line == found.line:
        return next(iter(named), None)
    return next(reversed(before), None)


def unmarked(typed: str, shown: str) -> str:
    """Drop the marks that were left as they were shown. One that was changed counts as a line."""
    untouched = {line.strip() for line in shown.splitlines() if line.startswith(MARK)}
    kept = (line for line in typed.splitlines() if line.strip() not in untouched)
    return "\n".join(line.removeprefix(MARK) for line in kept if not line.startswith(f"{MARK} ↑"))
