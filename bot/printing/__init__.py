"""Dossiers on paper: pocket cards for a live event."""
