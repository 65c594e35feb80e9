"""Practice bouts. They touch no character, no wound and no ledger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.core import lookup
from bot.core.context import Context, Refusal
from bot.core.pace import DAY
from bot.core.skills import repertoire
from bot.core.tasks import Task
from bot.features.contests.actions.referee import count_throw
from bot.features.contests.tables import RevealedThrows
from bot.features.practice.actions.habits import REMEMBERED_THROWS, counter_throw
from bot.features.practice.tables import Bout, Bouts, BoutState, Fighter, Sparring
from bot.rules.contest import FINGERS, Mode, Role, Throws, mode, winner
from bot.rules.levels import Level, Levels
from bot.rules.wounds import WOUND_POINTS, Condition, Weapon, left_after_hit

_BOT_NAMES = {Sparring.STEADY: "Steady Automaton", Sparring.READER: "Mind Reader"}
# A bout has no deadline and no way to decline, so an idle bout drops off /pending.
_LISTED_FOR = 3 * DAY


class Need(Enum):
    THROW = auto()


@dataclass(frozen=True)
class Terms:
    friend: tuple[int, str] | None = None
    bot: Sparring | None = None
    level: Level | None = None
    opponent_level: Level | None = None
    character: str | None = None
    skill: str | None = None
    weapon: Weapon = Weapon.INCAPACITATING


@dataclass(frozen=True)
class BoutView:
    """A bout as players may see it: without the sealed throws or the bot's hunch."""

    id: int
    state: BoutState
    thrown: tuple[bool, bool]
    # The press was for an earlier exchange and changed nothing.
    late: bool = False


def levels_of(state: BoutState, attacker: int) -> Levels:
    return Levels(state.fighters[attacker].level, state.fighters[1 - attacker].level)


def condition_of(fighter: Fighter) -> Condition:
    return Condition(fighter.points, WOUND_POINTS)


def finished(state: BoutState) -> bool:
    return not all(condition_of(fighter).conscious for fighter in state.fighters)


def sealed(bout_id: int, state: BoutState) -> BoutView:
    first, second = state.fighters
    fighters = replace(first, throw=None), replace(second, throw=None)
    shown = replace(state, fighters=fighters, hunch=None)
    return BoutView(bout_id, shown, (first.throw is not None, second.throw is not None))


def _view(bout: Bout) -> BoutView:
    return sealed(bout.id, bout.state)


def _host(ctx: Context, terms: Terms) -> Fighter:
    user_id = ctx.actor.user_id
    if not (terms.character or terms.skill):
        return Fighter(user_id, ctx.actor.name, Level.GOOD if terms.level is None else terms.level)
    if terms.level is not None:
        raise Refusal(
            "A dossier's skill brings its own level. Leave out level, or character and skill."
        )
    character = lookup.own_anywhere(ctx, terms.character)
    skills = repertoire(ctx, character)
    best = max(skills.listed, key=lambda s: (s.skill == character.last_skill, s.level))
    stance = skills.find(terms.skill) if terms.skill else best
    if stance is None:
        raise Refusal(f"{character.name} has no such skill. Pick one from the list.")
    return Fighter(user_id, f"{character.name} ({stance.skill})", stance.level)


def begin(ctx: Context, terms: Terms) -> BoutView:
    """Start a bout between the actor and a friend or the bot, at levels at most one apart."""
    if terms.friend and terms.bot:
        raise Refusal("A bout has one opponent. Leave out either friend or bot.")
    host = _host(ctx, terms)
    level = host.level if terms.opponent_level is None else terms.opponent_level
    if mode(Levels(host.level, level)) is Mode.AUTOMATIC:
        raise Refusal(
            f"{host.level.label} against {level.label} is decided without a throw, so there is "
            "nothing to practise. Choose levels at most one apart."
        )
    bot = terms.bot or Sparring.STEADY
    friend_id, name = terms.friend or (None, _BOT_NAMES[bot])
    if friend_id == host.user_id or (friend_id and not ctx.actor.guild_id):
        raise Refusal("A friend must be someone else, in a server. Leave it out to play the bot.")
    opponent = Fighter(friend_id, name, level)
    state = BoutState((host, opponent), terms.weapon, None if friend_id else bot)
    _bot_picks(ctx, state)
    bout = Bout(
        guild_id=ctx.actor.guild_id, host_id=ctx.actor.user_id, friend_id=friend_id, state=state
    )
    _mark_played(ctx, bout)
    return _view(ctx.store[Bouts].add(bout))


