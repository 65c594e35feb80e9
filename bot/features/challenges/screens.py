"""A challenge's card and Attempt menu, and the questions asked while an obstacle is set."""

from dataclasses import replace
from functools import partial

from bot.display.message import CANCEL, PRIMARY, Button, Menu, Message, Option
from bot.display.presses import Press
from bot.display.text import bold, counted, duration, escape, lines, names
from bot.features.challenges.actions.challenges import AttemptMenu, ChallengeView
from bot.features.challenges.actions.setting import KEEP, UnknownSkill, WhatTheyBring
from bot.features.contests.screens.questions import skill_menu


def card(view: ChallengeView) -> Message:
    challenge, ending = view.challenge, view.mark
    tried = counted(view.attempts, "attempt")
    if challenge.minutes:
        tried += f", {duration(view.total_minutes)} in all"
    if not view.open:
        state = "overcome" if view.overcome else "failed" if view.failed else "closed"
        return Message(f"-# {escape(challenge.name)}: {state} ({tried}) · {ending}")
    terms = [f"🔧 {bold(challenge.name)}", f"{challenge.level.label} to beat"]
    terms += [f"needs {escape(challenge.skill)}"] if challenge.skill else []
    terms += [duration(challenge.minutes)] if challenge.minutes else []
    terms += ["one try"] if challenge.one_try else []
    helpers = names(helper.name for helper in view.helpers)
    attempting = names(character.name for character in view.attempting)
    invitation = "Helpers press Assist; then one of you attempts it."
    content = lines(
        " · ".join(terms),
        f"Assisting: {helpers}" if helpers else invitation,
        f"So far: {tried}." if view.attempts else None,
        f"Cannot help now: {names(c.name for c in view.unable)}" if view.unable else None,
        f"⏳ Making an attempt: {attempting}" if view.attempting else None,
        f"-# {ending}",
    )
    buttons = [
        Button("Attempt", Press.ATTEMPT(challenge.id), PRIMARY),
        Button("Assist", Press.ASSIST(challenge.id, True)),
        *([Button("Leave", Press.ASSIST(challenge.id, False))] if helpers or view.unable else []),
        Button("Close", Press.CLOSE_CHALLENGE(challenge.id)),
    ]
    return Message(content, [buttons])


def attempt_menu(menu: AttemptMenu) -> Message:
    helpers = names(helper.name for helper in menu.helpers)
    needed = menu.challenge.skill
    custom_id = Press.ATTEMPT_WITH(menu.challenge.id, menu.version, menu.skills.character.id)
    return skill_menu(
        menu.skills,
        custom_id,
        "That menu was out of date, so nothing is attempted yet." if menu.outdated else None,
        f"Assisting: {helpers}" if helpers else "Nobody assists.",
        f"**This is the only try, for everyone.** It is {menu.challenge.level.label} to beat."
        if menu.challenge.one_try
        else None,
        f"It needs {escape(needed)}. Another skill has to make sense to an onlooker."
        if needed and len(menu.skills.skills) > 1
        else None,
    )


def unknown_skill(asked: UnknownSkill) -> Message:
    obstacle, use = asked.obstacle, partial(Press.OBSTACLE_SKILL, asked.draft_id)
    offered = list(enumerate(obstacle.offered or ()))
    near = [Button(skill, use(place), PRIMARY) for place, skill in offered[: asked.near]]
    meant = " or ".join(bold(button.label) for button in near)
    who = "you choose what each brings" if obstacle.secret else "each brings a skill of their own"
    content = (
        f"Nobody there has a skill called “{escape(obstacle.skill or '')}”. "
        f"{f'Did you mean {meant}? ' if meant else ''}If you keep it, {who}. Nothing is set yet."
    )
    menu = Menu("Use one that they have", use(), [Option(skill, place) for place, skill in offered])
    return Message(content, [near, menu, [Button("Keep it", use(KEEP)), CANCEL]])


def what_they_bring(asked: WhatTheyBring) -> Message:
    character, bring = asked.menu.character, partial(Press.OBSTACLE_BRING, asked.draft_id)
    lacks = f"🤫 {bold(character.name)} has no {escape(asked.obstacle.skill or '')}."
    shown = skill_menu(asked.menu, bring(character.id), lacks)
    rest = Button(f"No Skill for all {asked.others + 1}" if asked.others else "No Skill", bring())
    return replace(shown, rows=[*shown.rows, [rest, CANCEL]])
