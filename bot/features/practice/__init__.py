"""Practice bouts, drills and odds."""
