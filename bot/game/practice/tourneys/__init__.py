"""Practice nights. Like all practice, they touch no wound and no ledger."""
