"""Play that touches no character."""
