import json
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile
from zlib import crc32

import pypdfium2
import pytest
from PIL import ExifTags, Image

from bot.core.context import Refusal
from bot.features.characters.actions import portraits
from bot.features.characters.screens.files import shrink
from bot.features.npcs.actions import npcs, removal
from bot.rules.levels import Level
from bot.ui.portraits import check_size
from tests.support.game import NAVIGATOR, PLAYERS, Bare
from tests.support.pictures import face, saved
from tests.support.sheets import sheet
from tests.support.table import DAY, Person

RED = Image.new("RGB", (600, 400), "red")


def stored(table):
    return [jpeg for (jpeg,) in table.query("SELECT jpeg FROM portraits")]


def colour(jpeg, at=(10, 10)):
    return pytest.approx(Image.open(BytesIO(jpeg)).getpixel(at), abs=6)


@pytest.mark.parametrize(
    ("upload", "expected"),
    [
        (saved(RED), (255, 0, 0)),
        (saved(RED, "WEBP"), (255, 0, 0)),
        (saved(RED.convert("CMYK"), "JPEG"), (255, 0, 0)),
        (saved(RED, "GIF", save_all=True, append_images=[Image.new("RGB", RED.size)]), (255, 0, 0)),
        (saved(Image.new("RGBA", RED.size)), (255, 255, 255)),
        (saved(Image.new("I;16", RED.size, 2**15)), (128, 128, 128)),
    ],
    ids=["png", "webp", "cmyk", "animated", "transparent", "16-bit"],
)
def test_each_kind_becomes_a_small_square_jpeg(upload, expected):
    jpeg = shrink(upload)
    image = Image.open(BytesIO(jpeg))
    assert (image.format, image.size) == ("JPEG", (256, 256))
    assert colour(jpeg) == expected


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    photo, exif = RED.copy(), Image.Exif()
    photo.paste("blue", (0, 0, 300, 400))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "private"
    extras = dict.fromkeys(("comment", "xmp", "icc_profile"), b"private")
    jpeg = shrink(saved(photo, "JPEG", exif=exif, **extras))
    assert (colour(jpeg, (245, 10)), colour(jpeg, (10, 245))) == ((0, 0, 255), (255, 0, 0))
    assert b"private" not in jpeg
    assert b"Exif" not in jpeg


def test_the_limits_are_as_stated():
    check_size(10 * 2**20, 5000, 5000)
    with pytest.raises(Refusal, match="25 million pixels"):
        check_size(1, 5001, 5000)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (bytes(10 * 2**20 + 1), "over 10 MB"),
        # Its pixels are cut off, so decoding it would give another message.
        (saved(Image.new("1", (5001, 5000)))[:100], "25 million pixels"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (b"Name: Ada", "not a PNG, JPEG, WebP or GIF"),
        (saved(RED, "BMP"), "not a PNG, JPEG, WebP or GIF"),
        (face()[1][:400], "damaged"),
    ],
    ids=["bytes", "pixels", "heic", "text", "bmp", "cut"],
)
async def test_a_refused_upload_names_its_cause_and_keeps_the_old_portrait(table, upload, cause):
    await table.ada.run("dossier portrait", image=face())
    before = stored(table)
    assert cause in await table.ada.run("dossier portrait", image=("me.png", upload))
    assert stored(table) == before != []


async def test_it_is_on_the_dossier_and_the_card_and_no_outcome(table):
    await table.ada.run("dossier portrait", image=face())
    for viewer in (table.ada, table.bob):
        assert (await viewer.run("dossier show", character="Ada")).pictures == ["Portrait of Ada"]
    assert not (await table.exchange()).attachments
    [page] = pypdfium2.PdfDocument(await (await table.ada.run("dossier print")).data())
    assert sum(isinstance(part, pypdfium2.PdfImage) for part in page.get_objects()) == 1


async def test_removal_asks_first_and_spares_a_newer_portrait(table):
    ada = table.ada
    assert "has no portrait" in await ada.run("dossier portrait")
    await ada.run("dossier portrait", image=face())
    old = await ada.run("dossier portrait")
    await ada.run("dossier portrait", image=face("navy"))
    assert "nothing changed" in await ada.press(old, "Remove the portrait")
    assert len(stored(table)) == 1
    removed = await ada.press(await ada.run("dossier portrait"), "Remove the portrait")
    assert removed.pictures == stored(table) == table.posts() == []


