"""Declaring a contest: checking that it may begin, storing it, and Again and Strike back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.context import Context, Place, Refusal, Way
from bot.core.feature import FEATURES
from bot.core.ledger import write_entry
from bot.core.lookup import next_standing, target_named
from bot.core.numbering import add_revealable, take_number
from bot.core.seats import involve, place_of_play, require_still_there
from bot.core.skills import ANY_ATTACK, repertoire, superior_approved
from bot.features.contests.actions.availability import (
    can_declare,
    can_help,
    forbidden_skills,
    require_can_help,
    require_own,
    require_unengaged,
)
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import Prompt, best_prompt, prompt
from bot.features.turns.actions import costs
from bot.names import skill_key
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.store.contests import Contest, Side, State
from bot.store.ledger import Kind

ACTION_LENGTH = 200
_NO_RETRY = "A Navigator has ruled that this cannot be tried again. Try something else."


@dataclass(frozen=True)
class Declaration:
    """An attack or contest as it was asked for, before it is checked and stored."""

    initiator_id: int
    defender_id: int
    skill: str
    weapon: Weapon | None = None
    action: str = ""
    group: bool = False
    # How to play the skill if it is not on the sheet; LISTED means that nobody has said.
    basis: Basis = Basis.LISTED
    follows_id: int | None = None
    helper_ids: tuple[int, ...] = ()
    # The skill of each helper who brings one of their own.
    brought: dict[int, str] = field(default_factory=dict)
    secret: bool = False
    # A Navigator declares it for the initiator's player.
    spoken: bool = False


@dataclass(frozen=True)
class SkillQuestion:
    """The question asked when a declared skill is not on the sheet. Nothing is declared yet."""

    draft_id: int
    character: Character
    typed: str
    near: list[Stance]
    listed: list[Stance]
    unlisted: Stance
    can_claim: bool


@dataclass(frozen=True)
class AttackMenu:
    """The choice of skill and weapon for Strike back, where no last attack can be reused."""

    contest_id: int
    character: Character
    target: Character
    skills: list[Stance]


_DECLARATION = TypeAdapter(Declaration)


def declare(
    ctx: Context,
    target: str,
    skill: str,
    weapon: Weapon | None = None,
    character: str | None = None,
    action: str | None = None,
    group: bool = False,
    secret: bool = False,
) -> Prompt | SkillQuestion:
    """Declare an attack or, with no weapon, a contest. Return a prompt, or a question on the skill.

    It is for the actor's character or, as a Navigator, a player's. `action` is descriptive text.
    """
    if group and secret:
        raise Refusal("A group gathers in public, so it cannot be secret. Leave one of them out.")
    initiator = lookup.declaring(ctx, character)
    declaration = Declaration(
        initiator_id=initiator.id,
        spoken=not ctx.controls(initiator),
        defender_id=target_named(ctx, target, initiator).id,
        skill=lookup.typed_text(skill, "skill", limits.SKILL),
        weapon=weapon,
        action=lookup.typed_text(action, "action", ACTION_LENGTH) if action else "",
        group=group,
        secret=secret,
    )
    return _carry_out_at_target(ctx, declaration)


def destination(ctx: Context, target: str, character: str | None, secret: bool) -> Place:
    """Find the channel and scene in which a declaration against the target would be posted."""
    defender = target_named(ctx, target, lookup.declaring(ctx, character))
    return place_of_play(ctx, [defender], private=secret)


def answer_question(
    ctx: Context, draft_id: int, basis: Basis, choice: int | None = None
) -> Prompt | SkillQuestion:
    """Resume a drafted declaration whose skill was not on the sheet, playing it on `basis`.

    `choice` is the index of a similarly spelt skill from the sheet, to use instead.
    """
    declaration = drafts.take(ctx, draft_id, _DECLARATION)
    if choice is not None:
        initiator = ctx.store.characters[declaration.initiator_id]
        for stance in repertoire(ctx, initiator).near(declaration.skill)[choice : choice + 1]:
            declaration = replace(declaration, skill=stance.skill)
    return _carry_out_at_target(ctx, replace(declaration, basis=basis))


def play_own_skill(ctx: Context, draft_id: int, skill: str) -> Prompt | SkillQuestion:
    """Resume a declaration with a skill from the sheet in place of the typed skill."""
    declaration = replace(drafts.take(ctx, draft_id, _DECLARATION), skill=skill)
    return _carry_out_at_target(ctx, declaration)


def _carry_out_at_target(ctx: Context, declaration: Declaration) -> Prompt | SkillQuestion:
    place = place_of_play(
        ctx, [ctx.store.characters[declaration.defender_id]], private=declaration.secret
    )
    return carry_out(ctx, place, declaration)


def carry_out(ctx: Context, place: Place, declaration: Declaration) -> Prompt | SkillQuestion:
    """Check a declaration, open its contest, charge the turn's action, and return a prompt.

    The contest is locked unless it gathers a group. If the skill is not on the sheet and has no
    basis, the declaration is only kept as a draft, and a question is returned.
    """
    characters = ctx.store.characters
    initiator, defender = characters[declaration.initiator_id], characters[declaration.defender_id]
    if not (declaration.spoken and ctx.navigates):
        require_own(ctx, initiator)
    require_unengaged(ctx, place, initiator, secret=declaration.secret)
    if initiator is defender:
        raise Refusal(f"{initiator.name} is on both sides. Choose another target.")
    lookup.require_standing(defender, "A Navigator can heal them.")
    if declaration.secret or not _intent_against(ctx, place, initiator, defender.id):
        costs.require_action(ctx, place, initiator)
    if declaration.secret:
        _require_can_be_kept(ctx, initiator, defender)
    if declaration.group:
        require_can_help(ctx, place, initiator)
    if declaration.follows_id:
        _require_not_followed_up(ctx, declaration.follows_id, initiator)
    skills, typed = repertoire(ctx, initiator), declaration.skill
    stance = skills.resolve(typed, declaration.basis)
    if stance is None:
        draft_id = drafts.keep(ctx, declaration, _DECLARATION, secret=declaration.secret)
        unlisted = skills.unlisted(typed, Basis.UNLISTED)
        near = skills.near(typed)
        return SkillQuestion(
            draft_id, initiator, typed, near, skills.listed, unlisted, skills.has_global
        )
    forbidden = forbidden_skills(ctx, place, initiator, defender, declaration.follows_id)
    if skill_key(stance.skill) in forbidden:
        raise Refusal(_NO_RETRY)
    contest = new_contest(place, initiator, declaration.weapon)
    contest.action, contest.follows_id = declaration.action, declaration.follows_id
    contest.secret = declaration.secret
    helpers = _helpers(ctx, place, declaration, stance)
    loaded = open_contest(ctx, contest, stance, side_for(defender, Role.DEFENDER), helpers)
    loaded.initiator.spoken = declaration.spoken
    charge_attackers(loaded)
    if declaration.group:
        Referee(loaded).gather()
    else:
        Referee(loaded).lock()
    return best_prompt([loaded]) or prompt(loaded, Role.INITIATOR)


def _helpers(ctx: Context, place: Place, declaration: Declaration, stance: Stance) -> list[Side]:
    """Make sides for the declaration's helpers who are the actor's, free, and have an action."""
    return [
        assistant_side(ctx, helper, declaration.brought.get(helper.id, stance.skill))
        for helper in map(ctx.store.characters.__getitem__, declaration.helper_ids)
        if ctx.controls(helper)
        and can_help(ctx, place, helper)
        and costs.has_action(ctx, place, helper)
    ]


def _require_can_be_kept(ctx: Context, initiator: Character, target: Character) -> None:
    """Refuse a secret contest whose target's player would have to know of it.

    That is a player who declares it, owns its initiator, or is the only known Navigator.
    """
    if target.owner_id and target.owner_id in (ctx.actor.user_id, initiator.owner_id):
        raise Refusal(f"That cannot be kept from {target.name}'s player. Contest it openly.")
    if ctx.store.navigators.latest_first(ctx.guild_id) == [target.owner_id] and not ctx.navigates:
        raise Refusal(
            f"{target.name}'s player is the only Navigator that the bot has met here, so nobody "
            "could settle this in secret. Contest it openly, or have another Navigator use /setup "
            "or /preferences first."
        )


def _require_not_followed_up(ctx: Context, contest_id: int, character: Character) -> None:
    """Refuse if the character has already used Again or Strike back on that contest."""
    for later in ctx.store.contests.following(contest_id):
        if later.declarer_id == character.id:
            raise Refusal(
                f"{character.name} has already followed that up in {later.title}. "
                "Use the buttons on the newest outcome.",
                Way.ACT,
            )


def new_contest(place: Place, declarer: Character, weapon: Weapon | None = None) -> Contest:
    """Make a contest's row, not yet stored."""
    return Contest(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        scene_id=place.scene_id,
        declarer_id=declarer.id,
        weapon=weapon,
    )


