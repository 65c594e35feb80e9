"""The buttons of a turn."""

from collections.abc import Sequence

from bot.display.message import Message
from bot.display.presses import Press
from bot.display.text import bold, names
from bot.features.turns.actions import moves
from bot.features.turns.actions.flow import Turn
from bot.features.turns.screens import pass_for_menu
from bot.store.characters import Character
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


@handles(Press.JOIN_SCENE)
async def join(reply: Reply, scene_id: int) -> None:
    character, may_act = await reply.write(moves.join, scene_id)
    when = "this turn" if may_act else "the next turn, since you have acted in this one"
    await reply.update(f"{bold(character.name)} is in the scene, and can act in {when}.")


def _passed(number: int, characters: Sequence[Character]) -> str:
    return f"Passed in turn {number}: {names(character.name for character in characters)}."


@handles(Press.PASS)
async def pass_turn(reply: Reply, scene_id: int, number: int) -> None:
    await reply.keep_card_editable()
    result = await reply.write(moves.pass_turn, scene_id, number)
    if isinstance(result, Turn):
        await reply.update(Message("For whom do you pass?", [pass_for_menu(result)]))
    elif reply.actor.guild_id or reply.from_pending:
        await reply.update(_passed(number, result))
    else:
        # The turn's DM is about to be deleted.
        await reply.private(_passed(number, result))


@handles(Press.PASS_FOR)
async def pass_for(reply: Reply, scene_id: int, number: int) -> None:
    passed = await reply.write(moves.pass_for, scene_id, number, reply.chosen_ids)
    await reply.update(_passed(number, passed))


@handles(Press.NEXT_TURN)
async def next_turn(reply: Reply, scene_id: int, number: int, for_npcs: bool | None = None) -> None:
    await reply.keep_card_editable()
    turn = await reply.write(moves.move_on, scene_id, number, for_npcs)
    await reply.update("The NPCs move." if turn.for_npcs else f"Turn {turn.scene.turn} begins.")