async def test_a_navigator_removes_a_players_on_the_record_but_cannot_set_it(table):
    nav, setting = table.nav, {"image": face(), "character": "Ada"}
    assert "not your character" in await table.bob.run("dossier portrait", **setting)
    assert "Only Ada's player" in await nav.run("dossier portrait", **setting)
    await table.ada.run("dossier portrait", **setting)
    await table.ada.run("dossier retire")
    await nav.press(await nav.run("dossier portrait", character="Ada"), "Remove the portrait")
    assert stored(table) == []
    assert "nav removes the portrait of Ada" in table.last
    assert table.last.pinged == {table.ada.id}


async def test_a_hidden_npcs_shows_to_no_player(table):
    nav, bob = table.nav, table.bob
    await nav.run("npc add", name="Spy", level="great", hidden=True)
    await nav.run("dossier portrait", image=face(), character="Spy")
    assert (await nav.run("dossier show", character="Spy")).pictures == ["Portrait of Spy"]
    assert await bob.suggestions("dossier portrait", "character") == ["Bob"]
    for command in ("dossier show", "dossier portrait"):
        assert (await bob.run(command, character="Spy")).pictures == []
    await nav.run("npc reveal", name="Spy")
    assert (await bob.run("dossier show", character="Spy")).pictures == ["Portrait of Spy"]


async def test_it_is_private_until_the_character_is_approved(table):
    await table.nav.run("setup", approval=True)
    dee = Person(table, "dee")
    await dee.register(sheet("Dee"))
    await dee.run("dossier portrait", image=face(), character="Dee")
    assert (await table.nav.run("dossier show", character="Dee")).pictures
    assert not (await table.bob.run("dossier show", character="Dee")).pictures
    assert not (await dee.run("dossier show", character="Dee", public=True)).pictures
    await table.nav.press(await table.nav.run("navigator review"), "Approve")
    assert (await table.bob.run("dossier show", character="Dee")).pictures


async def test_a_transfer_removes_a_players_but_keeps_an_unclaimed_characters(table):
    await table.ada.run("dossier portrait", image=face())
    question = await table.ada.run("dossier portrait")
    asked = await table.ada.run("dossier transfer", character="Ada")
    assert "The portrait" in asked
    assert len(stored(table)) == 1
    await table.ada.press(asked, "Delete and hand over")
    assert stored(table) == []
    assert "ada removes the portrait of Ada" in table.last
    await table.nav.run("dossier portrait", image=face(), character="Ada")
    await table.nav.run("dossier transfer", character="Ada", to=table.bob.member)
    assert "no longer yours" in await table.ada.press(question, "Remove the portrait")
    assert len(stored(table)) == 1


async def test_it_is_exported_and_erased(table):
    await table.ada.run("dossier portrait", image=face())
    await table.bob.run("dossier portrait", image=face("navy"))
    adas, bobs = stored(table)
    records, packed = (await table.ada.run("privacy export")).attachments
    [character] = json.loads(await records.read())["characters"]
    archive = ZipFile(BytesIO(await packed.read()))
    assert archive.namelist() == [f"character-{character['number']}.jpg"]
    assert archive.read(archive.namelist()[0]) == adas
    await table.ada.press(await table.ada.run("privacy delete"), "Delete my data")
    assert stored(table) == [bobs]


async def test_it_goes_with_its_server(table):
    await table.ada.run("dossier portrait", image=face())
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await table.wait(31 * DAY)
    assert stored(table) == []


def portrayed(table):
    rows = table.query("SELECT name FROM characters JOIN portraits USING (id) ORDER BY id")
    return [name for (name,) in rows]


async def test_a_bands_name_sets_and_removes_it_for_all(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="fair", count=3)
    await nav.run("npc add", name="Guard", level="fair", count=2)
    assert "Nobody in that band" in await nav.run("dossier portrait", character="Thug")
    await table.ada.run("dossier portrait", image=face(), character="Thug")
    assert portrayed(table) == []
    await nav.run("dossier portrait", image=face("navy"), character="Thug 2")
    await nav.run("dossier portrait", image=face("navy"), character="Guard 1")
    told = await nav.run("dossier portrait", image=face(), character="thug")
    assert "Thug 1, Thug 2, Thug 3 have a new portrait" in told
    assert portrayed(table) == ["Thug 1", "Thug 2", "Thug 3", "Guard 1"]
    assert len(set(stored(table)[:3])) == 1
    await nav.press(await nav.run("dossier portrait", character="Thug 1"), "Remove the portrait")
    question = await nav.run("dossier portrait", character="Thug")
    removed = await nav.press(question, "Remove the portraits")
    assert "The portraits of Thug 2, Thug 3 are removed" in removed
    assert portrayed(table) == ["Guard 1"]


