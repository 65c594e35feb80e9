"""What a side does in an open contest (defend, throw, object, yield), and its private prompt."""

from dataclasses import dataclass, replace

from bot import limits
from bot.core import lookup
from bot.core.context import Actor, Context, Finished, Refusal, Way
from bot.core.entries import notice_view
from bot.core.feature import EntryView
from bot.core.ledger import post_entry, write_entry
from bot.core.skills import ANY_DEFENCE, repertoire_in_contest
from bot.features.contests.actions.awaiting import Need, need_of, secret_routes
from bot.features.contests.actions.loaded import OBJECTS_FOR, LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.views import ContestView, contest_view
from bot.names import skill_key
from bot.rules.contest import FINGERS, Role
from bot.rules.rulings import YIELDS
from bot.rules.sheet import Basis, Stance
from bot.store.contests import StandIn, State
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind

_NOT_YOURS = "That side of the contest is not yours."


@dataclass(slots=True)
class Prompt:
    """One side's private view of a contest, with what the actor can do next."""

    view: ContestView
    role: Role
    # The skills that can be brought to a check. Empty once one is chosen.
    skills: list[Stance]
    # Empty once the defence is named.
    defences: list[Stance]
    selected: int | None
    can_throw: bool
    # None until there is an outcome, or where this action has just posted it in the channel.
    outcome: EntryView | None
    dm_bounced: bool
    # Whether the actor plays this side. False for a group's member who does not lead.
    own: bool
    # How often the sealed throw has been changed.
    changes: int
    # For a secret contest: whether any Navigator can be called without the channel.
    navigator_called: bool
    navigates: bool
    described: bool
    # False where somebody else's words for that side have been posted.
    may_describe: bool
    # The prompt is shown in the channel of a card that is about this contest alone.
    beside_card: bool

    @property
    def need(self) -> Need | None:
        return self.view.side(self.role).need if self.own else None


@dataclass(frozen=True)
class DirectPrompt:
    """The state of a prompt sent by DM: the mark that ends its message, and the prompt."""

    mark: str
    # None once the DM's reader no longer plays either side.
    prompt: Prompt | None


def prompt(loaded: LoadedContest, role: Role) -> Prompt:
    """Load the actor's prompt for the side in that role."""
    ctx, contest = loaded.ctx, loaded.contest
    own = loaded.controlled(role)
    choosing = own and need_of(loaded, role) in (Need.DEFEND, Need.DEFEND_AND_THROW)
    menu, selected = _defence_menu(loaded) if choosing else ([], None)
    untold = contest.result_id and (contest.is_check or not _just_posted(ctx, contest.result_id))
    return Prompt(
        view=contest_view(loaded),
        role=role,
        skills=to_bring(loaded) if own and need_of(loaded, role) is Need.BRING else [],
        defences=menu,
        selected=selected,
        can_throw=own and contest.under_way and _throws_by_hand(loaded, role),
        outcome=notice_view(ctx, ctx.store.ledger[contest.result_id]) if untold else None,
        dm_bounced=ctx.store.users.dms(ctx.actor.user_id) is Dms.BOUNCED,
        own=own,
        navigator_called=not loaded.audience.public and bool(secret_routes(loaded)),
        navigates=ctx.navigates,
        described=own and loaded.described_by_actor(role),
        may_describe=own and loaded.may_describe(role),
        beside_card=loaded.audience.public
        and contest.channel_id == ctx.actor.channel_id
        and not contest.round_id,
        changes=loaded.side(role).changes if own else 0,
    )


def _just_posted(ctx: Context, entry_id: int) -> bool:
    here = PostKind.ENTRY, entry_id, ctx.actor.channel_id
    return any((p.kind, p.subject_id, p.destination) == here for p in ctx.after_commit.posted)


def _defence_menu(loaded: LoadedContest) -> tuple[list[Stance], int | None]:
    """List the defences, and select the current choice or the last used against the same skill."""
    menu, side = defences(loaded), loaded.defender
    if side.stance and side.basis is Basis.GLOBAL:
        menu = [side.stance if stance.basis is Basis.GLOBAL else stance for stance in menu]
    against = skill_key(loaded.initiator.named_skill)
    characters = loaded.ctx.store.characters
    skill = side.skill or characters.last_defence(loaded.member(side).id, against)
    return menu, next((i for i, stance in enumerate(menu) if stance.skill == skill), None)


def defences(loaded: LoadedContest) -> list[Stance]:
    """List the defences that the defender can choose from."""
    return repertoire_in_contest(loaded.ctx, loaded.defender).menu(ANY_DEFENCE)


