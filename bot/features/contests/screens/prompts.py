"""A contest in private: a side's prompt, entering spoken throws, More, and its line in /pending."""

from dataclasses import replace
from enum import Enum
from functools import partial

from bot import limits
from bot.core.tasks import Task
from bot.display.message import (
    ACT,
    DANGER,
    PENDING,
    Button,
    Line,
    Menu,
    Message,
    Option,
    Panel,
    Row,
)
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, relative, short
from bot.features.contests.actions.awaiting import PROMPTED, Need, Request
from bot.features.contests.actions.details import Details
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.actions.spoken import OpenSide, Spoken
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import cards, outcomes, wording
from bot.features.contests.screens.questions import defence_options
from bot.features.contests.screens.wording import clue_button, describe_button, ruling_button
from bot.rules.contest import Role
from bot.rules.sheet import Basis
from bot.store.contests import State
from bot.ui.hands import throw_rows
from bot.ui.views import Form

_LOCK_IN = "-# To learn what wins before you throw, press Lock in."
_BOUNCED = (
    "-# Your DM could not be delivered, so DM prompts are now off. Allow DMs from this server, "
    "then run `/preferences dms:true`."
)
# Menus for other players, beside the first player's. More would not fit a phone.
_MOST_MENUS = 7
_LINES: dict[Enum, tuple[str, Press, str]] = {
    **dict.fromkeys(PROMPTED, ("Respond", Press.OPEN, "your turn")),
    Need.LOCK: ("Group", Press.SHOW_GROUP, "your group waits to be locked in"),
    Need.RULE: ("Rule", Press.RULE_ON, "past its deadline"),
    Need.RESCUE: ("Rule", Press.RULE_ON, "its channel has been deleted"),
    Need.READ: ("Outcome", Press.OPEN, "the outcome could not be posted"),
    Need.READ_SECRET: ("Outcome", Press.OPEN, "a secret outcome"),
    Need.REVEAL: ("Secret", Press.RULE_ON, "a secret outcome"),
    Need.CHANGE_THROW: ("Change", Press.OPEN, "you have thrown"),
    Request.OFFER: ("Offer", Press.SHOW_OFFER, "a friend offers to step in"),
    Request.OBJECTION: ("Objection", Press.RULE_ON, "an objection"),
}
_SECRET_DEFENCE = "Defence", Press.ASK_DEFENCE, "secret, and you name the defence"


def prompt(seen: Prompt, *, beside_card: bool = False) -> Message:
    """Draw a side's private prompt: its defence menu and throw buttons or, once over, the outcome.

    With `beside_card`, leave out what the contest's card already says.
    """
    view, outcome = seen.view, seen.outcome
    if outcome and outcome.entry.result:
        buttons = [*clue_button(view), *_describe_buttons(seen), PENDING]
        return Message(rows=[buttons], panel=outcomes.panel(outcome, view, outcome.entry.result))
    if view.outcome:
        return over(view, *_describe_buttons(seen), beside_card=beside_card)
    if view.contest.state is State.UNDONE:
        return Message(f"{view.contest.title.capitalize()} was undone, and no longer counts.")
    if seen.skills:
        return _bring_prompt(seen)
    if view.contest.state is State.GATHERING:
        text = "The group is still gathering. Its leader throws once it is locked in."
        return Message(text, [_describe_buttons(seen)])
    deadline = f"Deadline {relative(view.deadline)} · " if view.deadline else ""
    about = "" if beside_card else f"{wording.opening(view)} "
    details = wording.action(view), wording.matchup(view, with_stakes=not seen.can_throw)
    content = lines(
        about + _instruction(seen),
        *(() if beside_card else details),
        wording.what_wins(view, seen.role) if seen.can_throw else None,
        _LOCK_IN if seen.defences and seen.can_throw and not view.defender.thrown else None,
        "-# Your words are saved. Describe changes them." if seen.described else None,
        _secrecy(seen),
        _BOUNCED if seen.dm_bounced else None,
        None if beside_card else f"-# <#{view.contest.channel_id}> · {deadline}{view.mark}",
    )
    return Message(content, _rows(seen) if seen.own else [_name_defence_buttons(seen)])


def over(view: ContestView, *extras: Button, beside_card: bool = False) -> Message:
    """Draw the line that replaces a prompt once its contest has ended."""
    outcome = [] if beside_card else [Button("Outcome", Press.OPEN(view.contest.id))]
    return Message(f"-# {view.contest.title.capitalize()} is over.", [[*outcome, *extras, PENDING]])


def _describe_buttons(seen: Prompt) -> list[Button]:
    return [describe_button(seen.view.contest.id, seen.role)] if seen.may_describe else []


