"""A Navigator's private panels for ruling."""

from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import bold, clip, escape, lines, plain, short
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.contests.screens.questions import defence_options
from bot.features.rulings.actions.rulings import ContestMenu, DefenceMenu, RulingMenu, RulingPreview
from bot.features.rulings.screens import effects
from bot.rules.rulings import Ruling


def contest_label(view: ContestView) -> str:
    number = f"{view.contest.number}: " if view.contest.number else ""
    secret = f" ({view.mark})" if view.contest.secret else ""
    return f"{number}{plain(wording.summary(view, short))}{secret}"


def preview(seen: RulingPreview) -> Message:
    """Show what a ruling would do, for the Navigator to confirm."""
    view = seen.view
    phrase = wording.ruling_phrase(
        seen.ruling, short(view.initiator.name), short(wording.opponent(view))
    )
    content = lines(
        effects.MOVED_ON if seen.outdated else None,
        f"Rule this? {phrase}.",
        effects.listed(seen.effects),
        f"-# {wording.sides(view, escape)} · {view.mark}",
    )
    confirm = Press.CONFIRM_RULING(view.contest.id, seen.ruling, seen.version, seen.effects.version)
    return Message(content, [[Button("Confirm", confirm, DANGER), CANCEL]])


def ruling_menu(menu: RulingMenu) -> Message:
    view, contest_id = menu.view, menu.view.contest.id
    sides = clip(view.initiator.name, 40), clip(wording.opponent(view), 40)
    options = [
        Option(
            wording.ruling_phrase(ruling, *sides),
            ruling,
            "You choose the skill next" if ruling is Ruling.NAME_DEFENCE else None,
        )
        for ruling in menu.rulings
    ]
    secret, outcome = view.contest.secret, menu.secret_outcome
    state = f"{wording.summary(view)}." if view.outcome else wording.matchup(view)
    told = "Secret: nothing is posted" if secret else "A ruling is public, names you,"
    content = lines(
        f"{'🤫' if secret else '⚖️'} {wording.declared(view)}",
        None if outcome else state,
        *(f"Weakness of {short(name)}: {escape(clip(it, 150))}" for name, it in menu.weaknesses),
        f"-# {told} and {'a ruling ' if secret else ''}can be undone · {view.mark}",
    )
    rows: list[Row] = [Menu("Choose a ruling", Press.RULING(contest_id, menu.version), options)]
    if not (outcome and outcome.entry.result):
        return Message(content, rows)
    reveal = [] if view.contest.is_check else [Button("Reveal", Press.REVEAL(contest_id), PRIMARY)]
    explained = outcomes.panel(outcome, view, outcome.entry.result)
    return Message(content, [*rows, reveal], explained)


def defence_menu(menu: DefenceMenu) -> Message:
    view = menu.view
    seen_by = "Until you reveal it, no player learns" if view.contest.secret else "Everyone learns"
    content = lines(
        f"⚖️ {wording.declared(view)}",
        f"With what does {bold(view.defender.name)} defend? {seen_by} the skill and its level.",
    )
    custom_id = Press.NAME_DEFENCE(view.contest.id, menu.version)
    rows: list[Row] = [
        Menu("Name the defence", custom_id, defence_options(menu.defences)),
        [CANCEL],
    ]
    return Message(content, rows)


def contest_menu(menu: ContestMenu, number: int = 0) -> Message:
    page, ruling = Page(menu.views, number), menu.ruling
    options = [Option(contest_label(view), view.contest.id) for view in page.items]
    rows: list[Row] = [
        Menu("Choose a contest", Press.RULE_WITH(ruling) if ruling else Press.RULE_ON(), options),
        page.buttons(lambda to: Press.RULABLE_PAGE(to, ruling)),
    ]
    question = "Which contest do you rule on?"
    if ruling:
        phrase = wording.ruling_phrase(ruling, "Initiator", "Defender")
        question = f"Your ruling: **{phrase}**. On which contest?"
    return Message(lines(question, page.place), rows)
