"""The controls that write, read, share and take back words, and those of recaps."""

import discord

from bot.core.context import Context, Refusal
from bot.display.message import Message
from bot.display.presses import Press
from bot.display.text import prose
from bot.features.contests.handlers import show as show_prompt
from bot.features.story.actions import describing, reading, saying
from bot.features.story.actions.recap import Readable, recap, visible
from bot.features.story.actions.saying import Said
from bot.features.story.screens import recap as recap_screens
from bot.features.story.screens import words as screen
from bot.rules.contest import Role
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.voice import require_voice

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
    if not reply.actor.guild_id:
        await reply.check_servers(reading.servers)
    message = screen.reading(await reply.write(reading.read, passage_id))
    # Outside /pending, the button is on a message that the reader may want to keep.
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
    # Even a muted player may open the form to remove their words.
    if not seen.text:
        await require_voice(reply, seen.place)
    await reply.form(screen.description_form(seen, contest_id, role, yields=yields))


@handles(Press.DESCRIPTION)
async def describe(reply: Reply, contest_id: int, role: Role, yields: bool = False) -> None:
    if reply.typed.strip():
        seen = await reply.read(describing.begin, contest_id, role, yields)
        await require_voice(reply, seen.place)
    prompt = await reply.write(describing.describe, contest_id, role, reply.typed, yields=yields)
    await show_prompt(reply, prompt)


@handles(Press.SCENES)
async def show_scenes(reply: Reply, page: int = 0) -> None:
    scenes = await reply.read_long(visible, readable(reply.interaction))
    await reply.update(recap_screens.listing(scenes, page))


@handles(Press.RECAP)
async def show_recap(reply: Reply, scene_id: int | None = None, before: int | None = None) -> None:
    await _show_page(reply, scene_id or reply.chosen_id, 0, before)


@handles(Press.RECAP_FROM)
async def read_on(reply: Reply, scene_id: int, start: int) -> None:
    await _show_page(reply, scene_id, start, None)


async def _show_page(reply: Reply, scene_id: int | None, start: int, before: int | None) -> None:
    channels = readable(reply.interaction)

    def recap_page(ctx: Context) -> Message:
        return recap_screens.recap(recap(ctx, channels, scene_id, start, before))

    await reply.update(await reply.read_long(recap_page))


def readable(interaction: discord.Interaction) -> Readable:
    guild, member = interaction.guild, interaction.user
    found: dict[int, bool] = {}
    if guild and isinstance(member, discord.Member):
        # Of a channel that the bot cannot view, Discord no longer says who can.
        known = (c for c in guild.channels if c.permissions_for(guild.me).view_channel)
        found = {channel.id: _reads(channel, member) for channel in known}
        public = (t for t in guild.threads if not t.is_private() and t.parent_id in found)
        found |= {thread.id: found[thread.parent_id] for thread in public}
    # Whoever uses a command in a private thread is in it.
    if interaction.channel_id and interaction.permissions.read_message_history:
        found.setdefault(interaction.channel_id, True)
    return found


def _reads(channel: discord.abc.GuildChannel, member: discord.Member) -> bool:
    granted = channel.permissions_for(member)
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return granted.view_channel and granted.read_message_history and (granted.connect or not voice)
