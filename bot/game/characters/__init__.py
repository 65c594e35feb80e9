"""Dossiers, their review, NPCs, orders and wounds."""
