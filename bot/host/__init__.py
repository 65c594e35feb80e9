"""What a host needs around the bot: settings, the token, backups and checks."""
