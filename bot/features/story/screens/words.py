"""Speech, whispers and clues as messages, and the forms in which they are written."""

from dataclasses import replace

from bot.core.lookup import PROSE_LENGTH
from bot.display.message import (
    CANCEL,
    DANGER,
    MOST_CONTENT,
    PRIMARY,
    Button,
    Frame,
    Line,
    Message,
    Panel,
    Pings,
)
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, names, prose, short, size
from bot.features.contests.screens import wording
from bot.features.story.actions.describing import Describing
from bot.features.story.actions.reading import Reading
from bot.features.story.actions.saying import SPEECH_LENGTH, Said, Unwritten
from bot.features.story.actions.words import Posted, Words
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.passages import Passage
from bot.ui.portraits import illustrations, picture
from bot.ui.views import MOST_BYTES, MOST_TEXT, Form

_FORMATTING = "Paragraphs, **bold** and *italics* work."
# What a layout has left for a speech, beside the headings of a page of the recap.
SPEECH_ROOM = MOST_TEXT - 370


def room_taken(text: str) -> int:
    """Measure a text for a layout: its characters or, if more, its bytes scaled to characters."""
    return max(size(text), len(text.encode()) * MOST_TEXT // MOST_BYTES)


def heading(said: Words) -> str:
    """Write the line above a passage: who speaks, and to whom. The line holds no secret."""
    speaker = bold(said.speaker.name) if said.speaker else None
    if said.kind is None:
        return f"🔍 You have found a clue{_source(said)}."
    if said.kind is Kind.CLUE_SHARED:
        return f"🔍 {speaker} shares a clue."
    if said.kind is Kind.WHISPER and said.for_navigators:
        writer = escape(said.entry.actor_name or "") if said.entry else ""
        return f"✉️ {speaker or writer} passes a note to the Navigators."
    if said.kind is Kind.WHISPER:
        listeners = names(one.name for one in said.listeners)
        return f"✉️ A note is passed to {f'**{listeners}**' if listeners else 'someone'}."
    if said.contest:
        if said.contest.contest.unsettled:
            return wording.opening(said.contest)
        # Below the outcome, the opening would read as a second attack.
        return f"💬 {speaker}, in {said.contest.contest.title}"
    return f"💬 {speaker}" if speaker else "🧭 **The Navigator**"


def _source(said: Words) -> str:
    found = said.found_by
    return f", from {short(found.title or found.name)} in <#{found.channel_id}>" if found else ""


def in_full(said: Words) -> str:
    """Write a passage under its heading, for someone who may read it."""
    signed = said.kind is Kind.WHISPER and not said.for_navigators
    sender = f" It is from {bold(said.speaker.name)}." if signed and said.speaker else ""
    return lines(heading(said) + sender, quoted(said.passage))


def quoted(passage: Passage) -> str:
    """Quote a passage's text, and say how many pictures came with it."""
    pictures = f"-# With {counted(len(passage.pictures), 'picture')}" if passage.pictures else None
    return lines(prose(passage.text) if passage.text else None, pictures)


def _taken_back(frame: Frame) -> Message:
    return Message(f"-# Taken back · {frame.mark}", obsolete=True)


def in_channel(posted: Posted, frame: Frame) -> Message:
    said = posted.words
    if said is None:
        return _taken_back(frame)
    passage = said.passage
    if said.kind is Kind.WHISPER:
        pings = Pings.of(*(reader.user_id for reader in said.readers)) | frame.navigators
        content = lines(f"{heading(said)} {pings}".strip(), f"-# {frame.mark}")
        return Message(content, [[Button("Read", Press.READ(passage.id), PRIMARY)]], pings=pings)
    signed = passage.writer_id and said.kind is not Kind.CLUE_SHARED
    by = f"Written by <@{passage.writer_id}> · " if signed else ""
    portrait = picture(said.speaker.name, posted.portrait) if said.speaker else None
    gallery = illustrations(posted.pictures)
    body = prose(passage.text) if passage.text else ""
    panel = Panel(body, heading(said), by + frame.mark, portrait, gallery)
    message = Message(rows=[[Button("Act", Press.ACT(passage.id))]], panel=panel)
    return replace(message, layout=size(message.as_text().content) > MOST_CONTENT)


def by_dm(posted: Posted, frame: Frame) -> Message:
    if posted.words is None:
        return _taken_back(frame)
    content = lines(in_full(posted.words), f"-# {escape(frame.server)} · {frame.mark}")
    label = "Mark as read" if posted.words.kind else "Share it or keep it"
    label = "See it" if posted.words.passage.pictures else label
    read = [] if posted.tasks else [Button(label, Press.READ(posted.words.passage.id))]
    return Message(content, [read])


def confirmation(said: Said) -> str:
    done = "The note is passed" if said.entry.kind is Kind.WHISPER else "Posted"
    missed = names(one.name for one in said.left_out)
    return lines(
        f"{done} in <#{said.entry.channel_id}>.",
        f"Left out, with no player here to read it: {missed}." if missed else None,
    )


def reading(seen: Reading) -> Message:
    passage_id = seen.words.passage.id
    buttons = [Button("Share", Press.SHARE(passage_id), PRIMARY)] if seen.can_share else []
    buttons += [Button("Take back", Press.ASK_TAKE_BACK(passage_id))] if seen.can_take_back else []
    panel = Panel("", gallery=illustrations(seen.pictures)) if seen.pictures else None
    return Message(in_full(seen.words), [buttons], panel)


def ask_take_back(said: Words) -> Message:
    told = "Take this back? It is deleted from the channel and from the record, for good."
    told += "" if said.passage.writer_id else " Any NPC whom it revealed stays in view."
    confirm = Button("Take it back", Press.TAKE_BACK(said.passage.id), DANGER)
    return Message(lines(told, in_full(said)), [[confirm, CANCEL]])


def line(said: Words) -> Line:
    """Write a whisper's or a clue's line in /pending."""
    told = f"🔍 A clue{_source(said)}"
    if said.entry:
        told = f"✉️ A note for you in <#{said.entry.channel_id}>"
    return Line(told, "Read", Press.READ(said.passage.id))


def speech_form(unwritten: Unwritten) -> Form:
    custom_id = Press.SAY(unwritten.draft_id)
    if unwritten.whispers:
        return Form("Whisper", custom_id, "Your note", PROSE_LENGTH, help=_FORMATTING, long=True)
    return _speech_form(unwritten.speaker, custom_id)


def edit_form(said: Words) -> Form:
    return _speech_form(said.speaker, Press.EDITED_SPEECH(said.passage.id), said.passage.text)


def _speech_form(speaker: Character | None, custom_id: str, text: str = "") -> Form:
    title, label = speaker.name if speaker else "The Navigator", "What is said or done"
    return Form(title, custom_id, label, SPEECH_LENGTH, text, help=_FORMATTING, long=True)


def description_form(seen: Describing, contest_id: int, role: Role, *, yields: bool) -> Form:
    where = "Your words come with the outcome."
    if seen.secret:
        where = "Only you and the Navigators see your words, unless it is revealed."
    elif role is Role.INITIATOR:
        where = "Your words are posted now."
    return Form(
        seen.character.name,
        Press.DESCRIPTION(contest_id, role, yields or None),
        "How do they yield?" if yields else "What do they do or say?",
        PROSE_LENGTH,
        seen.text,
        help=f"{where} {_FORMATTING}",
        long=True,
        required=not seen.text,
    )
