"""Turns: each standing character in a scene acts once or passes."""
