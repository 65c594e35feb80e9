"""A contest from its declaration to its outcome, and the message of each ledger entry."""
