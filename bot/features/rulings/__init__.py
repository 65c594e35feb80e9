"""A Navigator's hand on the game: rulings, undo, wounds and edges."""
