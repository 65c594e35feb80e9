"""Settings, privacy, help, and what waits on a person."""
