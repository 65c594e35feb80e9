"""Several NPCs sent at chosen targets in one action."""

from dataclasses import dataclass, replace

from bot.game.contests.declaring import can_help, new_contest
from bot.game.contests.loaded import LoadedContest
from bot.game.contests.opening import lock, open_contest, side_for, start
from bot.game.core import lookup
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import note
from bot.game.core.outbox import post
from bot.game.core.skills import ANY_ATTACK, repertoire
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.sheets import limits
from bot.store.characters import Character
from bot.store.contests import Round, State
from bot.store.ledger import Kind
from bot.store.posts import PostKind

MOST_IN_ROUND = 25


@dataclass(frozen=True)
class Plan:
    """A round that is being put together, and who could be in it."""

    round: Round
    npcs: list[Character]
    targets: list[Character]


def _cast(ctx: Context) -> set[int]:
    return set(ctx.store.scenes.cast(ctx.scene.id)) if ctx.scene else set()


def _plan(ctx: Context, draft: Round) -> Plan:
    standing = [c for c in ctx.store.characters.in_play(ctx.guild_id) if c.standing]
    cast = _cast(ctx)
    standing.sort(key=lambda character: (character.npc, character.id not in cast))
    return Plan(draft, [character for character in standing if character.npc], standing)


def begin(ctx: Context, npcs: str | None, skill: str | None, weapon: Weapon) -> Plan:
    ctx.require_navigator()
    typed = lookup.typed_text(skill, "skill", limits.SKILL) if skill else None
    draft = Round(guild_id=ctx.guild_id, npc_ids=[], target_ids=[], skill=typed, weapon=weapon)
    plan = _plan(ctx, draft)
    cast = _cast(ctx)
    in_scene = [npc for npc in plan.npcs if npc.id in cast]
    named = lookup.npcs_named(ctx, npcs) if npcs else in_scene or plan.npcs
    standing = [character.id for character in named if character.standing]
    if not standing:
        raise Refusal("No such NPC is standing. Add some with /npc add, or heal them.")
    draft.npc_ids = standing[:MOST_IN_ROUND]
    ctx.store.rounds.add(draft)
    return plan


def _unsent(ctx: Context, round_id: int) -> Round:
    ctx.require_navigator()
    draft = ctx.find(ctx.store.rounds, round_id)
    if draft.card_id:
        raise Refusal("That round has been sent. Press Again on its card to repeat it.")
    return draft


def plan(ctx: Context, round_id: int) -> Plan:
    return _plan(ctx, _unsent(ctx, round_id))


def choose(ctx: Context, round_id: int, role: Role, offered: list[int], chosen: list[int]) -> Plan:
    """Take one menu page's choices, keeping those made on other pages."""
    current = plan(ctx, round_id)
    draft, attackers = current.round, role is Role.INITIATOR
    eligible = {character.id for character in (current.npcs if attackers else current.targets)}
    kept = [i for i in (draft.npc_ids if attackers else draft.target_ids) if i not in offered]
    ids = [i for i in dict.fromkeys(kept + chosen) if i in eligible]
    if len(ids) > MOST_IN_ROUND:
        raise Refusal(f"A round holds at most {MOST_IN_ROUND} a side. Send the rest in another.")
    if attackers:
        draft.npc_ids = ids
    else:
        draft.target_ids = ids
    ctx.store.rounds.save(draft)
    return current


def send(ctx: Context, round_id: int, grouped: bool) -> int:
    draft = _unsent(ctx, round_id)
    draft.grouped = grouped
    return _send(ctx, draft)


def repeat(ctx: Context, round_id: int) -> int:
    ctx.require_navigator()
    rounds = ctx.store.rounds
    earlier = ctx.find(rounds, round_id)
    later = ctx.store.contests.in_round(earlier.repeated_by) if earlier.repeated_by else []
    if any(contest.state is not State.UNDONE for contest in later):
        raise Refusal("That round has already been repeated. Press Again on the newest round.")
    draft = rounds.add(replace(earlier, id=0, card_id=None, repeated_by=None))
    earlier.repeated_by = draft.id
    rounds.save(earlier)
    return _send(ctx, draft)


def _send(ctx: Context, draft: Round) -> int:
    store, here = ctx.store, ctx.here
    targets = [c for c in map(store.characters.__getitem__, draft.target_ids) if c.standing]
    if not targets:
        raise Refusal("Choose at least one target who is still standing.")
    ready = [
        npc
        for npc in map(store.characters.__getitem__, draft.npc_ids)
        if npc.id not in draft.target_ids
        and can_help(ctx, here, npc)
        and not store.contests.declared_by(here.channel_id, npc.id)
    ]
    if not ready:
        raise Refusal("None of those NPCs is free: each is down, a target, or still attacking.")
    contests: list[LoadedContest] = []
    for index, target in enumerate(targets):
        share = ready[index :: len(targets)]
        parties = [share] if draft.grouped and share else [[npc] for npc in share]
        contests += (_attack(ctx, draft, party, target) for party in parties)
    draft.card_id = contests[0].contest.id
    store.rounds.save(draft)
    post(ctx, here, PostKind.CARD, draft.card_id)
    for loaded in contests:
        lock(loaded)
        start(loaded)
    note(ctx, here, Kind.ROUND, contest_id=draft.card_id, amount=len(contests))
    return len(contests)


def _attack(ctx: Context, draft: Round, party: list[Character], target: Character) -> LoadedContest:
    declarer, *helpers = party
    contest = new_contest(ctx.here, declarer, draft.weapon)
    contest.round_id = draft.id
    stance = _stance(ctx, declarer, draft.skill)
    return open_contest(ctx, contest, stance, side_for(target, Role.DEFENDER), helpers)


def _stance(ctx: Context, npc: Character, skill: str | None) -> Stance:
    typed = skill or npc.last_skill or ANY_ATTACK
    basis = npc.last_basis if typed == npc.last_skill else Basis.LISTED
    stance = repertoire(ctx, npc).resolve(typed, basis)
    if stance is None:
        raise Refusal(
            f"{npc.name} has no skill called {typed}. Run /npc attack with one from their "
            "sheet, or leave them out."
        )
    return stance