def side_for(character: Character, role: Role | None, stance: Stance | None = None) -> Side:
    """Make a character's side of a contest, not yet stored. An assistant has no role."""
    side = Side(
        role=role,
        character_id=character.id,
        sheet_id=character.sheet_id,
        superior_approved=superior_approved(character),
    )
    if stance:
        side.take(stance, commit=False)
    return side


def assistant_side(ctx: Context, character: Character, skill: str) -> Side:
    """Make an assistant's side, with the skill played as unlisted if it is not on the sheet."""
    skills = repertoire(ctx, character)
    return side_for(character, None, skills.find(skill) or skills.unlisted(skill, Basis.UNLISTED))


def obstacle_side(name: str, level: Level) -> Side:
    """Make the side of a challenge, check or injury, for which the bot throws."""
    side = Side(role=Role.DEFENDER, character_id=None)
    side.take(Stance(name, level), commit=True)
    return side


def open_contest(
    ctx: Context, contest: Contest, stance: Stance, defender: Side, helpers: Sequence[Side] = ()
) -> LoadedContest:
    """Store a new contest, still gathering, with its sides and its declaration's entry.

    `stance` is the declarer's, and an attack is remembered as their last. A public contest gets a
    number, seats its characters, and is linked to any intent to kill that it would stop.
    """
    store, public = ctx.store, not contest.secret
    declarer = store.characters[contest.declarer_id]
    if public:
        contest.number = contest.number or take_number(ctx, contest)
        contest.intent_id = _intent_against(ctx, contest, declarer, defender.character_id)
    add_revealable(ctx, store.contests, contest, public=public)
    sides = [side_for(declarer, Role.INITIATOR, stance), defender, *helpers]
    for side in sides:
        side.contest_id = contest.id
        store.sides.add(side)
    if contest.weapon:
        declarer.last_skill, declarer.last_basis = stance.skill, stance.basis
        declarer.last_weapon = contest.weapon
        store.characters.save(declarer)
    write_entry(ctx, contest, Kind.DECLARED, contest_id=contest.id)
    if public:
        involve(ctx, contest, *(side.character_id for side in sides))
    return LoadedContest(ctx, contest, sides)


