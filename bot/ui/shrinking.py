"""An uploaded picture to a portrait: a small square JPEG that holds nothing but its pixels."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from bot.core.context import Refusal
from bot.ui.portraits import TOO_MANY_PIXELS, check_size

# Enough for a pocket card's 19 mm at 300 dots an inch.
SIDE = 256

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
# A face is usually above the middle of a tall picture.
_CENTRE = 0.5, 0.25
_JFIF_BYTES = 14
_DARK = "#3a3a40"


def as_portrait(upload: bytes) -> bytes:
    if upload[4:12] in _HEIC_BRANDS:
        raise Refusal(
            "That is a HEIC photo, which the bot cannot read. "
            "Save it as a JPEG, or send a screenshot of it."
        )
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as image:
            # Only its header has been read so far.
            check_size(len(upload), *image.size)
            if _is_portrait(image, upload):
                return upload
            square = _square(image)
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise Refusal("That file is not a PNG, JPEG, WebP or GIF picture.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That picture is damaged or cut short. Save it again and retry.") from error
    # A new image has none of the upload's metadata.
    portrait, jpeg = Image.new("RGB", square.size, _ground(square)), BytesIO()
    portrait.paste(square, mask=square)
    portrait.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _is_portrait(image: Image.Image, upload: bytes) -> bool:
    """Say whether it is one already, as in a saved game. Saving it again would blur it."""
    if not isinstance(image, JpegImageFile) or image.size != (min(image.width, SIDE),) * 2:
        return False
    image.load()
    bare = [(marker, len(data)) for marker, data in image.applist] == [("APP0", _JFIF_BYTES)]
    ends = upload.find(b"\xff\xd9", upload.find(b"\xff\xda")) == len(upload) - 2
    return bare and ends and image.mode == "RGB" and len(upload) <= SIDE * SIDE


def _square(image: Image.Image) -> Image.Image:
    """Crop and shrink the picture, as sRGB with its transparency."""
    image.draft(None, (2 * SIDE, 2 * SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    profile, side = image.info.get("icc_profile"), min(SIDE, *image.size)
    if image.mode == "I;16":
        image = _eight_bits(image)
    # A profile for greys or for print applies only to a picture in its own mode.
    own_mode = image.mode in ("L", "CMYK") and not image.has_transparency_data
    square = ImageOps.fit(
        image if own_mode else image.convert("RGBA"), (side, side), centering=_CENTRE
    )
    # With a damaged profile, the colours are taken as they are.
    with suppress(ImageCms.PyCMSError):
        if profile:
            mode = "RGB" if own_mode else "RGBA"
            srgb = ImageCms.createProfile("sRGB")
            square = (
                ImageCms.profileToProfile(square, BytesIO(profile), srgb, outputMode=mode) or square
            )
    return square.convert("RGBA")


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale 16-bit greys down. Converting would clip them to white, and lose which is clear."""
    greys, clear = image.convert("I"), image.info.get("transparency")
    scaled = greys.point([value >> 8 for value in range(2**16)], "L")
    alpha = greys.point([255 * (value != clear) for value in range(2**16)], "L")
    return Image.merge("LA", (scaled, alpha))


def _ground(square: Image.Image) -> str:
    """Choose what shows through the clear parts: white, unless the art is nearly white too."""
    art = ImageStat.Stat(square.convert("L"), square.getchannel("A"))
    return _DARK if art.count[0] and art.mean[0] > 200 else "white"
