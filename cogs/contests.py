"""/attack, /contest, /finish, /treat, /challenge and /check."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.care import actions as care
from bot.features.challenges.actions.challenges import Terms
from bot.features.challenges.handlers import set_challenge, set_check
from bot.features.contests.handlers import declare
from bot.features.killing import actions as killing
from cogs import completion
from cogs.options import Interaction, LevelOption, Prose, WeaponOption, in_servers, reply_to

_CHARACTER = "Who acts, if not your active character"
_CLUE = "What those who succeed can read"
_DESCRIPTIONS = {
    "target": "The character who defends",
    "skill": "The skill you use",
    "character": _CHARACTER,
    "action": "What you do, in your own words",
    "group": "Let others join before it is locked in",
}
_COMPLETERS = {
    "target": completion.standing,
    "skill": completion.skills,
    "character": completion.declaring,
}


class Contests(commands.Cog):
    @app_commands.command(description="Attack a character. A hit wounds.")
    @in_servers
    @app_commands.describe(weapon="Blades and guns are deadly; fists and clubs incapacitate")
    @app_commands.describe(**_DESCRIPTIONS)
    @app_commands.autocomplete(**_COMPLETERS)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        skill: str,
        weapon: WeaponOption,
        character: str | None = None,
        action: str | None = None,
        group: bool = False,
    ) -> None:
        async with reply_to(interaction) as reply:
            await declare(reply, target, skill, weapon, character, action, group)

    @app_commands.command(description="Pit a skill against a character, without wounds.")
    @in_servers
    @app_commands.describe(secret="Post nothing, and keep it from the target", **_DESCRIPTIONS)
    @app_commands.autocomplete(**_COMPLETERS)
    async def contest(
        self,
        interaction: Interaction,
        target: str,
        skill: str,
        character: str | None = None,
        action: str | None = None,
        group: bool = False,
        secret: bool = False,
    ) -> None:
        async with reply_to(interaction) as reply:
            await declare(reply, target, skill, None, character, action, group, secret)

    @app_commands.command(description="State your intent to kill an unconscious character.")
    @in_servers
    @app_commands.describe(target="The unconscious character", character=_CHARACTER)
    @app_commands.autocomplete(target=completion.fallen, character=completion.playable)
    async def finish(
        self, interaction: Interaction, target: str, character: str | None = None
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(killing.state_intent, target, character)

    @app_commands.command(description="Ask to treat a wounded or unconscious character.")
    @in_servers
    @app_commands.describe(
        target="The patient", skill="Default: your best medical skill", character=_CHARACTER
    )
    @app_commands.autocomplete(
        **_COMPLETERS | {"target": completion.wounded, "character": completion.playable}
    )
    async def treat(
        self,
        interaction: Interaction,
        target: str,
        skill: str | None = None,
        character: str | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await reply.announce(care.ask, target, skill, character)

    @app_commands.command(description="Navigator: set an obstacle for players to attempt.")
    @in_servers
    @app_commands.describe(
        name="What stands in the way",
        level="How hard it is",
        minutes="Story time that an attempt takes",
        one_try="Allow a single attempt",
        skill="The skill that it needs. Default: any",
        clue=_CLUE,
    )
    @app_commands.autocomplete(skill=completion.any_skill)
    async def challenge(
        self,
        interaction: Interaction,
        name: str,
        level: LevelOption,
        minutes: Range[int, 1, 100_000] | None = None,
        one_try: bool = False,
        skill: str | None = None,
        clue: Prose | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await set_challenge(reply, Terms(name, minutes, one_try), level, skill, clue)

    @app_commands.command(description="Navigator: have each character meet a challenge alone.")
    @in_servers
    @app_commands.describe(
        skill="The skill that each one uses",
        level="How hard it is",
        characters="Names with commas, or everyone. Default: the players' characters in the scene",
        secret="The bot throws, and only you are told",
        clue=_CLUE,
    )
    @app_commands.autocomplete(skill=completion.any_skill, characters=completion.several)
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        level: LevelOption,
        characters: str | None = None,
        secret: bool = False,
        clue: Prose | None = None,
    ) -> None:
        async with reply_to(interaction) as reply:
            await set_check(reply, skill, level, characters, secret, clue)
