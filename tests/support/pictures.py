"""Pictures to upload."""

from io import BytesIO

from PIL import Image, ImageDraw


def saved(image, kind="PNG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def face(background="teal"):
    """A file: a head and shoulders, taller than wide."""
    image = Image.new("RGB", (300, 400), background)
    draw = ImageDraw.Draw(image)
    draw.ellipse((20, 250, 280, 520), "saddlebrown")
    draw.ellipse((80, 80, 220, 260), "wheat")
    for left in (100, 156):
        draw.ellipse((left, 135, left + 44, 179), "lightblue", "darkgoldenrod", 7)
    return "face.png", saved(image)
