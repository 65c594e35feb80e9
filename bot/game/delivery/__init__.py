"""The messages that the bot owes, and how they went."""
