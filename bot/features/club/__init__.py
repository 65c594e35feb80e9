"""Other people's characters: a club's file, claims, transfers and review."""
