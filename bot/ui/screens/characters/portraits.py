"""A portrait that was just set, or is about to be removed."""

from bot.game.characters.portraits import Portrayed
from bot.ui.core.message import CANCEL, DANGER, Button, Message, Panel
from bot.ui.core.portraits import picture
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, command_for


def saved(seen: Portrayed) -> Message:
    character = seen.character
    shown = "Everyone sees it on the dossier and on the outcomes that they win."
    if character.hidden:
        shown = "No player sees it while they are hidden."
    elif character.sheet_id is None:
        shown = "Only you and the Navigators see it until the character is approved."
    undo = f"{command_for('/dossier portrait', character.name)} with no image removes it"
    footer = f"{undo}, and so does a transfer." if character.owner_id else f"{undo}."
    title = f"{bold(character.name)} has a new portrait."
    return Message(panel=Panel(shown, title, footer, picture(character.name, seen.jpeg)))


def removal_question(seen: Portrayed) -> Message:
    character = seen.character
    remove = Press.REMOVE_PORTRAIT(character.id, seen.fingerprint)
    panel = Panel(
        "This cannot be undone. Messages that are already posted keep their copy.",
        f"Remove the portrait of {bold(character.name)}?",
        portrait=picture(character.name, seen.jpeg),
    )
    return Message(rows=[[Button("Remove the portrait", remove, DANGER), CANCEL]], panel=panel)
