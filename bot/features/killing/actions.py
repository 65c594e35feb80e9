"""Killing: a stated intent, a window to intervene, and then a separate blow."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.core import lookup
from bot.core.conditions import write_effect
from bot.core.context import Context, Place, Refusal, Way
from bot.core.ledger import post_entry, write_entry
from bot.core.numbering import take_number
from bot.core.outbox import post, post_once, redraw
from bot.core.pace import kill_window, schedule
from bot.core.seats import in_office, involve, place_of_play, scenes_of
from bot.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.core.tasks import Scope, Task
from bot.features.contests.actions.availability import CharacterMenu, acting_character, require_free
from bot.features.contests.actions.awaiting import redraw_contest
from bot.features.contests.actions.declaring import Declaration, SkillQuestion, carry_out
from bot.features.contests.actions.responding import Prompt
from bot.features.killing.tables import Intent, Intents, IntentState
from bot.features.turns.actions import costs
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
        """The task to strike or consent. Empty in the window, an intervention, or once over."""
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


@dataclass(frozen=True)
class Decision:
    """An intent to kill, and whether the viewer plays the killer or may consent to the death."""

    view: IntentView
    as_killer: bool
    may_consent: bool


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


def lies_elsewhere(ctx: Context, victim: Character) -> bool:
    """Say whether the victim sits only in scenes that cannot be reached from this channel."""
    lies_in = [scene.id for scene in scenes_of(ctx, victim)]
    reaches_all = in_office(ctx) and not ctx.scene
    return bool(lies_in) and not reaches_all and ctx.here.scene_id not in lies_in


def victim_ids(ctx: Context) -> set[int]:
    """Give the ids of the characters against whom an intent to kill is open on this server."""
    return {intent.victim_id for intent in ctx.store[Intents].open(ctx.guild_id)}


def state_intent(ctx: Context, target: str, character: str | None = None) -> Intent:
    """Post the intent of the actor's character to kill an unconscious target, as its turn's action.

    That opens the timed window to intervene. A victim can have only one open intent.
    """
    killer, victim = lookup.acting(ctx, character), lookup.anyone(ctx, target)
    lookup.require_standing(killer)
    if not may_kill(killer.condition, victim.condition):
        raise Refusal(
            f"{victim.name} is already dead. Choose someone who is unconscious."
            if victim.dead
            else f"{victim.name} is conscious. Only the unconscious can be killed.",
            Way.ACT,
        )
    if victim.id in victim_ids(ctx):
        raise Refusal(f"An intent to kill {victim.name} already stands. See how that one ends.")
    place = place_of_play(ctx, [victim])
    if lies_elsewhere(ctx, victim):
        raise Refusal(
            f"{victim.name} lies in a scene elsewhere. State it there, where others can intervene."
        )
    costs.require_action(ctx, place, killer)
    intent = Intent(
        **place._asdict(), number=take_number(ctx, place), killer_id=killer.id, victim_id=victim.id
    )
    ctx.store[Intents].add(intent)
    schedule(ctx, intent.guild_id, Due.KILL_WINDOW, intent.id, kill_window(ctx, intent))
    write_entry(ctx, intent, Kind.INTENT, character_id=victim.id, other_id=killer.id)
    involve(ctx, intent, killer.id, victim.id)
    costs.charge(ctx, intent, killer)
    post(ctx, intent, PostKind.INTENT, intent.id)
    return intent


def _still_open(ctx: Context, intent_id: int) -> IntentView:
    view = intent_view(ctx, ctx.find(ctx.store[Intents], intent_id))
    party = ctx.controls(view.killer) or ctx.controls(view.victim)
    if view.stage is None or not (party or ctx.actor.guild_id):
        raise Refusal("That intent has ended, so nothing changed.", Way.ACT)
    return view


def decision(ctx: Context, intent_id: int) -> Decision:
    """Load an open intent with what the actor may do about it, for /pending."""
    view = _still_open(ctx, intent_id)
    return Decision(view, ctx.controls(view.killer), ctx.controls(view.victim) or ctx.navigates)


def _advice(ctx: Context, view: IntentView) -> str:
    """Say what the actor, who is not the killer, can do about the intent."""
    if ctx.controls(view.victim) and not view.victim.npc:
        return f"{view.victim.name} cannot die unless you or a Navigator allow it, after the blow."
    if view.stage is Stage.WINDOW:
        return "You can Intervene."
    return "A Navigator can still heal the victim."


def _require_can_intervene(ctx: Context, view: IntentView, character: Character) -> None:
    if character is view.killer:
        raise Refusal("To hold back the blow yourself, press Withdraw.")
    if character is view.victim:
        raise Refusal(f"The victim is unconscious and cannot intervene. {_advice(ctx, view)}")
    require_free(ctx, view.intent, character)
    if not intervention(ctx, view.intent, character, view.killer.id):
        raise Refusal(f"{character.name} has already tried. Someone else can still intervene.")


def _in_window(ctx: Context, intent_id: int) -> IntentView:
    view = _still_open(ctx, intent_id)
    if view.stage is not Stage.WINDOW:
        raise Refusal("The window to intervene has closed. A Navigator can still heal the victim.")
    return view


def intervene_menu(
    ctx: Context, intent_id: int, character_id: int | None = None
) -> SkillMenu | CharacterMenu:
    """List the skills with which the actor's character can intervene, or ask which character."""
    view = _in_window(ctx, intent_id)
    character = acting_character(ctx, character_id, partial(_require_can_intervene, ctx, view))
    if isinstance(character, CharacterMenu):
        return character
    return SkillMenu(character, repertoire(ctx, character).menu(ANY_ATTACK))


