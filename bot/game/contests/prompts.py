"""What one person sees, in private, of their own side of a contest."""

from dataclasses import dataclass

from bot.game.contests.loaded import Exchange
from bot.game.contests.views import ContestView, EntryView, contest_view, entry_view
from bot.game.core.context import Refusal, Turn
from bot.game.core.skills import ANY_DEFENCE, repertoire_in_contest
from bot.rules.contest import Role
from bot.rules.sheet import Basis, Stance
from bot.sheets.names import skill_key
from bot.store.contests import StandIn, State
from bot.store.guilds import Dms


@dataclass(frozen=True)
class Prompt:
    view: ContestView
    role: Role
    # Empty once the defence is named.
    defences: list[Stance]
    selected: int | None
    can_throw: bool
    outcome: EntryView | None
    dm_bounced: bool


def defences(exchange: Exchange) -> list[Stance]:
    return repertoire_in_contest(exchange.turn, exchange.defender).menu(ANY_DEFENCE)


def throws_by_hand(exchange: Exchange, role: Role) -> bool:
    return exchange.side(role).stand_in not in (StandIn.NPC, StandIn.BOTH_SIDES)


def prompt(exchange: Exchange, role: Role) -> Prompt:
    turn, contest = exchange.turn, exchange.contest
    choosing = role is Role.DEFENDER and exchange.awaits(role) and not exchange.defender.committed
    menu, selected = _menu(exchange) if choosing else ([], None)
    result = turn.store.ledger[contest.result_id] if contest.result_id else None
    return Prompt(
        view=contest_view(exchange),
        role=role,
        defences=menu,
        selected=selected,
        can_throw=contest.state is State.OPEN and throws_by_hand(exchange, role),
        outcome=entry_view(turn, result) if result else None,
        dm_bounced=turn.store.users.dms(turn.actor.user_id) is Dms.BOUNCED,
    )


def _menu(exchange: Exchange) -> tuple[list[Stance], int | None]:
    """The defences, and which is selected: the one chosen, or the last used against that skill."""
    menu, side = defences(exchange), exchange.defender
    if side.stance and side.basis is Basis.GLOBAL:
        menu = [side.stance if stance.basis is Basis.GLOBAL else stance for stance in menu]
    against = skill_key(exchange.initiator.skill or "")
    characters = exchange.turn.store.characters
    skill = side.skill or characters.last_defence(side.character_id or 0, against)
    return menu, next((i for i, stance in enumerate(menu) if stance.skill == skill), None)


def best_prompt(exchanges: list[Exchange]) -> Prompt | None:
    """The actor's side that most needs them: one awaited, then one that can still change."""
    mine = [
        (exchange, role) for exchange in exchanges for role in Role if exchange.controlled(role)
    ]

    def urgency(choice: tuple[Exchange, Role]) -> tuple[bool, ...]:
        exchange, role = choice
        return exchange.awaits(role), exchange.contest.unsettled, throws_by_hand(exchange, role)

    return prompt(*max(mine, key=urgency)) if mine else None


def respond(turn: Turn, card_id: int) -> Prompt:
    return _required(best_prompt(Exchange.find(turn, card_id).on_same_card()))


def open_prompt(turn: Turn, contest_id: int) -> Prompt:
    exchange = Exchange.find(turn, contest_id)
    assists = any(turn.controls(exchange.character(side)) for side in exchange.assistants)
    if assists and not exchange.contest.unsettled:
        return prompt(exchange, Role.INITIATOR)
    return _required(best_prompt([exchange]))


def _required(found: Prompt | None) -> Prompt:
    if found is None:
        raise Refusal("You have no throw in this contest. /pending lists what waits on you.")
    return found
