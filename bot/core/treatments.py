"""The ways in which a request to treat someone ends."""

from bot.core.context import Context
from bot.core.outbox import redraw
from bot.features.care.tables import Treatment, Treatments, TreatmentState
from bot.features.turns.actions import flow
from bot.store.posts import PostKind


def close_treatment(ctx: Context, treatment: Treatment, state: TreatmentState) -> None:
    treatment.state = state
    ctx.store[Treatments].save(treatment)
    redraw(ctx, treatment.id, PostKind.TREATMENT)
    if state is not TreatmentState.ALLOWED:
        flow.refund(ctx, treatment, treatment.healer_id, treatment_id=treatment.id)


def review_treatments(ctx: Context, guild_id: int) -> None:
    """A request lapses when its healer is down, or its patient is gone or unhurt."""
    characters = ctx.store.characters
    for treatment in ctx.store[Treatments].asked(guild_id):
        healer, patient = characters[treatment.healer_id], characters[treatment.patient_id]
        if not (healer.standing and patient.treatable):
            close_treatment(ctx, treatment, TreatmentState.LAPSED)