def charge_attackers(loaded: LoadedContest) -> None:
    """Charge the initiator and each assistant their turn's action. Intervening is free."""
    contest = loaded.contest
    for side in () if contest.intent_id else loaded.attackers:
        costs.charge(loaded.ctx, contest, loaded.member(side), contest_id=contest.id)


def _intent_against(
    ctx: Context, place: Place, character: Character, opponent_id: int | None
) -> int | None:
    """Find the id of the intent to kill that a contest against that opponent would stop."""
    found = (one.intent_against(ctx, place, character, opponent_id) for one in FEATURES)
    return next(filter(None, found), None)


def _settled(ctx: Context, contest_id: int) -> LoadedContest:
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.contest.state is not State.SETTLED or not loaded.audience.public:
        raise Refusal("That outcome no longer stands.", Way.ACT)
    return loaded


def _may_speak_for(loaded: LoadedContest) -> bool:
    """Say whether the actor is a Navigator, and a side's move was entered as spoken aloud."""
    return loaded.ctx.navigates and any(side.spoken for side in loaded.sides)


def again(ctx: Context, contest_id: int) -> Prompt | SkillQuestion:
    """Declare a settled public contest anew, for a player on the side that began it.

    A Navigator may too, if it was played aloud. A fallen target gives way to the next of its band.
    """
    loaded = _settled(ctx, contest_id)
    contest = loaded.contest
    members = loaded.attackers
    mine = [side for side in members if ctx.controls(loaded.member(side))]
    spoken = not mine and _may_speak_for(loaded)
    mine, defender = [loaded.initiator] if spoken else mine, loaded.character(loaded.defender)
    if not mine or defender is None:
        raise Refusal("Again is for the side that began it.", Way.ACT)
    if Ruling.NO_RETRY in loaded.rulings:
        raise Refusal(_NO_RETRY)
    side = max(mine, key=lambda side: can_declare(ctx, contest, loaded.member(side)))
    initiator = loaded.member(side)
    target = next_standing(ctx, defender, initiator)
    require_still_there(ctx, contest, [initiator, target])
    declaration = Declaration(
        initiator_id=initiator.id,
        defender_id=target.id,
        skill=side.named_skill,
        weapon=contest.weapon,
        basis=side.basis,
        group=bool(loaded.assistants),
        follows_id=contest.id,
        spoken=spoken,
        helper_ids=tuple(loaded.member(s).id for s in members if s is not side),
        brought={loaded.member(s).id: s.skill for s in members if s.skill},
    )
    return carry_out(ctx, ctx.here, declaration)


