import re

import pytest

from bot.core.outbox import BOARD_DELAY


def edits(table, number):
    requests = table.env.http_requests
    return sum(r.method == "PATCH" and f"Scene {number}" in str(r.json) for r in requests)


async def test_the_board_keeps_current_without_an_edit_per_press(table):
    board = await table.nav.run("scene start", name="Mutiny")
    assert "is running here" in await table.nav.run("scene start", name="Another")
    await table.exchange()
    await table.cy.attack("Ada")
    await table.wait(BOARD_DELAY + 1)
    assert edits(table, 1) == 1
    assert "\nBob · 5/10" in board
    assert "Waiting on Ada, Cy" in await table.bob.press(board, "Who is awaited?")


async def test_a_scene_covers_public_threads_only(table):
    await table.nav.run("scene start", name="Mutiny")
    public, private = await table.thread(), await table.thread(type=12)
    await table.ada.attack("Bob", where=public)
    await table.ada.attack("Cy", where=private)
    status = await table.ada.run("scene status", where=public)
    assert "Bob" in status
    assert "Cy" not in status
    assert "No scene" in await table.ada.run("scene status", where=private)


async def test_a_board_of_200_pages_in_private(table):
    board = await table.nav.run("scene start", name="Horde")
    await table.nav.run("npc add", name="~" * 60, level="fair", count=200)
    await table.wait(BOARD_DELAY + 1)
    page = await table.ada.press(board, "Next")
    while "Next" in page.labels:
        await table.ada.press(page, "Next")
    assert "~ 200" in page
    assert "Page 1 of 12" in board


async def test_ending_settles_heals_and_clears(table):
    nav = table.nav
    board = await nav.run("scene start", name="Mutiny")
    await nav.run("npc add", name="Thug", level="good", count=2)
    await table.exchange()
    await table.ada.attack("Thug 1")
    await table.cy.attack("Ada")
    undefended = table.last
    panel = await nav.run("scene end")
    assert "2 open contests will be voided" in panel
    await nav.pick(panel, "Let the bot throw", "Heal everyone", "Clear the NPCs")
    await nav.press(panel, "End the scene")
    assert table.last.text.splitlines()[1:-1] == [
        "Cy against Ada is void.",
        "nav removes Thug 1, Thug 2.",
        "Bob ▰▰▰▰▰▰▰▰▰▰ 10/10 (was 5)",
    ]
    assert "Defence GOOD threw" in table.posts()[-2]
    assert undefended.deleted
    assert table.points("Bob") == 10
    assert "No NPCs yet" in await nav.run("npc list")
    await table.wait(BOARD_DELAY + 1)
    assert "Mutiny has ended" in board


async def test_ending_plainly_keeps_wounds_and_npcs(table):
    await table.nav.run("scene start", name="Mutiny")
    await table.nav.run("npc add", name="Thug", level="good")
    await table.exchange()
    await table.nav.press(await table.nav.run("scene end"), "End the scene")
    assert table.points("Bob") == 5
    assert "Thug" in await table.nav.run("npc list")


async def test_the_transcript_shows_an_event_and_its_undo_and_no_sealed_throw(table):
    await table.nav.run("scene start", name="../<b>Mutiny</b>")
    await table.exchange(action="# Lunges")
    await table.nav.undo()
    await table.ada.press(await table.ada.attack("Cy"), 5)
    post = await table.nav.run("scene transcript")
    assert post.attachments[0].filename == "scene-1.md"
    lines = (await post.file()).split("\n")
    assert lines[0] == r"# ../\<b\>Mutiny\</b\>"
    assert [line[8:] for line in lines if line.startswith("- ")] == [
        "💥 **Ada** hits **Bob**. *(contest 1, undone)*",
        "nav undoes this: **Ada** hits **Bob**. *(contest 1)*",
        "**Ada** attacks **Cy** with Saber, deadly. *(contest 2)*",
    ]
    assert r"  - *“\# Lunges”*" in lines
    assert sum("threw" in line for line in lines) == 2


async def test_the_transcript_tells_what_was_announced_then(table):
    nav = table.nav
    await nav.run("scene start", name="Mutiny")
    await nav.run("npc add", name="Rat", level="fair")
    await nav.run("navigator wound", character="Rat", points=6)
    await nav.rule(await table.ada.attack("Rat"), "A level down for Ada")
    await nav.undo()
    await nav.rule(table.last, "Ada wins")
    await nav.slay("Rat")
    await nav.run("npc edit", name="Rat", points=4)
    form = await nav.run("npc edit", name="Rat")
    await nav.submit(form, form.text.replace("Rat", "Mouse"))
    told = await (await nav.run("scene transcript")).file()
    assert "▰▰▰▰▱▱▱▱▱▱ 4/10" in told
    assert [word for word in ("dead", "/4", "Mouse") if word in told.replace("deadly", "")] == []
    assert re.findall(r"hits.*contest \d+(.*)\)", told) == [
        ", reopened later",
        ", corrected later",
        "",
    ]


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("The contest is void", "Ruling by nav: the contest is void"),
        ("Ada wins", "Ruling by nav: Ada wins"),
        ("a death", "void, because a side has died"),
        ("the scene's end", "void, because its scene has ended"),
    ],
)
async def test_the_transcript_tells_once_what_ended_a_contest(table, ending, words):
    nav = table.nav
    await nav.run("scene start", name="Mutiny")
    await table.ada.attack("Bob")
    if ending == "a death":
        await nav.slay("Bob")
    elif ending == "the scene's end":
        await nav.press(await nav.run("scene end"), "End the scene")
    else:
        await nav.rule(table.last, ending)
    told = await (await nav.run("scene transcript")).file()
    assert told.count(words) == 1


