"""Where an intent to kill stands, and the ways in which it ends."""

from dataclasses import dataclass

from bot.core.context import Context
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import post_once, redraw_contest, redraw_intent
from bot.features.killing.tables import Intent, Intents, IntentState
from bot.rules.killing import Stage, may_kill, stage
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind


@dataclass(frozen=True)
class IntentView:
    intent: Intent
    killer: Character
    victim: Character
    window_ends: int | None
    intervening: list[Character]

    @property
    def stage(self) -> Stage | None:
        """None once the intent has ended."""
        if self.intent.state is not IntentState.OPEN:
            return None
        return stage(
            window_open=self.window_ends is not None,
            intervening=bool(self.intervening),
            struck=self.intent.struck,
            victim_is_npc=self.victim.npc,
            allowed=self.intent.allowed,
        )


def intent_view(ctx: Context, intent: Intent) -> IntentView:
    store = ctx.store
    window = store.deadlines.find(Due.KILL_WINDOW, intent.id)
    unsettled = [c for c in store.contests.interventions(intent.id) if c.unsettled]
    return IntentView(
        intent=intent,
        killer=store.characters[intent.killer_id],
        victim=store.characters[intent.victim_id],
        window_ends=window.due_at if window else None,
        intervening=[store.characters[contest.declarer_id] for contest in unsettled],
    )


def call_on_intent(ctx: Context, intent: Intent) -> None:
    """After a step, redraw the intent and alert whoever takes the next."""
    redraw_intent(ctx, intent.id)
    match intent_view(ctx, intent).stage:
        case Stage.BLOW | Stage.NOTHING:
            post_once(ctx, intent, PostKind.WINDOW, intent.id)
        case Stage.CONSENT:
            post_once(ctx, intent, PostKind.BLOW, intent.id)


def review_intents(ctx: Context, guild_id: int, cause: Entry | None = None) -> None:
    """End each intent whose victim woke or is gone, or whose killer can no longer act."""
    characters = ctx.store.characters
    for intent in ctx.store[Intents].open(guild_id):
        killer, victim = characters[intent.killer_id], characters[intent.victim_id]
        if victim.condition.conscious:
            end_intent(ctx, intent, IntentState.VICTIM_WOKE, cause)
        elif victim.gone or killer.retired or not may_kill(killer.condition, victim.condition):
            end_intent(ctx, intent, IntentState.LAPSED, cause)


def end_intent(
    ctx: Context, intent: Intent, state: IntentState, cause: Entry | None = None
) -> None:
    """Both parties are told: by the cause's message, or else by one of its own."""
    intent.state = state
    ctx.store[Intents].save(intent)
    ctx.store.deadlines.cancel(Due.KILL_WINDOW, intent.id)
    redraw_intent(ctx, intent.id)
    for contest in ctx.store.contests.interventions(intent.id):
        if contest.unsettled:
            # It must still resolve, but there is no killing left for it to stop.
            contest.intent_id = None
            ctx.store.contests.save(contest)
            redraw_contest(ctx, contest)
    if state is IntentState.KILLED:
        return
    entry = write_entry(
        ctx,
        intent,
        Kind.INTENT_ENDED,
        cause,
        note=state,
        character_id=intent.victim_id,
        other_id=intent.killer_id,
    )
    if cause is None:
        post_entry(ctx, entry)
