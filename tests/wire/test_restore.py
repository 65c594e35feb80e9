"""Going back to a backup, against the loopback Discord."""

from tests.wire import test_delivery
from tests.wire.duellists import DEFENDER
from tests.wire.episodes import remaining
from tests.wire.people import until
from tests.wire.test_delivery import drained, ending
from tests.wire.test_process import ATTACK, finished

duel = test_delivery.duel


async def test_an_outcome_untried_at_the_backup_is_not_posted_again(duel):
    bot, place = duel.bot, duel.place
    record = await duel.attacker.run(place, "attack", **ATTACK)
    card, prompt = await until(record, lambda: record.results[1:] and record.results, 20)
    await duel.attacker.press(prompt, 1)
    (defence,) = (await duel.defender.press(card, "Respond")).results
    await duel.defender.pick(defence, "Parry")
    await drained(duel)
    # The outcome queues behind an earlier message.
    place.stalled = True
    await duel.attacker.press(card, "Respond")
    for ruling in ("initiator_down", "defender_wins"):
        await duel.navigator.run(place, "navigator rule", ruling=ruling)
    assert (await finished(bot, "backup", "copy"))[0] == 0
    assert bot.query("SELECT 1 FROM posts WHERE state = 'due' AND tried_at IS NULL")
    assert not ending(duel, "Outcome of contest 1")
    place.stalled = False
    await drained(duel)
    (outcome,) = ending(duel, "Outcome of contest 1")

    await bot.kill()
    assert (await finished(bot, "restore", "copy"))[0] == 0
    duel.discord.world.age(3600)
    await bot.start()
    await drained(duel)
    assert [message["id"] for message in ending(duel, "Outcome of contest 1")] == [outcome["id"]]


async def test_an_erased_person_is_gone_before_the_next_start(duel):
    bot, place = duel.bot, duel.place
    await duel.attacker.run(place, "attack", **ATTACK)
    await drained(duel)
    assert (await finished(bot, "backup", "copy"))[0] == 0
    (question,) = (await duel.defender.run(place, "privacy delete")).results
    await duel.defender.press(question, "Delete my data")
    await drained(duel)
    assert len(ending(duel, "Outcome of contest 1")) == 1

    await bot.kill()
    assert (await finished(bot, "restore", "copy"))[0] == 0
    assert not remaining(bot.database, [DEFENDER.encode()])
    duel.discord.world.age(3600)
    await bot.start()
    await drained(duel)
    assert len(ending(duel, "Outcome of contest 1")) == 1