def to_bring(loaded: LoadedContest) -> list[Stance]:
    """List the skills that a character in a check can bring in place of the check's skill."""
    skills = repertoire_in_contest(loaded.ctx, loaded.initiator)
    return skills.instead_of(loaded.defender.named_skill, in_full=loaded.contest.secret)


def _throws_by_hand(loaded: LoadedContest, role: Role) -> bool:
    return loaded.side(role).stand_in not in (StandIn.NPC, StandIn.BOTH_SIDES, StandIn.SECRET)


def best_prompt(contests: list[LoadedContest]) -> Prompt | None:
    """Load the prompt of the actor's most urgent side in these contests, or None with no side.

    An awaited side comes first, then an unsettled one, then one for which a person throws.
    """
    mine = [(loaded, role) for loaded in contests for role in Role if loaded.controlled(role)]

    def urgency(choice: tuple[LoadedContest, Role]) -> tuple[bool, ...]:
        loaded, role = choice
        return bool(need_of(loaded, role)), loaded.contest.unsettled, _throws_by_hand(loaded, role)

    return prompt(*max(mine, key=urgency)) if mine else None


def awaited_prompt(loaded: LoadedContest) -> Prompt | None:
    """Load the actor's prompt, if the contest waits on the actor."""
    mine = best_prompt([loaded])
    return mine if mine and mine.need else None


def open_prompt(ctx: Context, contest_id: int) -> Prompt:
    """Load the actor's prompt or, for an onlooker or assistant, a finished contest's outcome.

    An onlooker sees only a public contest. Anyone else is refused.
    """
    loaded = LoadedContest.find(ctx, contest_id)
    assists = any(ctx.controls(loaded.character(side)) for side in loaded.assistants)
    on_show = loaded.audience.public and (ctx.actor.guild_id or _was_shielded(loaded))
    plays = any(map(loaded.controlled, Role))
    if (assists or on_show) and not loaded.contest.unsettled and not plays:
        return prompt(loaded, Role.INITIATOR)
    return require_prompt(best_prompt([loaded]))


def _was_shielded(loaded: LoadedContest) -> bool:
    """Say whether a friend stepped in for one of the actor's characters."""
    store = loaded.ctx.store
    steps = (e for e in store.ledger.of_contest(loaded.contest.id) if e.kind is Kind.STEPPED_IN)
    return any(loaded.ctx.controls(store.characters[entry.other_id]) for entry in steps)


def require_prompt(found: Prompt | None) -> Prompt:
    """Return the prompt, or refuse if there is none, since the actor has no side in the contest."""
    if found is None:
        raise Refusal("You have no throw in this contest.", Way.PENDING)
    return found


def direct_prompt(ctx: Context, owed: Post) -> DirectPrompt:
    """Load the prompt that a DM shows, as the DM's reader would see it."""
    loaded = LoadedContest.of(replace(ctx, actor=Actor(owed.destination)), owed.subject_id)
    found = best_prompt([loaded])
    view = found.view if found else contest_view(loaded)
    return DirectPrompt(view.mark, found)


def own_prompt(ctx: Context, contest_id: int, role: Role) -> Prompt:
    """Load one side's prompt, refusing unless the actor plays it and the contest is under way."""
    return prompt(_own_open_side(ctx, contest_id, role), role)


def _own_open_side(ctx: Context, contest_id: int, role: Role) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if not loaded.controlled(role):
        raise Refusal(_NOT_YOURS, Way.PENDING)
    if loaded.contest.state is State.GATHERING:
        raise Refusal("The group is still gathering. Respond once it is locked.")
    if not loaded.contest.under_way:
        raise Finished(
            f"{loaded.contest.title.capitalize()} is {_fate(loaded)}, so nothing changed.",
            Way.PENDING,
        )
    return loaded


def _fate(loaded: LoadedContest) -> str:
    if loaded.contest.state is State.UNDONE:
        return "undone"
    return "void" if loaded.void else "already settled"


def require_choosing(ctx: Context, contest_id: int) -> LoadedContest:
    """Load the contest for its defender's player, refusing once the defence is locked in."""
    loaded = _own_open_side(ctx, contest_id, Role.DEFENDER)
    if loaded.defender.committed:
        raise Refusal(
            f"The defence is already locked in as {loaded.defender.skill}. Press Respond to throw."
        )
    return loaded


def choose_defence(ctx: Context, contest_id: int, choice: int) -> Prompt:
    """Select the defence at index `choice`, for the defender's player.

    It is locked in if they have already thrown, unless it is a GLOBAL claim with no skill named.
    """
    loaded = require_choosing(ctx, contest_id)
    stance = defences(loaded)[choice]
    # A GLOBAL claim still has its skill to name.
    return _choose(loaded, stance, complete=stance.basis is not Basis.GLOBAL)


