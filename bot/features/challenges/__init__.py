"""Obstacles that players attempt, and checks that each meets alone."""
