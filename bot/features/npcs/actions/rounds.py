"""Sending several NPCs at chosen targets, from a panel or in one command."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import limits
from bot.core import lookup
from bot.core.audience import only_public
from bot.core.context import Context, Place, Refusal
from bot.core.ledger import write_entry
from bot.core.lookup import MOST_NAMES, characters_named, npcs_named
from bot.core.numbering import add_in_order
from bot.core.outbox import post, redraw
from bot.core.seats import (
    in_office,
    place_for_all,
    place_of_play,
    place_of_round,
    require_still_there,
)
from bot.core.skills import ANY_ATTACK, SkillMenu, repertoire
from bot.features.contests.actions.availability import MOST_IN_ROUND, engaged, free_for_round
from bot.features.contests.actions.declaring import (
    Declaration,
    SkillQuestion,
    carry_out,
    charge_attackers,
    new_contest,
    open_contest,
    side_for,
)
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.actions.views import repeated
from bot.features.npcs.actions import npcs
from bot.features.turns.actions.flow import yet_to_move
from bot.names import fold
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Among, Candidate, Character
from bot.store.contests import Round
from bot.store.ledger import RECENT_ENTRIES, Kind
from bot.store.posts import PostKind


@dataclass(frozen=True)
class Plan:
    """An unsent round of NPC attacks, with the attackers and targets that could be in it."""

    round: Round
    npcs: list[Candidate]
    targets: list[Candidate]
    # What each chosen NPC attacks with.
    stances: dict[int, Stance]
    # What each chosen NPC with a sheet of its own could attack with instead.
    menus: list[SkillMenu]
    # The chosen NPCs who lack the round's skill, and so attack with another.
    lacking: list[Character]

    @property
    def spared(self) -> list[Candidate]:
        """The chosen targets for whom there is no attacker."""
        chosen = {one.id: one for one in self.targets}
        in_order = [chosen[one] for one in self.round.target_ids if one in chosen]
        return in_order[len(self.stances) :] if self.stances else []


@dataclass(frozen=True)
class Sending:
    """The result of /npc attack: the NPCs that it made, and what was sent or is left to choose."""

    # The NPCs that the command made.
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
) -> Sending:
    """Send a Navigator's NPCs at the targets, first making any unknown `names` if given a `level`.

    Only plan the round if no target is named, targets outnumber attackers, or an NPC lacks `skill`.
    """
    ctx.require_navigator()
    if level is not None and not names:
        raise Refusal("level makes the NPCs that npcs names. Name them, or leave level out.")
    named = characters_named(ctx, target) if target else []
    targets = [one for one in named if one.standing]
    if named and not targets:
        lookup.require_standing(named[0])
    made = _make_missing(ctx, names, level) if names and level is not None else []
    ids = [one.id for one in targets]
    plan = begin(ctx, names, skill, weapon, ids)
    if not target:
        return Sending(made, plan)
    draft = plan.round
    plan = choose(ctx, draft.id, Role.DEFENDER, [], ids)
    attackers = draft.attacker_ids
    if len(targets) > len(attackers) or plan.lacking:
        return Sending(made, plan)
    if len(attackers) > 1:
        return Sending(made, send(ctx, draft.id, False))
    stance = plan.stances[attackers[0]]
    alone = Declaration(attackers[0], targets[0].id, stance.skill, weapon, basis=stance.basis)
    ctx.store.rounds.delete(draft)
    return Sending(made, carry_out(ctx, _place_of(ctx, draft), alone))


def _make_missing(ctx: Context, names: str, level: Level) -> list[Character]:
    """Make an NPC for each name in the list that is neither an NPC's nor a band's."""
    parts = [part for part in names.split(",") if fold(part)]
    if len(parts) > MOST_NAMES:
        raise Refusal(f"A list holds at most {MOST_NAMES} names. /npc add makes a band.")
    if _exists(ctx, names):
        return []
    return [npc for part in parts if not _exists(ctx, part) for npc in npcs.add(ctx, part, level)]


def _exists(ctx: Context, name: str) -> bool:
    """Say whether an NPC or band has exactly this name. “Guard” is new beside Guard Captain."""
    mentioned = ctx.store.characters.mentioned(ctx.guild_id, name)
    return any(one.npc and fold(name) in (fold(one.name), one.in_band) for one in mentioned)


def begin(
    ctx: Context,
    npcs: str | None,
    skill: str | None,
    weapon: Weapon,
    target_ids: Sequence[int] = (),
) -> Plan:
    """Store and plan a Navigator's new round, with those of the named NPCs who are free to attack.

    With none named, take the unhidden NPCs of the scene, or else of the server, who have not acted
    in this turn.
    """
    ctx.require_navigator()
    typed = lookup.typed_text(skill, "skill", limits.SKILL) if skill else None
    named = npcs_named(ctx, npcs) if npcs else []
    draft = Round(
        guild_id=ctx.guild_id,
        npc_ids=[npc.id for npc in named],
        target_ids=[*target_ids],
        skill=typed,
        weapon=weapon,
    )
    here = _place_of(ctx, draft)
    if not (target_ids or here.scene_id):
        # Refused now, and not when a player's character is picked as a target.
        place_for_all(ctx)
    ready = _free(ctx, here, named) if named else by_default(ctx, here, _at_hand(ctx, here))
    draft.npc_ids = [npc.id for npc in ready][:MOST_IN_ROUND]
    return _plan(ctx, add_in_order(ctx.store.rounds, draft, public=True))


def _at_hand(ctx: Context, place: Place) -> list[Character]:
    """List the scene's standing, unhidden NPCs, and enough others to fill a round."""
    cast = [*_cast(ctx, place)]
    most = len(cast) + len(engaged(ctx, place)) + MOST_IN_ROUND
    return ctx.store.characters.nearest(
        ctx.guild_id, Among.STANDING_NPCS, cast, (), hidden_too=False, limit=most
    )


