"""An attack by NPCs in one command, even by NPCs that do not exist yet."""

from dataclasses import dataclass

from bot.core import lookup
from bot.core.bands import MOST_NAMES, characters_named
from bot.core.context import Context, Refusal
from bot.features.contests.actions.declaring import Declaration, SkillQuestion, carry_out
from bot.features.contests.actions.prompts import Prompt
from bot.features.npcs.actions import npcs, rounds
from bot.features.npcs.actions.rounds import Plan
from bot.names import fold
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.wounds import Weapon
from bot.store.characters import Character


@dataclass(frozen=True)
class Ambush:
    # The NPCs that it made.
    made: list[Character]
    # What is left to choose, the one attack, or how many were sent.
    result: Plan | Prompt | SkillQuestion | int


def attack(
    ctx: Context,
    weapon: Weapon,
    names: str | None,
    skill: str | None,
    target: str | None,
    level: Level | None,
) -> Ambush:
    """Send the NPCs at the targets, or plan the round if that leaves anything open."""
    ctx.require_navigator()
    if level is not None and not names:
        raise Refusal("level makes the NPCs that npcs names. Name them, or leave level out.")
    named = characters_named(ctx, target) if target else []
    targets = [one for one in named if one.standing]
    if named and not targets:
        lookup.require_standing(named[0])
    made = _make_missing(ctx, names, level) if names and level is not None else []
    ids = [one.id for one in targets]
    plan = rounds.begin(ctx, names, skill, weapon, ids)
    if not target:
        return Ambush(made, plan)
    draft = plan.round
    plan = rounds.choose(ctx, draft.id, Role.DEFENDER, [], ids)
    attackers = draft.attacker_ids
    if len(targets) > len(attackers) or plan.lacking:
        return Ambush(made, plan)
    if len(attackers) > 1:
        return Ambush(made, rounds.send(ctx, draft.id, False))
    stance = plan.stances[attackers[0]]
    alone = Declaration(attackers[0], targets[0].id, stance.skill, weapon, basis=stance.basis)
    ctx.store.rounds.delete(draft)
    return Ambush(made, carry_out(ctx, rounds.place_of(ctx, draft), alone))


def _make_missing(ctx: Context, names: str, level: Level) -> list[Character]:
    """Make an NPC for each name in the list that is neither an NPC's nor a band's."""
    parts = [part for part in names.split(",") if fold(part)]
    if len(parts) > MOST_NAMES:
        raise Refusal(f"A list holds at most {MOST_NAMES} names. /npc add makes a band.")
    if _exists(ctx, names):
        return []
    return [npc for part in parts if not _exists(ctx, part) for npc in npcs.add(ctx, part, level)]


def _exists(ctx: Context, name: str) -> bool:
    """Say whether it is exactly a name in use, since “Guard” may be new beside a Guard Captain."""
    known = {key for npc in lookup.npcs(ctx) for key in (fold(npc.name), npc.in_band)}
    return fold(name) in known
