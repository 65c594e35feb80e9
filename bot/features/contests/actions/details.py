"""The panel behind More: a contest's whole working, and what the viewer can do about it."""

from dataclasses import dataclass

from bot.core.context import Context
from bot.core.entries import notice_view
from bot.core.feature import EntryView
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.shielding import open_to_actor
from bot.features.contests.actions.views import ContestView, SideView, contest_view
from bot.rules.contest import Role


@dataclass(frozen=True)
class Details:
    """What the More panel shows to one viewer, and which buttons it offers."""

    # The id in the pressed button: a contest's, or a whole card's.
    id: int
    # The card's contests. Empty unless the whole card was asked for and has more than one.
    several: list[ContestView]
    # The contest shown in full. Among several, that is the actor's own character's, or None.
    view: ContestView | None
    outcome: EntryView | None
    describes_as: Role | None
    # Other people's words, which a Navigator can take back.
    removable: list[SideView]
    objects_as: Role | None
    can_step_in: bool
    can_rule: bool


def details(ctx: Context, contest_id: int, *, whole_card: bool) -> Details:
    """Load the More panel of a contest or a whole card, for anyone who may see it."""
    pressed = LoadedContest.find(ctx, contest_id)
    contests = pressed.on_same_card() if whole_card else [pressed]
    several = list(map(contest_view, contests)) if len(contests) > 1 else []
    own = [one for one in contests if not several or any(_owns(one, role) for role in Role)]
    shown = max(own, key=lambda one: one.contest.unsettled, default=None)
    result_id = shown and shown.contest.result_id
    view = contest_view(shown) if shown else None
    sides = (view.initiator, view.defender) if view and ctx.navigates else ()
    return Details(
        id=contest_id,
        several=several,
        view=view,
        removable=[
            side for side in sides if side.words and side.words.writer_id != ctx.actor.user_id
        ],
        outcome=notice_view(ctx, ctx.store.ledger[result_id]) if result_id else None,
        describes_as=_describes_as(shown) if shown else None,
        objects_as=_objects_as(shown) if shown else None,
        can_step_in=any(map(open_to_actor, contests)),
        can_rule=ctx.navigates and not all(one.final for one in contests),
    )


def _owns(loaded: LoadedContest, role: Role) -> bool:
    character = loaded.character(loaded.side(role))
    return character is not None and character.owner_id == loaded.ctx.actor.user_id


def _describes_as(loaded: LoadedContest) -> Role | None:
    """Find the side that the actor may describe, preferring a side they have described."""
    own = list(filter(loaded.described_by_actor, Role))
    free = [role for role in Role if not loaded.words_of(role)]
    free.sort(key=lambda role: not _owns(loaded, role))
    return next(filter(loaded.may_describe, own + free), None)


def _objects_as(loaded: LoadedContest) -> Role | None:
    """Find the actor's own side, if it may object. Once the contest is over, only the loser may."""
    contest = loaded.contest
    for role in filter(loaded.may_object, Role):
        lost = contest.winner is role.other and loaded.levels is not None
        if _owns(loaded, role) and (contest.under_way or lost):
            return role
    return None
