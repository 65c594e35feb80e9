"""The private prompt, and the questions asked before a contest is declared."""

from collections.abc import Sequence

from bot.game.contests.declaring import SkillQuestion
from bot.game.contests.prompts import Prompt
from bot.game.contests.repeating import AttackMenu
from bot.game.core.skills import SkillMenu
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.sheets import limits
from bot.store.contests import State
from bot.ui.core.form import Form
from bot.ui.core.message import DANGER, PRIMARY, Button, Menu, Message, Option, Row, throw_rows
from bot.ui.core.presses import Press
from bot.ui.core.text import bold, escape, lines, plain, relative
from bot.ui.screens.contests import outcomes, wording

CANCEL = Button("Cancel", Press.CANCEL())
_LOCK_IN = "-# To see the levels before you throw, press Lock in."
_BOUNCED = (
    "-# Your DM could not be delivered, so DM prompts are now off. Allow DMs from this server, "
    "then run `/preferences dms:true`."
)


def stance_label(stance: Stance) -> str:
    return plain(wording.with_level(stance, stance.level))


def defence_options(defences: Sequence[Stance], selected: int | None = None) -> list[Option]:
    return [
        Option(stance_label(stance), index, selected=index == selected)
        for index, stance in enumerate(defences)
    ]


def prompt(seen: Prompt, *, in_full: bool = True) -> Message:
    """Without `in_full`, an outcome is one line, because the channel is about to show it."""
    view, outcome = seen.view, seen.outcome
    if outcome and outcome.entry.result:
        if in_full:
            return outcomes.private(outcome, view, outcome.entry.result)
        return Message(outcomes.title(outcome, view, outcome.entry.result))
    if view.contest.state is State.UNDONE:
        return Message(f"Contest {view.contest.id} was undone, so there is nothing to throw.")
    if view.contest.state is State.GATHERING:
        return Message("The group is still gathering. You throw once it is locked in.")
    deadline = f"Deadline {relative(view.deadline)} · " if view.deadline else ""
    content = lines(
        f"{wording.icon(view)} {wording.declared(view)}",
        wording.action(view),
        wording.matchup(view),
        _instruction(seen),
        _BOUNCED if seen.dm_bounced else None,
        f"-# <#{view.contest.channel_id}> · {deadline}Contest {view.contest.id}",
    )
    return Message(content, _rows(seen))


def _instruction(seen: Prompt) -> str:
    side = seen.view.side(seen.role)
    name = bold(side.name)
    if seen.defences and not seen.can_throw:
        return f"Choose the defence of {name} and press Lock in. The bot throws for this side."
    if seen.defences:
        first = "Choose a defence" if seen.selected is None else "Keep or change the defence"
        return f"{first} for {name}, then throw 0 to 5 fingers.\n{_LOCK_IN}"
    if side.thrown:
        return f"🔒 The throw of {name} is sealed. Another number replaces it until the outcome."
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
    if role is Role.INITIATOR and seen.view.levels and not seen.view.challenge:
        extras.append(Button("Object", Press.OBJECT(contest_id)))
    return [*rows, [*extras, Button("Yield", Press.ASK_YIELD(contest_id, role))]]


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
    cost = f" and takes {contest.weapon.damage}" if hurt and contest.weapon else ""
    buttons = [
        Button("Yield", Press.YIELD(contest.id, seen.role), DANGER),
        Button("Back", Press.OPEN(contest.id, True)),
    ]
    name = bold(seen.view.side(seen.role).name)
    return Message(f"Yield? {name} loses the contest without a throw{cost}.", [buttons])


def skill_question(question: SkillQuestion) -> Message:
    draft_id = question.draft_id
    near = [
        Button(stance_label(stance), Press.PLAY_SKILL(draft_id, Basis.LISTED, index), PRIMARY)
        for index, stance in enumerate(question.near)
    ]
    label = f"Play it at {question.unlisted.level.label}"
    others = [Button(label, Press.PLAY_SKILL(draft_id, Basis.UNLISTED))]
    if question.can_claim:
        others.append(Button("Claim GLOBAL (FAIR)", Press.PLAY_SKILL(draft_id, Basis.GLOBAL)))
    meant = " or ".join(bold(stance.skill) for stance in question.near)
    content = (
        f"{bold(question.character.name)} has no skill called “{escape(question.typed)}”. "
        f"{f'Did you mean {meant}? ' if meant else ''}Nothing is declared yet."
    )
    return Message(content, [near, [*others, CANCEL]])


def attack_menu(menu: AttackMenu) -> Message:
    """One menu a weapon class, so that a first strike back is a single choice."""
    rows = [
        Menu(
            f"{weapon.title()} ({weapon.damage} Wound Points)",
            Press.STRIKE_WITH(menu.contest_id, weapon),
            _skill_options(menu.skills),
        )
        for weapon in Weapon
    ]
    question = f"How does {bold(menu.character.name)} strike back at {bold(menu.target.name)}?"
    return Message(f"{question} Pick the skill under its kind of weapon.", rows)


def skill_menu(menu: SkillMenu, custom_id: str) -> Message:
    content = f"Which skill does {bold(menu.character.name)} use?"
    return Message(content, [Menu("Choose a skill", custom_id, _skill_options(menu.skills))])


def _skill_options(skills: Sequence[Stance]) -> list[Option]:
    return [Option(stance_label(stance), stance.skill) for stance in skills]