def strike_back(
    ctx: Context, contest_id: int, chosen: tuple[str, Weapon] | None = None
) -> Prompt | SkillQuestion | AttackMenu:
    """Declare a counterattack by a settled public contest's defender on its initiator.

    It uses the `chosen` skill and weapon, or else the character's last attack, or else returns a
    menu. It is for the defender's player or, if the contest was played aloud, a Navigator.
    """
    loaded = _settled(ctx, contest_id)
    character, attacker = (loaded.character(loaded.side(role)) for role in reversed(Role))
    if not (character and attacker and (ctx.controls(character) or _may_speak_for(loaded))):
        raise Refusal("Strike back is for the defender.", Way.ACT)
    target = next_standing(ctx, attacker, character)
    require_still_there(ctx, loaded.contest, [character, target])
    forbidden = forbidden_skills(ctx, ctx.here, character, target, contest_id)
    if chosen:
        skill, weapon, basis = *chosen, Basis.LISTED
    elif (
        character.last_skill
        and character.last_weapon
        and skill_key(character.last_skill) not in forbidden
        and (
            character.last_basis is Basis.GLOBAL
            or repertoire(ctx, character).resolve(character.last_skill)
        )
    ):
        skill, weapon, basis = character.last_skill, character.last_weapon, character.last_basis
    else:
        require_unengaged(ctx, ctx.here, character)
        costs.require_action(ctx, ctx.here, character)
        lookup.require_standing(target)
        _require_not_followed_up(ctx, contest_id, character)
        skills = repertoire(ctx, character).menu(ANY_ATTACK)
        allowed = [stance for stance in skills if skill_key(stance.skill) not in forbidden]
        return AttackMenu(contest_id, character, target, allowed)
    declaration = Declaration(
        character.id,
        target.id,
        skill,
        weapon,
        basis=basis,
        follows_id=contest_id,
        spoken=not ctx.controls(character),
    )
    return carry_out(ctx, ctx.here, declaration)
