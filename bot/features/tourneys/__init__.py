"""Practice nights: rounds of bouts, and drill races."""
