"""A bare discord.py bot that makes the same Discord calls, with no game and no database."""

import os

import discord
from discord import app_commands, ui

SKILLS = ["Parry GOOD", *(f"Skill {number} FAIR" for number in range(12))]
WORDS = "⚔️ **Lucan Thistlewood** attacks **Captain Odile Marchbanks** with Saber, incapacitating."

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True),
    allowed_mentions=discord.AllowedMentions.none(),
    max_messages=None,
    shard_count=1,
)
tree = app_commands.CommandTree(client)
navigator = app_commands.Group(name="navigator", description="Navigator")
tree.add_command(navigator)
cards = {}


def view(*labels, side="", menu=False):
    drawn = ui.View(timeout=None)
    if menu:
        options = [discord.SelectOption(label=skill) for skill in SKILLS]
        drawn.add_item(ui.Select(custom_id="menu:", options=options))
    for label in labels:
        drawn.add_item(ui.Button(label=label, custom_id=f"{label}:{side}"))
    drawn.stop()
    return drawn


def prompt(side):
    return view(*"012345", "Yield", side=side, menu=side == "defender")


async def suggest(_: discord.Interaction, typed: str):
    return [app_commands.Choice(name=skill, value=skill) for skill in SKILLS[: 2 if typed else 13]]


async def declare(interaction):
    sent = await interaction.response.send_message(WORDS * 2, view=view("Respond", "Rule"))
    cards[interaction.channel_id] = interaction.followup, sent.message_id
    await interaction.followup.send(WORDS * 2, view=prompt("initiator"), ephemeral=True)


@tree.command()
@app_commands.autocomplete(target=suggest, skill=suggest)
async def attack(interaction: discord.Interaction, target: str, skill: str, weapon: str):
    await declare(interaction)


@navigator.command()
@app_commands.autocomplete(character=suggest)
async def heal(interaction: discord.Interaction, character: str):
    await interaction.response.send_message(WORDS)


@client.event
async def on_interaction(interaction):
    if interaction.type is not discord.InteractionType.component:
        return
    label, side = interaction.data["custom_id"].split(":")
    response = interaction.response
    if label == "Again":
        await declare(interaction)
    elif label == "Respond":
        await response.send_message(WORDS * 2, view=prompt("defender"), ephemeral=True)
    elif label == "menu":
        await response.edit_message(content=WORDS * 2, view=prompt("defender"))
    elif side == "initiator":
        await response.edit_message(content=WORDS * 2, view=prompt(side))
        token, card_id = cards[interaction.channel_id]
        await token.edit_message(
            card_id, content=f"{WORDS} has thrown", view=view("Respond", "Rule")
        )
    else:
        await response.edit_message(content=WORDS, view=None)
        token, card_id = cards.pop(interaction.channel_id)
        outcome = discord.Embed(description=WORDS * 3).set_footer(text="Contest 1 · Record 2")
        buttons = view("Strike back", "Again", "Rule")
        await interaction.channel.send(WORDS, embed=outcome, view=buttons)
        await token.edit_message(card_id, content=WORDS, view=None)


def main():
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
