"""The limits on sheets, uploads and NPCs. Most keep a card, menu or form within Discord's own."""

# A file has room for its most sheets, each as long as the form, at four bytes a character.
FILE_BYTES = 4 * 1024 * 1024
UNPACKED_BYTES = 8 * 1024 * 1024
SHEETS_PER_FILE = 200
LINES_PER_FILE = 12_000
COLUMNS = 250
CELLS = 100_000
TABS = 210
FORM = 4000
LINE = 4000
NAME = 64
SKILL = 60
VOCATION = 100
TRAIT_LABEL = 40
WEAKNESS = 500
NOTES = 20
NOTE_LABEL = 60
NPC_SKILLS = 23
NPC_POINTS = 100
# In play on one server.
NPCS = 500
UNCLAIMED = 500


def form_room(text: str) -> int:
    """Count the characters left in a form that holds the text. Discord counts an emoji as two."""
    return FORM - len(text.encode("utf-16-le", "replace")) // 2
