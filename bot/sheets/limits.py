"""How much a sheet may hold. Each keeps a card, menu or form inside Discord's own limits."""

FILE_BYTES = 256 * 1024
SHEETS_PER_FILE = 50
LINES_PER_FILE = 5000
FORM = 4000
LINE = 1500
NAME = 64
SKILL = 60
VOCATION = 100
TRAIT_LABEL = 40
WEAKNESS = 500
NPC_SKILLS = 23
# In play on one server.
NPCS = 500
UNCLAIMED = 500
