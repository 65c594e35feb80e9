"""/npc: adding, changing and removing NPCs, and attacking with them."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.core.context import Context
from bot.features.characters.actions import dossiers
from bot.features.characters.actions.registering import SavesAs, Submission
from bot.features.characters.screens import files
from bot.features.characters.screens import registering as screen
from bot.features.imports.handlers import upload
from bot.features.npcs import screens
from bot.features.npcs.actions import npcs as game_npcs
from bot.features.npcs.actions import removal, rounds
from bot.features.npcs.actions.npcs import Changes
from bot.features.npcs.handlers import npc_roster, show_sending
from bot.features.npcs.screens import removal as removal_screen
from cogs import completion
from cogs.options import Interaction, LevelOption, Points, WeaponOption, in_servers, reply_to

_SEVERAL = "An NPC, all those added under one name, or a list with commas"
_HIDDEN = "Keep them from the players until they act or you reveal them"


@in_servers
class Npc(commands.GroupCog, name="npc", description="Navigator: characters that the bot plays"):
    @app_commands.command(description="Navigator: add NPCs of one level, or copies of an NPC.")
    @app_commands.describe(
        name="Several get numbers: Thug 1, Thug 2",
        level="Their level in every skill. Without it, the NPC of that name is copied",
        count="How many",
        points="Wound Points. Default: 10, or the original's",
        like="An NPC whose sheet and portrait they copy",
        hidden=_HIDDEN,
    )
    @app_commands.autocomplete(like=completion.npcs)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        level: LevelOption | None = None,
        count: Range[int, 1, 200] = 1,
        points: Points | None = None,
        like: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            added = await reply.write(game_npcs.add_from, name, level, count, points, like, hidden)
            await reply.private(screens.added(added))

    @app_commands.command(
        name="import", description="Navigator: load NPCs with sheets of their own."
    )
    @app_commands.describe(file="One or more sheets. Leave it out to type one", hidden=_HIDDEN)
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment | None = None, hidden: bool = False
    ) -> None:
        purpose = SavesAs.HIDDEN_NPC if hidden else SavesAs.NPC
        async with reply_to(interaction) as reply:
            await reply.read(Context.require_navigator)
            if file:
                await upload(reply, file, purpose)
            else:
                await reply.form(screen.sheet_form(Submission("", purpose)))

    @app_commands.command(description="Navigator: change NPCs. With only a name, edit the sheet.")
    @app_commands.describe(
        name=_SEVERAL,
        level="Their level in every unlisted skill",
        defence="Their standing defence against attacks",
        points="Their Wound Points when unhurt",
        manual="Choose their defences and throws yourself",
    )
    @app_commands.autocomplete(name=completion.npcs, defence=completion.npc_skills)
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        level: LevelOption | None = None,
        defence: str | None = None,
        points: Points | None = None,
        manual: bool | None = None,
    ) -> None:
        changes = Changes(level, defence, points, manual)
        async with reply_to(interaction) as reply:
            if changes != Changes():
                await reply.private(screen.saved(await reply.write(game_npcs.edit, name, changes)))
                return
            await reply.form(screen.edit_form(await reply.read(game_npcs.one, name)))

    @app_commands.command(description="Navigator: get NPCs' sheets as a file that imports again.")
    @app_commands.describe(name=f"{_SEVERAL}. Default: all")
    @app_commands.autocomplete(name=completion.npcs)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        async with reply_to(interaction) as reply:
            chosen = await reply.read_long(dossiers.npcs, name)
            await reply.private(await reply.in_process(files.npc_sheets, chosen))

    @app_commands.command(name="list", description="Navigator: list the NPCs and their wounds.")
    async def list_npcs(self, interaction: Interaction) -> None:
        async with reply_to(interaction) as reply:
            await npc_roster(reply)

    @app_commands.command(description="Navigator: remove NPCs. What they did stays on record.")
    @app_commands.describe(name=_SEVERAL)
    @app_commands.autocomplete(name=completion.npcs)
    async def remove(self, interaction: Interaction, name: str) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(removal_screen(await reply.write(removal.remove, name)))

    @app_commands.command(description="Navigator: bring back removed NPCs, wounds included.")
    @app_commands.describe(name="A removed NPC, or all those added under one name")
    @app_commands.autocomplete(name=completion.removed_npcs)
    async def restore(self, interaction: Interaction, name: str) -> None:
        async with reply_to(interaction) as reply:
            await reply.private(screens.restored(await reply.write(removal.restore, name)))

    @app_commands.command(description="Navigator: show hidden NPCs to the players.")
    @app_commands.describe(name=_SEVERAL)
    @app_commands.autocomplete(name=completion.hidden_npcs)
    async def reveal(self, interaction: Interaction, name: str) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(game_npcs.reveal, name)

    @app_commands.command(
        description="Navigator: send NPCs, new ones too, at targets that you choose."
    )
    @app_commands.describe(
        weapon="What they attack with",
        npcs=f"{_SEVERAL}. Default: the scene's",
        skill="The skill they use, if not their last",
        target="Whom they attack, at once: names with commas, or everyone",
        level="Make any of them that do not exist yet, at this level",
    )
    @app_commands.autocomplete(
        npcs=completion.npcs, skill=completion.npc_skills, target=completion.several
    )
    async def attack(
        self,
        interaction: Interaction,
        weapon: WeaponOption,
        npcs: str | None = None,
        skill: str | None = None,
        target: str | None = None,
        level: LevelOption | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            run = reply.post_apart if target else reply.write
            await show_sending(reply, await run(rounds.attack, weapon, npcs, skill, target, level))
