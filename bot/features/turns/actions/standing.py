"""Where a scene's turn stands: who has acted, and who is awaited."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.audience import is_public, only_public
from bot.core.context import Context, Place
from bot.core.seats import seated
from bot.core.tasks import Scope, Task
from bot.features.turns.tables import TurnAction, TurnActions
from bot.store.characters import Character
from bot.store.deadlines import Due
from bot.store.ledger import Kind
from bot.store.scenes import Scene


class Need(Enum):
    ACT = auto()
    MOVE = auto()


@dataclass(frozen=True)
class Turn:
    scene: Scene
    for_npcs: bool
    # Those who have yet to act, as far as everyone may know: players', and the Navigators'.
    players: list[Character]
    npcs: list[Character]
    # Those whose secret action was given back. To everyone else they have passed.
    unseen: list[Character]
    anyone_acted: bool
    deadline: int | None

    @property
    def awaited(self) -> list[Task]:
        need, whom = (Need.MOVE, self.npcs) if self.for_npcs else (Need.ACT, self.players)
        return [Task(need, self.scene.id, self.scene, character) for character in whom]


def holding(turn: Turn, awaited: Sequence[Task]) -> list[tuple[str | None, str]]:
    """List who keeps a turn from ending, by name or None for a Navigator, and their need's name.

    That is nobody while some have yet to act, which saves an edit at each step of each contest.
    """
    found = (task for task in awaited if task.holds_turn and not turn.awaited)
    named = ((t.character.name if t.character else None, t.need.name) for t in found)
    return list(dict.fromkeys(named))


def scene_in_turns(ctx: Context, place: Place) -> Scene | None:
    scene = ctx.store.scenes[place.scene_id] if place.scene_id else None
    return scene if scene and scene.turn else None


def counted_against(
    scene: Scene, character: Character, actions: Sequence[TurnAction]
) -> list[TurnAction]:
    """Pick the actions that use up the character's own.

    One that was not seated as the turn began shares that turn with its player's others.
    """

    def shared(action: TurnAction) -> bool:
        same_player = character.player_id and action.player_id == character.player_id
        return bool(same_player) and not {character.id, action.character_id} <= {*scene.roll}

    return [action for action in actions if action.character_id == character.id or shared(action)]


def current(ctx: Context, scene: Scene) -> Turn:
    store = ctx.store
    taken = store[TurnActions].standing(scene.id)
    seen = taken + [
        action
        for action in store[TurnActions].given_back(scene.id)
        if action.contest_id and not is_public(ctx, store.contests[action.contest_id])
    ]
    cast = only_public(ctx, seated(ctx, scene))
    free = [c for c in cast if c.standing and not counted_against(scene, c, taken)]
    waiting = [c for c in free if not counted_against(scene, c, seen)]
    deadline = store.deadlines.find(Due.TURN, scene.id)
    ever_seated = store.scenes.ever_seated(scene.id)
    return Turn(
        scene=scene,
        for_npcs=store.ledger[scene.turn_id].kind is Kind.NPC_TURN,
        players=[character for character in waiting if character.player_id],
        npcs=[character for character in waiting if not character.player_id],
        unseen=[c for c in free if c.player_id and c not in waiting],
        anyone_acted=any(a.player_id and a.character_id in ever_seated for a in seen),
        deadline=deadline.due_at if deadline else None,
    )


def yet_to_move(ctx: Context, place: Place, npcs: Iterable[Character]) -> list[Character]:
    """Leave out the NPCs that have had their action in this turn."""
    scene = scene_in_turns(ctx, place)
    moved = {one.character_id for one in ctx.store[TurnActions].standing(scene.id)} if scene else ()
    return [npc for npc in npcs if npc.id not in moved]


def tasks(ctx: Context, scope: Scope) -> Iterator[Task]:
    for scene in filter(scope.covers, ctx.store.scenes.all_running(scope.guild_id)):
        if scene.turn:
            turn = current(ctx, scene)
            yield from turn.awaited
            for character in (*turn.unseen, *(turn.players if turn.for_npcs else ())):
                yield Task(Need.ACT, scene.id, scene, character, optional=True)