def _place_of(ctx: Context, draft: Round) -> Place:
    """Find the channel and scene where the round is played: its targets' scene, if they have one.

    Otherwise it is here or, from elsewhere, the first scene that an NPC gives, or the only scene.
    """
    characters = ctx.store.characters
    targets = [characters[one] for one in draft.target_ids]
    with suppress(Refusal):
        if (place := place_of_play(ctx, targets)).scene_id:
            return place
    for npc_id in draft.npc_ids:
        with suppress(Refusal):
            return place_of_round(ctx, [*targets, characters[npc_id]])
    return place_of_round(ctx, targets)


def _cast(ctx: Context, place: Place) -> set[int]:
    return set(ctx.store.scenes.cast(place.scene_id)) if place.scene_id else set()


def _out_of_reach(ctx: Context) -> Counter[int]:
    """Count each character's seats in running scenes, if the actor is in the Navigators' channel.

    Empty anywhere else, or if that channel has a scene of its own.
    """
    scenes = ctx.store.scenes
    running = scenes.all_running(ctx.guild_id) if in_office(ctx) and not ctx.scene else []
    return Counter(character_id for scene in running for character_id in scenes.cast(scene.id))


def _plan(ctx: Context, draft: Round) -> Plan:
    standing = ctx.store.characters.candidates(ctx.guild_id)
    here: Place = ctx.here
    with suppress(Refusal):
        here = _place_of(ctx, draft)
    cast = _cast(ctx, here)
    standing.sort(key=lambda character: (character.npc, character.id not in cast))
    busy, elsewhere, attacking = engaged(ctx, here), _out_of_reach(ctx), set(draft.attacker_ids)
    npcs = [one for one in standing if one.npc and one.id not in busy]
    targets = [one for one in standing if one.id in cast or one.id not in elsewhere]
    if elsewhere and not here.scene_id:
        # No attacker says which of several scenes is meant, so a target must.
        targets = [one for one in standing if elsewhere[one.id] == 1]
    chosen = [ctx.store.characters[npc.id] for npc in npcs if npc.id in attacking]
    skills = [(npc, repertoire(ctx, npc)) for npc in chosen]
    return Plan(
        round=draft,
        npcs=npcs,
        targets=targets,
        stances={npc.id: _stance(ctx, draft, npc) for npc in chosen},
        menus=[SkillMenu(npc, own.menu(ANY_ATTACK)) for npc, own in skills if own.listed],
        lacking=[
            npc
            for npc, own in skills
            if draft.skill and npc.id not in draft.skills and not own.resolve(draft.skill)
        ],
    )