def intervene(
    ctx: Context, intent_id: int, skill: str, character_id: int | None = None
) -> Prompt | SkillQuestion:
    """Declare a bystander's contest against the killer, while the window is open."""
    view = _in_window(ctx, intent_id)
    characters = ctx.store.characters
    character = ctx.find(characters, character_id) if character_id else lookup.own(ctx, None)
    _require_can_intervene(ctx, view, character)
    return carry_out(ctx, view.intent, Declaration(character.id, view.killer.id, skill))


def close_window(ctx: Context, intent_id: int) -> None:
    """Close the window to intervene early, for a Navigator."""
    ctx.require_navigator()
    view = _still_open(ctx, intent_id)
    if view.stage is not Stage.WINDOW:
        raise Refusal("The window has already closed. The killer may now strike or withdraw.")
    ctx.store.deadlines.cancel(Due.KILL_WINDOW, intent_id)
    call_on_intent(ctx, view.intent)


def _require_no_intervention(view: IntentView) -> None:
    if view.stage is Stage.INTERVENTION:
        raise Refusal(f"{view.intervening[0].name} is intervening. Settle that contest first.")


def strike(ctx: Context, intent_id: int) -> bool:
    """Strike the blow, for the killer's player, once the window and any intervention are over.

    Return True if the victim dies, as an NPC does at once, and False if consent is awaited.
    """
    view = _still_open(ctx, intent_id)
    if not ctx.controls(view.killer):
        raise Refusal(f"Only {view.killer.name} can strike the blow. {_advice(ctx, view)}")
    if view.stage is Stage.WINDOW:
        raise Refusal(
            "Others may still intervene. You are told when the window closes, "
            "and a Navigator can close it early."
        )
    _require_no_intervention(view)
    if view.stage is Stage.CONSENT:
        raise Refusal(f"The blow waits for {view.victim.name}'s player or a Navigator to allow it.")
    view.intent.struck = True
    return _conclude(ctx, view)


def allow(ctx: Context, intent_id: int) -> None:
    """Consent to a struck blow, which kills the victim, for the victim's player or a Navigator."""
    view = _for_consent(ctx, intent_id)
    _require_no_intervention(view)
    if not view.intent.struck:
        raise Refusal("No blow has been struck yet, so there is nothing to allow.")
    view.intent.allowed = True
    _conclude(ctx, view)


def spare(ctx: Context, intent_id: int) -> None:
    """Refuse the death and end the intent, for the victim's player or a Navigator."""
    end_intent(ctx, _for_consent(ctx, intent_id).intent, IntentState.REFUSED)


def _for_consent(ctx: Context, intent_id: int) -> IntentView:
    view = _still_open(ctx, intent_id)
    if not (ctx.controls(view.victim) or ctx.navigates):
        raise Refusal(f"Only {view.victim.name}'s player or a Navigator can decide that.")
    return view


