"""Practice bouts, drills, odds and statistics."""
