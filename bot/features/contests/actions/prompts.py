"""What one person sees, in private, of their own side of a contest."""

from dataclasses import dataclass, replace

from bot.core.context import Actor, Context, Refusal
from bot.core.entries import notice_view
from bot.core.feature import EntryView
from bot.core.skills import ANY_DEFENCE, repertoire_in_contest
from bot.features.contests.actions.awaiting import Need, need_of
from bot.features.contests.actions.calling import secret_routes
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.views import ContestView, contest_view
from bot.names import skill_key
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.store.contests import StandIn
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import Post, PostKind


@dataclass(frozen=True)
class Prompt:
    view: ContestView
    role: Role
    # What can be brought to a check, until one is.
    skills: list[Stance]
    # Empty once the defence is named.
    defences: list[Stance]
    selected: int | None
    can_throw: bool
    # None where this action has just posted it in the channel.
    outcome: EntryView | None
    dm_bounced: bool
    # False for someone in the group who does not lead it.
    own: bool
    changes: int
    # For a secret contest: whether any Navigator can be called without the channel.
    navigator_called: bool
    navigates: bool
    described: bool
    # False where somebody else's words for that side have been posted.
    may_describe: bool
    # It is shown in the channel of a card that is about this contest alone.
    beside_card: bool

    @property
    def mark(self) -> str:
        return self.view.mark

    @property
    def need(self) -> Need | None:
        return self.view.side(self.role).need if self.own else None


def defences(loaded: LoadedContest) -> list[Stance]:
    return repertoire_in_contest(loaded.ctx, loaded.defender).menu(ANY_DEFENCE)


def to_bring(loaded: LoadedContest) -> list[Stance]:
    """List what someone in a check can bring in place of its skill."""
    skills = repertoire_in_contest(loaded.ctx, loaded.initiator)
    return skills.instead_of(loaded.defender.named_skill, in_full=loaded.contest.secret)


def throws_by_hand(loaded: LoadedContest, role: Role) -> bool:
    return loaded.side(role).stand_in not in (StandIn.NPC, StandIn.BOTH_SIDES, StandIn.SECRET)


def prompt(loaded: LoadedContest, role: Role) -> Prompt:
    ctx, contest = loaded.ctx, loaded.contest
    own = loaded.controlled(role)
    choosing = own and need_of(loaded, role) in (Need.DEFEND, Need.DEFEND_AND_THROW)
    menu, selected = _menu(loaded) if choosing else ([], None)
    untold = contest.result_id and (contest.is_check or not _just_posted(ctx, contest.result_id))
    return Prompt(
        view=contest_view(loaded),
        role=role,
        skills=to_bring(loaded) if own and need_of(loaded, role) is Need.BRING else [],
        defences=menu,
        selected=selected,
        can_throw=own and contest.under_way and throws_by_hand(loaded, role),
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


def _menu(loaded: LoadedContest) -> tuple[list[Stance], int | None]:
    """List the defences, and select the one chosen or the last used against that skill."""
    menu, side = defences(loaded), loaded.defender
    if side.stance and side.basis is Basis.GLOBAL:
        menu = [side.stance if stance.basis is Basis.GLOBAL else stance for stance in menu]
    against = skill_key(loaded.initiator.named_skill)
    characters = loaded.ctx.store.characters
    skill = side.skill or characters.last_defence(loaded.member(side).id, against)
    return menu, next((i for i, stance in enumerate(menu) if stance.skill == skill), None)


def best_prompt(contests: list[LoadedContest]) -> Prompt | None:
    """Open the side that most needs the actor: one awaited, then one that can still change."""
    mine = [(loaded, role) for loaded in contests for role in Role if loaded.controlled(role)]

    def urgency(choice: tuple[LoadedContest, Role]) -> tuple[bool, ...]:
        loaded, role = choice
        return bool(need_of(loaded, role)), loaded.contest.unsettled, throws_by_hand(loaded, role)

    return prompt(*max(mine, key=urgency)) if mine else None


def awaited_prompt(loaded: LoadedContest) -> Prompt | None:
    """Open the actor's prompt, if the contest waits on them."""
    mine = best_prompt([loaded])
    return mine if mine and mine.need else None


def open_prompt(ctx: Context, contest_id: int) -> Prompt:
    loaded = LoadedContest.find(ctx, contest_id)
    assists = any(ctx.controls(loaded.character(side)) for side in loaded.assistants)
    on_show = loaded.audience.public and (ctx.actor.guild_id or _was_shielded(loaded))
    if (
        (assists or on_show)
        and not loaded.contest.unsettled
        and not any(map(loaded.controlled, Role))
    ):
        return prompt(loaded, Role.INITIATOR)
    return required(best_prompt([loaded]))


def _was_shielded(loaded: LoadedContest) -> bool:
    """Say whether a friend stepped in for one of the actor's characters."""
    store = loaded.ctx.store
    steps = (e for e in store.ledger.of_contest(loaded.contest.id) if e.kind is Kind.STEPPED_IN)
    return any(loaded.ctx.controls(store.characters[entry.other_id]) for entry in steps)


def required(found: Prompt | None) -> Prompt:
    if found is None:
        raise Refusal("You have no throw in this contest. /pending lists what waits on you.")
    return found


@dataclass(frozen=True)
class DirectPrompt:
    """A prompt that goes by DM."""

    mark: str
    # None once its reader no longer plays either side.
    prompt: Prompt | None


def direct_prompt(ctx: Context, owed: Post) -> DirectPrompt:
    loaded = LoadedContest.of(replace(ctx, actor=Actor(owed.destination)), owed.subject_id)
    found = best_prompt([loaded])
    return DirectPrompt((found or contest_view(loaded)).mark, found)
