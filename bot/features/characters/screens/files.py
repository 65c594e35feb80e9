"""Dossiers as text, spreadsheet and PDF files, and shrinking an uploaded portrait."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot import limits
from bot.display.message import Message
from bot.display.text import bold, clip, counted, escape, first_lines, lines, short
from bot.features.characters.actions.dossiers import Dossier, stamp_of
from bot.printing.cards import Card, print_cards
from bot.rules.sheet import Sheet
from bot.sheets.results import Found
from bot.sheets.states import State, signer_checksum
from bot.sheets.writer import HIDDEN
from bot.store.characters import Character, Superior


def _playing(dossier: Dossier) -> Sheet:
    sheet = dossier.in_play or dossier.sheet
    if sheet is None:
        raise PermissionError("the viewer may not see that sheet")
    return sheet


def _in_parts(
    name: str, dossiers: Sequence[Dossier], write: Callable[[Sequence[Dossier]], str | bytes]
) -> dict[str, str | bytes]:
    """Split the dossiers over files small enough to import again, and give them by file name.

    `name` has a `{}` for the part's number, and `write` makes one file's content.
    """
    most = limits.SHEETS_PER_FILE
    parts = [dossiers[start : start + most] for start in range(0, len(dossiers), most)]
    return {
        name.format(f"-{number}" if len(parts) > 1 else ""): write(part)
        for number, part in enumerate(parts, 1)
    }


def sheet(dossier: Dossier) -> Message:
    character = dossier.character
    edited = ", with the edit that is not yet in play" if dossier.in_play else ""
    files = {"dossier.txt": dossier.text}
    return Message(f"The sheet of {bold(character.name)}{edited}.", files=files)


def unnamed_players(dossiers: Sequence[Dossier]) -> list[int]:
    played = (one.character for one in dossiers)
    return [one.owner_id for one in played if one.owner_id and not one.player_name]


def _state(dossier: Dossier, names: Mapping[int, str], now: int) -> State:
    one = dossier.character
    stamp = replace(
        stamp_of(one, now), signer=0 if one.owner_id else signer_checksum(_playing(dossier))
    )
    name = one.player_name or names.get(one.owner_id or 0, "A former member")
    player = f"{name} ({one.owner_id})" if one.owner_id else ""
    return State(one.points, stamp.status, player, stamp)


def spreadsheet(dossiers: Sequence[Dossier], names: Mapping[int, str], now: int) -> Message:
    # Only the child process loads its large library.
    from bot.sheets.export import write_workbook  # noqa: PLC0415

    def write(part: Sequence[Dossier]) -> bytes:
        return write_workbook(
            [Found(_playing(one), 0, state=_state(one, names, now)) for one in part]
        )

    told = f"{counted(len(dossiers), 'character')}. `/dossier import club:true` takes edits."
    return Message(told, files=_in_parts("dossiers{}.xlsx", dossiers, write))


def npc_sheets(dossiers: Sequence[Dossier]) -> Message:
    def write(part: Sequence[Dossier]) -> str:
        return "\n".join(one.text + HIDDEN * one.character.hidden for one in part)

    files = _in_parts("npcs{}.txt", dossiers, write)
    return Message(f"{counted(len(dossiers), 'NPC')}. `/npc import` reads this back.", files=files)


def _status(character: Character) -> str:
    """Write a pocket card's status line, such as “WOUNDED 3/10 · RETIRED”."""
    hurt = f"{character.points}/{character.max_points}"
    unapproved = character.sheet_id is None
    marks = {
        "DEAD": character.dead,
        f"UNCONSCIOUS {hurt}": character.points == 0 and not character.dead,
        f"WOUNDED {hurt}": 0 < character.points < character.max_points,
        "RETIRED": character.retired,
        "RETURNED, NOT IN PLAY": unapproved and character.returned_because,
        "NOT YET APPROVED": unapproved and not character.returned_because,
    }
    return " · ".join(mark for mark, applies in marks.items() if applies)


def _card(dossier: Dossier) -> Card:
    character = dossier.character
    return Card(
        _playing(dossier),
        superior_approved=character.superior is Superior.APPROVED,
        weakness_suspended=character.superior is Superior.RELEGATED,
        portrait=dossier.portrait,
        status=_status(character),
        wounds=character.max_points - character.points,
    )


def pocket_cards(dossiers: Sequence[Dossier]) -> Message:
    printed = print_cards(list(map(_card, dossiers)))
    missing = [
        f"- {short(name)}: {escape(clip(letters, 40))}" for name, letters in printed.unprintable
    ]
    content = lines(
        f"{counted(len(dossiers), 'pocket card')}. Print at actual size, on A4 or Letter.",
        "No font has these letters, so a mark stands in for each:" if missing else None,
        first_lines(missing, room=1500) or None,
    )
    return Message(content, files={"cards.pdf": printed.pdf})


def shrink(upload: bytes) -> bytes:
    """Shrink an uploaded picture to a portrait. Run this in a child process, as it loads Pillow."""
    from bot.ui.shrinking import as_portrait  # noqa: PLC0415

    return as_portrait(upload)
