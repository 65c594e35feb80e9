"""Killing: a stated intent, a window to intervene, and a separate blow."""
