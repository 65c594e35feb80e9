"""What happens by the clock: reminders, deadlines, outages and the purge of a departed server."""

from bot.game.contests.groups import close_ranks
from bot.game.contests.loaded import Exchange
from bot.game.contests.settling import settle
from bot.game.core.context import Turn
from bot.game.core.outbox import post_once, redraw
from bot.game.core.pace import DAY, HOUR, LONGEST_PULSE, MINUTE, next_pulse, schedule
from bot.store.contests import State
from bot.store.deadlines import Deadline, Due
from bot.store.posts import PostKind

PURGE_AFTER = 30 * DAY
# After a shorter outage a card shows its deadline a little early, which is not worth an edit.
REDRAW_AFTER = MINUTE
DEADLINES_PER_TICK = 100
_LAST_ALIVE = "last_alive"


def tick(turn: Turn, *, after_outage: bool = False) -> list[int]:
    """Act on what is due and say when to tick next. Returns the destinations owed a message now."""
    store = turn.store
    if after_outage:
        _resume(turn)
    pause(turn)
    for deadline in store.deadlines.due(turn.now, DEADLINES_PER_TICK):
        # Acting on one deadline can cancel another.
        if store.deadlines.find(deadline.kind, deadline.subject_id) is deadline:
            store.deadlines.delete(deadline)
            _fire(turn, deadline)
    if earliest := store.deadlines.earliest():
        turn.followup.wake_by(earliest.due_at)
    if in_play := store.deadlines.earliest_in_play():
        turn.followup.wake_by(next_pulse(turn.now, in_play.due_at))
    # Returned instead, so that the caller can start pacing a backlog before any is sent.
    turn.followup.destinations.clear()
    if due_at := store.posts.next_due_time(turn.now):
        turn.followup.wake_by(due_at)
    return store.posts.due_destinations(turn.now)


def pause(turn: Turn) -> None:
    """Note that people could press until now, unless missed pulses show that the host slept."""
    _give_back(turn, longer_than=LONGEST_PULSE + 5 * MINUTE)


def _give_back(turn: Turn, longer_than: int) -> None:
    """Extend deadlines by the time since the bot was last known to be up."""
    store = turn.store
    since = store.meta.get(_LAST_ALIVE) or turn.now
    store.meta.set(_LAST_ALIVE, turn.now)
    if turn.now - since <= longer_than:
        return
    for deadline in store.deadlines.in_play():
        lost = turn.now - max(since, deadline.set_at)
        if lost > longer_than:
            deadline.due_at += lost
            store.deadlines.save(deadline)
            if deadline.kind is Due.KILL_WINDOW:
                redraw(turn, PostKind.INTENT, deadline.subject_id)
            elif deadline.kind is Due.CONTEST and lost > REDRAW_AFTER:
                Exchange(turn, store.contests[deadline.subject_id]).redraw()


def _resume(turn: Turn) -> None:
    store = turn.store
    _give_back(turn, longer_than=0)
    for purge in store.deadlines.purges():
        # The bot may have been invited back meanwhile, which the roll call is about to show.
        purge.due_at = max(purge.due_at, turn.now + HOUR)
        store.deadlines.save(purge)


def _fire(turn: Turn, deadline: Deadline) -> None:
    store = turn.store
    match deadline.kind:
        case Due.REMINDER:
            exchange = Exchange(turn, store.contests[deadline.subject_id])
            post_once(turn, exchange.contest, PostKind.REMINDER, exchange.card_id)
        case Due.CONTEST:
            _expire(Exchange(turn, store.contests[deadline.subject_id]))
        case Due.KILL_WINDOW:
            redraw(turn, PostKind.INTENT, deadline.subject_id)
        case Due.PURGE:
            store.guilds.delete(store.guilds[deadline.guild_id])


def _expire(exchange: Exchange) -> None:
    """The bot throws for whoever has not. A missing defence goes to the Navigators."""
    if exchange.contest.state is State.GATHERING:
        close_ranks(exchange)
        return
    exchange.contest.overdue = True
    if not settle(exchange):
        post_once(exchange.turn, exchange.contest, PostKind.OVERDUE, exchange.card_id)


def take_roll(turn: Turn, present: set[int]) -> None:
    """Start the countdown for each server that the bot has left, and stop it for any it is in."""
    leaving = {purge.guild_id for purge in turn.store.deadlines.purges()}
    for guild_id in turn.store.guilds.ids() - present - leaving:
        schedule(turn, guild_id, Due.PURGE, guild_id, PURGE_AFTER)
    for guild_id in leaving & present:
        turn.store.deadlines.cancel(Due.PURGE, guild_id)
