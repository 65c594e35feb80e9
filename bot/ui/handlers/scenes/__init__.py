"""Scenes and their records."""
