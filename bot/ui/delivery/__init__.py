"""Sending, editing and deleting the messages that the bot owes."""
