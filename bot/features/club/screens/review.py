"""The Navigators' queue of dossiers."""

from bot.display.message import PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines
from bot.features.characters.actions.dossiers import Dossier, newest_sheet_id, under_review
from bot.features.characters.actions.saving import same_superior
from bot.features.characters.screens.changes import changes
from bot.features.characters.screens.dossiers import panel
from bot.features.club.actions.claims import ClaimView
from bot.features.club.actions.review import REASON_LENGTH, Review
from bot.rules.sheet import Rank, Sheet
from bot.store.characters import Character, Superior
from bot.ui.form import Form


def queue(review: Review, number: int = 0) -> Message:
    page = Page([*review.waiting, *review.superiors], number)
    options = [
        Option(c.name, c.id, "waiting" if c.awaits_review else f"SUPERIOR {c.superior}")
        for c in page.items
        if len(page.items) > 1
        or page.last
        or not (review.dossier and review.dossier.character.id == c.id)
    ]
    content = f"{counted(len(review.waiting), 'dossier')} to review."
    if review.claims:
        content += f" {counted(len(review.claims), 'claim')} to answer."
    elif not review.waiting:
        content = "Nothing waits for review. Dossiers, SUPERIOR skills and claims come here."
    content = lines(content, escape(review.obstacle) if review.obstacle else None)
    rows: list[Row] = [
        Menu("Choose a dossier", Press.PICK_REVIEW(), options),
        *_several(review),
        page.buttons(Press.REVIEW_PAGE),
    ]
    if review.dossier is None or review.dossier.sheet is None:
        return Message(content, rows)
    if review.dossier.in_play:
        changed = changes(review.dossier.in_play, review.dossier.sheet)
        content = lines(content, "**What the edit changes**", changed)
    character = review.dossier.character
    if character.awaits_review and character.was_returned_because:
        content = lines(content, f"**Returned before:** {escape(character.was_returned_because)}")
    buttons = (
        []
        if review.obstacle
        else _approvals(character, review.dossier.in_play, review.dossier.sheet)
    )
    if character.awaits_review:
        buttons.append(Button("Return", Press.RETURN(character.id, newest_sheet_id(character))))
    return Message(content, [buttons, *rows], panel(review.dossier))


def _several(review: Review) -> list[Row]:
    waiting = review.waiting[:MENU_OPTIONS] if len(review.waiting) > 1 else []
    dossiers = [
        Option(c.name, f"{c.id}.{newest_sheet_id(c)}", under_review(c) or "SUPERIOR skill")
        for c in waiting
    ]
    claims = [
        Option(claim.character.name, claim.id, _claimed(claim))
        for claim in review.claims[:MENU_OPTIONS]
    ]
    return [
        Menu("Approve several at once", Press.APPROVE_SEVERAL(), dossiers, several=True),
        Menu("Confirm claims", Press.CONFIRM_CLAIMS(), claims, several=True),
    ]


def _claimed(claim: ClaimView) -> str:
    signer = f" · signed up by {claim.signed_up_by}" if claim.signed_up_by else ""
    return f"claimed by {claim.claimant.name}{signer}"


def noted_edit(dossier: Dossier) -> Message:
    old, new = dossier.in_play, dossier.sheet
    told = changes(old, new) if old and new else None
    return Message(
        lines(f"**What has changed on the sheet of** {bold(dossier.character.name)}", told)
    )


def _approvals(character: Character, in_play: Sheet | None, sheet: Sheet) -> list[Button]:
    has_superior = sheet.first(Rank.SUPERIOR) is not None
    ids = character.id, newest_sheet_id(character)
    proposed, state, buttons = character.proposed_sheet_id, character.superior, []
    if proposed or state in (Superior.PENDING, Superior.RELEGATED):
        label = "Approve"
        if state is Superior.RELEGATED and same_superior(in_play or sheet, sheet):
            label = "Approve and restore SUPERIOR" if proposed else "Restore SUPERIOR"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.APPROVED), PRIMARY))
    if has_superior and (proposed or state in (Superior.PENDING, Superior.APPROVED)):
        label = "Approve as GREAT" if proposed else "Relegate to GREAT"
        buttons.append(Button(label, Press.APPROVE(*ids, Superior.RELEGATED)))
    return buttons


def reason_form(character_id: int, sheet_id: int) -> Form:
    custom_id = Press.RETURN_REASON(character_id, sheet_id)
    return Form("Return the dossier", custom_id, "What should change?", REASON_LENGTH, long=True)
