"""Writing, reading, sharing and taking back words."""

from bot.core.context import Refusal
from bot.display.presses import Press
from bot.display.text import prose
from bot.features.contests.handlers import responding
from bot.features.story.actions import describing, reading, saying
from bot.features.story.actions.saying import Said
from bot.features.story.handlers.voice import require_voice
from bot.features.story.screens import words as screen
from bot.rules.contest import Role
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def say(reply: Reply, text: str | None, character: str | None, to: str | None) -> None:
    await require_voice(reply, await reply.read(saying.destination, character, to))
    if text is None:
        await reply.form(screen.speech_form(await reply.write(saying.prepare, character, to)))
    else:
        _require_room(text)
        run = reply.post_apart if to else reply.announce
        await _confirm(reply, await run(saying.say, text, character, to))


def _require_room(text: str) -> None:
    if screen.room_taken(prose(saying.typed_speech(text))) > screen.SPEECH_ROOM:
        raise Refusal(
            "That is more than Discord shows in one message, where an emoji or a symbol "
            "can count double. Say it in two parts."
        )


async def _confirm(reply: Reply, said: Said) -> None:
    if not reply.announced:
        await reply.update(screen.confirmation(said))
    elif said.left_out:
        await reply.private(screen.confirmation(said))


@handles(Press.SAY)
async def say_written(reply: Reply, draft_id: int) -> None:
    await require_voice(reply, await reply.read(saying.prepared_destination, draft_id))
    _require_room(reply.typed)
    await _confirm(reply, await reply.announce(saying.say_prepared, draft_id, reply.typed))


@handles(Press.EDIT_SPEECH)
async def ask_for_edit(reply: Reply, passage_id: int) -> None:
    said = await reply.read(reading.to_edit, passage_id)
    await require_voice(reply, said.entry)
    await reply.form(screen.edit_form(said))


@handles(Press.EDITED_SPEECH)
async def edit(reply: Reply, passage_id: int) -> None:
    await require_voice(reply, (await reply.read(reading.to_edit, passage_id)).entry)
    _require_room(reply.typed)
    await reply.write(reading.edit, passage_id, reply.typed)
    await reply.private("Edited.")


@handles(Press.READ)
async def read(reply: Reply, passage_id: int) -> None:
    message = screen.reading(await reply.write(reading.read, passage_id))
    # Elsewhere the button is on something that its reader may still want.
    await (reply.update(message, done=True) if reply.from_pending else reply.private(message))


@handles(Press.SHARE)
async def share(reply: Reply, passage_id: int) -> None:
    place, _ = await reply.read(reading.to_share, passage_id)
    await require_voice(reply, place)
    await _confirm(reply, Said(await reply.write(reading.share, passage_id)))


@handles(Press.ASK_TAKE_BACK)
async def ask_take_back(reply: Reply, passage_id: int) -> None:
    await reply.update(screen.ask_take_back(await reply.read(reading.to_take_back, passage_id)))


@handles(Press.TAKE_BACK)
async def take_back(reply: Reply, passage_id: int) -> None:
    await reply.write(reading.take_back, passage_id)
    await reply.update("Taken back.")


@handles(Press.DESCRIBE)
async def ask_for_words(reply: Reply, contest_id: int, role: Role, yields: bool = False) -> None:
    seen = await reply.read(describing.begin, contest_id, role, yields)
    # Words that are there can always be removed.
    if not seen.text:
        await require_voice(reply, seen.place)
    await reply.form(screen.description_form(seen, contest_id, role, yields=yields))


@handles(Press.DESCRIPTION)
async def describe(reply: Reply, contest_id: int, role: Role, yields: bool = False) -> None:
    if reply.typed.strip():
        seen = await reply.read(describing.begin, contest_id, role, yields)
        await require_voice(reply, seen.place)
    prompt = await reply.write(describing.describe, contest_id, role, reply.typed, yields=yields)
    await responding.show(reply, prompt)
