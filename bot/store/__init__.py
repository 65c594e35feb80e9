"""The SQLite database: transactions, migrations, backups and the tables that features share."""
