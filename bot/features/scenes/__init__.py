"""Scenes: starting one, its board, and its ending."""
