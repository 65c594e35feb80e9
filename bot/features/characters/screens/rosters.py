"""Lists of characters."""

from collections.abc import Callable, Sequence

from bot.display.message import Message, Panel
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, lines, points
from bot.features.characters.actions.dossiers import Dossier
from bot.features.characters.screens.dossiers import played_by, tags_of
from bot.store.characters import Character

ROSTER_PAGE = 15


def listing(title: str, page: Page[str], custom_id: Callable[[int], str], empty: str) -> Message:
    if not page.items:
        return Message(empty)
    return Message(
        rows=[page.buttons(custom_id)], panel=Panel(lines(*page.items), bold(title), page.place)
    )


def roster(characters: Sequence[Character], everyone: bool, number: int = 0) -> Message:
    def line(character: Character) -> str:
        active = ["active"] if character.active and not everyone else []
        tags = [*active, *(["NPC"] if character.npc else tags_of(character))]
        player = played_by(character) if everyone else None
        parts = (bold(character.name), points(character.condition), player, *tags)
        return " · ".join(filter(None, parts))

    return listing(
        "Characters" if everyone else "Your characters",
        Page(list(map(line, characters)), number, ROSTER_PAGE),
        lambda page: Press.ROSTER(everyone, page),
        "No characters yet. `/dossier build` makes one, and `/dossier new` has templates.",
    )


def npc_roster(dossiers: Sequence[Dossier], number: int = 0) -> Message:
    def line(dossier: Dossier) -> str:
        npc, sheet = dossier.character, dossier.sheet
        about = sheet.unlisted("", claims_global=False).level.label if sheet else ""
        if sheet and sheet.skills:
            defence = npc.standing_defence
            about = (
                f"defends with {escape(clip(defence, 20))}" if defence else "no standing defence"
            )
        tags = [*(["manual control"] if npc.manual else []), *(["hidden"] if npc.hidden else [])]
        return " · ".join([bold(npc.name), points(npc.condition), about, *tags])

    page = Page(list(map(line, dossiers)), number, ROSTER_PAGE)
    return listing("NPCs", page, Press.NPC_ROSTER, "No NPCs yet. `/npc add` makes some.")
