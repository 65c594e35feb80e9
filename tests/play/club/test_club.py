"""A club of 25 goes from its sign-up form to paper, and back."""

import csv
import io
import json

import pypdfium2

from tests.support.table import HOUR, Person

NAMES = [
    f"{first} {last}"
    for first in ("Isolde", "Émile", "Мира", "Tobias", "=Wren")
    for last in ("Farthing", "O'Dell", "Quill", "Sørensen", "Vance")
]
GOOD, FAIR = (
    "Ciphers, Navigation, Dodge, Bluffing",
    "Rigging, Swimming, Dancing, Cookery, Darts, Knots",
)


def form_export():
    """The third member has taken a SUPERIOR skill."""
    file = io.StringIO()
    rows = csv.writer(file)
    header = "Timestamp,Email Address,Player,Character name,Vocation,SUPERIOR skill"
    file.write(f"{header},GREAT skills,GOOD skills,FAIR skills,Weakness\r\n")
    for number, name in enumerate(NAMES):
        best, weakness = (
            (("Revolver", ""), "Likes cake") if number == 2 else (("", "Telegraphy, Saber"), "")
        )
        about = (
            "3/14/2026 18:02:11",
            f"m{number}@example.org",
            f"Member No{number}x",
            name,
            "Signaller",
        )
        rows.writerow([*about, *best, GOOD, FAIR, weakness])
    return "responses.csv", file.getvalue().encode()


def sheets(table):
    sql = "SELECT name, body FROM characters JOIN sheets ON sheets.id = sheet_id ORDER BY name"
    return [(name, json.loads(body)) for name, body in table.query(sql)]


async def test_a_club_from_its_form_to_paper_and_back(empty):
    table, nav = empty, empty.nav
    members = [Person(table, f"member{number}") for number in range(25)]
    office = table.guild.create_text_channel("navigators")
    await table.env.settle()
    await nav.run("setup", navigator_channel=office)

    preview = await nav.run("dossier import", file=form_export(), club=True)
    assert "New, and unclaimed (25): Isolde Farthing" in preview
    assert sheets(table) == []
    assert "Saved 25 unclaimed" in await nav.press(preview, "Save 25 characters")
    assert "example.org" not in str(sheets(table))
    assert "Unclaimed" in await members[0].run("dossier list", everyone=True)

    for member, name in zip(members, NAMES, strict=True):
        assert "once a Navigator confirms" in await member.run("dossier claim", character=name)
    assert table.posts() == []
    to_review, *calls = table.posts(office)
    assert to_review.labels == ["Review"]
    assert to_review.pinged == calls[0].pinged == {nav.id}
    await nav.pick(await nav.run("navigator review"), *NAMES, menu="claims")
    (confirmed,) = table.posts()
    assert confirmed.pinged == {member.id for member in members}
    assert [call.labels for call in calls] == [[]] * 25
    assert f"Played by <@{members[1].id}>" in await members[0].run(
        "dossier show", character=NAMES[1]
    )

    review = await nav.run("navigator review", where=office)
    await nav.submit(await nav.press(review, "Return"), "Pick a weakness that will come up.")
    assert table.last.pinged == {members[2].id}
    form = await members[2].run("dossier edit")
    await members[2].submit(form, form.text.replace("Likes cake", "Shyness"))
    review = await nav.press(table.posts(office)[-1], "Review")
    assert "Returned before: Pick a weakness" in review
    await nav.press(review, "Approve")

    table.leave(members[3])
    await table.wait(2 * HOUR)
    await members[0].press(await members[0].attack(NAMES[3]), 1)
    waiting = await nav.press(table.posts(office)[-1], "See what waits")
    await nav.press(await nav.pick(await nav.press(waiting, "1. Respond"), "Dodge"), 2)
    question = await nav.run("dossier transfer", character=NAMES[3], to=table.ada.member)
    await nav.press(question, "Delete and hand over")
    taken_over = await table.ada.run("dossier show")
    assert "5/10" in taken_over
    assert "Member No3x" not in taken_over

    pages = pypdfium2.PdfDocument(await (await nav.run("dossier print", everyone=True)).data())
    printed = "".join(page.get_textpage().get_text_range() for page in pages)
    assert [name for name in NAMES if name not in printed] == []
    assert "Shyness" in printed
    assert "Member No" not in printed

    before = sheets(table)
    exported = "club.xlsx", await (await nav.run("dossier export", everyone=True)).data()
    assert "Unchanged (25)" in await nav.run("dossier import", file=exported, club=True)
    other = table.new_server()
    organiser = table.navigator("organiser", other)
    organiser.channel = other.create_text_channel("far")
    await organiser.press(
        await organiser.run("dossier import", file=exported, club=True), "Save 25 characters"
    )
    assert sheets(table)[::2] == sheets(table)[1::2] == before

    assert "Member No5x" in await (await members[5].run("privacy export")).file()
    await members[5].press(await members[5].run("privacy delete"), "Delete my data")
    dump = str(table.query("SELECT * FROM ledger")) + str(
        table.query("SELECT * FROM sheets WHERE character_id <= 25")
    )
    assert [
        trace for trace in ("Member No5x", "member5", str(members[5].id)) if trace in dump
    ] == []