def _choose(loaded: LoadedContest, stance: Stance, *, complete: bool = True) -> Prompt:
    """Select the defence. Lock it in if the actor has already thrown and it is `complete`.

    A GLOBAL claim whose skill is still to be named is not complete.
    """
    ctx, side = loaded.ctx, loaded.defender
    side.take(stance, commit=False)
    ctx.store.sides.save(side)
    if complete and side.thrown_by == ctx.actor.user_id:
        return lock_in(ctx, loaded.contest.id)
    return prompt(loaded, Role.DEFENDER)


def name_global_defence(ctx: Context, contest_id: int, typed: str) -> Prompt:
    """Select a typed skill as the defence, for the defender's player who is claiming GLOBAL.

    It is locked in if they have already thrown.
    """
    loaded = require_choosing(ctx, contest_id)
    skills = repertoire_in_contest(ctx, loaded.defender)
    skill = lookup.typed_text(typed, "skill", limits.SKILL)
    return _choose(loaded, skills.asked_for(skill))


def _defence_meant(loaded: LoadedContest, shown: int | None) -> Stance:
    """Give the defence last chosen, or else the one at menu index `shown`, refusing with neither.

    It is remembered as the character's default against the initiator's skill.
    """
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
    """Lock in the selected defence without throwing, for the defender's player.

    `shown` is the index of the defence that the prompt preselected, used if none was chosen.
    """
    loaded = require_choosing(ctx, contest_id)
    Referee(loaded).defend(_defence_meant(loaded, shown))
    return _next_prompt(loaded, Role.DEFENDER)


def throw(
    ctx: Context, contest_id: int, role: Role, fingers: int, shown: int | None = None
) -> Prompt:
    """Seal or change a side's throw, for its player. Throwing locks in a selected defence.

    `shown` is the index of the defence that the prompt preselected, used if none was chosen.
    """
    loaded = _own_open_side(ctx, contest_id, role)
    side = loaded.side(role)
    if fingers not in FINGERS:
        raise Refusal("A throw is 0 to 5 fingers.")
    if not _throws_by_hand(loaded, role):
        raise Refusal("The bot throws for that side. Press Respond to see what is left to do.")
    defends = not side.committed and (side.stance is not None or shown is not None)
    if side.throw is not None and side.thrown_by == ctx.actor.user_id and not defends:
        # Nothing public moves, so nobody learns that a throw was changed, or that it was not.
        side.throw, side.changes = fingers, side.changes + 1
        ctx.store.sides.save(side)
        return prompt(loaded, role)
    Referee(loaded).throw(role, fingers, _defence_meant(loaded, shown) if defends else None)
    return _next_prompt(loaded, role)


def bring_to_check(ctx: Context, contest_id: int, choice: int) -> Prompt:
    """Bring the skill at index `choice` to a check and lock it in, for the character's player.

    Nothing changes if a skill is already chosen.
    """
    loaded = LoadedContest.find(ctx, contest_id)
    if not loaded.controlled(Role.INITIATOR):
        raise Refusal(_NOT_YOURS, Way.PENDING)
    if need_of(loaded, Role.INITIATOR) is Need.BRING:
        loaded.initiator.take(to_bring(loaded)[choice], commit=False)
        Referee(loaded).lock()
    return _next_prompt(loaded, Role.INITIATOR)


def _next_prompt(loaded: LoadedContest, role: Role) -> Prompt:
    """Give this side's prompt or, once the side is done, the card's next that awaits the actor."""
    has_both = need_of(loaded, role.other) and loaded.controlled(role.other)
    if not need_of(loaded, role) and (loaded.contest.round_id or has_both):
        following = best_prompt(loaded.on_same_card())
        if following and following.need:
            return following
    return prompt(loaded, role)


def give_way(ctx: Context, contest_id: int, role: Role) -> Prompt:
    """Yield the contest without a throw, for the side's player."""
    loaded = _own_open_side(ctx, contest_id, role)
    Referee(loaded).rule(YIELDS[role])
    return prompt(loaded, role)


def object_to_skill(ctx: Context, contest_id: int, role: Role = Role.INITIATOR) -> None:
    """Post a side's one objection to its opponent's named skill, for the side's player."""
    loaded = LoadedContest.find(ctx, contest_id)
    other = loaded.side(role.other)
    if not loaded.controlled(role):
        raise Refusal(f"Only the {role} can object to that skill.")
    if loaded.final:
        raise Refusal("That contest no longer counts, so there is nothing to object to.")
    if other.character_id is None or not other.committed:
        raise Refusal("There is no skill to object to. You can object once one is named.")
    if not loaded.may_object(role):
        waits = loaded.unanswered_objections
        answer = "It is now up to a Navigator" if waits else "A Navigator has ruled"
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
