"""Sample sheets."""

from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"
ADA = (SAMPLES / "legal/ada.txt").read_text("utf-8")
GLOBAL = (SAMPLES / "legal/global.txt").read_text("utf-8")
SUPERIOR = (SAMPLES / "legal/superior.txt").read_text("utf-8")


def sheet(name):
    """Ada's skills under another name: Saber GREAT, Dodge GOOD, Brawling FAIR and so on."""
    return ADA.replace("Ada Voss", name)
