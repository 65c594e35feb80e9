"""Putting a checked declaration on the table."""

from collections.abc import Sequence

from bot.core.context import Context, Place
from bot.core.feature import FEATURES
from bot.core.ledger import write_entry
from bot.core.numbering import add_revealable, take_number
from bot.core.seats import involve
from bot.core.skills import repertoire, superior_approved
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.turns.actions import costs
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.sheet import Basis, Stance
from bot.rules.wounds import Weapon
from bot.store.characters import Character
from bot.store.contests import Contest, Side
from bot.store.ledger import Kind


def new_contest(place: Place, declarer: Character, weapon: Weapon | None = None) -> Contest:
    return Contest(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        scene_id=place.scene_id,
        declarer_id=declarer.id,
        weapon=weapon,
    )


def side_for(character: Character, role: Role | None, stance: Stance | None = None) -> Side:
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
    skills = repertoire(ctx, character)
    return side_for(character, None, skills.find(skill) or skills.unlisted(skill, Basis.UNLISTED))


def open_contest(
    ctx: Context, contest: Contest, stance: Stance, defender: Side, helpers: Sequence[Side] = ()
) -> LoadedContest:
    """Store the contest, still gathering, with each side's sheet pinned as it is now."""
    store, public = ctx.store, not contest.secret
    declarer = store.characters[contest.declarer_id]
    if public:
        contest.number = contest.number or take_number(ctx, contest)
        contest.intent_id = intent_against(ctx, contest, declarer, defender.character_id)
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
    """Take the action of everyone whom the press has sent into the contest. Intervening is free."""
    contest = loaded.contest
    for side in () if contest.intent_id else (loaded.initiator, *loaded.assistants):
        costs.charge(loaded.ctx, contest, loaded.member(side), contest_id=contest.id)


def obstacle_side(name: str, level: Level) -> Side:
    """Make the side of a challenge, for which the bot throws."""
    side = Side(role=Role.DEFENDER, character_id=None)
    side.take(Stance(name, level), commit=True)
    return side


def intent_against(
    ctx: Context, place: Place, character: Character, opponent_id: int | None
) -> int | None:
    """Find the id of the intent to kill that a contest against that opponent would stop."""
    found = (one.intent_against(ctx, place, character, opponent_id) for one in FEATURES)
    return next(filter(None, found), None)
