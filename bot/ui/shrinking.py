"""Shrinking an uploaded picture to a portrait or an illustration: a JPEG with no metadata."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from bot.core.context import Refusal
from bot.ui.portraits import TOO_MANY_PIXELS, check_size

# Enough for a pocket card's 19 mm at 300 dots an inch.
SIDE = 256
# The longer side of an illustration, enough to read a map's labels.
LONGEST_SIDE = 2048

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
# A face is usually above the middle of a tall picture.
_CENTRE = 0.5, 0.25
_JFIF_BYTES = 14
_DARK = "#3a3a40"

Size = tuple[int, int]


def as_portrait(upload: bytes) -> bytes:
    return _as_jpeg(upload, lambda size: (min(SIDE, *size),) * 2)


def as_illustration(upload: bytes) -> bytes:
    def fitted(size: Size) -> Size:
        scale = min(1, LONGEST_SIDE / max(size))
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))

    return _as_jpeg(upload, fitted)


def _as_jpeg(upload: bytes, fitted: Callable[[Size], Size]) -> bytes:
    if upload[4:12] in _HEIC_BRANDS:
        raise Refusal(
            "That is a HEIC photo, which the bot cannot read. "
            "Save it as a JPEG, or send a screenshot of it."
        )
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as image:
            # Only its header has been read so far.
            check_size(len(upload), *image.size)
            if image.size == fitted(image.size) and _is_bare(image, upload):
                return upload
            shrunk = _shrunk(image, fitted)
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise Refusal("That file is not a PNG, JPEG, WebP or GIF picture.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal("That picture is damaged or cut short. Save it again and retry.") from error
    # A new image has none of the upload's metadata.
    bare, jpeg = Image.new("RGB", shrunk.size, _ground(shrunk)), BytesIO()
    bare.paste(shrunk, mask=shrunk)
    bare.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _is_bare(image: Image.Image, upload: bytes) -> bool:
    """Say whether the upload is a compact RGB JPEG with no metadata or trailing bytes."""
    if not isinstance(image, JpegImageFile):
        return False
    image.load()
    bare = [(marker, len(data)) for marker, data in image.applist] == [("APP0", _JFIF_BYTES)]
    area = image.width * image.height
    ends = upload.find(b"\xff\xd9", upload.find(b"\xff\xda")) == len(upload) - 2
    return bare and ends and image.mode == "RGB" and len(upload) <= max(SIDE**2, area)


def _shrunk(image: Image.Image, fitted: Callable[[Size], Size]) -> Image.Image:
    """Crop and shrink the picture, as sRGB with its transparency."""
    image.draft(None, (2 * min(fitted(image.size)),) * 2)
    ImageOps.exif_transpose(image, in_place=True)
    profile, size = image.info.get("icc_profile"), fitted(image.size)
    if image.mode == "I;16":
        image = _eight_bits(image)
    # A profile for greys or for print applies only to a picture in its own mode.
    own_mode = image.mode in ("L", "CMYK") and not image.has_transparency_data
    shrunk = ImageOps.fit(image if own_mode else image.convert("RGBA"), size, centering=_CENTRE)
    # With a damaged profile, the colours are taken as they are.
    with suppress(ImageCms.PyCMSError):
        if profile:
            mode = "RGB" if own_mode else "RGBA"
            srgb = ImageCms.createProfile("sRGB")
            shrunk = (
                ImageCms.profileToProfile(shrunk, BytesIO(profile), srgb, outputMode=mode) or shrunk
            )
    return shrunk.convert("RGBA")


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale a 16-bit grey picture to 8 bits with transparency, which `convert` would clip."""
    greys, clear = image.convert("I"), image.info.get("transparency")
    scaled = greys.point([value >> 8 for value in range(2**16)], "L")
    alpha = greys.point([255 * (value != clear) for value in range(2**16)], "L")
    return Image.merge("LA", (scaled, alpha))


def _ground(shrunk: Image.Image) -> str:
    """Choose the background for transparent parts: white, or dark if the art is nearly white."""
    art = ImageStat.Stat(shrunk.convert("L"), shrunk.getchannel("A"))
    return _DARK if art.count[0] and art.mean[0] > 200 else "white"
