"""A Navigator's panels for rulings and undo, and the words for direct wounds, deaths and edges."""

from collections.abc import Iterator, Sequence

from bot.core.feature import EntryView
from bot.display.message import CANCEL, DANGER, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import (
    ago,
    band_names,
    bold,
    clip,
    counted,
    escape,
    first_lines,
    lines,
    names,
    plain,
    points,
    short,
    size,
    wounds,
)
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.contests.screens.questions import defence_options
from bot.features.rulings.actions.direct import Done, Doomed, WhichScene
from bot.features.rulings.actions.rehearsal import Effects
from bot.features.rulings.actions.rulings import ContestMenu, DefenceMenu, RulingMenu, RulingPreview
from bot.features.rulings.actions.undo import Undoing, WhichEntry
from bot.rules.rulings import Ruling
from bot.store.ledger import Kind
from bot.ui.notices import fill, sentence

_LIMITS = {
    Kind.IMPORTED: "Sheets stay, and deleted notes stay lost.",
    Kind.RULING: "Only this ruling goes.",
    Kind.EDGE: "Contests that it has already touched keep it.",
}
_NOT_OFFERED = "-# A player's Pass is final, and a story post has Take back behind its Act."
_MOVED_ON = "Play has moved on since you looked, so nothing is done yet."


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
        _MOVED_ON if seen.outdated else None,
        f"Rule this? {phrase}.",
        _effect_list(seen.effects),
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
    defences = Menu("Name the defence", custom_id, defence_options(menu.defences))
    return Message(content, [defences, [CANCEL]])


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


def _entry_label(view: EntryView) -> str:
    contest = contest_of(view)
    number = view.entry.number or (contest and contest.contest.number)
    return f"{f'{number}: ' if number else ''}{plain(sentence(view))}"


def _entry_details(view: EntryView, now: int) -> str:
    entry, contest = view.entry, contest_of(view)
    details = ["secret"] if contest and not contest.contest.number else []
    verb = "heals" if entry.healing else "takes"
    details += [f"{verb} {entry.amount}"] if entry.result and entry.amount else []
    if entry.condition and entry.amount and not view.consequences:
        details.append(f"left {points(entry.condition)}")
    return " · ".join([*details, ago(now - entry.at)])


def suggestion(view: EntryView, now: int) -> str:
    details = f" ({_entry_details(view, now)})"
    return clip(_entry_label(view), 100 - size(details)) + details


def _undo_menu(placeholder: str, views: Sequence[EntryView], now: int) -> Menu:
    options = [
        Option(_entry_label(view), view.entry.id, _entry_details(view, now)) for view in views
    ]
    return Menu(placeholder, Press.PICK_UNDO(), options[:MENU_OPTIONS])


def which_entry(asked: WhichEntry) -> Message:
    question = f"More than one thing has the number {asked.number}. Which do you undo?"
    return Message(question, [_undo_menu("Choose one", asked.meanings, asked.now)])


def undo_question(plan: Undoing, *, changed: bool = False) -> Message:
    entry = plan.chosen.entry
    when = ago(plan.now - entry.at)
    mark = (contest_of(plan.chosen) or plan.chosen).mark
    content = lines(
        _MOVED_ON if changed else None,
        f"Undo this? {sentence(plan.chosen)}",
        _effect_list(plan.effects, *filter(None, [_LIMITS.get(entry.kind)])),
        " · ".join(filter(None, ("-# Later events keep their effect", when, mark))),
        _NOT_OFFERED if plan.by_default else None,
    )
    others = [view for view in plan.others if view.entry.id != entry.id]
    rows: list[Row] = [
        [Button("Undo", Press.UNDO(entry.id, plan.effects.version), DANGER), CANCEL],
        _undo_menu("Or choose another event", others, plan.now),
    ]
    return Message(content, rows)


def undo_sentence(view: EntryView) -> str:
    return f"{wording.who(view.entry)} undoes this: {view.undone and sentence(view.undone)}"


def _effect_list(effects: Effects, *first: str) -> str | None:
    """List an undo's or a ruling's effects, a line each, after the `first` lines."""
    return (
        first_lines([f"- {line}" for line in (*first, *_effect_lines(effects))], room=1100) or None
    )


def _contests(views: Sequence[ContestView]) -> str:
    # Everyone in a check shares its number, so the number would overstate one result.
    if len(views) == 1 and views[0].contest.is_check:
        return f"{short(views[0].initiator.name)}'s part in {views[0].contest.title}"
    numbers = sorted({view.contest.number for view in views if view.contest.number})
    secrets = sum(view.contest.number is None for view in views)
    if len(numbers) + secrets == 1:
        return views[0].contest.title.capitalize()
    public = f"contest{'s' if numbers[1:] else ''} {names(map(str, numbers), room=200)}"
    told = [public] * bool(numbers) + [counted(secrets, "secret contest")] * bool(secrets)
    return f"Each of {' and '.join(told)}"


def _effect_lines(effects: Effects) -> Iterator[str]:
    if effects.erased:
        yield f"{_contests(effects.erased)} goes for good, with any throws, words and rulings."
    for contest, verdict in effects.decided:
        yield f"The outcome becomes: {wording.headline(contest, verdict, short)}."
    if effects.returning:
        yield f"Back in play: {band_names([name for name, _ in effects.returning], 400)}."
    for name, new in effects.returning:
        if new != name:
            yield f"The name {short(name)} has been taken, so that NPC returns as {short(new)}."
    if effects.leaving:
        yield f"Removed again: {band_names(effects.leaving, 400)}."
    if effects.retiring:
        yield f"Retired again: {names(effects.retiring, 400)}."
    if effects.handed_back:
        yield f"Changing hands again: {names(effects.handed_back, 400)}."
    if effects.staying:
        yield (
            f"Not handed back: {names(effects.staying, 400)}. They have personal notes, a portrait "
            "or another player by now, so use `/dossier transfer`."
        )
    if effects.by_throws:
        yield "Throws that nobody has seen then decide the contest, and any wound from it."
    for line in _aftermath(effects):
        yield f"After a hit, {line}" if effects.by_throws else line


def _aftermath(effects: Effects) -> Iterator[str]:
    if effects.reopened:
        yield f"{_contests(effects.reopened)} opens again, to be played out."
    if effects.voided:
        yield f"{_contests(effects.voided)} becomes void."
    for character, condition in effects.wounds:
        same = condition == character.condition
        change = "unchanged" if same else f"now {points(character.condition)}"
        yield f"{short(character.name)} will be at {wounds(condition)} ({change})"
    yield from map(sentence, effects.ended_intents)


def done(result: Done) -> Message | None:
    """Tell the Navigator of results that are hidden or posted in another channel, if any."""
    edge = result.edge and escape(result.edge)
    hidden = [f"{short(npc.name)} · {edge or points(npc.condition)}" for npc in result.hidden]
    posted = [f"Posted in <#{it.channel_id}> as record {it.number}." for it in result.elsewhere]
    undo = [Button(f"Undo {it.number}", Press.PICK_UNDO(it.id)) for it in result.elsewhere[:5]]
    unposted = ["🤫 Done, and not posted for those who are hidden:"] if hidden else []
    told = first_lines([*posted, *unposted, *hidden], 1900)
    return Message(told, [undo]) if told else None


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
