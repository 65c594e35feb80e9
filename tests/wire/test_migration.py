from tests.wire.migration import kill_migrations


async def test_a_killed_migration_is_finished_by_the_next_start(tmp_path):
    stages, broken = await kill_migrations(tmp_path, kills=3, seed=1, rows=50_000)
    assert broken == []
    assert stages["during the migration"]