def by_default(ctx: Context, place: Place, among: list[Character]) -> list[Character]:
    """Pick who attacks if a Navigator names nobody: the scene's free NPCs, or else any."""
    # A hidden NPC attacks only if it is chosen, since that reveals it.
    seen = [one for one in only_public(ctx, among) if one.npc and one.standing]
    cast = _cast(ctx, place)
    return _free(
        ctx, place, _require_unmoved(ctx, place, [n for n in seen if n.id in cast] or seen)
    )


def _free(ctx: Context, place: Place, npcs: list[Character]) -> list[Character]:
    """Keep the NPCs who can attack in the place now, and refuse if none can."""
    if not any(npc.standing for npc in npcs):
        raise Refusal(
            "No such NPC is standing. Add some with /npc add, heal them, or name a hidden one."
        )
    if free := free_for_round(ctx, place, npcs):
        return free
    raise Refusal("Those NPCs are still attacking here. Wait for their contests to settle.")


def _require_unmoved(ctx: Context, place: Place, npcs: list[Character]) -> list[Character]:
    """Keep the NPCs who have not acted in this turn, and refuse if all have."""
    fresh = yet_to_move(ctx, place, npcs)
    if npcs and not fresh:
        raise Refusal(
            "Those NPCs have moved in this turn. Next turn moves on, "
            "and naming one in /npc attack gives it a further action."
        )
    return fresh


def _unsent(ctx: Context, round_id: int) -> Round:
    ctx.require_navigator()
    draft = ctx.find(ctx.store.rounds, round_id)
    if draft.card_id:
        raise Refusal("That round has been sent. Press Again on its card to repeat it.")
    return draft


def plan(ctx: Context, round_id: int) -> Plan:
    """Load a Navigator's unsent round."""
    return _plan(ctx, _unsent(ctx, round_id))


def choose(ctx: Context, round_id: int, role: Role, offered: list[int], chosen: list[int]) -> Plan:
    """Set an unsent round's attackers or targets, as `role` says, from one page of a menu.

    The ids `offered` on that page give way to those `chosen`. Picks on other pages stay.
    """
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
    return _plan(ctx, draft)


def choose_skill(ctx: Context, round_id: int, npc_id: int, skill: str) -> Plan:
    """Set the skill with which one NPC attacks in a Navigator's unsent round."""
    draft = _unsent(ctx, round_id)
    if npc_id in draft.npc_ids:
        draft.skills[npc_id] = skill
        ctx.store.rounds.save(draft)
    return _plan(ctx, draft)


def send(ctx: Context, round_id: int, grouped: bool) -> int:
    """Send a Navigator's planned round, and count its attacks.

    With `grouped`, the NPCs who share a target attack as one group. Recent rounds here with any of
    the same NPCs can no longer be repeated.
    """
    draft = _unsent(ctx, round_id)
    draft.grouped = grouped
    here = _place_of(ctx, draft)
    entries = ctx.store.ledger.latest(here.guild_id, here.channel_id, RECENT_ENTRIES)
    cards = (ctx.store.contests[one.contest_id] for one in entries if one.kind is Kind.ROUND)
    for earlier in (ctx.store.rounds[card.round_id] for card in cards):
        if not (repeated(ctx, earlier) or set(earlier.npc_ids).isdisjoint(draft.npc_ids)):
            _follow(ctx, earlier, draft)
    return _send(ctx, draft, _attackers(ctx, draft), {})


def _follow(ctx: Context, earlier: Round, later: Round) -> None:
    """Mark a round as repeated, which moves Again to the later round and frees the old card."""
    earlier.repeated_by = later.id
    ctx.store.rounds.save(earlier)
    if earlier.card_id:
        redraw(ctx, earlier.card_id, PostKind.CARD)


