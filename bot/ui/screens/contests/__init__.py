"""A contest, from its declaration to its undoing."""
