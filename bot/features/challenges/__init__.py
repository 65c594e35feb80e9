"""Challenges, which players attempt with helpers, and checks, which each character meets alone."""
