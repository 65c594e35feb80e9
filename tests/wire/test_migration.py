import pytest

from tests.wire.migration import kill_migrations


@pytest.mark.parametrize("old", [1, 2, 5])
async def test_a_killed_migration_is_finished_by_the_next_start(tmp_path, old):
    stages, broken = await kill_migrations(tmp_path, kills=3, seed=1, rows=50_000, old=old)
    assert broken == []
    assert stages["during the migration"]
