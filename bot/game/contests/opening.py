"""Putting a checked declaration on the table, and locking its sides."""

from collections.abc import Sequence

from bot.game.contests.loaded import LoadedContest
from bot.game.contests.settling import settle
from bot.game.core.context import Context, Place
from bot.game.core.ledger import note
from bot.game.core.outbox import involve, post
from bot.game.core.pace import start_clock
from bot.game.core.skills import ANY_DEFENCE, repertoire, repertoire_in_contest, superior_approved
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.store.characters import Character
from bot.store.contests import Contest, Side, StandIn, State
from bot.store.deadlines import Due
from bot.store.guilds import Dms
from bot.store.ledger import Kind
from bot.store.posts import PostKind
from bot.store.scenes import Intent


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
    ctx: Context,
    contest: Contest,
    stance: Stance,
    defender: Side,
    helpers: Sequence[Character] = (),
) -> LoadedContest:
    """The contest, still gathering, with each side's sheet pinned as it is now."""
    store = ctx.store
    declarer = store.characters[contest.declarer_id]
    contest.state, contest.grouped = State.GATHERING, contest.grouped or bool(helpers)
    if intent := intervention(ctx, contest, declarer, defender.character_id):
        contest.intent_id = intent.id
    store.contests.add(contest)
    sides = [side_for(declarer, Role.INITIATOR, stance), defender]
    sides += (assistant_side(ctx, helper, stance.skill) for helper in helpers)
    for side in sides:
        side.contest_id = contest.id
        store.sides.add(side)
    if contest.weapon:
        declarer.last_skill, declarer.last_basis = stance.skill, stance.basis
        declarer.last_weapon = contest.weapon
        store.characters.save(declarer)
    note(ctx, contest, Kind.DECLARED, contest_id=contest.id)
    involve(ctx, contest, *(side.character_id for side in sides))
    loaded = LoadedContest(ctx, contest, sides)
    loaded.ruling_entries = []
    return loaded


def intervention(
    ctx: Context, place: Place, character: Character, opponent_id: int | None
) -> Intent | None:
    """The killing that a contest against that opponent would stop. Each character gets one try."""
    store = ctx.store
    for intent in store.intents.open(place.guild_id):
        aimed = (intent.killer_id, intent.channel_id) == (opponent_id, place.channel_id)
        if aimed and store.deadlines.find(Due.KILL_WINDOW, intent.id):
            earlier = store.contests.interventions(intent.id)
            if all(contest.declarer_id != character.id for contest in earlier):
                return intent
    return None


def lock(loaded: LoadedContest) -> None:
    """Fix who leads, who assists, and for whom the bot answers."""
    ctx = loaded.ctx
    for side in loaded.assistants:
        if not ctx.store.characters[side.character_id].standing:
            loaded.sides.remove(side)
            ctx.store.sides.delete(side)
    _promote_best(loaded)
    loaded.contest.state = State.OPEN
    loaded.initiator.committed = True
    apply_standing_defence(loaded)
    for side in map(loaded.side, Role):
        character = loaded.character(side)
        if character is None or (character.npc and not character.manual):
            side.stand_in = StandIn.NPC
    both_by_hand = not (loaded.initiator.stand_in or loaded.defender.stand_in)
    if both_by_hand and all(map(loaded.controlled, Role)):
        loaded.defender.stand_in = StandIn.BOTH_SIDES


def _promote_best(loaded: LoadedContest) -> None:
    declarer = loaded.initiator
    best = max([declarer, *loaded.assistants], key=lambda side: side.level)
    if best is not declarer:
        declarer.role = None
        loaded.ctx.store.sides.save(declarer)
        best.role = Role.INITIATOR


def apply_standing_defence(loaded: LoadedContest) -> None:
    side = loaded.defender
    character = loaded.character(side)
    if side.committed or character is None or character.manual:
        return
    if not (character.npc or character.standing_defence):
        return
    skills = repertoire_in_contest(loaded.ctx, side)
    if loaded.contest.weapon and character.standing_defence:
        stance = skills.resolve(character.standing_defence)
    else:
        stance = None if skills.listed else skills.resolve(ANY_DEFENCE)
    if stance:
        side.take(stance, commit=True)
        side.by_orders = not character.npc
        if character.auto_throw:
            side.stand_in = StandIn.ORDERS


def start(loaded: LoadedContest) -> bool:
    """Settle a locked contest at once or set it waiting. True if it settled."""
    if settle(loaded):
        return True
    ctx, contest = loaded.ctx, loaded.contest
    start_clock(ctx, contest)
    awaited = [loaded.character(loaded.side(role)) for role in Role if loaded.awaits(role)]
    for owner_id in {character.owner_id for character in awaited if character}:
        if owner_id and ctx.store.users.dms(owner_id) is Dms.ON:
            post(ctx, contest, PostKind.DM_PROMPT, contest.id, to=owner_id)
    return False


def launch(loaded: LoadedContest) -> None:
    """Lock and start a contest that has its own card. One that needs no throw needs no card."""
    lock(loaded)
    if not start(loaded):
        post(loaded.ctx, loaded.contest, PostKind.CARD, loaded.contest.id)
