"""What the load, the seed and the baseline agree on. The baseline imports it, so it stays bare."""

SCENE_EVERY = 5


def has_scene(guild_id):
    """Such a table's board is an old message, with the same id as its channel."""
    return (guild_id >> 22) % SCENE_EVERY == 0
