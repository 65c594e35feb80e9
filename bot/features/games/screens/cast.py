"""The cast card and a player's own part, with the pieces that a game's screens share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.display.message import (
    ACT,
    PRIMARY,
    Button,
    Frame,
    Menu,
    Message,
    Option,
    Panel,
    Row,
    in_rows,
)
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import bold, counted, emphasised, escape, lines, prose, short
from bot.features.characters.screens.dossiers import panel
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import wording
from bot.features.games.actions.cast import Briefed, CastCard
from bot.features.games.actions.table import Leaf, height
from bot.gamefile.game import MOST_CAST, Thing
from bot.store.characters import Character
from bot.ui.portraits import illustrations

_MOST_NAMED, _INTRODUCED_TOGETHER = 4, 2
# What 600 px hold, where a member takes two lines for their button and one for the gap.
_CARD_LINES = 22
_INVITATION = "Take a character. Only you will see its sheet and its secrets."


def card(seen: CastCard, frame: Frame) -> Message:
    if not seen.members:
        return Message(f"-# Nobody is left to take · {frame.mark}", obsolete=True)
    if seen.title is None:
        return _club_card(seen, frame)
    free = [one for one, _ in seen.members if one.claimable and not one.dead]
    introduced = [_introduced(*pair) for pair in seen.members if pair[0] in free]
    # A long cast is introduced in private, a few at a time.
    fits = sum(height(one) + 2 for one in introduced) + len(seen.members) <= _CARD_LINES
    taken = [
        f"{bold(one.name)} · {f'<@{one.owner_id}>' if one.owner_id else 'dead'}"
        for one, _ in seen.members
        if one not in free
    ]
    told = (_INVITATION if free else None, *(introduced if fits else ()), lines(*taken))
    meet = [] if fits or not free else [Button("Who are they?", Press.FREE_PARTS(), PRIMARY)]
    mine = [Button("My part", Press.OWN_PART())] * any(one.owner_id for one, _ in seen.members)
    panel = Panel("\n\n".join(filter(None, told)), f"🎭 {bold(seen.title)}", frame.mark)
    return Message(rows=[*_takes(free), [*meet, *mine]], panel=panel)


def to_take(seen: CastCard, number: int) -> Message:
    """Draw in private one page of the free parts with their introductions, or the club's card."""
    if seen.title is None:
        return _club_card(seen, Frame(seen.mark))
    page = Page(seen.members, number, _INTRODUCED_TOGETHER)
    body = "\n\n".join([_INVITATION, *(_introduced(*pair) for pair in page.items)])
    rows = [*_takes([one for one, _ in page.items]), page.buttons(Press.FREE_PARTS)]
    return Message(rows=rows, panel=Panel(body, f"🎭 {bold(seen.title)}", page.place))


def _introduced(character: Character, introduction: str) -> str:
    return f"{bold(character.name)}\n{emphasised(' '.join(introduction.split()))}"


def _takes(free: list[Character]) -> list[Row]:
    return in_rows([Button(f"Take {one.name}", Press.TAKE(one.id), PRIMARY) for one in free], 2)


def _club_card(seen: CastCard, frame: Frame) -> Message:
    shown, more = seen.members[:MENU_OPTIONS], len(seen.members) - MENU_OPTIONS
    told = lines(
        "Take yours, and a Navigator will confirm it.",
        *(" · ".join(filter(None, (bold(one.name), escape(vocation)))) for one, vocation in shown),
        f"…and {more} more, for `/dossier claim`." if more > 0 else None,
    )
    menu = Menu("Take", Press.TAKE(), [Option(one.name, one.id) for one, _ in shown])
    rows = [menu] if len(shown) > MOST_CAST else _takes([one for one, _ in shown])
    return Message(rows=rows, panel=Panel(told, "🎭 **Characters without a player**", frame.mark))


def briefed(seen: Briefed) -> Message:
    """Draw a page of a player's brief. The first page also shows the dossier."""
    character, brief = seen.dossier.character, seen.brief
    content = lines(
        f"You play {bold(character.name)}.",
        f"🤫 **Known only to you**\n{prose(brief.words)}" if brief.words else None,
        "-# **Act** has all that you can do, and shows this again.",
    )
    sheet = Panel("") if brief.number else panel(seen.dossier)
    drawn = replace(sheet, gallery=illustrations(brief.jpegs))
    turn = turning(brief, partial(Press.OWN_PART, character.id))
    return Message(content, [[ACT, *turn]], drawn if brief.jpegs or not brief.number else None)


def claimed(character: Character, *, is_theirs: bool) -> str:
    name = bold(character.name)
    return (
        f"{name} is yours." if is_theirs else f"You have asked for {name}. It is up to a Navigator."
    )


def _page(leaf: Leaf) -> Page[int]:
    return Page(range(leaf.last + 1), leaf.number, 1)


def turning(leaf: Leaf, custom_id: Callable[[int], str]) -> list[Button]:
    return _page(leaf).buttons(custom_id, "page")


def footer(leaf: Leaf, *parts: str | None) -> str | None:
    return " · ".join(filter(None, (*parts, _page(leaf).place))) or None


def cut_short(contests: Sequence[ContestView]) -> str | None:
    """Warn that these open contests will be thrown or voided, naming the first few."""
    if not contests:
        return None
    named = "; ".join(wording.sides(one, short) for one in contests[:_MOST_NAMED])
    more = " and others" * (len(contests) > _MOST_NAMED)
    fate = f"{counted(len(contests), 'open contest')} will be thrown if possible, or voided"
    return f"{fate}: {named}{more}."


def terms(thing: Thing) -> str:
    """Describe a prepared thing: its kind, and its skill and level or its recipients."""
    level = thing.level.label if thing.level is not None else None
    to = f"to {', '.join(thing.to)}" if thing.to else None if thing.earned else "to everyone"
    return " ".join(filter(None, ("Secret" * thing.secret, thing.kind, thing.skill, level, to)))


def reveals(names: Sequence[str]) -> str | None:
    return f"Everyone then sees {', '.join(names)}." if names else None
