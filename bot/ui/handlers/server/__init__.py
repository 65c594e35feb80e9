"""Settings, privacy, the clock, and what waits on a person."""