def repeat(ctx: Context, round_id: int) -> int:
    """Send a copy of a round for a Navigator, once only, and count its attacks.

    Only NPCs who are free and have not acted in this turn attack, each at its earlier target if
    that is still standing.
    """
    ctx.require_navigator()
    rounds = ctx.store.rounds
    earlier = ctx.find(rounds, round_id)
    if repeated(ctx, earlier):
        raise Refusal("That round has already been repeated. Press Again on the newest round.")
    everyone = (ctx.store.characters[one] for one in earlier.npc_ids + earlier.target_ids)
    require_still_there(ctx, ctx.store.contests[earlier.card_id], everyone)
    draft = add_in_order(rounds, replace(earlier, card_id=None, repeated_by=None), public=True)
    _follow(ctx, earlier, draft)
    ready = _require_unmoved(ctx, _place_of(ctx, draft), _attackers(ctx, draft))
    attacks = (LoadedContest(ctx, contest) for contest in ctx.store.contests.in_round(earlier.id))
    # Each NPC aims at its declared target again, not at a friend who stepped in.
    aims = {s.character_id: it.defender_at(it.history[0]) for it in attacks for s in it.sides}
    return _send(ctx, draft, ready, aims)


def _attackers(ctx: Context, draft: Round) -> list[Character]:
    attackers = map(ctx.store.characters.__getitem__, draft.attacker_ids)
    return free_for_round(ctx, _place_of(ctx, draft), attackers)


def _dealt(
    npcs: list[Character], targets: list[Character], aims: Mapping[int | None, int | None]
) -> dict[int, list[Character]]:
    """Share the NPCs out by target id: each goes to its target in `aims`, or whoever has fewest."""
    shares = {
        target.id: [npc for npc in npcs if aims.get(npc.id) == target.id] for target in targets
    }
    for npc in npcs:
        if aims.get(npc.id) not in shares:
            min(shares.values(), key=len).append(npc)
    return shares


def _send(
    ctx: Context, draft: Round, ready: list[Character], aims: Mapping[int | None, int | None]
) -> int:
    """Open the attacks of the `ready` NPCs on the standing targets, under one card, and count them.

    `aims` maps an NPC's id to the id of the target that it should keep.
    """
    store = ctx.store
    targets = [c for c in map(store.characters.__getitem__, draft.target_ids) if c.standing]
    if not targets:
        raise Refusal("Choose at least one target who is still standing.")
    here = _place_of(ctx, draft)
    if not ready:
        raise Refusal(
            "None of those NPCs is free: each is down, removed, a target or still attacking."
        )
    contests: list[LoadedContest] = []
    for target, share in zip(targets, _dealt(ready, targets, aims).values(), strict=True):
        parties = [share] if draft.grouped and share else [[npc] for npc in share]
        contests += (_attack(ctx, here, draft, party, target) for party in parties)
    draft.card_id = contests[0].contest.id
    store.rounds.save(draft)
    post(ctx, here, PostKind.CARD, draft.card_id)
    for loaded in contests:
        # An earlier attack may have knocked its target out.
        if loaded.contest.unsettled:
            Referee(loaded).lock()
    write_entry(ctx, here, Kind.ROUND, contest_id=draft.card_id, amount=len(contests))
    return len(contests)


def _attack(
    ctx: Context, place: Place, draft: Round, party: list[Character], target: Character
) -> LoadedContest:
    declarer, *helpers = party
    contest = new_contest(place, declarer, draft.weapon)
    contest.round_id = draft.id
    stance = _stance(ctx, draft, declarer)
    sides = [side_for(helper, None, _stance(ctx, draft, helper)) for helper in helpers]
    loaded = open_contest(ctx, contest, stance, side_for(target, Role.DEFENDER), sides)
    charge_attackers(loaded)
    return loaded


def _stance(ctx: Context, draft: Round, npc: Character) -> Stance:
    """Choose an NPC's attack skill: the one picked for it, else the round's, else its last used.

    Failing those, take its best listed skill, passing over its standing defence if it can.
    """
    skills = repertoire(ctx, npc)
    for typed in filter(None, (draft.skills.get(npc.id), draft.skill, npc.last_skill)):
        basis = npc.last_basis if typed == npc.last_skill else Basis.LISTED
        if stance := skills.resolve(typed, basis):
            return stance
    return max(
        skills.listed,
        key=lambda stance: (stance.skill != npc.standing_defence, stance.level),
        default=skills.unlisted(ANY_ATTACK, Basis.UNLISTED),
    )
