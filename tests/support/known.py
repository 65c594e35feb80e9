"""Marking the test of a fault that is not fixed yet."""

import pytest

# Strict, so that whoever fixes the fault has to take the mark off.
unfixed = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known fault")
