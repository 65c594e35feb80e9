"""Dossiers: making, editing, showing and printing them."""
