import re

from bot.client import create_bot
from bot.display.presses import Press
from bot.settings import Settings
from bot.sheets.reader import read_sheets
from tests.tools.manual import DOCS, pages

ROOT = DOCS.parent


async def test_the_generated_pages_are_current():
    for name, text in (await pages()).items():
        assert (DOCS / name).read_text("utf-8") == text, "run python -m tests.tools.manual"


async def test_every_command_that_a_page_or_a_message_names_exists():
    commands = re.findall(r"^## /([a-z ]+)", (await pages())["commands.md"], re.MULTILINE)
    roots = {command.split()[0] for command in commands}
    groups = {"dossier", "navigator", "npc", "privacy", "scene"}
    known = {" ".join(command.split()[:2]) for command in commands}
    for path in [ROOT / "README.md", *DOCS.glob("*.md"), *(ROOT / "bot").rglob("*.py")]:
        for root, sub in re.findall(
            r"(?<=[ `\"])/([a-z]+)\b(?!/)( [a-z]+)?", path.read_text("utf-8")
        ):
            assert root in roots, (path, root)
            assert root not in groups or not sub or root + sub in known, (path, root + sub)


def test_the_sample_sheets_in_the_manual_load():
    player, npc = re.findall(
        r"```\n(Name:.*?)```", (DOCS / "sheets.md").read_text("utf-8"), re.DOTALL
    )
    assert read_sheets(player).problems == read_sheets(npc, npc=True).problems == []


def test_every_control_has_a_handler():
    assert set(create_bot(Settings(_env_file=None)).router.handlers) == set(Press)
