import pytest


@pytest.fixture(autouse=True)
def _no_errors_logged():
    """Some of these faults log one."""
