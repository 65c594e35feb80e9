"""A game as one Markdown file: reading it strictly, and writing it."""
