"""The private prompt in which a side defends and throws."""

from bot import limits
from bot.display.message import DANGER, PENDING, Button, Menu, Message, Row
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, relative
from bot.features.contests.actions.prompts import Prompt
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.contests.screens.questions import defence_options
from bot.features.contests.screens.wording import clue_button, describe_button
from bot.rules.contest import Role
from bot.rules.sheet import Basis
from bot.store.contests import State
from bot.ui.form import Form
from bot.ui.hands import throw_rows

_LOCK_IN = "-# To learn what wins before you throw, press Lock in."
_BOUNCED = (
    "-# Your DM could not be delivered, so DM prompts are now off. Allow DMs from this server, "
    "then run `/preferences dms:true`."
)


def prompt(seen: Prompt, *, beside_card: bool = False) -> Message:
    """Draw the prompt, with what the contest is about unless its card is there to say so."""
    view, outcome = seen.view, seen.outcome
    if outcome and outcome.entry.result:
        return Message(
            rows=[
                [
                    *clue_button(view),
                    *_describe(seen),
                    PENDING,
                ]
            ],
            panel=outcomes.panel(outcome, view, outcome.entry.result),
        )
    if view.outcome:
        return over(view, *_describe(seen), beside_card=beside_card)
    if view.contest.state is State.UNDONE:
        return Message(f"{view.contest.title.capitalize()} was undone, and no longer counts.")
    if seen.skills:
        return _bring(seen)
    if view.contest.state is State.GATHERING:
        text = "The group is still gathering. Its leader throws once it is locked in."
        return Message(text, [_describe(seen)])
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
    return Message(content, _rows(seen) if seen.own else [_name_defence(seen)])


def over(view: ContestView, *extras: Button, beside_card: bool = False) -> Message:
    """Draw what becomes of a prompt once its contest has ended, however it did."""
    outcome = [] if beside_card else [Button("Outcome", Press.OPEN(view.contest.id))]
    return Message(
        f"-# {view.contest.title.capitalize()} is over.",
        [[*outcome, *extras, PENDING]],
    )


def _describe(seen: Prompt) -> list[Button]:
    return [describe_button(seen.view.contest.id, seen.role)] if seen.may_describe else []


def _bring(seen: Prompt) -> Message:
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
    return Message(content, [menu, _describe(seen)])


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
    rows: list[Row] = [
        Menu(
            "Choose your defence",
            Press.DEFENCE(contest_id),
            defence_options(seen.defences, selected),
        )
    ]
    if seen.can_throw:
        rows += throw_rows(lambda fingers: Press.THROW(contest_id, role, fingers, selected))
    extras = [Button("Lock in", Press.LOCK_IN(contest_id, selected))] if seen.defences else []
    if selected is not None and seen.defences[selected].basis is Basis.GLOBAL:
        extras.append(Button("Name the skill", Press.NAME_SKILL(contest_id)))
    extras += _name_defence(seen)
    if role in seen.view.may_object:
        extras.append(Button("Object", Press.OBJECT(contest_id, role)))
    return [
        *rows,
        [
            *extras,
            *_describe(seen),
            Button("Yield", Press.ASK_YIELD(contest_id, role)),
        ],
    ]


def _name_defence(seen: Prompt) -> list[Button]:
    view = seen.view
    wanted = seen.navigates and view.contest.secret and not (view.defender.named or seen.defences)
    return [Button("Name the defence", Press.ASK_DEFENCE(view.contest.id))] if wanted else []


def skill_form(contest_id: int) -> Form:
    return Form(
        "Claim GLOBAL",
        Press.SKILL_NAME(contest_id),
        "Which skill of your Primary trait?",
        limits.SKILL,
    )


def confirm_yield(seen: Prompt) -> Message:
    contest = seen.view.contest
    hurt = contest.weapon and seen.role is Role.DEFENDER
    cost = f", and takes {contest.weapon.damage}" if hurt and contest.weapon else ""
    buttons = [
        Button("Yield", Press.YIELD(contest.id, seen.role), DANGER),
        *[Button("Yield, with words", Press.DESCRIBE(contest.id, seen.role, True))]
        * seen.may_describe,
        Button("Back", Press.OPEN(contest.id)),
    ]
    name = bold(seen.view.side(seen.role).name)
    return Message(
        f"Yield? You agree in roleplay that {name} loses, without a throw{cost}.", [buttons]
    )
