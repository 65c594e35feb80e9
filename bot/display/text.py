"""Small pieces of message text. Whatever a user typed goes through `escape`."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, chain, groupby

from bot.names import name_emoji
from bot.rules.wounds import WOUND_POINTS, Condition

# discord.utils.escape_markdown lets links, mentions, and emphasis inside a link through.
_SPECIAL = re.compile(r"[\\*_~|`<>\[\]@]|:(?=\S)|\.(?=[^\W\d])|&(?=[#\w]+;)|^[-#+]|(?<=^\d)[.)]")


_EMPHASIS = re.compile(
    r"(?<!\*)(\*{1,3})(?=[^\s*])(.+?)(?<=[^\s*])\1(?!\*)|(?<!\w)(_)(?=[^\s_])(.+?)(?<=[^\s_])_(?!\w)"
)
_BULLET, _CODE = re.compile(r"^(?:-|\d\.) "), re.compile(r"(`[^`]+`)")
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RUN = re.compile(rf"{_RIGHT_TO_LEFT}(?:[^\w\n]+{_RIGHT_TO_LEFT})*")
# Every shipped template's name fits.
SHORT = 27
# The most that `first_lines` adds, for which its caller leaves room.
LONGEST_REST = "…and 999 more."


def escape(text: str) -> str:
    """Keep typed text from acting as Markdown or a mention, and isolate right-to-left letters."""
    return isolate(_SPECIAL.sub(lambda match: f"\\{match[0]}", name_emoji(text)))


def isolate(text: str) -> str:
    """Wrap right-to-left letters in Unicode isolates, so that they reorder no other text."""
    return text if text.isascii() else _RUN.sub("\u2067\\g<0>\u2069", text)


def prose(text: str) -> str:
    """Write story text as a block quote, escaped except for its bold and italics."""
    # The empty line that follows ends the quote in every reader of Markdown.
    return "".join(f"> {emphasised(line)}\n" for line in text.split("\n"))


def guidance(text: str) -> str:
    """Escape a Navigator's own notes, keeping their lists, `commands` and emphasis."""

    def line(typed: str) -> str:
        bullet = found[0] if (found := _BULLET.match(typed)) else ""
        parts = _CODE.split(typed.removeprefix(bullet))
        shown = (part if at % 2 else emphasised(part) for at, part in enumerate(parts))
        return bullet + "".join(shown)

    return "\n".join(map(line, text.split("\n")))


def emphasised(line: str) -> str:
    """Escape a line, but keep the bold and italics that close within the line."""
    told: list[str] = []
    end = 0
    for span in _EMPHASIS.finditer(line):
        mark, inner = span[1] or span[3], span[2] or span[4]
        told += escape(line[end : span.start()]), mark, emphasised(inner), mark
        end = span.end()
    return "".join(told) + escape(line[end:])


def plain(markdown: str) -> str:
    """Strip bold marks and escapes, for a label or a menu, where Discord reads no Markdown."""
    return re.sub(r"\\(.)|\*\*|[\u2067\u2069]", r"\1", markdown)


def size(text: str) -> int:
    """Measure the text in UTF-16 units, as Discord's client does."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, length: int) -> str:
    """Write custom emoji as their names, and cut the text to `length` UTF-16 units with a “…”."""
    text = name_emoji(text)
    if size(text) <= length:
        return text
    return text.encode("utf-16-le")[: 2 * (length - 1)].decode("utf-16-le", "ignore") + "…"


def bold(name: str) -> str:
    return f"**{escape(name)}**"


def short(name: str) -> str:
    """Write a name in bold, cut to `SHORT` characters but keeping its last four, for a number."""
    return bold(name if size(name) <= SHORT else clip(name, SHORT - size(name[-4:])) + name[-4:])


def command_for(command: str, name: str) -> str:
    """Write a command with its `character` option, as code.

    A backtick in the name would end the code, so it becomes a quote, which lookups ignore.
    """
    return f"`{command} character:{name_emoji(name).replace('`', '’')}`"


def names(everyone: Iterable[str], room: int = 400) -> str:
    listed = list(everyone)
    shown: list[str] = []
    for name in listed:
        if size(", ".join([*shown, escape(name)])) > room:
            return f"{', '.join(shown)} and {len(listed) - len(shown)} more"
        shown.append(escape(name))
    return ", ".join(shown)


def band_names(everyone: Sequence[str], room: int) -> str:
    """Join names within `room` characters, with over five numbered in a row as “Thug 1 to 20”."""

    def run_of(item: tuple[int, str]) -> tuple[str, int]:
        place, (stem, _, number) = item[0], item[1].rpartition(" ")
        return (stem, int(number) - place) if number.isdecimal() else (item[1], place)

    runs = ([name for _, name in run] for _, run in groupby(enumerate(everyone), run_of))
    told = ([f"{r[0]} to {r[-1].rpartition(' ')[2]}"] if len(r) > 5 else r for r in runs)
    return names(chain.from_iterable(told), room)


def lines(*parts: str | None) -> str:
    return "\n".join([part for part in parts if part is not None])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def relative(when: int) -> str:
    return f"<t:{when}:R>"


def points(condition: Condition) -> str:
    state = " · dead" if condition.dead else "" if condition.conscious else " · unconscious"
    return f"{condition.points}/{condition.maximum}{state}"


def wounds(condition: Condition) -> str:
    """Draw Wound Points as a bar of up to ten cells, then “7/10” and whether unconscious or dead.

    The bar is empty only at 0, and full only when unhurt.
    """
    cells = min(condition.maximum, WOUND_POINTS)
    filled = max(condition.points * cells // condition.maximum, int(condition.conscious))
    return f"{'▰' * filled}{'▱' * (cells - filled)} {points(condition)}"


def duration(minutes: Fraction | int) -> str:
    hours, seconds = divmod(round(minutes * 60), 3600)
    parts = zip((hours, *divmod(seconds, 60)), ("hour", "minute", "second"), strict=True)
    return " ".join(counted(number, unit) for number, unit in parts if number) or "no time"


def first_lines(told: Sequence[str], room: int, measure: Callable[[str], int] = size) -> str:
    """Join as many lines as fit the room, and say how many more there are."""
    fitting = sum(length <= room for length in accumulate(measure(line) + 1 for line in told))
    rest = f"…and {len(told) - fitting} more." if fitting < len(told) else None
    return lines(*told[:fitting], rest)


def ago(seconds: int) -> str:
    """Write the seconds in their largest whole unit, as “3 hours ago”, or as “just now”."""
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    spans = (f"{counted(seconds // span, unit)} ago" for unit, span in units if seconds >= span)
    return next(spans, "just now")
