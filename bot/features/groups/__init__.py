"""Joining, leaving and locking a group."""