async def test_the_transcript_keeps_a_ruling_that_settled_nothing(table):
    await table.nav.run("scene start", name="Mutiny")
    await table.ada.attack("Bob")
    card = table.last
    await table.nav.rule(card, "A level down for Ada")
    await table.nav.rule(card, "The contest is void")
    told = await (await table.nav.run("scene transcript")).file()
    assert re.findall(r"^- \S+ Ruling by nav: (\w+ \w+)", told, re.MULTILINE) == ["a level"]


async def test_a_transcript_calls_a_check_before_anyone_meets_it(table):
    await table.nav.run("scene start", name="Deck")
    await table.nav.run("check", skill="Dodge", level="good", characters="Ada, Bob")
    told = await (await table.nav.run("scene transcript")).file()
    assert told.count("calls a check") == 1
    assert told.index("calls a check") < told.index("Ada") < told.index("Bob")


async def test_the_board_follows_the_servers_pace(table):
    board = await table.nav.run("scene start", name="Mutiny")
    await table.nav.run("setup", pace="live")
    await table.wait(BOARD_DELAY + 1)
    assert ("live" in board, "play-by-post" in board) == (True, False)


async def test_every_npc_with_a_sheet_can_be_removed_at_the_end(table):
    nav = table.nav
    await nav.run("scene start", name="Ball")
    sheets = "\n".join(f"Name: Guest {number}x\nDancing - GOOD\n" for number in range(31))
    await nav.run("npc import", file=("guests.txt", sheets.encode()))
    panel = await nav.pick(await nav.run("scene end"), "Heal", "Remove Guest 0x")
    await nav.pick(await nav.press(panel, "Next NPCs"), "Heal", "Remove Guest 30x")
    await nav.press(panel, "End the scene")
    assert table.query("SELECT name FROM characters WHERE retired") == [
        ("Guest 0x",),
        ("Guest 30x",),
    ]


async def test_ending_names_the_contests_elsewhere_that_its_cleared_npcs_are_in(table, hold):
    nav = table.nav
    await nav.run("scene start", name="Mutiny")
    await nav.run("npc add", name="Thug", level="good")
    panel = await nav.run("scene end")
    await nav.pick(panel, "Clear the NPCs")
    await table.ada.attack("Thug", where=hold)
    assert "1 open contest of theirs elsewhere" in await nav.press(panel, "End the scene")
    assert table.query("SELECT state FROM contests") == [("open",)]
    await nav.press(panel, "End the scene")
    assert table.query("SELECT state FROM contests") == [("settled",)]


async def test_ending_asks_again_if_an_npc_that_it_would_clear_has_joined_another_scene(
    table, hold
):
    nav = table.nav
    await nav.run("scene start", name="Mutiny")
    await nav.run("npc add", name="Thug", level="good")
    await nav.run("scene start", where=hold, name="Hold")
    panel = await nav.pick(await nav.run("scene end"), "Clear the NPCs")
    await table.ada.attack("Thug", where=hold)
    assert "NPCs who stay: Thug" in await nav.press(panel, "End the scene")
    await nav.press(panel, "End the scene")
    assert table.query("SELECT state FROM contests") == [("open",)]


async def test_an_ending_asks_again_if_someone_would_no_longer_be_healed(table, hold):
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("navigator wound", character="Ada", points=2)
    panel = await table.nav.pick(await table.nav.run("scene end"), "Heal")
    await table.nav.run("scene start", name="Hold", characters="Ada", where=hold)
    assert "Not healed" in await table.nav.press(panel, "End the scene")
    assert table.query("SELECT name FROM scenes WHERE ended_at") == []


async def test_ending_asks_again_before_it_heals_someone_it_said_it_would_not(table, hold):
    await table.nav.run("scene start", name="Deck", characters="Ada")
    await table.nav.run("navigator wound", character="Ada", points=4)
    await table.nav.run("scene start", name="Hold", characters="Ada", where=hold)
    panel = await table.nav.pick(await table.nav.run("scene end"), "Heal")
    await table.nav.press(await table.nav.run("scene end", where=hold), "End the scene")
    assert "Not healed" in panel
    assert "Not healed" not in await table.nav.press(panel, "End the scene")
    assert table.points("Ada") == 6


async def test_an_ending_names_whom_its_last_throws_could_leave_wounded(table, hold):
    await table.nav.run("scene start", name="Deck", characters="Ada, Bob")
    await table.nav.run("scene start", name="Hold", characters="Bob", where=hold)
    await table.ada.attack("Bob")
    panel = await table.nav.pick(await table.nav.run("scene end"), "Heal", "Let the bot throw")
    assert "in another scene too: Bob" in panel
