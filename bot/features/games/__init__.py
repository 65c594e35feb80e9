"""A game in a file: loading it, taking its parts, running it and saving it."""
