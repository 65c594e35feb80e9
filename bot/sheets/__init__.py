"""Dossiers as text: reading what people type, and writing the canonical form."""
