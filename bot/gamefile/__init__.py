"""A game as one Markdown file: reading it, with only marked text for players, and writing it."""