def _bring_prompt(seen: Prompt) -> Message:
    view = seen.view
    content = lines(
        f"🔎 A check of {bold(view.defender.name)}, which is not on the sheet of "
        f"{bold(view.initiator.name)}. Choose the skill that they bring.",
        None
        if view.contest.secret
        else "-# It plays at FAIR at most. A Navigator may count it in full, or as No Skill.",
        f"-# <#{view.contest.channel_id}> · {view.mark}",
    )
    menu = Menu(
        "Choose a skill", Press.BRING_TO_CHECK(view.contest.id), defence_options(seen.skills)
    )
    return Message(content, [menu, _describe_buttons(seen)])


def _secrecy(seen: Prompt) -> str | None:
    if not seen.view.contest.secret:
        return None
    if all(one.player_id for one in seen.view.awaited) or seen.view.defender.named:
        return "🤫 Secret: nothing is posted."
    if seen.navigates:
        return "🤫 Secret: nothing is posted. You name the defence."
    defender = seen.view.defender
    impartial = f" who does not play {escape(defender.name)}" if defender.player_id else ""
    ask = f": ask one{impartial} to run `/pending`"
    called = ", and has been called" if seen.navigator_called else ask
    return (
        f"🤫 Secret: nothing is posted. A Navigator names the defence{called}. "
        "Your own `/pending` will have the outcome."
    )


def _instruction(seen: Prompt) -> str:
    side = seen.view.side(seen.role)
    name = bold(side.name)
    if not seen.own and side.spoken:
        return f"That is entered for {name}."
    if not seen.own:
        return f"{name} is the best at this skill, so leads and throws. They have been called."
    if seen.defences and not seen.can_throw:
        return f"Choose the defence of {name} and press Lock in. The bot throws for this side."
    if seen.defences and side.thrown:
        step = (
            "Choose a defence" if seen.selected is None else "Press Lock in, or change the defence"
        )
        return f"🔒 The throw of {name} is kept. {step}, and it counts."
    if seen.defences:
        first = "Choose a defence" if seen.selected is None else "Keep or change the defence"
        return f"{first} for {name}, and throw 0 to 5 fingers."
    if side.thrown:
        changed = f" ({counted(seen.changes, 'change')} made)" if seen.changes else ""
        return (
            f"🔒 The throw of {name} is sealed{changed}. "
            "Another number replaces it until the outcome."
        )
    return f"Throw 0 to 5 fingers for {name}." if seen.can_throw else f"The bot throws for {name}."


def _rows(seen: Prompt) -> list[Row]:
    contest_id, role, selected = seen.view.contest.id, seen.role, seen.selected
    options = defence_options(seen.defences, selected)
    rows: list[Row] = [Menu("Choose your defence", Press.DEFENCE(contest_id), options)]
    if seen.can_throw:
        rows += throw_rows(lambda fingers: Press.THROW(contest_id, role, fingers, selected))
    extras = [Button("Lock in", Press.LOCK_IN(contest_id, selected))] if seen.defences else []
    if selected is not None and seen.defences[selected].basis is Basis.GLOBAL:
        extras.append(Button("Name the skill", Press.NAME_SKILL(contest_id)))
    extras += _name_defence_buttons(seen)
    if role in seen.view.may_object:
        extras.append(Button("Object", Press.OBJECT(contest_id, role)))
    return [
        *rows,
        [*extras, *_describe_buttons(seen), Button("Yield", Press.ASK_YIELD(contest_id, role))],
    ]


def _name_defence_buttons(seen: Prompt) -> list[Button]:
    view = seen.view
    wanted = seen.navigates and view.contest.secret and not (view.defender.named or seen.defences)
    return [Button("Name the defence", Press.ASK_DEFENCE(view.contest.id))] if wanted else []


def skill_form(contest_id: int) -> Form:
    question = "Which skill of your Primary trait?"
    return Form("Claim GLOBAL", Press.SKILL_NAME(contest_id), question, limits.SKILL)


def confirm_yield(seen: Prompt) -> Message:
    contest = seen.view.contest
    weapon = contest.weapon if seen.role is Role.DEFENDER else None
    cost = f", and takes {weapon.damage}" if weapon else ""
    buttons = [Button("Yield", Press.YIELD(contest.id, seen.role), DANGER)]
    if seen.may_describe:
        buttons.append(Button("Yield, with words", Press.DESCRIBE(contest.id, seen.role, True)))
    buttons.append(Button("Back", Press.OPEN(contest.id)))
    name = bold(seen.view.side(seen.role).name)
    return Message(
        f"Yield? You agree in roleplay that {name} loses, without a throw{cost}.", [buttons]
    )


