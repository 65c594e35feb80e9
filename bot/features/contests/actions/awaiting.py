"""Whom a contest awaits, and for what."""

from enum import Enum, auto

from bot.core.tasks import Task
from bot.features.contests.actions.loaded import LoadedContest
from bot.rules.contest import Role
from bot.store.characters import Character
from bot.store.contests import State


class Need(Enum):
    LOCK = auto()
    # Someone in a check lacks its skill, and brings another.
    BRING = auto()
    DEFEND = auto()
    DEFEND_AND_THROW = auto()
    THROW = auto()
    # A Navigator settles a defence that missed its deadline, or that must stay secret.
    RULE = auto()
    # Nobody waits for these.
    RESCUE = auto()
    CHANGE_THROW = auto()
    READ = auto()
    READ_SECRET = auto()
    REVEAL = auto()


class Request(Enum):
    """What somebody has asked about a contest, beside playing it."""

    OFFER = auto()
    OBJECTION = auto()
    JOIN = auto()


# Those that are met in a side's private prompt.
PROMPTED = (Need.BRING, Need.DEFEND, Need.DEFEND_AND_THROW, Need.THROW)


def awaited(loaded: LoadedContest) -> list[Task]:
    """List what the contest cannot go on without."""
    contest = loaded.contest
    if contest.gathers_group:
        return [task_of(loaded, Need.LOCK, loaded.declarer)]
    found = [
        task_of(loaded, need, loaded.member(loaded.side(role)))
        for role in Role
        if (need := need_of(loaded, role))
    ]
    unnamed = contest.under_way and not loaded.defender.committed
    if contest.state is State.OVERDUE or (unnamed and loaded.unaware):
        found.append(task_of(loaded, Need.RULE))
    return found


def task_of(
    loaded: LoadedContest, need: Need | Request, character: Character | None = None
) -> Task:
    contest = loaded.contest
    return Task(
        need,
        contest.id,
        contest,
        character,
        loaded.audience,
        holds_turn=not contest.is_check,
        topic=need.name if isinstance(need, Request) else "",
    )


def need_of(loaded: LoadedContest, role: Role) -> Need | None:
    side = loaded.side(role)
    if loaded.contest.is_check and loaded.contest.state is State.GATHERING:
        return Need.BRING if role is Role.INITIATOR else None
    if not loaded.contest.under_way or side is loaded.unaware:
        return None
    if not side.committed:
        return Need.DEFEND if side.stand_in or side.throw is not None else Need.DEFEND_AND_THROW
    return Need.THROW if side.throw is None and side.stand_in is None else None


def offer_awaited(loaded: LoadedContest) -> list[Task]:
    """List the answer that an offer to step in awaits, if one stands."""
    return (
        [task_of(loaded, Request.OFFER, loaded.character(loaded.defender))] if loaded.shield else []
    )
