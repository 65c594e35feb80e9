"""Standing orders keep play going, and never let one player fight a whole duel alone."""

from tests.support.known import unfixed


@unfixed
async def test_orders_answer_one_attack_from_each_player(table):
    await table.bob.run("orders", defence="Brawling", auto_throw=True)
    for _ in range(2):
        await table.ada.attack("Bob")
    assert table.points("Bob") == 5
