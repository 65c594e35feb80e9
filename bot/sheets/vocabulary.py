"""The words by which the reader recognises a label, a level or a trait."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from bot.rules.sheet import Rank, Trait


def _listed(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


_FIELDS = {
    "name": "name",
    "vocation": "vocation, profession, occupation",
    "weakness": "weakness, weaknesses, flaw weakness, weakness flaw",
    "wound points": "wound points, woundpoints",
    "standing defence": "standing defence, standing defense",
    "everything else": "everything else",
}
_FIELD_KEYS = {label: key for key, labels in _FIELDS.items() for label in _listed(labels)}
# With one of these, a label is about the character and not its player.
_CHARACTER = re.compile(
    r"\b(?:(?:in )?characters?|char|n?pc|ic|in ?game|larp|persona)(?:\b|(?=name))"
)
_SAYS_NOTHING = _listed("of, your, the, a, full, does, have, any, optional, required")
_WHO_PLAYS = re.compile(r"who (?:will|do|are) you (?:be )?play(?:ing)?")
NAME_KEYS = ("character name", "character", "name")
# Whatever follows these is a note, even “Equipment: rope - GOOD”.
ALWAYS_NOTES = _listed("player, age, pronouns, background, equipment, notes, note")
PLAYERS_NAME = _listed(
    "player, player name, players name, played by, real name, name real, name player, ooc name, "
    "name ooc, name irl, irl name, out of character name, name out of character, name real name"
)
FIRST_NAME = _listed("first name, given name, forename")
SURNAME = _listed("surname, last name, family name")
# “Health: good” is a note.
_OTHER_NOTES = _listed(
    "discord, discord name, discord username, discord handle, handle, contact, phone, gender, "
    "sex, pronoun, backstory, back story, bio, biography, description, personality, concept, high "
    "concept, gear, inventory, items, kit, possessions, belongings, comment, comments, remarks, "
    "other notes, gm notes, health, alignment, morale, mood, condition, status, hair, hair "
    "colour, hair color, eyes, eye colour, eye color, skin, complexion, height, weight, "
    "nationality, hometown, home, birthplace, born, birthday, date of birth, origin, race, "
    "species, faction, allegiance, affiliation, motto, quote, catchphrase, goal, goals, "
    "motivation, secret, secrets, quirk, quirks, likes, dislikes, fears, flaws, faults, gifts, "
    "aspects, trouble, stunts, family, allies, enemies, friends, relationships, alias, nickname, "
    "title, job, xp, date, campaign, allergies, temper, temperament, attitude, disposition, "
    "summary, about, anything else, hidden"
)
# On an NPC's sheet and before a number, these are its Wound Points.
_WOUNDS = _listed("wp, hp, hits, hit points, wounds, wound pts, health")
NOTES = _WOUNDS | ALWAYS_NOTES | PLAYERS_NAME | FIRST_NAME | SURNAME | _OTHER_NOTES
# “History: good” is a skill, and “History: born at sea” a note.
NOTES_OR_SKILLS = _listed(
    "history, appearance, looks, languages, religion, education, reputation, wealth, money, "
    "weapons, weapon, armour, armor, contacts, resources, tactics, costume, hobbies, crew, story, "
    "build, class, role, ship"
)
# Any other note may be a form's question to the player, such as “Allergies”.
_OF_THE_CHARACTER = _listed(
    "age, pronouns, pronoun, gender, sex, background, backstory, back story, history, story, bio, "
    "biography, description, appearance, looks, personality, concept, high concept, summary, "
    "equipment, gear, inventory, items, kit, possessions, belongings, weapon, weapons, armour, "
    "armor, wealth, money, resources, notes, note, gm notes, alignment, morale, sanity, hair, "
    "hair colour, hair color, eyes, eye colour, eye color, complexion, height, build, birthplace, "
    "origin, race, species, class, role, faction, allegiance, affiliation, crew, ship, motto, "
    "quote, catchphrase, goal, goals, motivation, secret, secrets, quirk, quirks, flaws, faults, "
    "gifts, aspects, trouble, stunts, allies, enemies, reputation, tactics, temper, temperament, "
    "alias, title, persona, xp, campaign, character, family, friends, relationships, contacts, "
    "fears, likes, dislikes, hobbies, nickname, nationality, hometown, home, born, job, weight, "
    "skin, mood, attitude, disposition, status, languages, religion, education, costume, about, "
    "other notes"
)
# As the bare header of a sign-up's column, one of these may as well ask about the player.
_OF_ANYONE = _listed(
    "age, pronouns, pronoun, gender, sex, notes, note, other notes, about, height, weight, family, "
    "contacts, fears, nickname, nationality, hometown, home, born, job, languages, religion"
)
# Each of these is one skill, despite its “and”.
PAIRS = _listed(
    "hide and seek, cloak and dagger, sword and board, sword and shield, sword and buckler, "
    "smoke and mirrors, search and rescue, breaking and entering, arts and crafts, bow and arrow, "
    "song and dance, flora and fauna, law and order, wheeling and dealing, myths and legends, "
    "reading and writing, cut and thrust, escape and evasion, command and control, hit and run, "
    "research and development, nuts and bolts, block and tackle, rapier and dagger, "
    "needle and thread, weights and measures, bait and switch, duck and cover, "
    "health and safety, pen and ink, track and field"
)
# Real words that must not be taken for a misspelt level.
LIKE_LEVELS = _listed("food, gold, god, wood, hair, air")
_TICKS = _listed("yes, y, true, x, 1, ✓, ✔, ☑, ✅")
_BLANKS = _listed("none, n/a, na, no, -, –, —, (none), nil, null, 0")
_ASKING = re.compile(r"^(?:(?:what|whats|is|are|please|enter|your|the|any) )+")
_UNSTORED = re.compile(
    r".*\b(?:e ?mail|time ?stamp)s?\b.*|(?:start|completion|submission|last modified) (?:time|date)"
    r"|(?:date )?submitted(?: at| on)?|created(?: at)?|username|(?:response |submission )?id"
)
GREETING = re.compile(
    r"(?:hi|hello|hey|hiya|heya|howdy|ahoy|dear|greetings|good (?:morning|afternoon|evening|day)"
    r"|(?:morning|afternoon|evening) (?:all|everyone|folks))(?![\w'’-])",
    re.IGNORECASE,
)
SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|cheers|(?:(?:kind|best|warm) )?regards|best wishes|sincerely"
    r"|yours|see you|sent from)\b",
    re.IGNORECASE,
)
EXAMPLE = re.compile(r"^\W*(?:e\.g\.|example\b)|\(example\)", re.IGNORECASE)
CELL_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
EMAIL = re.compile(r"(?:mailto:)?<?[^\s@]++@[^\s@.]++\.[^\s@]++")
TIMESTAMP = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]\d\d?[:.]\d\d.{0,20}")
_ADDRESS = re.compile(r"[<(\[]?(?<![\w.+'-])(?:mailto:)?[\w.+'-]++@[\w-]++(?:\.[\w-]++)++[>)\]]?")
# The number that other games put beside a level: “(+4)”, “[3]”, “+2”, “x2”.
NUMBER = r"(?:[(\[] ?[+x×]?\d{1,2}x? ?[)\]]|[+x×]?\d{1,2}(?![\w.]\w|\w))"
RANK = "|".join(Rank)
_RANK_CELL = re.compile(
    rf"(?:{NUMBER}[ :=.–-]*)?({RANK})(?:[ :=/–-]*{NUMBER})?[.:]?", re.IGNORECASE
)
_TOTAL = re.compile(
    r"(?:(?:grand |sub ?)?totals?|sums?|averages?|avg|count|max|min|mean|median|number of)"
    r"(?: \w+s)?(?: \d.*)?"
)


@lru_cache(maxsize=1024)
def label_key(label: str) -> str:
    """Reduce a label to lower-case words, without punctuation or an opening like “What is your”."""
    return _ASKING.sub("", " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", label.casefold()))))


@lru_cache(maxsize=1024)
def field_key(label: str) -> str | None:
    """Give the field that a label names, or None: “character name” for “Name of your character”."""
    key = label_key(label)
    rest, of_character = _CHARACTER.subn("", key)
    words = [word for word in rest.split() if word not in _SAYS_NOTHING]
    if _WHO_PLAYS.fullmatch(key) or (of_character and words in (["name"], ["called"])):
        return "character name"
    if not words:
        return "character" if key in ("character", "char", "pc", "npc") else None
    return _FIELD_KEYS.get(" ".join(words))


def is_note(label: str) -> bool:
    return label_key(label) in NOTES or label_key(label) in NOTES_OR_SKILLS or is_unstored(label)


def is_about_character(label: str) -> bool:
    key = label_key(label)
    return key in _OF_THE_CHARACTER or key.startswith(("character ", "characters "))


def may_ask_player(header: str) -> bool:
    return label_key(header) in _OF_ANYONE


def names_player(label: str) -> bool:
    key = label_key(label)
    return key in PLAYERS_NAME | FIRST_NAME | SURNAME or key.startswith("discord")


def says_hidden(label: str, text: str) -> bool:
    return label_key(label) == "hidden" and text.lower().strip(".") in _TICKS


def counts_wounds(label: str) -> bool:
    return label_key(label.partition("(")[0]) in _WOUNDS


def is_total_label(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(label_key(cell)))


def is_totals(cells: Sequence[str]) -> bool:
    """Say whether every cell is blank, starts with a digit or “#”, or is a label like “Total”."""
    return all(is_total_label(c) or is_blank(c) or re.match(r"[\d#]", c) for c in cells)


def without_addresses(text: str) -> str:
    rest, removed = _ADDRESS.subn("", text)
    return " ".join(rest.split()).strip(" ,;/-–—") if removed else text


def is_unstored(label: str) -> bool:
    """Say whether a label is for something never stored, such as an e-mail address or a time."""
    return bool(_UNSTORED.fullmatch(label_key(label)))


def is_blank(value: str) -> bool:
    return not value or value.casefold().removesuffix(".") in _BLANKS


def rank_of(text: str) -> Rank | None:
    match = _RANK_CELL.fullmatch(unicodedata.normalize("NFKC", text[:40]).strip("*_` "))
    return Rank.__members__.get(match[1].upper()) if match else None


@lru_cache(maxsize=1024)
def rank_like(word: str) -> Rank | None:
    """Give the level that a misspelt word resembles, if any."""
    close = len(word) < 12 and get_close_matches(word.upper(), list(Rank), n=1, cutoff=0.7)
    return Rank(close[0]) if close else None


def trait_of(word: str) -> Trait | None:
    return Trait.__members__.get(word.strip("*_: ").upper())
