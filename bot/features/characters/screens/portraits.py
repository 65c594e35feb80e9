"""A portrait that was just set, or is about to be removed."""

from bot.display.message import CANCEL, DANGER, Button, Message, Panel, Picture
from bot.display.presses import Press
from bot.display.text import band_names, bold, command_for
from bot.features.characters.actions.portraits import Portrayed
from bot.ui.portraits import picture


def _who(seen: Portrayed) -> str:
    names = [character.name for character in seen.characters]
    return f"**{band_names(names, 600)}**" if seen.several else bold(names[0])


def _whose(seen: Portrayed) -> str:
    return f"{'portraits' if seen.several else 'portrait'} of {_who(seen)}"


def _first_picture(seen: Portrayed) -> Picture | None:
    return picture(seen.characters[0].name, seen.jpegs[0])


def saved(seen: Portrayed) -> Message:
    first = seen.characters[0]
    shown = "Everyone sees it on the dossier."
    if all(character.hidden for character in seen.characters):
        shown = "No player sees it while they are hidden."
    elif first.sheet_id is None:
        shown = "Only you and the Navigators see it until the character is approved."
    command = "The same command" if seen.several else command_for("/dossier portrait", first.name)
    undo = f"{command} with no image removes it"
    footer = f"{undo}, and so does a transfer." if first.owner_id else f"{undo}."
    title = f"{_who(seen)} {'have' if seen.several else 'has'} a new portrait."
    return Message(panel=Panel(shown, title, footer, _first_picture(seen)))


def removal_question(seen: Portrayed) -> Message:
    remove = Press.REMOVE_PORTRAIT(seen.characters[0].id, seen.fingerprint, seen.several)
    label = "Remove the portraits" if seen.several else "Remove the portrait"
    panel = Panel(
        "This cannot be undone. Messages that are already posted keep their copy.",
        f"Remove the {_whose(seen)}?",
        portrait=_first_picture(seen),
    )
    return Message(rows=[[Button(label, remove, DANGER), CANCEL]], panel=panel)


def removed(seen: Portrayed) -> str:
    return f"The {_whose(seen)} {'are' if seen.several else 'is'} removed."
