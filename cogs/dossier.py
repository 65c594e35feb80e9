"""/dossier."""

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.game.characters import dossiers, registering
from bot.game.characters.registering import NameTaken, Purpose, Submission
from bot.game.characters.templates import templates
from bot.ui.handlers.characters import building
from bot.ui.handlers.characters.dossiers import roster, upload
from bot.ui.screens.characters import registering as screen
from bot.ui.screens.characters.dossiers import exported, now_active, retired, show
from cogs import completion
from cogs.options import Interaction, OneOf, in_servers, reply_to

_TEMPLATES = OneOf({key: (f"{s.vocation}: {s.name}", key) for key, s in templates().items()})
_WHICH = "Which of yours, if not the active one"


@in_servers
class Dossier(commands.GroupCog, name="dossier", description="Your characters"):
    @app_commands.command(description="Make a character step by step, or carry on with one.")
    async def build(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await building.begin(reply)

    @app_commands.command(description="Make a character: type a sheet, or pick a template.")
    @app_commands.describe(template="A ready-made character to play at once")
    async def new(
        self, interaction: Interaction, template: Transform[str, _TEMPLATES] | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            if template is None:
                await reply.form(screen.sheet_form(Submission("", Purpose.NEW)))
                return
            result = await reply.write(registering.from_template, template)
            if isinstance(result, NameTaken):
                await reply.form(screen.name_form(template, result))
            else:
                await reply.private(screen.answer(result))

    @app_commands.command(name="import", description="Load or update characters from a text file.")
    @app_commands.describe(file="One or more sheets, each starting at Name:")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with reply_to(interaction) as reply:
            await upload(reply, file, Purpose.IMPORT)

    @app_commands.command(description="See a dossier. Of other people's you see only the wounds.")
    @app_commands.describe(character="Whose, if not your active one", public="Show the channel")
    @app_commands.autocomplete(character=completion.anyone)
    async def show(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        async with reply_to(interaction) as reply:
            dossier = await reply.read(dossiers.show, character, public)
            await (reply.public if public else reply.private)(show(dossier, publicly=public))

    @app_commands.command(description="Change a sheet. Wounds and open contests stay as they are.")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=completion.own)
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.form(screen.edit_form(await reply.read(dossiers.mine, character)))

    @app_commands.command(name="list", description="List your characters and their wounds.")
    @app_commands.describe(everyone="List every character on the server")
    async def list_characters(self, interaction: Interaction, everyone: bool = False) -> None:
        async with reply_to(interaction) as reply:
            await roster(reply, everyone)

    @app_commands.command(description="Choose your active character, or bring back a retired one.")
    @app_commands.describe(character="Which of yours")
    @app_commands.autocomplete(character=completion.own)
    async def use(self, interaction: Interaction, character: str) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(now_active(await reply.write(registering.use, character)))

    @app_commands.command(description="Get a sheet as a text file that imports again.")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=completion.own)
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(exported(await reply.read(dossiers.mine, character)))

    @app_commands.command(description="Take a character out of play. Nothing is deleted.")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=completion.own)
    async def retire(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(retired(await reply.write(dossiers.retire, character)))