def spoken_panel(seen: Spoken) -> Message:
    """Draw a Navigator's panel for spoken throws: skill menus first, and then the numbers."""
    if seen.both:
        return _both_spoken_panel(seen)
    (view, role, skills), selected = seen.first, seen.selected
    name, rows = bold(view.side(role).name), [_spoken_menu(seen.first, selected)]
    can_throw = selected is not None or not skills
    if can_throw:
        rows += throw_rows(lambda n: Press.ENTER_THROW(view.contest.id, role, n, selected))
    choosing = [] if can_throw else [one for one in seen.others if one.skills][:_MOST_MENUS]
    rest = [
        Option(one.view.side(one.role).name, one.view.contest.id, one.view.mark)
        for one in seen.others
        if one not in choosing
    ]
    speaker = "a player" if choosing else f"the player of {name}"
    content = lines(
        f"🗣️ Enter the {'skill and ' if skills else ''}throw that {speaker} says aloud.",
        None if choosing else wording.declared(view),
        "-# The outcome says that a Navigator entered it.",
    )
    others = [*map(_spoken_menu, choosing), Menu("Someone else", Press.ENTER(), rest)]
    return Message(content, [*rows, *others])


def _both_spoken_panel(seen: Spoken) -> Message:
    """Ask a Navigator for the defender's skill and throw, and then for the initiator's throw."""
    (view, _, skills), selected, thrown = seen.first, seen.selected, seen.defenders_throw
    press = partial(Press.ENTER_BOTH, view.contest.id, selected)
    defender, rows = bold(view.defender.name), list[Row]()
    if thrown is None:
        asked = f"Enter the {'skill and ' if skills else ''}throw of {defender}."
        rows += [_spoken_menu(seen.first, selected)]
        rows += throw_rows(press) if selected is not None or not skills else ()
    else:
        asked = f"{defender} showed {thrown}. Enter the throw of {bold(view.initiator.name)}."
        rows += throw_rows(lambda fingers: press(thrown, fingers))
    content = lines(
        f"🗣️ If both players show their hands aloud: {asked}",
        wording.declared(view),
        "-# Nothing counts until both are in. The outcome says that a Navigator entered them.",
    )
    return Message(content, rows)


def _spoken_menu(side: OpenSide, selected: int | None = None) -> Row:
    view, met = side.view, side.view.side(side.role.other).stance
    return Menu(
        view.side(side.role).name + (f", against {met.skill}" if met else ""),
        Press.ENTER(view.contest.id),
        defence_options(side.skills, selected),
    )


def details_panel(seen: Details) -> Message:
    view, outcome = seen.view, seen.outcome
    if view and outcome and outcome.entry.result:
        told = Message(panel=outcomes.panel(outcome, view, outcome.entry.result))
    elif view:
        told = Message(_so_far(view))
    else:
        told = Message(panel=Panel(lines(*map(outcomes.in_brief, seen.several))))
    buttons = []
    if view and seen.describes_as:
        buttons.append(describe_button(view.contest.id, seen.describes_as))
    if view and seen.objects_as:
        buttons.append(Button("Object", Press.OBJECT(view.contest.id, seen.objects_as)))
    if seen.can_step_in:
        step_in = Press.STEP_IN_ROUND if seen.several else Press.STEP_IN
        buttons.append(Button("Step in", step_in(seen.id)))
    if seen.can_rule:
        buttons.append(ruling_button((Press.RULE if seen.several else Press.RULE_ON)(seen.id)))
    removals = [
        Button(f"Take back the words of {side.name}", Press.ASK_TAKE_BACK(side.words.id))
        for side in seen.removable
        if side.words
    ]
    return replace(told, rows=[buttons, removals, [ACT]])


def _so_far(view: ContestView) -> str:
    if view.group:
        return cards.group_text(view)
    if not view.contest.unsettled:
        return f"{wording.summary(view)}.\n-# {view.mark}"
    return lines(
        wording.opening(view),
        wording.assisting(view),
        wording.matchup(view) or wording.HOW_TO_WIN,
        *wording.latest_rulings(view.rulings, view, outcomes.EXPLAINED_RULINGS),
        f"-# {view.mark}",
    )


def pending_line(task: Task, view: ContestView) -> Line:
    secret_defence = task.need is Need.RULE and not task.audience.public
    label, press, why = _SECRET_DEFENCE if secret_defence else _LINES[task.need]
    when = f", deadline {relative(view.deadline)}" if view.deadline else ""
    when = f", {relative(view.outcome.at)}" if view.outcome else when
    sides = f"{short(view.initiator.name)} → {short(view.defender.name)}"
    text = f"{wording.icon(view)} {sides} in <#{view.contest.channel_id}>: {why}{when}"
    return Line(text, label, press(view.contest.id))
