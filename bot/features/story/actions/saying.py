"""Speaking as a character, aloud or in a whisper, and a Navigator's notes. None costs a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.core import drafts, lookup, seats
from bot.core.audience import is_public
from bot.core.context import Context, Here, Place, Refusal
from bot.core.ledger import number_entry, post_entry, write_entry
from bot.core.numbering import add_in_order
from bot.core.outbox import post
from bot.features.story.tables import Reader, Readers
from bot.names import fold
from bot.store.characters import Character
from bot.store.guilds import Dms
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage
from bot.store.posts import PostKind

NAVIGATORS = "Navigators"
NARRATOR = "The Navigator (narration)"
_MOST_LISTENERS = 25
SPEECH_LENGTH = 3500
_NOTE_LENGTH = 300


@dataclass(frozen=True)
class Address:
    """The speaker of a speech or a whisper, and the whisper's listeners."""

    speaker_id: int | None
    whispers: bool = False
    # Empty for a whisper to the Navigators.
    listener_ids: tuple[int, ...] = ()


@dataclass(frozen=True)
class Unwritten:
    """A speech or a whisper whose speaker is chosen, and whose text is yet to be typed."""

    draft_id: int
    speaker: Character | None
    whispers: bool


@dataclass(frozen=True)
class Said:
    entry: Entry
    # The characters that a whisper named, and that have no player to read it.
    left_out: Sequence[Character] = ()


_ADDRESS = TypeAdapter(Address)


def prepare(ctx: Context, character: str | None, to: str | None) -> Unwritten:
    """Store who speaks and to whom, while the actor types the text in a form."""
    address = _address(ctx, character, to)
    return Unwritten(drafts.keep(ctx, address, _ADDRESS), _speaker(ctx, address), address.whispers)


def destination(ctx: Context, character: str | None, to: str | None) -> Place:
    """Find where the actor's speech or whisper would be posted."""
    address = _address(ctx, character, to)
    return _place(ctx, address, _speaker(ctx, address))


def prepared_destination(ctx: Context, draft_id: int) -> Place:
    """Find where the speech or whisper typed in a form would be posted."""
    address = drafts.peek(ctx, draft_id, _ADDRESS)
    return _place(ctx, address, _speaker(ctx, address))


def say(ctx: Context, text: str, character: str | None, to: str | None) -> Said:
    """Post the actor's speech or, with `to`, pass a whisper."""
    return _say(ctx, _address(ctx, character, to), text)


def say_prepared(ctx: Context, draft_id: int, text: str) -> Said:
    """Post the speech, or pass the whisper, that the actor typed in a form."""
    return _say(ctx, drafts.take(ctx, draft_id, _ADDRESS), text)


def add_note(ctx: Context, text: str) -> Entry:
    """Post a Navigator's note in the running scene, for its recap."""
    ctx.require_navigator()
    seats.running_scene(ctx)
    text = lookup.typed_text(text, "note", _NOTE_LENGTH)
    return post_entry(ctx, write_entry(ctx, ctx.here, Kind.NOTE, note=text))


def typed_speech(text: str) -> str:
    return lookup.typed_prose(text, "speech", SPEECH_LENGTH)


def _names_narrator(ctx: Context, typed: str) -> bool:
    """Say whether a typed name means the narrator. A character with that name comes first."""
    short = fold(typed) in map(fold, ("Navigator", "The Navigator", "Narrator"))
    return fold(typed) == fold(NARRATOR) or (short and not lookup.holders(ctx, typed))


def _meant(ctx: Context, character: str | None, *, whispers: bool) -> Character | None:
    """Find the character as whom the actor speaks, or None for the actor's own voice.

    With no name given, it is their own character. A Navigator's must be seated here and speak
    aloud, and a player who whispers must have one in play here.
    """
    user_id = ctx.actor.user_id
    if character:
        narrates = ctx.navigates and _names_narrator(ctx, character)
        return None if narrates else lookup.acting(ctx, character)
    if ctx.navigates:
        seated = ctx.scene and ctx.store.scenes.seated_for(ctx.scene.id, user_id)
        plays = not whispers and bool(seated)
    else:
        plays = not whispers or bool(seats.played_here(ctx, user_id))
    return lookup.own(ctx, None) if plays else None


def _address(ctx: Context, character: str | None, to: str | None) -> Address:
    speaker = _meant(ctx, character, whispers=bool(to))
    speaker_id = speaker.id if speaker else None
    if not to or fold(to).removeprefix("@") in (fold(NAVIGATORS), fold(NAVIGATORS)[:-1]):
        return Address(speaker_id, whispers=bool(to))
    if not ctx.navigates:
        raise Refusal(f"A player whispers only to the Navigators: use to:{NAVIGATORS}.")
    named = lookup.characters_named(ctx, to)
    return Address(speaker_id, True, tuple(one.id for one in named))


def _speaker(ctx: Context, address: Address) -> Character | None:
    """Load the speaker, if any, or refuse if the actor may not speak so. The fallen may speak."""
    if address.speaker_id is None:
        if not address.whispers:
            ctx.require_navigator()
        return None
    speaker = ctx.store.characters[address.speaker_id]
    if not ctx.controls(speaker):
        raise Refusal(f"{speaker.name} is no longer yours to play.")
    if speaker.retired or speaker.sheet_id is None:
        lookup.require_standing(speaker)
    if address.whispers and not is_public(ctx, speaker):
        raise Refusal(f"{speaker.name} is hidden. Whisper with no character, or /npc reveal them.")
    return speaker


