"""Where an intent to kill stands, and the ways in which it ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.context import Context, Place
from bot.core.ledger import post_entry, write_entry
from bot.core.outbox import post_once, redraw
from bot.core.seats import involve
from bot.core.tasks import Scope, Task
from bot.features.contests.actions.redrawing import redraw_contest
from bot.features.killing.tables import Intent, Intents, IntentState
from bot.rules.contest import Role
from bot.rules.killing import Stage, may_kill, stage
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.deadlines import Due
from bot.store.ledger import Entry, Kind
from bot.store.posts import PostKind
from bot.store.scenes import Scene


@dataclass(frozen=True)
class IntentView:
    intent: Intent
    killer: Character
    victim: Character
    window_ends: int | None
    intervening: list[Character]

    @property
    def mark(self) -> str:
        return f"Intent {self.intent.number}"

    @property
    def awaited(self) -> list[Task]:
        """The step that the killing waits for, unless that is its window or an intervention."""
        intent = self.intent
        match self.stage:
            case Stage.BLOW | Stage.NOTHING:
                return [Task(Stage.BLOW, intent.id, intent, self.killer)]
            case Stage.CONSENT:
                return [Task(Stage.CONSENT, intent.id, intent, self.victim)]
        return []

    @property
    def stage(self) -> Stage | None:
        """How far the killing has come. None once the intent has ended."""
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
    """Redraw the intent, and alert whoever takes its next step."""
    redraw_intent(ctx, intent.id)
    ctx.touch(intent)
    match intent_view(ctx, intent).stage:
        case Stage.BLOW | Stage.NOTHING:
            post_once(ctx, intent, PostKind.WINDOW, intent.id)
        case Stage.CONSENT:
            post_once(ctx, intent, PostKind.BLOW, intent.id)


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    for intent in filter(scope.covers, ctx.store[Intents].open(scope.guild_id)):
        view = intent_view(ctx, intent)
        yield from view.awaited
        if view.stage is Stage.CONSENT:
            # A Navigator may decide in the victim's place.
            yield Task(Stage.CONSENT, intent.id, intent, optional=True)
        elif not view.awaited:
            # While others may intervene, the killer can still withdraw.
            yield Task(Stage.WINDOW, intent.id, intent, view.killer, optional=True)


def review_intents(ctx: Context, character: Character, cause: Entry | None) -> None:
    """End the character's intents where the victim woke or is gone, or the killer cannot act."""
    characters = ctx.store.characters
    for intent in ctx.store[Intents].open(character.guild_id):
        if character.id not in (intent.killer_id, intent.victim_id):
            continue
        killer, victim = characters[intent.killer_id], characters[intent.victim_id]
        if victim.condition.conscious:
            end_intent(ctx, intent, IntentState.VICTIM_WOKE, cause)
        elif victim.gone or killer.retired or not may_kill(killer.condition, victim.condition):
            end_intent(ctx, intent, IntentState.LAPSED, cause)
        else:
            redraw_intent(ctx, intent.id)


def conclude_intervention(ctx: Context, contest: Contest, result: Entry | None) -> None:
    """Stop the killing if the contest was an intervention that succeeded, or else go on with it."""
    if contest.intent_id is None:
        return
    intent = ctx.store[Intents][contest.intent_id]
    if intent.state is IntentState.OPEN and contest.winner is Role.INITIATOR:
        end_intent(ctx, intent, IntentState.STOPPED, result)
    elif result is None or result.kind is not Kind.CORRECTION:
        call_on_intent(ctx, intent)


def end_intent(
    ctx: Context, intent: Intent, state: IntentState, cause: Entry | None = None
) -> None:
    """End the intent, and tell both parties: by the cause's message, or by one of its own."""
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


def join_scene(ctx: Context, scene: Scene, channel_id: int) -> None:
    """Bring the channel's open intents into the scene that has begun."""
    for intent in ctx.store[Intents].open(scene.guild_id):
        if (intent.channel_id, intent.scene_id) == (channel_id, None):
            intent.scene_id = scene.id
            ctx.store[Intents].save(intent)
            involve(ctx, intent, intent.killer_id, intent.victim_id)


def intervention(
    ctx: Context, place: Place, character: Character, opponent_id: int | None
) -> int | None:
    """Find the id of the intent that a contest with the opponent would stop. Each gets one try."""
    store = ctx.store
    for intent in store[Intents].open(place.guild_id):
        aimed = (intent.killer_id, intent.channel_id) == (opponent_id, place.channel_id)
        if aimed and store.deadlines.find(Due.KILL_WINDOW, intent.id):
            earlier = store.contests.interventions(intent.id)
            if all(contest.declarer_id != character.id for contest in earlier):
                return intent.id
    return None


def redraw_intent(ctx: Context, intent_id: int) -> None:
    redraw(ctx, intent_id, PostKind.INTENT, PostKind.WINDOW, PostKind.BLOW)
