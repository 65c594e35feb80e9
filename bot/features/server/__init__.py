"""What serves every feature: /setup, /help, /pending, /stats and autocomplete."""
