"""The game as pure functions and frozen values."""
