"""Files and typed sheets: what was read of them, correcting that, and saving it."""
