"""NPCs: adding, changing and removing them, and sending them in rounds."""
