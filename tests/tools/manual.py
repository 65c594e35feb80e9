"""Write the generated pages of the manual: python -m tests.tools.manual"""

import asyncio
from importlib.resources import files
from pathlib import Path

from discord.app_commands import Command

from bot.client import create_bot
from bot.settings import Settings

DOCS = Path(__file__).parents[2] / "docs"
NOTICE = "<!-- Generated from {} by `python -m tests.tools.manual`. -->\n"


def _section(command):
    shown = (p.name if p.required else f"[{p.name}]" for p in command.parameters)
    yield f"\n## /{' '.join([command.qualified_name, *shown])}\n"
    in_dms = (command.root_parent or command).allowed_contexts is None
    yield command.description + (" Also works in the bot's DM." if in_dms else "")
    if command.parameters:
        yield ""
    for option in command.parameters:
        values = ", ".join(f"`{choice.value}`" for choice in option.choices)
        if option.max_value:
            values = f"{option.min_value} to {option.max_value:,}"
        yield f"- `{option.name}`: {option.description}" + (f" ({values})" if values else "")


async def pages():
    bot = create_bot(Settings(_env_file=None))
    await bot.add_cogs()
    commands = [command for command in bot.tree.walk_commands() if isinstance(command, Command)]
    lines = [line for command in commands for line in _section(command)]
    heading = "# Commands\n\nOptions in brackets may be left out."
    return {
        "commands.md": NOTICE.format("the command tree") + "\n".join([heading, *lines, ""]),
        "rules.md": NOTICE.format("data/rules.md")
        + (files("data") / "rules.md").read_text("utf-8"),
    }


if __name__ == "__main__":
    for name, text in asyncio.run(pages()).items():
        (DOCS / name).write_text(text, "utf-8")
