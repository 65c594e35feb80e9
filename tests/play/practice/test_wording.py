"""Practice drops no option in silence, and says what it means."""

import pytest


@pytest.mark.parametrize("dossier", [{"character": "Ada"}, {"skill": "Saber"}])
@pytest.mark.parametrize("level", ["none", "great"])
async def test_a_level_and_a_dossier_exclude_each_other(table, dossier, level):
    assert "Leave out level" in await table.ada.run("practice", level=level, **dossier)
    assert table.query("SELECT * FROM bouts") == []


@pytest.mark.parametrize("bot", ["steady", "reader"])
async def test_so_do_a_friend_and_a_bot(empty, bot):
    refusal = await empty.ada.run("practice", friend=empty.bob.member, bot=bot)
    assert "either friend or bot" in refusal
    assert empty.posts() == []


@pytest.mark.parametrize(
    ("fingers", "hand"), [(0, "no fingers"), (1, "1 finger"), (3, "3 fingers")]
)
async def test_a_habit_reads_as_a_sentence(empty, fingers, hand):
    ada, tells = empty.ada, []
    bout = await ada.run_in_dm("practice", bot="reader")
    for number in range(60):
        if "Rematch" in bout.labels:
            await ada.press(bout, "Rematch")
        await ada.press(bout, 5 if number % 6 == 1 else fingers)
        tells.append(bout.text)
    assert all("No habit to read yet" in tell for tell in tells[:4])
    assert f"you show {hand} in 2 of 2 throws, where chance gives less than 1" in tells[4]
    habit = f"you show {hand} 84% of the time, where chance gives 17%."
    assert habit in await ada.run_in_dm("stats")


async def test_a_bout_that_a_friend_erased_is_said_to_be_gone(empty):
    bout = await empty.ada.run("practice", friend=empty.bob.member)
    await empty.bob.press(await empty.bob.run("privacy delete"), "Delete my data")
    assert "no longer on record" in await empty.ada.press(bout, 1)