def _conclude(ctx: Context, view: IntentView) -> bool:
    """Kill the victim and return True if nothing more is needed. Else call for the next step."""
    intent = view.intent
    if view.stage is not Stage.NOTHING:
        ctx.store[Intents].save(intent)
        call_on_intent(ctx, intent)
        return False
    end_intent(ctx, intent, IntentState.KILLED)
    post_entry(ctx, write_effect(ctx, intent, Kind.DEATH, view.victim, other_id=view.killer.id))
    return True


def withdraw(ctx: Context, intent_id: int) -> None:
    """Withdraw an intent to kill, for the killer's player or a Navigator."""
    view = _still_open(ctx, intent_id)
    if not (ctx.controls(view.killer) or ctx.navigates):
        raise Refusal(f"Only {view.killer.name} or a Navigator can withdraw. {_advice(ctx, view)}")
    end_intent(ctx, view.intent, IntentState.WITHDRAWN)


def call_on_intent(ctx: Context, intent: Intent) -> None:
    """Redraw the intent, and ping whoever must now strike or consent, if anyone must."""
    redraw_intent(ctx, intent.id)
    ctx.touch(intent)
    match intent_view(ctx, intent).stage:
        case Stage.BLOW | Stage.NOTHING:
            post_once(ctx, intent, PostKind.WINDOW, intent.id)
        case Stage.CONSENT:
            post_once(ctx, intent, PostKind.BLOW, intent.id)


def redraw_intent(ctx: Context, intent_id: int) -> None:
    redraw(ctx, intent_id, PostKind.INTENT, PostKind.WINDOW, PostKind.BLOW)


def end_intent(
    ctx: Context, intent: Intent, state: IntentState, cause: Entry | None = None
) -> None:
    """End the intent in `state`, close its window, and turn open interventions into plain contests.

    Short of a killing, an entry records the ending, and is posted unless it has a `cause`.
    """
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


def intervention(
    ctx: Context, place: Place, character: Character, opponent_id: int | None
) -> int | None:
    """Find the id of the opponent's intent to kill that the character may try to stop, or None.

    It must be in this channel, with its window open, and the character must not have tried yet.
    """
    store = ctx.store
    for intent in store[Intents].open(place.guild_id):
        aimed = (intent.killer_id, intent.channel_id) == (opponent_id, place.channel_id)
        if aimed and store.deadlines.find(Due.KILL_WINDOW, intent.id):
            earlier = store.contests.interventions(intent.id)
            if all(contest.declarer_id != character.id for contest in earlier):
                return intent.id
    return None


def conclude_intervention(ctx: Context, contest: Contest, result: Entry | None) -> None:
    """After an intervention ends, stop the intent if it won, or else call for the next step.

    Any other contest is ignored, and a correction calls nobody.
    """
    if contest.intent_id is None:
        return
    intent = ctx.store[Intents][contest.intent_id]
    if intent.state is IntentState.OPEN and contest.winner is Role.INITIATOR:
        end_intent(ctx, intent, IntentState.STOPPED, result)
    elif result is None or result.kind is not Kind.CORRECTION:
        call_on_intent(ctx, intent)


def review_intents(ctx: Context, character: Character, cause: Entry | None) -> None:
    """End the character's intents whose victim woke or is gone, or whose killer cannot act.

    Its other open intents, as killer or victim, are redrawn.
    """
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


def join_scene(ctx: Context, scene: Scene, channel_id: int) -> None:
    """Bring the channel's open intents into the scene that has begun."""
    for intent in ctx.store[Intents].open(scene.guild_id):
        if (intent.channel_id, intent.scene_id) == (channel_id, None):
            intent.scene_id = scene.id
            ctx.store[Intents].save(intent)
            involve(ctx, intent, intent.killer_id, intent.victim_id)


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    """List the strike or consent that each open intent in the scope awaits, and optional tasks.

    Those are a Navigator's consent, and the killer's withdrawal while others may intervene.
    """
    for intent in filter(scope.covers, ctx.store[Intents].open(scope.guild_id)):
        view = intent_view(ctx, intent)
        yield from view.awaited
        if view.stage is Stage.CONSENT:
            # A Navigator may decide in the victim's place.
            yield Task(Stage.CONSENT, intent.id, intent, optional=True)
        elif not view.awaited:
            # While others may intervene, the killer can still withdraw.
            yield Task(Stage.WINDOW, intent.id, intent, view.killer, optional=True)
