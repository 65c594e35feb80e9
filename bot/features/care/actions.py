"""Asking to treat someone, and a Navigator's answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot import limits
from bot.core import lookup
from bot.core.conditions import write_effect
from bot.core.context import Context, Refusal, Way
from bot.core.ledger import number_entry, post_entry, write_entry
from bot.core.outbox import post, redraw
from bot.core.seats import involve, place_of_play
from bot.core.skills import NO_SKILL, repertoire
from bot.core.tasks import Scope, Task
from bot.features.care.tables import Treatment, Treatments, TreatmentState
from bot.features.contests.actions.declaring import new_contest, obstacle_side, open_contest
from bot.features.contests.actions.referee import Referee
from bot.features.turns.actions import costs
from bot.features.turns.actions.costs import Spent
from bot.names import fold
from bot.rules.levels import Level
from bot.rules.sheet import Stance
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind
from bot.store.scenes import Scene

_MEDICAL = ("medic", "firstaid", "surg", "heal", "nurs", "doctor")


@dataclass(frozen=True)
class TreatmentView:
    treatment: Treatment
    number: int | None
    healer: Character
    patient: Character

    @property
    def mark(self) -> str:
        return f"Treatment {self.number}"

    @property
    def awaited(self) -> list[Task]:
        """The task of a Navigator's answer, while the request is open."""
        asked = self.treatment.state is TreatmentState.ASKED
        return [Task(TreatmentState.ASKED, self.treatment.id, self.treatment)] if asked else []


def treatment_view(ctx: Context, treatment: Treatment) -> TreatmentView:
    characters = ctx.store.characters
    return TreatmentView(
        treatment,
        ctx.store.ledger[treatment.id].number,
        characters[treatment.healer_id],
        characters[treatment.patient_id],
    )


def _healing_skill(ctx: Context, healer: Character, typed: str | None) -> Stance | None:
    """Find the typed skill or, with none typed, the healer's best medical-sounding one, if any.

    A typed skill that is not on the sheet is refused if it is spelt like one that is.
    """
    skills = repertoire(ctx, healer)
    if typed is None:
        medical = (s for s in skills.listed if any(part in fold(s.skill) for part in _MEDICAL))
        return max(medical, key=lambda stance: stance.level, default=None)
    typed = lookup.typed_text(typed, "skill", limits.SKILL)
    if not skills.find(typed) and (near := skills.near(typed)):
        meant = " or ".join(stance.skill for stance in near)
        raise Refusal(f"{healer.name} has no skill called “{typed}”. Did you mean {meant}?")
    return skills.asked_for(typed)


def require_not_treating(ctx: Context, healer: Character) -> None:
    """Refuse a healer whose earlier request to treat someone is still unanswered."""
    if any(other.healer_id == healer.id for other in ctx.store[Treatments].asked(ctx.guild_id)):
        raise Refusal(
            f"{healer.name} has already asked to treat someone. You can withdraw that.", Way.PENDING
        )


def ask(ctx: Context, target: str, skill: str | None = None, character: str | None = None) -> None:
    """Post a request for a Navigator to let the actor's character treat a wounded target.

    It takes the healer's action for the turn, and a healer can have only one open request.
    """
    healer, patient = lookup.acting(ctx, character), lookup.anyone(ctx, target)
    lookup.require_standing(healer)
    if patient.dead:
        raise Refusal(f"{patient.name} is dead, and beyond treatment. Ask a Navigator.")
    if not patient.treatable:
        raise Refusal(f"{patient.name} is not wounded. Choose someone who is.")
    require_not_treating(ctx, healer)
    place = place_of_play(ctx, [patient])
    costs.require_action(ctx, place, healer)
    stance = _healing_skill(ctx, healer, skill)
    involve(ctx, place, healer.id, patient.id)
    entry = write_entry(ctx, place, Kind.TREATMENT, character_id=patient.id, other_id=healer.id)
    number_entry(ctx, entry)
    treatment = Treatment(
        id=entry.id, **place._asdict(), healer_id=healer.id, patient_id=patient.id, stance=stance
    )
    ctx.store[Treatments].add(treatment)
    costs.charge(ctx, treatment, healer, entry_id=treatment.id)
    post(ctx, treatment, PostKind.TREATMENT, treatment.id)