def _mark_played(ctx: Context, bout: Bout) -> None:
    if bout.friend_id:
        bout.channel_id, bout.played_at = ctx.actor.channel_id, ctx.now


def remember_message(ctx: Context, bout_id: int, message_id: int) -> None:
    """Store which message shows a bout between friends, for /pending to link to."""
    if bout := ctx.store[Bouts].get(bout_id):
        bout.message_id = message_id
        ctx.store[Bouts].save(bout)


def _bot_picks(ctx: Context, state: BoutState) -> None:
    """Choose the bot's next throw, if it plays: at random, or against the player's past throws."""
    bot = state.fighters[1]
    if state.bot is Sparring.STEADY:
        bot.throw = ctx.rng.choice(FINGERS)
    elif state.bot is Sparring.READER:
        actor = ctx.actor
        history = ctx.store[RevealedThrows].latest(actor.guild_id, actor.user_id, REMEMBERED_THROWS)
        role = Role.INITIATOR if state.attacker == 1 else Role.DEFENDER
        levels = levels_of(state, state.attacker)
        bot.throw, reading = counter_throw(history, levels, role, ctx.rng)
        certainty = "" if reading and reading.beyond_chance else " (too few to be sure)"
        state.hunch = f"{reading}{certainty}" if reading else None


def _own(ctx: Context, bout_id: int) -> Bout:
    bout = ctx.store[Bouts].within(ctx.actor.guild_id, bout_id)
    if bout is None:
        raise Refusal("That bout is no longer on record. Start another with /practice.")
    if ctx.actor.user_id not in (bout.host_id, bout.friend_id):
        raise Refusal("That bout is not yours. Start your own with /practice.")
    return bout


def throw(ctx: Context, bout_id: int, exchange: int, fingers: int) -> BoutView:
    """Seal the actor's throw in a bout, and play the exchange if the opponent has thrown.

    If `exchange` is not the current exchange's number, nothing changes and the view is `late`.
    """
    bout = _own(ctx, bout_id)
    state = bout.state
    if exchange != state.exchange:
        return replace(_view(bout), late=True)
    next(f for f in state.fighters if f.user_id == ctx.actor.user_id).throw = fingers
    reveal_if_thrown(ctx, bout.guild_id, state, [fighter.user_id for fighter in state.fighters])
    _mark_played(ctx, bout)
    ctx.store[Bouts].save(bout)
    return _view(bout)


def reveal_if_thrown(
    ctx: Context, guild_id: int | None, state: BoutState, user_ids: Sequence[int | None]
) -> None:
    """If both fighters have thrown, wound on a hit, record the throws and swap who attacks.

    `user_ids` are the fighters' players, in whose statistics the throws count.
    """
    sides = state.attacker, 1 - state.attacker
    attacker, defender = (state.fighters[side] for side in sides)
    if attacker.throw is None or defender.throw is None:
        return
    state.last = Throws(attacker.throw, defender.throw)
    attacker.throw = defender.throw = None
    hit = winner(levels_of(state, state.attacker), state.last) is Role.INITIATOR
    if hit:
        defender.points = left_after_hit(defender.points, state.weapon)
    for side, fingers, won in zip(sides, state.last, (hit, not hit), strict=True):
        if user_id := user_ids[side]:
            count_throw(ctx, guild_id, user_id, fingers, won)
    state.gave_away = state.hunch
    state.exchange, state.attacker = state.exchange + 1, 1 - state.attacker
    _bot_picks(ctx, state)


def rematch(ctx: Context, bout_id: int, exchange: int) -> BoutView:
    """Restart a bout at full Wound Points for either player, unless `exchange` is outdated."""
    bout = _own(ctx, bout_id)
    state = bout.state
    if exchange != state.exchange:
        return replace(_view(bout), late=True)
    for fighter in state.fighters:
        fighter.points = WOUND_POINTS
    state.exchange, state.last, state.gave_away = state.exchange + 1, None, None
    _mark_played(ctx, bout)
    ctx.store[Bouts].save(bout)
    return _view(bout)


def own_tasks(ctx: Context) -> Iterator[Task]:
    """List the unfinished bouts with a friend, played within three days, that await the actor."""
    user_id = ctx.actor.user_id
    for bout in ctx.store[Bouts].with_friends(ctx.actor.guild_id, user_id, ctx.now - _LISTED_FOR):
        mine = next(one for one in bout.state.fighters if one.user_id == user_id)
        if mine.throw is None and not finished(bout.state):
            yield Task(Need.THROW, bout.id)
