"""The Navigators' queue of dossiers."""

from bot.game.characters.review import REASON_LENGTH, Review, newest_sheet_id
from bot.rules.sheet import Rank
from bot.store.characters import Character, Superior
from bot.ui.core.form import Form
from bot.ui.core.message import PRIMARY, Button, Menu, Message, Option, Row
from bot.ui.core.paging import Page
from bot.ui.core.presses import Press
from bot.ui.core.text import counted, escape, lines
from bot.ui.screens.characters.dossiers import panel


def queue(review: Review, number: int = 0) -> Message:
    page = Page([*review.waiting, *review.superiors], number)
    options = [
        Option(c.name, c.id, "waiting" if c.awaits_review else f"SUPERIOR {c.superior}")
        for c in page.items
    ]
    content = f"{counted(len(review.waiting), 'dossier')} to review."
    if not review.waiting:
        content = "Nothing waits for review. New SUPERIOR skills and dossiers to approve come here."
    content = lines(content, escape(review.obstacle) if review.obstacle else None)
    rows: list[Row] = [
        Menu("Choose a dossier", Press.PICK_REVIEW(), options),
        page.buttons(Press.REVIEW_PAGE),
    ]
    if review.dossier is None or review.dossier.sheet is None:
        return Message(content, rows)
    superior = review.dossier.sheet.first(Rank.SUPERIOR) is not None
    character = review.dossier.character
    buttons = [] if review.obstacle else _approvals(character, superior)
    if character.awaits_review:
        buttons.append(Button("Return", Press.RETURN(character.id, newest_sheet_id(character))))
    return Message(content, [buttons, *rows], panel(review.dossier))


def _approvals(character: Character, has_superior: bool) -> list[Button]:
    ids = character.id, newest_sheet_id(character)
    proposed, state, buttons = character.proposed_sheet_id, character.superior, []
    if proposed or state in (Superior.PENDING, Superior.RELEGATED):
        label = "Approve"
        if has_superior and state is Superior.RELEGATED:
            label = "Approve and restore SUPERIOR" if proposed else "Restore SUPERIOR"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.APPROVED), PRIMARY))
    if has_superior and (proposed or state in (Superior.PENDING, Superior.APPROVED)):
        label = "Approve as GREAT" if proposed else "Relegate to GREAT"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.RELEGATED)))
    return buttons


def reason_form(character_id: int, sheet_id: int) -> Form:
    custom_id = Press.RETURN_REASON(character_id, sheet_id)
    return Form("Return the dossier", custom_id, "What should change?", REASON_LENGTH, long=True)
