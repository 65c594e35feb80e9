"""A Navigator's wounds, heals and edges, in words."""

from bot.core.feature import EntryView
from bot.display.message import CANCEL, DANGER, Button, Menu, Message, Option
from bot.display.paging import MENU_OPTIONS
from bot.display.presses import Press
from bot.display.text import band_names, bold, escape, first_lines, points, short
from bot.features.rulings.actions.direct import Done, Doomed, WhichScene
from bot.ui.notices import fill


def done(result: Done) -> str | None:
    """Tell the Navigator what they cannot see in this channel, if anything."""
    edge = result.edge and escape(result.edge)
    hidden = [f"{short(npc.name)} · {edge or points(npc.condition)}" for npc in result.hidden]
    posted = [
        f"Posted in <#{entry.channel_id}>. `/navigator undo record:{entry.number}` takes it back."
        for entry in result.elsewhere
    ]
    unposted = ["🤫 Done, and not posted for those who are hidden:"] if hidden else []
    return first_lines([*posted, *unposted, *hidden], 1900) or None


def which_scene(asked: WhichScene) -> Message:
    options = [Option(scene.name, scene.id, f"Scene {scene.number}") for scene in asked.scenes]
    menu = Menu("Choose a scene", Press.WHICH_SCENE(asked.draft_id), options[:MENU_OPTIONS])
    question = f"In which scene does this happen to {bold(asked.character.name)}?"
    return Message(question, [menu, [CANCEL]])


def ask_to_slay(asked: Doomed) -> Message:
    whom = band_names([character.name for character in asked.characters], 1700)
    told = f"Slay **{whom}**? Death voids their open contests. `/navigator undo` takes it back."
    return Message(told, [[Button("Slay", Press.SLAY(asked.draft_id), DANGER), CANCEL]])


def heal(view: EntryView) -> str:
    by_healer = "{other} treats {patient}{gained}, as {actor} allows."
    return fill(by_healer if view.other else "{actor} heals {character}{gained}.", view)


def death(view: EntryView) -> str:
    return fill("{other} kills {character}." if view.other else "{actor} slays {character}.", view)


def edge(view: EntryView) -> str:
    given = "{actor} gives {character} an edge of {note}."
    return fill(given if view.entry.note else "{actor} clears any edge of {character}.", view)