async def test_a_name_wins_over_a_band(table):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="fair")
    await nav.run("npc add", name="Thug", count=2)
    await nav.run("dossier portrait", image=face(), character="all Thug")
    assert portrayed(table) == ["Thug 1", "Thug 2"]
    assert "Thug has no portrait" in await nav.run("dossier portrait", character="Thug")


@pytest.mark.parametrize("change", ["a newer portrait", "a reinforcement"])
async def test_a_bands_removal_spares_what_it_did_not_ask_about(table, change):
    nav = table.nav
    await nav.run("npc add", name="Thug", level="fair", count=2)
    await nav.run("dossier portrait", image=face(), character="Thug")
    question = await nav.run("dossier portrait", character="Thug")
    if change == "a reinforcement":
        await nav.run("npc add", name="Thug")
    else:
        await nav.run("dossier portrait", image=face("navy"), character="Thug 2")
    before = stored(table)
    assert "nothing changed" in await nav.press(question, "Remove the portraits")
    assert stored(table) == before


async def test_a_band_of_200_fits_its_messages(table):
    nav, name = table.nav, "~" * 59 + "x"
    await nav.run("npc add", name=name, level="fair", count=200)
    assert "1 to 200 have" in await nav.run("dossier portrait", image=face(), character=name)
    assert len(stored(table)) == 200
    await nav.press(await nav.run("dossier portrait", character=name), "Remove the portraits")
    assert stored(table) == []


def test_an_npc_removed_during_the_upload_is_left_out():
    game = Bare()
    with closing(game.connection):
        game.play(NAVIGATOR, npcs.add, "Thug", Level.FAIR, 2)
        ids = game.play(NAVIGATOR, portraits.settable, "Thug")
        game.play(NAVIGATOR, removal.remove, "Thug 1")
        game.play(NAVIGATOR, portraits.set_portrait, ids, b"jpeg")
        assert portrayed(game) == ["Thug 2"]
        game.play(NAVIGATOR, removal.remove, "Thug 2")
        with pytest.raises(Refusal, match="no longer in play"):
            game.play(NAVIGATOR, portraits.set_portrait, ids, b"jpeg")


def test_a_button_for_one_portrait_carries_the_checksum_that_it_always_did():
    game = Bare()
    with closing(game.connection):
        ((ada,),) = game.query("SELECT id FROM characters WHERE name = 'Ada'")
        game.play(PLAYERS["Ada"], portraits.set_portrait, [ada], b"jpeg")
        game.play(PLAYERS["Ada"], portraits.remove, ada, crc32(b"jpeg"), False)
        assert stored(game) == []


async def test_a_copy_of_an_npc_has_a_portrait_of_its_own(table):
    nav = table.nav
    await nav.run("npc add", name="Guard", level="fair")
    await nav.run("dossier portrait", image=face(), character="Guard")
    [original] = stored(table)
    await nav.run("npc add", name="Sentry", like="Guard", count=2)
    await nav.run("npc add", name="Rat", level="fair")
    await nav.press(await nav.run("dossier portrait", character="Guard"), "Remove the portrait")
    assert portrayed(table) == ["Sentry 1", "Sentry 2"]
    assert stored(table) == [original] * 2


async def test_review_shows_the_portrait_that_approving_makes_public(table):
    await table.nav.run("setup", approval=True)
    for name in ("Dee", "Eve", "Flo"):
        person = Person(table, name.lower())
        await person.register(sheet(name))
        if name != "Eve":
            await person.run("dossier portrait", image=face(), character=name)
    review = await table.nav.run("navigator review")
    assert review.pictures == ["Portrait of Dee"]
    assert (await table.nav.press(review, "Approve")).pictures == []
    assert (await table.nav.pick(review, "Flo", menu="Choose")).pictures == ["Portrait of Flo"]


@pytest.mark.parametrize("code", [20009, 50013, 400001])
async def test_a_dossier_whose_portrait_is_refused_is_shown_without_it(table, code):
    await table.ada.run("dossier portrait", image=face())
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/*", status=403, code=code, times=1)
    dossier = await table.ada.run("dossier show")
    assert ("Saber" in dossier, dossier.pictures) == (True, [])
