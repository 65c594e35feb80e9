"""A portrait looks as its upload did."""

import struct
from io import BytesIO

from PIL import Image, ImageCms, ImageDraw

from tests.support.pictures import saved

DISPLAY_P3 = {
    b"rXYZ": (0.5151, 0.2412, -0.0011),
    b"gXYZ": (0.2920, 0.6922, 0.0419),
    b"bXYZ": (0.1571, 0.0666, 0.7841),
}


async def portrait(table, data):
    await table.ada.run("dossier portrait", image=("picture", data))
    ((jpeg,),) = table.query("SELECT jpeg FROM portraits")
    return Image.open(BytesIO(jpeg)).convert("RGB")


def phone_profile():
    icc = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in DISPLAY_P3.items():
        (at,) = struct.unpack_from(">I", icc, icc.index(tag, 128) + 4)
        struct.pack_into(">3i", icc, at + 8, *(round(value * 65536) for value in xyz))
    return bytes(icc)


async def test_a_colour_profile_is_applied(table):
    green, icc = (40, 170, 70), phone_profile()
    photo = ImageCms.profileToProfile(
        Image.new("RGB", (300, 300), green), ImageCms.createProfile("sRGB"), BytesIO(icc)
    )
    stored = await portrait(table, saved(photo, "JPEG", quality=95, icc_profile=icc))
    assert max(abs(a - b) for a, b in zip(stored.getpixel((9, 9)), green, strict=True)) <= 8


async def test_white_art_on_a_clear_background_stays_visible(table):
    crest = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(crest).ellipse((40, 40, 260, 260), None, "white", 20)
    assert (await portrait(table, saved(crest))).convert("L").getextrema()[0] <= 245


async def test_the_clear_part_of_a_16_bit_picture_is_not_black(table):
    stored = await portrait(table, saved(Image.new("I;16", (300, 300), 255), transparency=255))
    assert stored.getpixel((9, 9))[0] >= 40