def _asked(ctx: Context, treatment_id: int) -> TreatmentView:
    treatment = ctx.find(ctx.store[Treatments], treatment_id)
    if treatment.state is not TreatmentState.ASKED:
        raise Refusal("That request is over, so nothing changed.", Way.ACT)
    return treatment_view(ctx, treatment)


def to_answer(ctx: Context, treatment_id: int) -> TreatmentView:
    """Load an open request to treat someone, for a Navigator to answer."""
    ctx.require_navigator()
    return _asked(ctx, treatment_id)


def allow(ctx: Context, treatment_id: int, points: int, level: Level | None = None) -> None:
    """Allow a treatment, for a Navigator, and heal `points` Wound Points at once.

    With a `level`, start a contest against that level instead, which heals them on a win.
    """
    view = to_answer(ctx, treatment_id)
    treatment, healer, patient = view.treatment, view.healer, view.patient
    paid = Spent(entry_id=treatment_id)
    if level is None:
        _close(ctx, treatment, TreatmentState.ALLOWED)
        request = ctx.store.ledger[treatment_id]
        heal = write_effect(
            ctx, treatment, Kind.HEAL, patient, request, amount=points, other_id=healer.id
        )
        post_entry(ctx, heal)
        costs.carry_over(ctx, treatment, healer.id, paid, Spent(entry_id=heal.id))
        return
    _close(ctx, treatment, TreatmentState.TESTED)
    contest = new_contest(treatment, healer)
    contest.patient_id, contest.heals = patient.id, points
    loaded = open_contest(
        ctx, contest, treatment.stance or NO_SKILL, obstacle_side("The injury", level)
    )
    costs.carry_over(ctx, treatment, healer.id, paid, Spent(contest_id=contest.id))
    Referee(loaded).lock()


def refuse(ctx: Context, treatment_id: int) -> None:
    """Refuse a request to treat, for a Navigator, or withdraw it, for the healer's player."""
    view = _asked(ctx, treatment_id)
    if view.healer.owner_id == ctx.actor.user_id:
        _close(ctx, view.treatment, TreatmentState.WITHDRAWN)
        return
    ctx.require_navigator()
    _close(ctx, view.treatment, TreatmentState.REFUSED)
    entry = write_entry(
        ctx,
        view.treatment,
        Kind.TREATMENT_REFUSED,
        character_id=view.patient.id,
        other_id=view.healer.id,
    )
    post_entry(ctx, entry)


def _close(ctx: Context, treatment: Treatment, state: TreatmentState) -> None:
    """End a request to treat. Unless it was allowed or tested, the healer's action comes back."""
    treatment.state = state
    ctx.store[Treatments].save(treatment)
    redraw(ctx, treatment.id, PostKind.TREATMENT)
    ctx.touch(treatment)
    if state not in (TreatmentState.ALLOWED, TreatmentState.TESTED):
        costs.refund(ctx, treatment, treatment.healer_id, entry_id=treatment.id)


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    """List the open requests to treat: a Navigator's to answer, and the healer's to withdraw."""
    for treatment in filter(scope.covers, ctx.store[Treatments].asked(scope.guild_id)):
        view = treatment_view(ctx, treatment)
        yield from view.awaited
        # The healer can withdraw from /pending, even if the request's card is gone.
        yield Task(TreatmentState.ASKED, treatment.id, treatment, view.healer, optional=True)


def review_requests(ctx: Context, character: Character, _: Entry | None) -> None:
    """Lapse the server's requests whose healer is not standing, or whose patient is untreatable."""
    for treatment in ctx.store[Treatments].asked(character.guild_id):
        view = treatment_view(ctx, treatment)
        if not (view.healer.standing and view.patient.treatable):
            _close(ctx, treatment, TreatmentState.LAPSED)


def lapse_with_scene(ctx: Context, scene: Scene) -> None:
    """Let the open requests of a scene that is ending lapse."""
    for treatment in ctx.store[Treatments].asked(scene.guild_id):
        if treatment.scene_id == scene.id:
            _close(ctx, treatment, TreatmentState.LAPSED)


def join_scene(ctx: Context, scene: Scene, channel_id: int) -> None:
    """Bring the channel's open requests into the scene that has begun."""
    for treatment in ctx.store[Treatments].asked(scene.guild_id):
        if (treatment.channel_id, treatment.scene_id) == (channel_id, None):
            treatment.scene_id = scene.id
            ctx.store[Treatments].save(treatment)
            involve(ctx, treatment, treatment.healer_id, treatment.patient_id)
