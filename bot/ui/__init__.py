"""State in, Discord message out; buttons and forms; delivery."""
