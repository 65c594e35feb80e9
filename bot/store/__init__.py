"""All SQL, transactions and migrations."""
