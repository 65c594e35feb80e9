"""Reading a whisper or a clue, sharing a clue, and editing words or taking them back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.context import Context, Place, Refusal
from bot.core.outbox import redraw
from bot.core.pace import DAY
from bot.core.tasks import Task
from bot.features.challenges.tables import Challenges
from bot.features.contests.actions.awaiting import redraw_contest
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.story.actions import words
from bot.features.story.actions.saying import publish, reach, send_by_dm, typed_speech
from bot.features.story.actions.words import Words, holds, may_read, own_readings
from bot.features.story.tables import Reader, Readers
from bot.rules.contest import Role
from bot.store.contests import Contest
from bot.store.ledger import Entry, Kind
from bot.store.passages import Passage
from bot.store.posts import PostKind

# How long /pending offers a whisper or a clue.
_OFFERED_FOR = 30 * DAY
_GONE = "Those words have been taken back or erased."


@dataclass(frozen=True)
class Reading:
    words: Words
    can_share: bool
    can_take_back: bool
    pictures: list[bytes]


def _find(ctx: Context, passage_id: int) -> Passage:
    passage = ctx.store.passages.get(passage_id)
    if passage is None or ctx.actor.guild_id not in (None, passage.guild_id):
        raise Refusal(_GONE)
    return passage


def _may_take_back(ctx: Context, passage: Passage) -> bool:
    return bool(passage.writer_id or passage.entry_id) and (
        ctx.navigates or passage.writer_id == ctx.actor.user_id
    )


def read(ctx: Context, passage_id: int) -> Reading:
    """Show a whisper or a clue to someone who may read it, and mark it as read."""
    passage = _find(ctx, passage_id)
    said = words.load(ctx, passage)
    if not may_read(ctx, passage):
        if passage.guild_id in ctx.actor.not_on:
            raise Refusal("That waits until you are back on its server.")
        if passage.challenge_id is None:
            raise Refusal("That note is for someone else.")
        raise Refusal(
            "That clue is for those who succeed. One of them can share it."
            if said.found_by
            else _GONE
        )
    readings = own_readings(ctx, passage)
    for reader in (one for one in readings if not one.read):
        reader.read = True
        ctx.store[Readers].save(reader)
        if reader.user_id is None and passage.entry_id:
            # The whisper's pointer in the Navigators' channel is no longer needed.
            redraw(ctx, passage.entry_id, PostKind.WORDS)
    shareable = readings and passage.challenge_id and not _why_not_shared(ctx, passage)
    return Reading(
        said, bool(shareable), _may_take_back(ctx, passage), words.pictures_of(ctx, passage)
    )


def _why_not_shared(ctx: Context, clue: Passage) -> str | None:
    store = ctx.store
    if store.passages.shared(clue.challenge_id):
        return "That clue has been shared already."
    scene_id = store[Challenges][clue.challenge_id].scene_id
    run_id = store.scenes[scene_id].run_id if scene_id else None
    if run_id and store.runs[run_id].ended:
        return "That clue is from a game that is over, and would spoil it for the next group."
    return None


def to_share(ctx: Context, passage_id: int) -> tuple[Place, Passage]:
    """Give a copy of the actor's clue, and where to share it: its running scene, or else here."""
    clue, store = _find(ctx, passage_id), ctx.store
    readings = own_readings(ctx, clue) if clue.challenge_id else []
    if not readings:
        raise Refusal(_GONE)
    if reason := _why_not_shared(ctx, clue):
        raise Refusal(reason)
    set_at = store[Challenges][clue.challenge_id]
    running = set_at.scene_id and not store.scenes[set_at.scene_id].ended_at
    copy = replace(clue, writer_id=ctx.actor.user_id, character_id=readings[0].character_id)
    return set_at if running else ctx.here, copy


def share(ctx: Context, passage_id: int) -> Entry:
    """Post a clue that the actor has earned, for everyone to read."""
    place, copy = to_share(ctx, passage_id)
    return publish(ctx, place, Kind.CLUE_SHARED, copy)


def to_edit(ctx: Context, passage_id: int) -> Words:
    """Load a speech for its writer to edit."""
    said = words.load(ctx, _find(ctx, passage_id))
    if not (said.editable and said.passage.writer_id == ctx.actor.user_id):
        raise Refusal("Only whoever wrote that can edit it.")
    return said


