"""A bare discord.py bot that makes the same Discord calls, with no game and no database."""

import asyncio
import os

import discord
from discord import app_commands, ui

from tests.bench.mix import has_scene

SKILLS = ["Parry GOOD", *(f"Skill {number} FAIR" for number in range(12))]
WORDS = "⚔️ **Lucan Thistlewood** attacks **Captain Odile Marchbanks** with Saber, incapacitating."
BOARD_SECONDS = 10

client = discord.Client(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
)
tree = app_commands.CommandTree(client)
navigator = app_commands.Group(name="navigator", description="Navigator")
tree.add_command(navigator)
# By channel.
cards, first_throws, board_edits = {}, {}, {}
wounded, visited = set(), set()


def view(*labels, side="", menu=False):
    drawn = ui.View(timeout=None)
    if menu:
        options = [discord.SelectOption(label=skill) for skill in SKILLS]
        drawn.add_item(ui.Select(custom_id="menu:", options=options))
    for label in labels:
        drawn.add_item(ui.Button(label=label, custom_id=f"{label}:{side}"))
    drawn.stop()
    return drawn


def line(*labels):
    return {"content": WORDS, "view": view(*labels)}


def card(news=""):
    return {"content": WORDS * 2 + news, "view": view("Respond", "More")}


def prompt(side):
    controls = view(*"012345", "Yield", side=side, menu=side == "defender")
    return {"content": WORDS * 2, "view": controls}


def outcome():
    return {"content": WORDS * 3, "view": view("Strike back", "Again", "More")}


def redraw_board(channel):
    async def edit():
        await asyncio.sleep(BOARD_SECONDS)
        del board_edits[channel.id]
        board = ui.LayoutView(timeout=None).add_item(ui.Container(ui.TextDisplay(WORDS * 2)))
        await channel.get_partial_message(channel.id).edit(view=board)

    if has_scene(channel.guild.id) and channel.id not in board_edits:
        board_edits[channel.id] = asyncio.create_task(edit())


async def suggest(_: discord.Interaction, typed: str):
    return [app_commands.Choice(name=skill, value=skill) for skill in SKILLS[: 2 if typed else 13]]


async def declare(interaction):
    sent = await interaction.response.send_message(**card())
    cards[interaction.channel_id] = interaction.followup, sent.message_id
    await interaction.followup.send(**prompt("initiator"), ephemeral=True)
    if interaction.channel_id not in visited:
        # aester asks whether a defender whom it has not seen yet is still there.
        visited.add(interaction.channel_id)
        await interaction.guild.fetch_member(interaction.user.id + 1)


async def settle(interaction, theirs):
    await interaction.response.edit_message(**line("What waits on me"))
    channel = interaction.channel
    token, card_id = cards.pop(channel.id)
    first, mine = first_throws.pop(channel.id)
    if (mine + theirs) % 2 or mine == theirs:
        wounded.add(channel.id)
        redraw_board(channel)
    await first.edit_original_response(**line("What waits on me"))
    await channel.send(**outcome())
    await token.delete_message(card_id)


@tree.command()
@app_commands.autocomplete(target=suggest, skill=suggest)
async def attack(interaction: discord.Interaction, target: str, skill: str, weapon: str):
    await declare(interaction)


@navigator.command()
@app_commands.autocomplete(character=suggest)
async def heal(interaction: discord.Interaction, character: str):
    await interaction.response.send_message(**line())
    if interaction.channel_id in wounded:
        wounded.remove(interaction.channel_id)
        redraw_board(interaction.channel)


@client.event
async def on_interaction(interaction):
    if interaction.type is not discord.InteractionType.component:
        return
    label, side = interaction.data["custom_id"].split(":")
    response = interaction.response
    if label == "Again":
        await declare(interaction)
    elif label == "Respond":
        await response.send_message(**prompt("defender"), ephemeral=True)
    elif label == "menu":
        await response.edit_message(**prompt("defender"))
    elif side == "initiator":
        first_throws[interaction.channel_id] = interaction, int(label)
        await response.edit_message(**prompt(side))
        token, card_id = cards[interaction.channel_id]
        await token.edit_message(card_id, **card(" has thrown"))
    else:
        await settle(interaction, int(label))


def main():
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
