"""Converting between a stored character and a `Person` in a game file."""

from base64 import b64decode, b64encode
from dataclasses import replace

from bot.core.announcements import Announcement
from bot.core.conditions import set_maximum
from bot.core.context import Context
from bot.core.ledger import write_entry
from bot.features.characters.actions import portraits, saving
from bot.features.characters.tables import Portraits
from bot.features.club.actions import ownership
from bot.features.npcs.actions import removal
from bot.gamefile.game import Group, Person
from bot.names import fold
from bot.rules.sheet import Rank, Sheet
from bot.rules.wounds import Condition
from bot.sheets.vocabulary import is_about_character
from bot.store.characters import Character, Superior
from bot.store.ledger import Kind


def offstage(ctx: Context) -> Context:
    """Copy the context without its scene, so that changes are not recorded in this channel's."""
    apart = replace(ctx)
    apart.scene = None
    return apart


def unposted(ctx: Context, what: str) -> Announcement:
    """Write an unposted ledger entry for the game titled `what`, and give its `Announcement`."""
    return Announcement(ctx, write_entry(ctx, offstage(ctx).here, Kind.GAME, note=what))


def as_person(ctx: Context, character: Character) -> Person:
    """Describe the character's present state as a game file's `Person`, with all its notes."""
    ids = filter(None, (character.sheet_id, character.proposed_sheet_id))
    sheet, *edit = (ctx.store.sheets[one].body for one in ids)
    return Person(
        Group.NPCS if character.npc else Group.CHARACTERS,
        replace(sheet, name=character.name),
        portrait=b64encode(ctx.store[Portraits].jpeg(character.id) or b"").decode(),
        wounds=character.max_points - character.points,
        dead=character.dead,
        retired=character.retired,
        player_id=character.owner_id,
        active=character.active,
        approved=character.sheet_id is not None,
        edit=next(iter(edit), None),
        returned_because=character.returned_because or "",
        superior=character.superior or Superior.APPROVED,
        maximum=character.max_points,
        defence=character.standing_defence if character.npc else None,
        hidden=character.hidden,
        in_band=bool(character.in_band),
        manual=character.manual,
    )


def personal_notes(person: Person, part: Person | None) -> dict[str, str]:
    """Pick the notes that may be about a player: neither plainly a character's nor in `part`.

    `part` is the person as the script has it. An NPC has no such notes.
    """
    written = part.sheet.notes.items() if part else ()
    sheets = () if person.npc else filter(None, (person.sheet, person.edit))
    notes = (note for sheet in sheets for note in sheet.notes.items() if note not in written)
    return {label: text for label, text in notes if not is_about_character(label)}


def travelling(person: Person, part: Person | None) -> Person:
    """Give the person as a saved file holds it: without notes that may be about a player."""
    personal = personal_notes(person, part)

    def without(sheet: Sheet) -> Sheet:
        return replace(sheet, notes={k: v for k, v in sheet.notes.items() if k not in personal})

    return replace(person, sheet=without(person.sheet), edit=person.edit and without(person.edit))


def condition_of(person: Person) -> Condition:
    return Condition(person.maximum - person.wounds, person.maximum, person.dead)


def create(ctx: Context, person: Person, told: Announcement) -> Character:
    """Make an unclaimed character, or an NPC, from a game file's person."""
    terms = {"npc": person.npc, "unclaimed": True, "hidden": person.hidden}
    character = saving.create(offstage(ctx), person.name, **terms)
    rewrite(ctx, character, person)
    ownership.set_condition(character, condition_of(person), told)
    return character


def rewrite(ctx: Context, character: Character, person: Person) -> None:
    """Give the character the person's sheets, approval, portrait and, for an NPC, settings.

    Its wounds stay.
    """
    saving.propose(ctx, character, person.sheet)
    if person.approved:
        saving.adopt(offstage(ctx), character)
        has_superior = person.sheet.first(Rank.SUPERIOR) and not person.npc
        character.superior = Superior(person.superior) if has_superior else None
    if person.edit:
        saving.propose(ctx, character, person.edit)
    character.returned_because = person.returned_because or None
    if person.npc:
        character.band = fold(person.name.rpartition(" ")[0]) if person.in_band else None
        character.manual, character.standing_defence = person.manual, person.defence
        set_maximum(ctx, character, person.maximum)
    ctx.store.characters.save(character)
    set_portrait(ctx, character, person)


def set_portrait(ctx: Context, character: Character, person: Person) -> None:
    if person.portrait:
        portraits.put(ctx, character, b64decode(person.portrait))


def remove(ctx: Context, characters: list[Character], told: Announcement) -> None:
    """Take characters that were made of parts out of play, and free their names."""
    if npcs := [one for one in characters if one.npc]:
        removal.clear(ctx, offstage(ctx).here, npcs, with_game=True)
    for character in (one for one in characters if not one.npc):
        ownership.strike_off(ctx, character, told)
