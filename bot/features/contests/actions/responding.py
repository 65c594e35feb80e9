"""What the two sides do in an open contest: defend, throw, object and yield."""

from bot import limits
from bot.core import lookup
from bot.core.context import Context, Finished, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.skills import repertoire_in_contest
from bot.features.contests.actions.awaiting import Need, need_of
from bot.features.contests.actions.loaded import OBJECTS_FOR, LoadedContest
from bot.features.contests.actions.prompts import (
    Prompt,
    best_prompt,
    defences,
    prompt,
    throws_by_hand,
    to_bring,
)
from bot.features.contests.actions.referee import Referee
from bot.names import skill_key
from bot.rules.contest import FINGERS, Role
from bot.rules.rulings import YIELDS
from bot.rules.sheet import Basis, Stance
from bot.store.contests import State
from bot.store.ledger import Kind


def own_open_side(ctx: Context, contest_id: int, role: Role) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if not loaded.controlled(role):
        raise Refusal("That side of the contest is not yours. /pending lists what waits on you.")
    if loaded.contest.state is State.GATHERING:
        raise Refusal("The group is still gathering. Respond once it is locked.")
    if not loaded.contest.under_way:
        raise Finished(
            f"{loaded.contest.title.capitalize()} is {_fate(loaded)}, so nothing changed. "
            "/pending lists what waits on you."
        )
    return loaded


def _fate(loaded: LoadedContest) -> str:
    if loaded.contest.state is State.UNDONE:
        return "undone"
    return "void" if loaded.void else "already settled"


def require_choosing(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = own_open_side(ctx, contest_id, Role.DEFENDER)
    if loaded.defender.committed:
        raise Refusal(
            f"The defence is already locked in as {loaded.defender.skill}. Press Respond to throw."
        )
    return loaded


def choose_defence(ctx: Context, contest_id: int, choice: int) -> Prompt:
    loaded = require_choosing(ctx, contest_id)
    stance = defences(loaded)[choice]
    # A GLOBAL claim still has its skill to name.
    return _choose(loaded, stance, complete=stance.basis is not Basis.GLOBAL)


def _choose(loaded: LoadedContest, stance: Stance, *, complete: bool = True) -> Prompt:
    """Select the defence, and lock it in if the actor's throw is only waiting for it."""
    ctx, side = loaded.ctx, loaded.defender
    side.take(stance, commit=False)
    ctx.store.sides.save(side)
    if complete and side.thrown_by == ctx.actor.user_id:
        return lock_in(ctx, loaded.contest.id)
    return prompt(loaded, Role.DEFENDER)


def name_global_defence(ctx: Context, contest_id: int, typed: str) -> Prompt:
    """Say which unlisted skill a GLOBAL claim is for."""
    loaded = require_choosing(ctx, contest_id)
    skills = repertoire_in_contest(ctx, loaded.defender)
    skill = lookup.typed_text(typed, "skill", limits.SKILL)
    return _choose(loaded, skills.asked_for(skill))


def _defence_meant(loaded: LoadedContest, shown: int | None) -> Stance:
    """Give the defence last chosen or, failing that, the one that the prompt showed as selected."""
    side, menu = loaded.defender, defences(loaded)
    stance = side.stance or (None if shown is None else menu[shown])
    if stance is None:
        raise Refusal("Choose your defence from the menu first.")
    # A claim for a named skill is remembered as the GLOBAL entry that the menu offers.
    offered = stance if stance in menu else next(s for s in menu if s.basis is stance.basis)
    against = skill_key(loaded.initiator.named_skill)
    loaded.ctx.store.characters.remember_defence(loaded.member(side).id, against, offered.skill)
    return stance


def lock_in(ctx: Context, contest_id: int, shown: int | None = None) -> Prompt:
    loaded = require_choosing(ctx, contest_id)
    Referee(loaded).defend(_defence_meant(loaded, shown))
    return _onward(loaded, Role.DEFENDER)


def throw(
    ctx: Context, contest_id: int, role: Role, fingers: int, shown: int | None = None
) -> Prompt:
    loaded = own_open_side(ctx, contest_id, role)
    side = loaded.side(role)
    if fingers not in FINGERS:
        raise Refusal("A throw is 0 to 5 fingers.")
    if not throws_by_hand(loaded, role):
        raise Refusal("The bot throws for that side. Press Respond to see what is left to do.")
    defends = not side.committed and (side.stance is not None or shown is not None)
    if side.throw is not None and side.thrown_by == ctx.actor.user_id and not defends:
        # Nothing public moves, so nobody learns that a throw was changed, or that it was not.
        side.throw, side.changes = fingers, side.changes + 1
        ctx.store.sides.save(side)
        return prompt(loaded, role)
    Referee(loaded).throw(role, fingers, _defence_meant(loaded, shown) if defends else None)
    return _onward(loaded, role)


def _onward(loaded: LoadedContest, role: Role) -> Prompt:
    """Give the same prompt or, once it is done, the next on the card that awaits the actor."""
    has_both = need_of(loaded, role.other) and loaded.controlled(role.other)
    if not need_of(loaded, role) and (loaded.contest.round_id or has_both):
        following = best_prompt(loaded.on_same_card())
        if following and following.need:
            return following
    return prompt(loaded, role)


def give_way(ctx: Context, contest_id: int, role: Role) -> Prompt:
    loaded = own_open_side(ctx, contest_id, role)
    Referee(loaded).rule(YIELDS[role])
    return prompt(loaded, role)


def object_to_skill(ctx: Context, contest_id: int, role: Role = Role.INITIATOR) -> None:
    """Post that side's objection to the skill that the other has named."""
    loaded = LoadedContest.find(ctx, contest_id)
    other = loaded.side(role.other)
    if not loaded.controlled(role):
        raise Refusal(f"Only the {role} can object to that skill.")
    if loaded.final:
        raise Refusal("That contest no longer counts, so there is nothing to object to.")
    if other.character_id is None or not other.committed:
        raise Refusal("There is no skill to object to. You can object once one is named.")
    if not loaded.may_object(role):
        answer = (
            "It is now up to a Navigator"
            if loaded.unanswered_objections
            else "A Navigator has ruled"
        )
        raise Refusal(f"You have already objected. {answer}.")
    entry = write_entry(
        ctx,
        loaded.contest,
        Kind.OBJECTION,
        contest_id=contest_id,
        ruling=OBJECTS_FOR[role],
        note=other.skill,
    )
    post_entry(ctx, entry)


def bring_to_check(ctx: Context, contest_id: int, choice: int) -> Prompt:
    """Meet a check with one of the character's own skills."""
    loaded = LoadedContest.find(ctx, contest_id)
    if not loaded.controlled(Role.INITIATOR):
        raise Refusal("That side of the contest is not yours. /pending lists what waits on you.")
    if need_of(loaded, Role.INITIATOR) is Need.BRING:
        loaded.initiator.take(to_bring(loaded)[choice], commit=False)
        Referee(loaded).lock()
    return _onward(loaded, Role.INITIATOR)


def own_prompt(ctx: Context, contest_id: int, role: Role) -> Prompt:
    return prompt(own_open_side(ctx, contest_id, role), role)
