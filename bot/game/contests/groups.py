"""Joining, leaving and locking a group."""

from bot.game.contests.declaring import can_help
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.opening import assistant_side, lock, start
from bot.game.contests.prompts import Prompt, best_prompt
from bot.game.contests.views import ContestView, contest_view
from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.outbox import involve, post
from bot.game.core.pace import stop_clock
from bot.store.characters import Character
from bot.store.contests import State
from bot.store.posts import PostKind

# Enough to take No Skill to SUPERIOR and SUPERIOR to No Skill, with room to spare.
MOST_ASSISTANTS = 24


def _gathering(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.contest.state is not State.GATHERING:
        raise Refusal("That group is already locked. You can still /attack on your own.")
    return loaded


def join(ctx: Context, contest_id: int) -> Character:
    loaded = _gathering(ctx, contest_id)
    character, contest = lookup.own(ctx, None), loaded.contest
    if any(side.character_id == character.id for side in loaded.sides):
        raise Refusal(
            f"{character.name} is already in this contest. "
            "To bring another character, switch with /dossier use."
        )
    lookup.require_standing(character)
    if not can_help(ctx, contest, character):
        raise Refusal(f"{character.name} is in another group here. Finish or leave that one first.")
    if len(loaded.assistants) >= MOST_ASSISTANTS:
        raise Refusal(f"A group holds at most {MOST_ASSISTANTS} assistants. It can be locked now.")
    side = assistant_side(ctx, character, loaded.initiator.skill or "")
    side.contest_id = contest_id
    loaded.sides.append(ctx.store.sides.add(side))
    involve(ctx, contest, character.id)
    loaded.redraw()
    return character


def leave(ctx: Context, contest_id: int) -> Character:
    loaded = _gathering(ctx, contest_id)
    for side in reversed(loaded.assistants):
        if (character := loaded.character(side)) and ctx.controls(character):
            loaded.sides.remove(side)
            ctx.store.sides.delete(side)
            loaded.redraw()
            return character
    if ctx.controls(loaded.declarer):
        raise Refusal("A declared action must resolve. Lock it, or ask a Navigator to void it.")
    raise Refusal("You are not in this group. Press Join to help.")


def _lockable(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = _gathering(ctx, contest_id)
    if not (ctx.controls(loaded.declarer) or ctx.navigates):
        raise Refusal(f"Only {loaded.declarer.name} or a Navigator can lock this group in.")
    return loaded


def own_group(ctx: Context, contest_id: int) -> ContestView:
    return contest_view(_lockable(ctx, contest_id))


def lock_group(ctx: Context, contest_id: int) -> Prompt | None:
    loaded = _lockable(ctx, contest_id)
    lock_and_start(loaded)
    mine = best_prompt([loaded])
    return mine if mine and mine.view.side(mine.role).awaited else None


def lock_and_start(loaded: LoadedContest) -> None:
    ctx, contest = loaded.ctx, loaded.contest
    stop_clock(ctx, contest)
    lock(loaded)
    if not start(loaded):
        # An edit to the card would alert nobody.
        post(ctx, contest, PostKind.CALL, contest.id)
