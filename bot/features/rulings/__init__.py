"""A Navigator's rulings, undo, and direct wounds, heals and edges."""
