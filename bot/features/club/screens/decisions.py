"""A Navigator's decision on a dossier, in words."""

from bot.core.feature import EntryView
from bot.display.message import PRIMARY, Button
from bot.display.presses import Press
from bot.display.text import bold, command_for, counted, escape, lines
from bot.features.characters.actions.dossiers import Reviewed, under_review
from bot.features.characters.screens.dossiers import now_active
from bot.features.club.actions.ownership import Retirement
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.ui.notices import fill


def retired(retirement: Retirement) -> str:
    left = counted(retirement.open_contests, "open contest")
    unfinished = f"They still play out {left}, unless a Navigator voids that."
    return lines(_way_back(retirement), unfinished if retirement.open_contests else None)


def _way_back(retirement: Retirement) -> str:
    name, active = retirement.character.name, retirement.active
    if not retirement.own:
        back = command_for("/dossier transfer", name)
        return f"{bold(name)} is retired, and that is on the record. {back} brings them back."
    if active is None:
        playing = "You have no active character; `/dossier new` makes one."
    elif retirement.was_active:
        playing = now_active(active)
    else:
        playing = f"{bold(active.name)} is still your active character."
    back = f"{command_for('/dossier use', name)} brings them back"
    return f"{bold(name)} is retired; {back}. {playing}"


KINDS = (Kind.APPROVED, Kind.RETURNED, Kind.RELEGATED, Kind.RESTORED)


def sentence(view: EntryView) -> str:
    """Say what was decided, in words that stay true, so that the transcript can use them."""
    entry, name = view.entry, fill("{character}", view)
    actor = escape(entry.actor_name or "A Navigator")
    sheet = f"{'an edit to ' if entry.note == Reviewed.EDIT else ''}the dossier of {name}"
    match entry.kind:
        case Kind.RETURNED:
            return f"{actor} returns {sheet}."
        case Kind.RELEGATED if entry.note:
            return f"{actor} approves {sheet}, with its SUPERIOR skill as GREAT."
        case Kind.RELEGATED:
            return f"{actor} relegates the SUPERIOR skill of {name} to GREAT."
        case Kind.RESTORED if entry.note:
            return f"{actor} approves {sheet}, and restores its SUPERIOR skill."
        case Kind.RESTORED:
            return f"{actor} restores the SUPERIOR skill of {name}."
        case _:
            return f"{actor} approves {sheet}."


def direction(view: EntryView) -> str | None:
    """Tell its player what they can do now, if anything, for the public notice."""
    entry, character = view.entry, view.character
    if character is None:
        return None
    if entry.kind is Kind.RETIRED and character.retired and character.player_id:
        return f"{command_for('/dossier use', character.name)} brings them back."
    if entry.kind is Kind.TRANSFERRED:
        return _after_transfer(entry, character)
    if entry.kind not in KINDS or character.retired:
        return None
    if entry.kind is Kind.RETURNED:
        plays = "The last approved sheet still plays. " if entry.note == Reviewed.EDIT else ""
        why = f"{plays}{command_for('/dossier show', character.name)} says why."
        return why if character.returned_because else None
    if entry.note == Reviewed.FIRST_SHEET and not character.active:
        return f"{command_for('/dossier use', character.name)} switches to them."
    return None


def _after_transfer(entry: Entry, character: Character) -> str | None:
    told = []
    if entry.note and entry.to_user_id and entry.to_user_id == character.owner_id:
        dead = f"{bold(character.name)} is dead."
        use = f"{command_for('/dossier use', character.name)} switches to them."
        plays = f"{escape(entry.note)} now plays {bold(character.name)}."
        told.append(dead if character.dead else plays if character.active else use)
    if entry.amount:
        told.append(
            f"This removed {counted(entry.amount, 'note')} that may be about a former player."
        )
    return " ".join(told) or None


def returned(character: Character) -> str:
    """Write a returned dossier's line in /pending, which has room for the name only once."""
    what = "An edit" if under_review(character) is Reviewed.EDIT else "A dossier"
    return f"📋 {what} was returned: see {command_for('/dossier show', character.name)}."


def submitted(view: EntryView) -> str:
    others = f" and {view.entry.amount - 1} more" if view.entry.amount > 1 else ""
    return fill(f"{{actor}} submits {{character}}{others} for review.", view)


def transferred(view: EntryView) -> str:
    handed = "{actor} hands {character} to {note}."
    return fill(handed if view.entry.note else "{actor} leaves {character} unclaimed.", view)


def claim_buttons(view: EntryView) -> list[Button]:
    confirm = Button("Confirm", Press.ANSWER_CLAIM(view.entry.id, True), PRIMARY)
    return (
        [confirm, Button("Refuse", Press.ANSWER_CLAIM(view.entry.id, False))] if view.tasks else []
    )


def claim_answer(view: EntryView) -> str | None:
    if view.tasks:
        return "That character is dead." if view.character and view.character.dead else None
    granted = view.character and view.character.owner_id == view.entry.actor_id
    return "It is confirmed." if granted and view.entry.actor_id else "It was not granted."
