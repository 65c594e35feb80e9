"""What people type: names, actions and sheets, each with a tag that can be searched for."""

import re
from collections import defaultdict
from enum import StrEnum, auto

from bot import limits
from tests.support.sheets import ADA, GLOBAL, SUPERIOR

TAG = re.compile(r"Zq\d+x")
# Each would ping, link, hide or reorder something if it were posted as typed.
DANGEROUS = (
    "@everyone",
    "<@&123456789012345678>",
    "[x](https://evil.example)",
    "https://evil.example/a",
    "||spoil||",
    "\u202eevil",
    "a\u200bb",
    "<t:1:R>",
)
_AWKWARD = (*DANGEROUS, "```", "# big", "-# small", "> q", "שלום", "{i}{0}%s", "\\", "a, b")
_NPC_LINES = (
    "",
    "Everything else - FAIR",
    "Standing defence: Parry",
    "Wound Points: 3",
    "Lore - GLOBAL",
)


class Style(StrEnum):
    PLAIN = auto()
    MARKDOWN = auto()
    # Letters that count double in UTF-16, up to each length limit.
    WIDE = auto()


class Words:
    def __init__(self, rng, style):
        self._rng, self.style = rng, style
        self._tags = 0
        # The tags that must go when a user is erased.
        self.personal = defaultdict(set)
        # Those in notes about a player, which do not stay even with a character that is handed on.
        self.private = set()
        # The sheets that club files are made of, by name, and the tags in them.
        self.club, self.from_club = {}, set()

    def styled(self, text, size):
        rng = self._rng
        if self.style is Style.PLAIN:
            return text
        if self.style is Style.WIDE:
            return (text + "𝔄" * size)[:size]
        if rng.random() < 0.6:
            return (text + rng.choice("*_~|`<[@\\") * size)[:size]
        return f"{rng.choice(_AWKWARD)} {text} {rng.choice(_AWKWARD)}"[:size]

    def new(self, size, owner_id=None):
        self._tags += 1
        tag = f"Zq{self._tags}x"
        if owner_id:
            self.personal[owner_id].add(tag)
        return self.styled(tag, size)

    def npc_sheet(self):
        extra = self._rng.choice(_NPC_LINES)
        return f"Name: {self.new(limits.NAME)}\nSaber - GREAT\nParry - GOOD\n{extra}"

    def _private_notes(self, owner_id):
        notes = f"\nPlayer: {self.new(40, owner_id)}\nAllergies: {self.new(40, owner_id)}\n"
        self.private.update(TAG.findall(notes))
        return notes

    def club_file(self, newcomers):
        """Write a club's file: new sheets, and some of earlier files, a few of them changed."""
        rng = self._rng
        names = [name for name in self.club if rng.random() < 0.6][-3:]
        for name in names:
            if rng.random() < 0.4:
                self.club[name] = self.club[name].replace("Climbing", "Swimming")
        for _ in range(newcomers):
            names.append(self.new(limits.NAME))
            text = self.sheet(None, names[-1]).replace("GOD", "GOOD") + self._private_notes(None)
            self.club[names[-1]] = text if rng.random() < 0.9 else text.replace("FAIR", "GREAT", 1)
            self.from_club.update(TAG.findall(text))
        return "\n".join(self.club[name] for name in names)

    def sheet(self, owner_id, name=None):
        rng, name = self._rng, name or self.new(limits.NAME, owner_id)
        text = re.sub(
            "Name: .*", lambda _: f"Name: {name}", rng.choice([ADA, ADA, GLOBAL, SUPERIOR])
        )
        text = text.replace("Engineer", self.new(100, owner_id))
        text = text.replace("Clumsiness", self.new(500, owner_id))
        if owner_id and rng.random() < 0.4:
            text += self._private_notes(owner_id)
        if self.style is not Style.PLAIN:
            fill = "𝔄" if self.style is Style.WIDE else rng.choice("~@<[")
            skill = r"(?m)^(?!Dodge|Name:|Vocation:|Weakness:)(.+) - "
            text = re.sub(skill, lambda m: f"{m[1][:10].ljust(limits.SKILL - 1, fill)}z - ", text)
        return text if rng.random() < 0.9 else text.replace("GOOD", "GOD", 1)
