"""What goes wrong for a host."""

PORTAL = "https://discord.com/developers/applications"


class HostingProblem(Exception):
    """Something for the host to put right, in a sentence."""


class TokenRejected(HostingProblem):
    """A new token is the cure."""
