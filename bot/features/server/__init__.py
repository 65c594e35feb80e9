"""What serves every feature: /setup, /help, /pending and autocomplete."""
