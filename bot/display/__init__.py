"""What the bot shows, as plain values and text. Nothing here knows of Discord."""