def sign_ups(*names, short=()):
    rows = ["Your name,Character name,Great,Good,Fair,Allergies,Age"]
    for name in names:
        fair = "Knots" if name in short else FAIR
        rows.append(f'Sam Smith,{name},"Telegraphy, Saber","{GOOD}","{fair}",nuts,31')
    return "form.csv", "\n".join(rows).encode()


async def with_wren(table):
    preview = await table.nav.run("dossier import", file=sign_ups("Wren"), club=True)
    await table.nav.press(preview, "Save 1 character")


def notes(table):
    return dict(sheets(table))["Wren"]["notes"]


async def test_personal_answers_reach_the_first_player_and_no_other(empty):
    nav = empty.nav
    await with_wren(empty)
    question = await nav.run("dossier transfer", character="Wren", to=empty.ada.member)
    await nav.press(question, "Yes, keep the notes")
    first = empty.last
    assert "ada now plays Wren" in first
    assert "removed" not in first
    assert notes(empty) == {"Player": "Sam Smith", "Allergies": "nuts", "Player - Age": "31"}
    question = await empty.ada.run("dossier transfer", character="Wren", to=empty.bob.member)
    await empty.ada.press(question, "Delete and hand over")
    assert "removed 3 notes" in empty.last
    assert notes(empty) == {}
    assert "nuts" not in str(empty.query("SELECT body FROM sheets"))
    await empty.ada.press(await empty.ada.run("privacy delete"), "Delete my data")
    assert "Unchanged (1)" in await nav.run("dossier import", file=sign_ups("Wren"), club=True)


async def test_a_late_sign_up_leaves_played_characters_alone(empty):
    nav = empty.nav
    await with_wren(empty)
    question = await nav.run("dossier transfer", character="Wren", to=empty.ada.member)
    await nav.press(question, "Yes, keep the notes")
    form = await nav.run("dossier edit", character="Wren")
    await nav.submit(form, form.text.replace("Darts", "Piano"))
    preview = await nav.run("dossier import", file=sign_ups("Wren", "Late"), club=True)
    assert "is not applied: Removed: Piano (FAIR); Added: Darts" in preview
    preview = await nav.press(preview, "Apply Wren")
    assert "(somebody plays them): Removed: Piano (FAIR); Added: Darts" in preview
    assert "Left as they were: Wren" in await nav.press(preview, "Save only the new")
    saved = dict(sheets(empty))
    assert list(saved) == ["Late", "Wren"]
    assert "Piano" in str(saved["Wren"])


async def test_whoever_is_left_out_is_named(empty):
    file = sign_ups("Wren", "Kit", short=["Kit"])
    preview = await empty.nav.run("dossier import", file=file, club=True)
    saved = await empty.nav.press(preview, "Save 1 character within the rules")
    assert "Left out: Kit." in saved


async def test_only_a_navigator_who_imports_several_hears_of_clubs(empty):
    async def offered(person, *names):
        shown = await person.run("dossier import", file=sign_ups(*names))
        return "These are the club's" in shown.labels

    assert await offered(empty.nav, "Wren", "Kit")
    assert not await offered(empty.nav, "Jo")
    assert not await offered(empty.ada, "Al", "Bo")


async def test_rival_claims(empty):
    nav = empty.nav
    await with_wren(empty)
    call, _ = [await p.run("dossier claim", character="Wren") for p in (empty.ada, empty.bob)]
    review = await nav.run("navigator review")
    (menu,) = review.controls
    both = [option["value"] for option in menu["options"]]
    answer = nav._answer(await nav.member.select(review, both, custom_id=menu["custom_id"]))
    assert "ada and bob both claim Wren" in answer
    assert len(empty.query("SELECT * FROM claims")) == 2
    await nav.press(await nav.press(call, "Confirm"), "Yes, keep the notes")
    assert "nav refuses the claim of bob to Wren" in empty.last
    await empty.bob.press(await empty.bob.run("privacy delete"), "Delete my data")
    assert "bob" not in str(empty.query("SELECT * FROM ledger"))


async def test_a_newcomer_is_told_of_claims_and_of_the_answer(table):
    newcomers = Person(table, "dee"), Person(table, "eve")
    assert "Take a character" not in (await newcomers[0].run("act")).labels
    await table.nav.run("dossier transfer", character="Cy")
    panel = await newcomers[0].press(await newcomers[0].attack("Bob"), "Act")
    assert (await newcomers[0].press(panel, "Take a character")).labels == ["Take Cy"]
    first, second = [await one.run("dossier claim", character="Cy") for one in newcomers]
    await table.nav.press(first, "Confirm")
    assert ("It is confirmed" in first, "not granted" in second) == (True, True)


async def test_a_member_is_not_offered_whom_they_have_claimed(empty):
    panel = await empty.nav.press(await empty.nav.run("game load"), "Load")
    await empty.nav.press(panel, "Post the cast card")
    await empty.ada.run("dossier claim", character="Jory Fenn")
    offered = await empty.ada.press(
        await empty.ada.run("orders", auto_throw=True), "Take a character"
    )
    labels = offered.labels
    while "Next" in offered.labels:
        labels += (await empty.ada.press(offered, "Next")).labels
    takes = [label for label in labels if label.startswith("Take")]
    assert ("Take Jory Fenn" in takes, len(takes)) == (False, 5)
