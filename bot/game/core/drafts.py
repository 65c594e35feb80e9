"""Unfinished input, kept in the database so that a button need carry only its id."""

from typing import TypeVar

from pydantic import TypeAdapter

from bot.game.core.context import Refusal, Turn
from bot.store.characters import Draft

T = TypeVar("T")


def keep(turn: Turn, value: T, shape: TypeAdapter[T]) -> int:
    body = shape.dump_json(value).decode()
    return turn.store.drafts.keep(turn.guild_id, turn.actor.user_id, body)


def peek(turn: Turn, draft_id: int, shape: TypeAdapter[T]) -> T:
    return shape.validate_json(_own(turn, draft_id).body)


def take(turn: Turn, draft_id: int, shape: TypeAdapter[T]) -> T:
    draft = _own(turn, draft_id)
    turn.store.drafts.delete(draft)
    return shape.validate_json(draft.body)


def _own(turn: Turn, draft_id: int) -> Draft:
    draft = turn.store.drafts.within(turn.guild_id, draft_id)
    if draft is None or draft.user_id != turn.actor.user_id:
        raise Refusal("That has already been dealt with. Run the command again to start afresh.")
    return draft
