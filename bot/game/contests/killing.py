"""Killing: a stated intent, a window to intervene, and then a separate blow."""

from dataclasses import dataclass

from bot.game.contests.declaring import Declaration, SkillQuestion, carry_out, require_free
from bot.game.contests.opening import intervention
from bot.game.contests.prompts import Prompt
from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import affect, announce, end_intent, note
from bot.game.core.outbox import involve, post, redraw
from bot.game.core.pace import kill_window, schedule
from bot.game.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Intent, IntentState


@dataclass(frozen=True)
class IntentView:
    intent: Intent
    killer: Character
    victim: Character
    window_ends: int | None
    intervening: list[Character]

    @property
    def needs_consent(self) -> bool:
        return not (self.victim.npc or self.intent.allowed)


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


def state_intent(ctx: Context, target: str, character: str | None = None) -> Intent:
    killer, victim = lookup.acting(ctx, character), lookup.anyone(ctx, target)
    lookup.require_standing(killer)
    if victim.dead:
        raise Refusal(f"{victim.name} is already dead. Choose someone who is unconscious.")
    if victim.condition.conscious:
        raise Refusal(f"{victim.name} is conscious. Only the unconscious can be killed: /attack.")
    if any(other.victim_id == victim.id for other in ctx.store.intents.open(ctx.guild_id)):
        raise Refusal(f"An intent to kill {victim.name} already stands. See how that one ends.")
    intent = Intent(**ctx.here._asdict(), killer_id=killer.id, victim_id=victim.id)
    ctx.store.intents.add(intent)
    schedule(ctx, intent.guild_id, Due.KILL_WINDOW, intent.id, kill_window(ctx, intent))
    note(ctx, intent, Kind.INTENT, character_id=victim.id, other_id=killer.id)
    involve(ctx, intent, killer.id, victim.id)
    post(ctx, intent, PostKind.INTENT, intent.id)
    return intent


def standing_intent(ctx: Context, intent_id: int) -> IntentView:
    view = intent_view(ctx, ctx.find(ctx.store.intents, intent_id))
    party = ctx.controls(view.killer) or ctx.controls(view.victim)
    if view.intent.state is not IntentState.OPEN or not (party or ctx.actor.guild_id):
        raise Refusal("That intent has ended, so nothing changed. /finish states a new one.")
    return view


def _intervener(ctx: Context, view: IntentView) -> Character:
    character = lookup.own(ctx, None)
    if view.window_ends is None:
        raise Refusal("The window to intervene has closed. A Navigator can still heal the victim.")
    if character is view.killer:
        raise Refusal("To hold back the blow yourself, press Withdraw.")
    require_free(ctx, view.intent, character)
    if not intervention(ctx, view.intent, character, view.killer.id):
        raise Refusal(f"{character.name} has already tried. Someone else can still intervene.")
    return character


def intervene_menu(ctx: Context, intent_id: int) -> SkillMenu:
    character = _intervener(ctx, standing_intent(ctx, intent_id))
    return SkillMenu(character, repertoire(ctx, character).menu(ANY_ATTACK))


def intervene(ctx: Context, intent_id: int, skill: str) -> Prompt | SkillQuestion:
    view = standing_intent(ctx, intent_id)
    declaration = Declaration(_intervener(ctx, view).id, view.killer.id, skill)
    return carry_out(ctx, view.intent, declaration)


def close_window(ctx: Context, intent_id: int) -> None:
    ctx.require_navigator()
    if standing_intent(ctx, intent_id).window_ends is None:
        raise Refusal("The window has already closed. The killer may now strike or withdraw.")
    ctx.store.deadlines.cancel(Due.KILL_WINDOW, intent_id)
    redraw(ctx, PostKind.INTENT, intent_id)


def strike(ctx: Context, intent_id: int) -> bool:
    """True if the victim dies; False if the blow now waits for consent."""
    view = standing_intent(ctx, intent_id)
    if not ctx.controls(view.killer):
        raise Refusal(f"Only {view.killer.name} can strike the blow. You can Intervene.")
    if view.window_ends:
        raise Refusal("Others may still intervene. Strike once the window on the card has closed.")
    if view.intervening:
        raise Refusal(f"{view.intervening[0].name} is intervening. Settle that contest first.")
    if view.intent.struck and view.needs_consent:
        raise Refusal(f"The blow waits for {view.victim.name}'s player or a Navigator to allow it.")
    view.intent.struck = True
    if view.needs_consent:
        post(ctx, view.intent, PostKind.BLOW, intent_id)
    return _conclude(ctx, view)


def allow(ctx: Context, intent_id: int) -> bool:
    view = _for_consent(ctx, intent_id)
    if not view.intent.struck:
        raise Refusal("No blow has been struck yet, so there is nothing to allow.")
    view.intent.allowed = True
    return _conclude(ctx, view)


def spare(ctx: Context, intent_id: int) -> None:
    end_intent(ctx, _for_consent(ctx, intent_id).intent, IntentState.STOPPED)


def _for_consent(ctx: Context, intent_id: int) -> IntentView:
    view = standing_intent(ctx, intent_id)
    if not (ctx.controls(view.victim) or ctx.navigates):
        raise Refusal(f"Only {view.victim.name}'s player or a Navigator can decide that.")
    return view


def _conclude(ctx: Context, view: IntentView) -> bool:
    intent = view.intent
    if view.needs_consent or view.intervening:
        ctx.store.intents.save(intent)
        redraw(ctx, PostKind.INTENT, intent.id)
        return False
    end_intent(ctx, intent, IntentState.KILLED)
    announce(ctx, affect(ctx, intent, Kind.DEATH, view.victim, other_id=view.killer.id))
    return True


def withdraw(ctx: Context, intent_id: int) -> None:
    view = standing_intent(ctx, intent_id)
    if not (ctx.controls(view.killer) or ctx.navigates):
        raise Refusal(f"Only {view.killer.name} or a Navigator can withdraw. You can Intervene.")
    end_intent(ctx, view.intent, IntentState.WITHDRAWN)
