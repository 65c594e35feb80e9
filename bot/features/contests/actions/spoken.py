"""A Navigator enters the skill and throw that a player says aloud, such as “Dodge, three”."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.context import Context, Refusal, Way
from bot.features.contests.actions.awaiting import Need, need_of
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import (
    Prompt,
    best_prompt,
    defences,
    prompt,
    require_prompt,
    to_bring,
)
from bot.features.contests.actions.views import ContestView, contest_view
from bot.rules.contest import FINGERS, Role, Throws
from bot.rules.sheet import Stance

_MOVED_ON = "That contest has moved on, so nothing was entered. Press Respond again."


class OpenSide(NamedTuple):
    """A side whose spoken throw a Navigator can enter: its contest, role and choice of skills."""

    view: ContestView
    role: Role
    # The skills to choose from. Empty where the side's skill is named already.
    skills: list[Stance]


@dataclass(frozen=True)
class Spoken:
    """A Navigator's panel for spoken throws: the side shown, its selected skill, and the rest."""

    first: OpenSide
    selected: int | None
    others: list[OpenSide]
    # Both players show their hands aloud: the defender's is entered, and then the initiator's.
    both: bool = False
    defenders_throw: int | None = None


def respond(ctx: Context, card_id: int) -> Prompt | Spoken:
    """Load what Respond opens: the actor's prompt or, for a Navigator, the spoken-throw panel.

    A prompt that awaits the actor comes first. With neither a prompt nor a panel, it refuses.
    """
    contests = LoadedContest.find(ctx, card_id).on_same_card()
    own = best_prompt(contests)
    found = (own if own and own.need else _open_sides(contests)) or own
    if found is None and ctx.navigates:
        raise Refusal(
            "You have no throw in this contest. You can enter one that a player says aloud once "
            "the other is sealed."
        )
    if found is None and contests[0].contest.is_check:
        raise Refusal("You are not in this check. A Navigator can set you one by name.", Way.ACT)
    return found or require_prompt(own)


def after_declaring(ctx: Context, contest_id: int) -> Spoken | None:
    """Load the spoken-throw panel after declaring for a player. None if no throw can be entered."""
    return _open_sides([LoadedContest.find(ctx, contest_id)])


def choose(ctx: Context, contest_id: int, selected: int | None) -> Spoken | None:
    """Load a Navigator's spoken-throw panel for a contest. `selected` is a skill's index."""
    loaded = LoadedContest.find(ctx, contest_id)
    if not _both_open(loaded):
        _still_open(ctx, contest_id)
    rest = (one for one in loaded.on_same_card() if one.contest.id != contest_id)
    return _open_sides([loaded, *rest], selected)


def enter(
    ctx: Context, contest_id: int, role: Role, fingers: int, selected: int | None
) -> Prompt | Spoken:
    """Enter a player's spoken throw, and the skill at index `selected`, for a Navigator.

    Return the panel for the card's next open side, or else this side's prompt.
    """
    loaded, open_role = _still_open(ctx, contest_id)
    skills, side = _skills(loaded, role), loaded.side(role)
    if role is not open_role or fingers not in FINGERS or (skills and selected is None):
        raise Refusal(_MOVED_ON)
    side.spoken, stance = True, skills[selected] if skills and selected is not None else None
    if stance and role is Role.INITIATOR:
        side.take(stance, commit=False)
        Referee(loaded).lock()
    if loaded.contest.under_way:
        Referee(loaded).throw(role, fingers, None if side.committed else stance)
    return _open_sides(loaded.on_same_card()) or prompt(loaded, role)


def enter_both(
    ctx: Context, contest_id: int, selected: int | None, defenders: int, initiators: int | None
) -> Prompt | Spoken:
    """Enter a defence and both sides' spoken throws, for a Navigator.

    `selected` is the defence's index; `defenders` and `initiators` are fingers. Without
    `initiators`, nothing is stored, and the panel that asks for that throw is returned.
    """
    ctx.require_navigator()
    loaded = LoadedContest.find(ctx, contest_id)
    skills = _skills(loaded, Role.DEFENDER) if _both_open(loaded) else None
    if skills is None or (skills and selected is None) or {defenders, initiators or 0} - {*FINGERS}:
        raise Refusal(_MOVED_ON)
    if initiators is None:
        return _ask_both(loaded, selected, defenders)
    defence = skills[selected] if skills and selected is not None else None
    Referee(loaded).throw_aloud(Throws(initiators, defenders), defence)
    return prompt(loaded, Role.INITIATOR)


def _still_open(ctx: Context, contest_id: int) -> tuple[LoadedContest, Role]:
    ctx.require_navigator()
    loaded = LoadedContest.find(ctx, contest_id)
    if role := _open_role(loaded):
        return loaded, role
    raise Refusal(
        "Nothing was entered: its player has answered, the contest is over, or the other throw "
        "is not sealed by someone else."
    )


def _open_role(loaded: LoadedContest) -> Role | None:
    """Find another player's awaited side whose spoken throw the actor, as a Navigator, may enter.

    The actor must be unable to know the other throw: it is the bot's, or sealed by someone else.
    """
    if not (loaded.ctx.navigates and loaded.visible):
        return None
    for role in Role:
        other = loaded.side(role.other)
        sealed = other.thrown_by not in (None, loaded.ctx.actor.user_id)
        by_bot = other.throw is None and (other.stand_in or other.character_id is None)
        if _awaits_other_player(loaded, role) and (sealed or by_bot):
            return role
    return None


def _both_open(loaded: LoadedContest) -> bool:
    """Say whether a Navigator may enter both throws: a public contest awaits two other players."""
    public = loaded.ctx.navigates and loaded.audience.public and loaded.contest.under_way
    return public and all(_awaits_other_player(loaded, role) for role in Role)


def _awaits_other_player(loaded: LoadedContest, role: Role) -> bool:
    side = loaded.side(role)
    unthrown = side.throw is None and side.stand_in is None
    return bool(need_of(loaded, role)) and unthrown and not loaded.controlled(role)


def _ask_both(loaded: LoadedContest, selected: int | None, thrown: int | None = None) -> Spoken:
    side = OpenSide(contest_view(loaded), Role.DEFENDER, _skills(loaded, Role.DEFENDER))
    return Spoken(side, selected, [], True, thrown)


def _skills(loaded: LoadedContest, role: Role) -> list[Stance]:
    if need_of(loaded, role) is Need.BRING:
        return to_bring(loaded)
    return [] if loaded.side(role).committed else defences(loaded)


def _open_sides(contests: list[LoadedContest], selected: int | None = None) -> Spoken | None:
    found = [
        OpenSide(contest_view(loaded), role, _skills(loaded, role))
        for loaded in contests
        if (role := _open_role(loaded))
    ]
    if found:
        return Spoken(found[0], selected, found[1:])
    return _ask_both(contests[0], selected) if _both_open(contests[0]) else None
