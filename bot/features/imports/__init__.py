"""Importing sheets from a file or a form: previewing, correcting and saving what was read."""