def _say(ctx: Context, address: Address, text: str) -> Said:
    text = lookup.typed_prose(text, "note") if address.whispers else typed_speech(text)
    speaker = _speaker(ctx, address)
    passage = Passage(
        guild_id=ctx.guild_id,
        text=text,
        writer_id=ctx.actor.user_id,
        character_id=address.speaker_id,
    )
    place = _place(ctx, address, speaker)
    if address.whispers:
        named = (ctx.store.characters[one] for one in address.listener_ids)
        entry = _pass_note(ctx, place, passage, _listeners(ctx, address))
        return Said(entry, [one for one in named if not one.player_id])
    scene_id = place.scene_id if speaker and _joins(ctx, place, speaker) else None
    seats.involve(ctx, Here(place.guild_id, place.channel_id, scene_id), address.speaker_id)
    return Said(publish(ctx, place, Kind.SPEECH, passage))


def _joins(ctx: Context, place: Place, speaker: Character) -> bool:
    """Say whether speaking seats the actor's own standing character in the place's scene.

    Not in turns, nor if the actor has a seat there already or the character is with its party.
    """
    scenes, user_id = ctx.store.scenes, ctx.actor.user_id
    if not (place.scene_id and speaker.standing and speaker.owner_id == user_id):
        return False
    scene = scenes[place.scene_id]
    # Speaking here must not pull a party member out of the run's other scene.
    in_party = scene.run_id and ctx.store.runs[scene.run_id].party.get(speaker.id)
    is_away = in_party and seats.scenes_of(ctx, speaker)
    return not (scene.turn or is_away or scenes.seated_for(scene.id, user_id))


def _listeners(ctx: Context, address: Address) -> list[Character]:
    named = [ctx.store.characters[one] for one in address.listener_ids]
    listeners = [one for one in named if one.player_id]
    if named:
        ctx.require_navigator()
    if named and not listeners:
        raise Refusal(f"{named[0].name} has no player here to read it.")
    if len(listeners) > _MOST_LISTENERS:
        raise Refusal(f"A whisper reaches at most {_MOST_LISTENERS}. Say it aloud, or in parts.")
    return listeners


def _place(ctx: Context, address: Address, speaker: Character | None) -> Place:
    if not address.whispers:
        return seats.place_for_all(ctx, [speaker] if speaker else [])
    listeners = _listeners(ctx, address)
    place = seats.place_of_play(ctx, listeners, private=True)
    elsewhere = listeners and place.scene_id is None
    found = seats.places_for(ctx, listeners[0])[0] if elsewhere else place
    # Players cannot open a whisper in the Navigators' channel, so a scene is preferred.
    unseen = elsewhere and seats.in_office(ctx) and found.channel_id == ctx.actor.channel_id
    return seats.place_of_round(ctx) if unseen else found


def post_prepared(
    ctx: Context,
    place: Place,
    text: str,
    pictures: Sequence[str],
    listeners: Sequence[Character] = (),
) -> Entry:
    """Post or whisper a text from a game file. The passage is the server's, and has no writer."""
    passage = Passage(guild_id=place.guild_id, text=text, writer_id=None, pictures=tuple(pictures))
    if listeners:
        return _pass_note(ctx, place, passage, listeners)
    return publish(ctx, place, Kind.SPEECH, passage)


def _pass_note(
    ctx: Context, place: Place, passage: Passage, listeners: Sequence[Character]
) -> Entry:
    entry = publish(ctx, place, Kind.WHISPER, passage)
    readers: list[Character | None] = [*listeners] or [None]
    for listener in readers:
        reach(ctx, passage, listener)
    people = [one.player_id for one in listeners] or ctx.store.navigators.latest_first(ctx.guild_id)
    for user_id in dict.fromkeys(people):
        if user_id != ctx.actor.user_id:
            send_by_dm(ctx, place, passage, user_id)
    return entry


def publish(ctx: Context, place: Place, kind: Kind, passage: Passage) -> Entry:
    """Store the passage with a numbered entry, and queue the post that shows or points to it."""
    entry = number_entry(ctx, write_entry(ctx, place, kind))
    passage.entry_id = entry.id
    add_in_order(ctx.store.passages, passage, public=True)
    post(ctx, entry, PostKind.WORDS, entry.id)
    return entry


def reach(
    ctx: Context, passage: Passage, character: Character | None, contest_id: int | None = None
) -> None:
    """Let the character's player, or with no character the Navigators, read the passage."""
    reader = Reader(
        guild_id=passage.guild_id,
        passage_id=passage.id,
        user_id=character.owner_id if character else None,
        character_id=character.id if character else None,
        contest_id=contest_id,
        at=ctx.now,
    )
    ctx.store[Readers].add(reader)


def send_by_dm(ctx: Context, place: Place, passage: Passage, user_id: int | None) -> None:
    if user_id and ctx.store.users.dms(user_id) is Dms.ON:
        post(ctx, place, PostKind.DM_WORDS, passage.id, to=user_id)
