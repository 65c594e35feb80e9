"""Killing: a stated intent, a window to intervene, and then a separate blow."""

from dataclasses import dataclass
from functools import partial

from bot.core import lookup
from bot.core.conditions import write_effect
from bot.core.context import Context, Refusal
from bot.core.ledger import post_entry, write_entry
from bot.core.numbering import take_number
from bot.core.outbox import post
from bot.core.pace import kill_window, schedule
from bot.core.seats import involve, place_of_play
from bot.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.features.contests.actions.availability import CharacterMenu, acting_character, require_free
from bot.features.contests.actions.declaring import Declaration, SkillQuestion, carry_out
from bot.features.contests.actions.prompts import Prompt
from bot.features.killing.actions.intents import (
    IntentView,
    call_on_intent,
    end_intent,
    intent_view,
    intervention,
)
from bot.features.killing.tables import Intent, Intents, IntentState
from bot.features.turns.actions import costs
from bot.rules.killing import Stage, may_kill
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.posts import PostKind


@dataclass(frozen=True)
class Decision:
    """An intent, and the actor's part in it."""

    view: IntentView
    as_killer: bool
    may_consent: bool


def state_intent(ctx: Context, target: str, character: str | None = None) -> Intent:
    killer, victim = lookup.acting(ctx, character), lookup.anyone(ctx, target)
    lookup.require_standing(killer)
    if not may_kill(killer.condition, victim.condition):
        raise Refusal(
            f"{victim.name} is already dead. Choose someone who is unconscious."
            if victim.dead
            else f"{victim.name} is conscious. Only the unconscious can be killed: /attack."
        )
    if any(other.victim_id == victim.id for other in ctx.store[Intents].open(ctx.guild_id)):
        raise Refusal(f"An intent to kill {victim.name} already stands. See how that one ends.")
    place = place_of_play(ctx, [victim])
    costs.require_action(ctx, place, killer)
    intent = Intent(
        **place._asdict(),
        number=take_number(ctx, place),
        killer_id=killer.id,
        victim_id=victim.id,
    )
    ctx.store[Intents].add(intent)
    schedule(ctx, intent.guild_id, Due.KILL_WINDOW, intent.id, kill_window(ctx, intent))
    write_entry(ctx, intent, Kind.INTENT, character_id=victim.id, other_id=killer.id)
    involve(ctx, intent, killer.id, victim.id)
    costs.charge(ctx, intent, killer)
    post(ctx, intent, PostKind.INTENT, intent.id)
    return intent


def standing_intent(ctx: Context, intent_id: int) -> IntentView:
    view = intent_view(ctx, ctx.find(ctx.store[Intents], intent_id))
    party = ctx.controls(view.killer) or ctx.controls(view.victim)
    if view.stage is None or not (party or ctx.actor.guild_id):
        raise Refusal("That intent has ended, so nothing changed. /finish states a new one.")
    return view


def decision(ctx: Context, intent_id: int) -> Decision:
    view = standing_intent(ctx, intent_id)
    return Decision(view, ctx.controls(view.killer), ctx.controls(view.victim) or ctx.navigates)


def _instead(ctx: Context, view: IntentView) -> str:
    """Say what someone who is not the killer can do."""
    if ctx.controls(view.victim) and not view.victim.npc:
        return f"{view.victim.name} cannot die unless you or a Navigator allow it, after the blow."
    if view.stage is Stage.WINDOW:
        return "You can Intervene."
    return "A Navigator can still heal the victim."


def _require_can_intervene(ctx: Context, view: IntentView, character: Character) -> None:
    if character is view.killer:
        raise Refusal("To hold back the blow yourself, press Withdraw.")
    if character is view.victim:
        raise Refusal(f"The victim is unconscious and cannot intervene. {_instead(ctx, view)}")
    require_free(ctx, view.intent, character)
    if not intervention(ctx, view.intent, character, view.killer.id):
        raise Refusal(f"{character.name} has already tried. Someone else can still intervene.")


def _in_window(ctx: Context, intent_id: int) -> IntentView:
    view = standing_intent(ctx, intent_id)
    if view.stage is not Stage.WINDOW:
        raise Refusal("The window to intervene has closed. A Navigator can still heal the victim.")
    return view


def intervene_menu(
    ctx: Context, intent_id: int, character_id: int | None = None
) -> SkillMenu | CharacterMenu:
    view = _in_window(ctx, intent_id)
    character = acting_character(ctx, character_id, partial(_require_can_intervene, ctx, view))
    if isinstance(character, CharacterMenu):
        return character
    return SkillMenu(character, repertoire(ctx, character).menu(ANY_ATTACK))


def intervene(
    ctx: Context, intent_id: int, skill: str, character_id: int | None = None
) -> Prompt | SkillQuestion:
    view = _in_window(ctx, intent_id)
    characters = ctx.store.characters
    character = ctx.find(characters, character_id) if character_id else lookup.own(ctx, None)
    _require_can_intervene(ctx, view, character)
    return carry_out(ctx, view.intent, Declaration(character.id, view.killer.id, skill))


def close_window(ctx: Context, intent_id: int) -> None:
    ctx.require_navigator()
    view = standing_intent(ctx, intent_id)
    if view.stage is not Stage.WINDOW:
        raise Refusal("The window has already closed. The killer may now strike or withdraw.")
    ctx.store.deadlines.cancel(Due.KILL_WINDOW, intent_id)
    call_on_intent(ctx, view.intent)


def _require_no_intervention(view: IntentView) -> None:
    if view.stage is Stage.INTERVENTION:
        raise Refusal(f"{view.intervening[0].name} is intervening. Settle that contest first.")


def strike(ctx: Context, intent_id: int) -> bool:
    """Strike the blow. True if the victim dies; False if it now waits for consent."""
    view = standing_intent(ctx, intent_id)
    if not ctx.controls(view.killer):
        raise Refusal(f"Only {view.killer.name} can strike the blow. {_instead(ctx, view)}")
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
    view = _for_consent(ctx, intent_id)
    _require_no_intervention(view)
    if not view.intent.struck:
        raise Refusal("No blow has been struck yet, so there is nothing to allow.")
    view.intent.allowed = True
    _conclude(ctx, view)


def spare(ctx: Context, intent_id: int) -> None:
    end_intent(ctx, _for_consent(ctx, intent_id).intent, IntentState.REFUSED)


def _for_consent(ctx: Context, intent_id: int) -> IntentView:
    view = standing_intent(ctx, intent_id)
    if not (ctx.controls(view.victim) or ctx.navigates):
        raise Refusal(f"Only {view.victim.name}'s player or a Navigator can decide that.")
    return view


def _conclude(ctx: Context, view: IntentView) -> bool:
    intent = view.intent
    if view.stage is not Stage.NOTHING:
        ctx.store[Intents].save(intent)
        call_on_intent(ctx, intent)
        return False
    end_intent(ctx, intent, IntentState.KILLED)
    post_entry(ctx, write_effect(ctx, intent, Kind.DEATH, view.victim, other_id=view.killer.id))
    return True


def withdraw(ctx: Context, intent_id: int) -> None:
    view = standing_intent(ctx, intent_id)
    if not (ctx.controls(view.killer) or ctx.navigates):
        raise Refusal(f"Only {view.killer.name} or a Navigator can withdraw. {_instead(ctx, view)}")
    end_intent(ctx, view.intent, IntentState.WITHDRAWN)
