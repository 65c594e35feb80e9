"""The private answer to someone who has joined a group, with a menu of other skills."""

from bot.core.skills import SkillMenu
from bot.display.message import Menu, Message
from bot.display.presses import Press
from bot.display.text import bold, escape
from bot.features.contests.screens.questions import skill_options


def joined(contest_id: int, member: SkillMenu, skill: str | None = None) -> Message:
    name, custom_id = bold(member.character.name), Press.BRING(contest_id, member.character.id)
    told = f"{name} brings {escape(skill)}." if skill else f"{name} has joined."
    menu = Menu("Bring another skill, if it fits", custom_id, skill_options(member.skills))
    return Message(f"{told} Whoever brings the highest level leads and throws.", [menu])
