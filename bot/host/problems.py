"""The errors that the person who hosts the bot has to put right."""

PORTAL = "https://discord.com/developers/applications"


class HostingProblem(Exception):
    """Something for the host to put right, in a sentence."""


class TokenRejected(HostingProblem):
    """Discord refused the bot's token, so the host must get a new one."""
