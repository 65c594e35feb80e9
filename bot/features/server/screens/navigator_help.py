"""Every command that a Navigator needs, by what it is for."""

from collections.abc import Callable, Mapping

from bot.ui.message import Button, Message
from bot.ui.presses import Press
from bot.ui.text import lines

MARK = "Navigator:"
# A command goes where its whole name is listed, or else its first word, or else under OTHER.
PURPOSES = {
    "Run a scene": ("scene",),
    "Play the NPCs": ("npc",),
    "Set obstacles and edges": ("challenge", "check", "navigator edge"),
    "Wound and heal": ("navigator heal", "navigator wound", "navigator slay", "navigator revive"),
    "Rule and correct": ("pending", "navigator"),
    "Look after dossiers": ("navigator review", "dossier"),
    "Set up the server": ("setup",),
}
OTHER = "More"
# Not for Navigators alone, but they do more for one.
SHARED = (
    *("pending", "setup"),
    *(f"dossier {verb}" for verb in ("import", "edit", "export", "print", "transfer", "retire")),
)


def purpose(command: str) -> str:
    listed = {name: title for title, names in PURPOSES.items() for name in names}
    return listed.get(command) or listed.get(command.partition(" ")[0], OTHER)


def page(link: Callable[[str], str], descriptions: Mapping[str, str]) -> Message:
    groups: dict[str, list[str]] = {title: [] for title in (*PURPOSES, OTHER)}
    for command, description in descriptions.items():
        if description.startswith(MARK) or command in SHARED:
            groups[purpose(command)].append(link(command))
    content = lines(
        *(f"**{title}**\n{' '.join(links)}" for title, links in groups.items() if links),
        "-# A Navigator has Manage Server, or the role chosen in `/setup`.",
    )
    return Message(content, [[Button("Back", Press.HELP())]])
