"""The private questions asked before a contest is declared, and the answer to /orders."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.core.skills import SkillMenu
from bot.display.message import CANCEL, PRIMARY, Button, Menu, Message, Option, Row
from bot.display.paging import Page
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, plain
from bot.features.contests.actions.availability import CharacterMenu
from bot.features.contests.actions.declaring import AttackMenu, SkillQuestion
from bot.features.contests.actions.orders import NO_ORDERS, Orders
from bot.features.contests.screens import wording
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character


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
    own = Menu(
        "Use one of their skills", Press.PLAY_OWN_SKILL(draft_id), skill_options(question.listed)
    )
    return Message(content, [near, own, [*others, CANCEL]])


def attack_menu(menu: AttackMenu) -> Message:
    """Ask how to strike back, with a menu of skills for each weapon so that one pick is enough."""
    rows = [
        Menu(
            f"{weapon.title()} ({weapon.damage} Wound Points)",
            Press.STRIKE_WITH(menu.contest_id, weapon),
            skill_options(menu.skills),
        )
        for weapon in Weapon
    ]
    question = f"How does {bold(menu.character.name)} strike back at {bold(menu.target.name)}?"
    return Message(f"{question} Pick the skill under its kind of weapon.", rows)


def skill_menu(menu: SkillMenu, custom_id: str, *notes: str | None) -> Message:
    content = lines(*notes, f"Which skill does {bold(menu.character.name)} use?")
    return Message(content, [Menu("Choose a skill", custom_id, skill_options(menu.skills))])


def character_menu(menu: CharacterMenu, custom_id: Callable[..., str], number: int) -> Message:
    """Ask which character acts, on page `number`. The menu reuses the pressed button's id."""
    page = Page(menu.characters, number)
    options = [Option(character.name, character.id) for character in page.items]
    rows: list[Row] = [Menu("Choose a character", custom_id(), options), page.buttons(custom_id)]
    return Message(lines("With which character?", page.place), rows)


def skill_options(skills: Sequence[Stance]) -> list[Option]:
    return [Option(stance_label(stance), stance.skill) for stance in skills]


@lru_cache(maxsize=1024)
def stance_label(stance: Stance) -> str:
    return plain(wording.with_level(stance, stance.counts_as))


def defence_options(defences: Sequence[Stance], selected: int | None = None) -> list[Option]:
    return [
        Option(stance_label(stance), index, selected=index == selected)
        for index, stance in enumerate(defences)
    ]


def standing_orders(given: Orders) -> str:
    answered, waiting = counted(given.answered, "attack"), counted(given.waiting, "contest")
    return lines(
        f"**Standing orders** of {bold(given.character.name)}",
        orders(given.character),
        f"They have also met {answered} already waiting." if given.answered else None,
        f"The defence already named stands in {counted(given.kept, 'attack')}."
        if given.kept
        else None,
        f"You are still awaited in {waiting}: see `/pending`." if given.waiting else None,
        f"-# Change them with `/orders`; the defence “{NO_ORDERS}” ends them.",
    )


def orders(character: Character) -> str:
    """Say in a sentence what a character's standing orders are."""
    if not character.standing_defence:
        return "None: you are asked for each defence."
    throws = "the bot throws" if character.auto_throw else "you still throw"
    defends = f"Defends against attacks with {escape(character.standing_defence)}"
    return f"{defends}." if character.npc else f"{defends}, and {throws}."
