"""Erasing a person's data, once they have confirmed it."""

from functools import partial

from bot.core import personal
from bot.display.message import Message
from bot.display.presses import Press
from bot.features.privacy import actions
from bot.features.tourneys.actions.views import own_tourney_ids
from bot.features.tourneys.handlers import refresh_players
from bot.store.copies import GONE_WITHIN_DAYS
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.runtime import Deletion

handles = Routes()
_DELETED = (
    f"Your data is deleted. The bot's backups that hold it go within {GONE_WITHIN_DAYS} days, "
    "or, if the bot is off or cannot back up then, as soon as it can. "
    "The bot is taking your words and portraits out of its posts, which can take a while. "
    "Its other messages stay in Discord, and copies made by hand stay with the host."
)
_TRACES = (
    "Fragments that no command can show leave the database's file within a day, "
    "or once the host's disk has room."
)
_DELETING = (
    "Deleting your data. This message changes when it is done. "
    "If the bot restarts first, it finishes without telling you."
)
_INTERRUPTED = "The bot is restarting, and finishes deleting your data when it is back."


@handles(Press.ERASE)
async def erase(reply: Reply) -> None:
    tourney_ids = await reply.read(own_tourney_ids)
    received = await reply.read_long(actions.words_by_dm)
    is_long = await reply.write(actions.erase)
    # Their writers could no longer take these back.
    reply.runtime.spawn(reply.runtime.sender.delete_unrecorded(received))
    if is_long:
        await reply.redraw(Message(_DELETING))
    step = partial(personal.erase_more, user_id=reply.actor.user_id)
    done = await reply.wait(reply.runtime.finish_deleting(step))
    for tourney_id in tourney_ids:
        refresh_players(reply, tourney_id)
    told = {
        Deletion.DONE: _DELETED,
        Deletion.TRACES_LEFT: f"{_DELETED} {_TRACES}",
        Deletion.INTERRUPTED: _INTERRUPTED,
    }
    await reply.redraw(Message(told[done]))
