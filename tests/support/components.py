"""Reading a message's components, as Discord's API gives them."""

ROW, TEXT, THUMBNAIL, GALLERY, FILE = 1, 10, 11, 12, 13
LAYOUT_FLAG = 1 << 15


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def texts(components):
    return [part["content"] for part in walk(components) if part["type"] == TEXT]


def controls(components):
    return [part for part in walk(components) if "custom_id" in part]


def pictures(components):
    parts = list(walk(components))
    in_galleries = [item for part in parts if part["type"] == GALLERY for item in part["items"]]
    return [part for part in parts if part["type"] == THUMBNAIL] + in_galleries