def edit(ctx: Context, passage_id: int, text: str) -> None:
    """Replace the text of a speech for its writer, and redraw its message."""
    passage = to_edit(ctx, passage_id).passage
    passage.text = typed_speech(text)
    ctx.store.passages.save(passage)
    if passage.entry_id:
        redraw(ctx, passage.entry_id, PostKind.WORDS)


def to_take_back(ctx: Context, passage_id: int) -> Words:
    """Load a passage that its writer, or a Navigator, is about to take back."""
    passage = _find(ctx, passage_id)
    if not _may_take_back(ctx, passage):
        raise Refusal("Only whoever wrote that, or a Navigator, can take it back.")
    return words.load(ctx, passage)


def take_back(ctx: Context, passage_id: int) -> None:
    """Delete a passage for its writer or a Navigator."""
    passage = to_take_back(ctx, passage_id).passage
    delete(ctx, passage)
    if passage.contest_id:
        redraw_described(LoadedContest.of(ctx, passage.contest_id), passage.on_card)


def redraw_described(loaded: LoadedContest, on_card: bool) -> None:
    """Redraw a contest's outcome after a description changes and, if `on_card`, its card too.

    A defender's words are not on the card, where an edit would hint at them.
    """
    if result_id := loaded.contest.result_id:
        redraw(loaded.ctx, result_id, PostKind.ENTRY)
    if on_card:
        redraw_contest(loaded.ctx, loaded.contest)


def delete(ctx: Context, passage: Passage) -> None:
    """Delete a passage, and the messages that carry it."""
    if passage.entry_id:
        redraw(ctx, passage.entry_id, PostKind.WORDS)
    redraw(ctx, passage.id, PostKind.DM_WORDS)
    ctx.store.passages.delete(passage)


def give_clue(ctx: Context, contest: Contest, _: Entry | None) -> None:
    """If the initiators won, give their players the clue of the contest's check or challenge.

    A secret contest's clue also goes by DM, to those who take DMs.
    """
    store = ctx.store
    clue = store.passages.clue(contest.challenge_id)
    if clue is None:
        return
    reached = {(one.contest_id, one.character_id) for one in store[Readers].of(clue.id)}
    sides = store.sides.of(contest.id) if contest.winner is Role.INITIATOR else []
    for character in (store.characters[side.character_id] for side in sides if side.character_id):
        if character.owner_id and character.name_key and (contest.id, character.id) not in reached:
            reach(ctx, clue, character, contest.id)
            if contest.secret:
                send_by_dm(ctx, contest, clue, character.player_id)


def servers(ctx: Context) -> dict[int, bool]:
    """Say, for each server with the actor's characters or unread words, whether they have left."""
    user_id = ctx.actor.user_id
    played = {one.guild_id: one.absent for one in ctx.store.characters.owned(None, user_id)}
    return dict.fromkeys(ctx.store[Readers].servers_with_unread(user_id), False) | played


def _received(ctx: Context) -> list[Reader]:
    readers, guild_id, since = ctx.store[Readers], ctx.actor.guild_id, ctx.now - _OFFERED_FOR
    found = readers.lately(guild_id, ctx.actor.user_id, since)
    return found + (readers.lately(guild_id, None, since) if ctx.navigates else [])


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List the whispers and clues of the last 30 days that the actor has yet to read."""
    unread = (one for one in _received(ctx) if not one.read and holds(ctx, one))
    return (Task(Kind.WHISPER, reader.passage_id) for reader in unread)


def already_read(ctx: Context) -> Iterator[Task]:
    """List the actor's read whispers and clues of the last 30 days, the latest first.

    Those that a recap of theirs holds are left out.
    """
    read = (one for one in reversed(_received(ctx)) if one.read and holds(ctx, one))
    passage_ids = dict.fromkeys(one.passage_id for one in read if not _in_scene(ctx, one))
    return (Task(Kind.WHISPER, passage_id, optional=True) for passage_id in passage_ids)


def _in_scene(ctx: Context, reader: Reader) -> bool:
    """Say whether a whisper or a clue came in a scene whose recap its reader can open."""
    store = ctx.store
    if reader.contest_id:
        return bool(store.contests[reader.contest_id].scene_id)
    scene_id = store.ledger[store.passages[reader.passage_id].entry_id].scene_id
    return bool(scene_id and reader.character_id in (None, *store.scenes.ever_seated(scene_id)))
