"""Telling whether what someone was shown has changed since."""

from zlib import crc32


def fingerprint(shown: object) -> int:
    """Sum up plain values in a number that a control can carry."""
    return crc32(str(shown).encode())
