"""How each thing looks: pure functions from a view of the state to a message."""
