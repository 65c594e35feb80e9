"""/dossier: making, showing, exporting and handing on characters."""

from importlib.util import find_spec

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.core.context import Refusal
from bot.display.text import bold
from bot.features.characters import handlers
from bot.features.characters.actions import dossiers
from bot.features.characters.actions.choices import templates
from bot.features.characters.actions.registering import SavesAs, Submission
from bot.features.characters.handlers import roster
from bot.features.characters.screens import files
from bot.features.characters.screens import registering as screen
from bot.features.characters.screens.dossiers import show, switched
from bot.features.club.actions import claims, ownership
from bot.features.club.actions.ownership import Question
from bot.features.club.handlers import player_of
from bot.features.club.screens import question, retired
from bot.features.imports.handlers import upload
from bot.ui.portraits import MOST_MEGABYTES, MOST_MEGAPIXELS
from bot.ui.voice import require_voice
from cogs import completion
from cogs.options import Interaction, OneOf, in_servers, reply_to

_TEMPLATES = OneOf({key: (f"{s.vocation}: {s.name}", key) for key, s in templates().items()})
_WHICH = "Which of yours, if not the active one. A Navigator may name anyone's"


@in_servers
class Dossier(commands.GroupCog, name="dossier", description="Your characters"):
    @app_commands.command(description="Make a character step by step, or carry on with one.")
    async def build(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await handlers.begin(reply)

    @app_commands.command(description="Make a character: type a sheet, or pick a template.")
    @app_commands.describe(template="A ready-made character to play at once")
    async def new(
        self, interaction: Interaction, template: Transform[str, _TEMPLATES] | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            if template is None:
                await reply.form(screen.sheet_form(Submission("", SavesAs.NEW)))
            else:
                await handlers.use_template(reply, template)

    @app_commands.command(name="import", description="Load or update characters from a file.")
    @app_commands.describe(
        file="Text, a Word document, or a spreadsheet (.xlsx, .ods or .csv)",
        club="Navigator: preview it, then save its characters for members to claim",
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, club: bool = False
    ) -> None:
        async with reply_to(interaction) as reply:
            await upload(reply, file, SavesAs.CLUB if club else SavesAs.IMPORT)

    @app_commands.command(description="See a dossier. Of other people's you see only the wounds.")
    @app_commands.describe(character="Whose, if not your active one", public="Show the channel")
    @app_commands.autocomplete(character=completion.anyone)
    async def show(
        self, interaction: Interaction, character: str | None = None, public: bool = False
    ) -> None:
        async with reply_to(interaction) as reply:
            if public and interaction.guild:
                await require_voice(reply)
            dossier = await reply.read(dossiers.show, character, public)
            await (reply.public if public else reply.private)(show(dossier, publicly=public))

    @app_commands.command(description="Change a sheet. Wounds and open contests stay as they are.")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=completion.managed)
    async def edit(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.form(screen.edit_form(await reply.read(dossiers.managed, character)))

    @app_commands.command(description="Give a character a portrait or, with no image, remove it.")
    @app_commands.describe(
        image=f"PNG, JPEG, WebP or GIF, up to {MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} megapixels",
        character="Which of yours, if not the active one. A Navigator may name an NPC or a band",
    )
    @app_commands.autocomplete(character=completion.portrayable)
    async def portrait(
        self,
        interaction: Interaction,
        image: discord.Attachment | None = None,
        character: str | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            if image:
                await handlers.upload(reply, image, character)
            else:
                await handlers.offer_removal(reply, character)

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
            await reply.private(switched(await reply.write(dossiers.use, character)))

    @app_commands.command(description="Get a sheet as a file that imports again.")
    @app_commands.describe(character=_WHICH, everyone="Navigator: every player's, as a spreadsheet")
    @app_commands.autocomplete(character=completion.managed)
    async def export(
        self, interaction: Interaction, character: str | None = None, everyone: bool = False
    ) -> None:
        async with reply_to(interaction) as reply:
            if not _for_everyone(character, everyone):
                await reply.private(files.sheet(await reply.write(dossiers.one, character)))
                return
            players, now = await reply.read_long(dossiers.as_they_stand)
            names = await reply.members(files.unnamed_players(players))
            message = await reply.in_process(files.spreadsheet, players, names, now)
            await reply.write(dossiers.note_export_of_everyone)
            await reply.private(message)

    @app_commands.command(name="print", description="Get pocket cards for a live event, as a PDF.")
    @app_commands.describe(character=_WHICH, everyone="Navigator: every player's character")
    @app_commands.autocomplete(character=completion.managed)
    async def print_cards(
        self, interaction: Interaction, character: str | None = None, everyone: bool = False
    ) -> None:
        async with reply_to(interaction) as reply:
            if find_spec("typst") is None:
                raise Refusal("The host's computer cannot print. /dossier export gives the sheet.")
            chosen = await reply.read_long(
                dossiers.to_print, character, _for_everyone(character, everyone)
            )
            await reply.private(await reply.in_process(files.pocket_cards, chosen))

    @app_commands.command(description="Take a character out of play. Nothing is deleted.")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=completion.managed)
    async def retire(self, interaction: Interaction, character: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(retired(await reply.write(ownership.retire, character)))

    @app_commands.command(description="Hand a character, with its wounds, to another player.")
    @app_commands.describe(
        character="Which of yours. A Navigator may name anyone's",
        to="Its new player. Without one it is unclaimed, and Navigators play it",
    )
    @app_commands.autocomplete(character=completion.managed)
    async def transfer(
        self, interaction: Interaction, character: str, to: discord.Member | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            player = player_of(to) if to else None
            if asked := await reply.announce(ownership.transfer, character, player):
                await reply.private(question(asked))

    @app_commands.command(description="Ask for a character that has no player.")
    @app_commands.describe(character="Which")
    @app_commands.autocomplete(character=completion.claimable)
    async def claim(self, interaction: Interaction, character: str) -> None:
        async with reply_to(interaction) as reply:
            claimed = await reply.announce(claims.claim, character)
            if isinstance(claimed, Question):
                await reply.private(question(claimed))
            elif not reply.announced:
                state = "is yours" if claimed.player_id else "is yours once a Navigator confirms"
                await reply.private(
                    f"{bold(claimed.name)}{', who is dead,' * claimed.dead} {state}."
                )


def _for_everyone(character: str | None, everyone: bool) -> bool:
    if character and everyone:
        raise Refusal("Give a character or everyone:true, not both.")
    return everyone
