"""A seeded random player that uses the real cogs, and the checks that watch it."""
