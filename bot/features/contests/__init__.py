"""A contest from its declaration to its outcome, with its cards, prompts and ledger entries."""
