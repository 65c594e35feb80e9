"""Shipped files: SQL migrations, ready-made dossiers, skill suggestions and rule topics."""
